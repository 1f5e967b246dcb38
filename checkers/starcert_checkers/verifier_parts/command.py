"""The command"""

import argparse
import json
import os
import sys
from collections import Counter

from .book import is_book_certificate, verify_book
from .certificate import MAX_BYTES, verify
from .refusal import Refused


def _claim_of_book(data: bytes, folder: str, listing: bool) -> str:
    verdicts = Counter[str]()
    lines = []
    for row, puzzle in verify_book(data, folder):
        verdicts[row.verdict] += 1
        if listing:
            lines.append(f"\n  book {row.book}, row {row.row}: {row.verdict}: {json.dumps(puzzle)}")
    tally = ", ".join(f"{count} {verdict}" for verdict, count in verdicts.items())
    advice = "" if listing else "; --list prints them, to compare with your book"
    return f"its puzzles are {tally}{advice}{''.join(lines)}"


def _claim(path: str, listing: bool) -> str:
    """What the certificate proves. Raises Refused if it doesn't."""
    with open(path, "rb") as file:
        data = file.read(MAX_BYTES + 1)
    if is_book_certificate(data):
        return _claim_of_book(data, os.path.dirname(path), listing)
    document = verify(data)
    return f"the verdict is {document['verdict']} for {json.dumps(document['puzzle'])}"


def main(arguments: list[str]) -> int:
    """The exit status: 0 if every certificate is valid."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("paths", nargs="+", metavar="CERTIFICATE", help="of a puzzle, or of a book beside its archive")
    parser.add_argument("--list", action="store_true", help="print every puzzle of a book")
    options = parser.parse_args(arguments)
    status = 0
    for path in options.paths:
        try:
            print(f"{path}: valid: {_claim(path, options.list)}")
        except (Refused, OSError) as error:
            print(f"{path}: NOT VALID: {error}")
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
