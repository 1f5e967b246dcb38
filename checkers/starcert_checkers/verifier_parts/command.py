"""The command"""

import argparse
import json
import os
import sys
from collections import Counter

from .book import is_book_certificate, open_book_certificate, verify_book
from .certificate import MAX_BYTES, digest_of, is_signed, verify
from .refusal import Refused, need
from .registry import rules_of

EXPECTATIONS = ("unique", "none", "multiple", "any")


def _claim_of_book(data: bytes, folder: str, listing: bool, expected: str) -> str:
    verdicts = Counter[str]()
    lines = []
    for row, puzzle in verify_book(data, folder):
        verdict = row.verdict if puzzle else "without a certificate"
        verdicts[verdict] += 1
        if listing:
            digest = f" {digest_of(puzzle, rules_of(puzzle))[:8]}" if puzzle else ""
            lines.append(f"\n  book {row.book}, row {row.row}: {verdict}: {json.dumps(puzzle)}{digest}")
    tally = ", ".join(f"{count} {verdict}" for verdict, count in verdicts.items())
    need(expected == "any" or set(verdicts) == {expected}, f"its puzzles are {tally}, and not all {expected}")
    if open_book_certificate(data)["passed"] is not True:
        need(expected != "unique", "its issuer says that the book failed the gate")
        tally += "; its issuer says that the book failed the gate"
    lines.append(f"\n  the book's digest is {open_book_certificate(data)['archive_sha256']}")
    lines.append("\n  not checked: that these are the puzzles of your copy, or that its answers are right")
    advice = "" if listing else "; --list prints them, to compare with your book"
    return f"its puzzles are {tally}{advice}{''.join(lines)}"


def _claim_of_puzzle(data: bytes, expected: str) -> str:
    document = verify(data)
    need(expected in ("any", document["verdict"]), f"it proves the verdict {document['verdict']}, not {expected}")
    return f"the verdict is {document['verdict']} for {json.dumps(document['puzzle'])}"


def _claim(path: str, listing: bool, expected: str) -> str:
    """What the certificate proves. Raises Refused if it doesn't, or if that is not what was expected."""
    path = os.path.join(path, "book-certificate.json") if os.path.isdir(path) else path
    with open(path, "rb") as file:
        data = file.read(MAX_BYTES + 1)
    if is_book_certificate(data):
        claim = _claim_of_book(data, os.path.dirname(path), listing, expected)
    else:
        claim = _claim_of_puzzle(data, expected)
    return f"{claim}\n  its signature was not checked" if is_signed(data) else claim


def main(arguments: list[str]) -> int:
    """The exit status: 0 if every certificate is valid, and proves what was expected."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument(
        "paths", nargs="+", metavar="CERTIFICATE", help="of a puzzle, or the folder of a book's release"
    )
    parser.add_argument("--list", action="store_true", help="print every puzzle of a book")
    parser.add_argument("--expect", choices=EXPECTATIONS, default="unique", help="default: unique, and a passed gate")
    options = parser.parse_args(arguments)
    status = 0
    for path in options.paths:
        try:
            print(f"{path}: valid: {_claim(path, options.list, options.expect)}")
        except (Refused, OSError) as error:
            print(f"{path}: NOT VALID: {error}")
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
