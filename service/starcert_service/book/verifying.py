"""Verifies a book certificate whole and, given the books, that it is about their every row."""

import hashlib
import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby
from typing import Any, NamedTuple

from starcert_checkers import verifier
from starcert_checkers.verifier import Refused, Row, need
from starcert_puzzles.formats.context import ReadSettings
from starcert_puzzles.puzzle import Puzzle
from starcert_puzzles.words import counted

from ..api.options import VerifyOptions
from ..api.results import Verdict, tally_in_words
from ..certificates.signing import trusted_signer
from ..certificates.verify import Verification, with_signature_state
from ..execution.runners import Run, in_batches
from .discovery import Book, DiscoveredBooks
from .editions import differences

_WORST_FIRST = (Verdict.UNKNOWN, Verdict.NONE, Verdict.MULTIPLE, Verdict.UNIQUE)

_ListedBook = dict[str, Any]  # one of the certificate's "books": its file, sha256 and verdicts


class Readers(NamedTuple):
    """What the reader holds, and wants the certificate to be about."""

    books: Sequence[str]
    puzzles: Sequence[Puzzle]
    settings: ReadSettings  # the reader's own: an issuer who could set them could make any book unique


class _VerifiedRow(NamedTuple):
    book: int
    row: int
    verdict: str
    digest: str | None  # of the puzzle, if it has a certificate


def verify_book(data: bytes, folder: str, readers: Readers, keys: list[str], run: Run, workers: int) -> Verification:
    """Verifies the certificate in `data`, with the archive in `folder`, and matches what the reader holds to it."""
    found = DiscoveredBooks(readers.books) if readers.books else None
    unmet = {puzzle.digest: puzzle for puzzle in readers.puzzles}
    verdicts = Counter[str]()
    try:
        signed_by = trusted_signer(data, keys, verifier.BOOK_PAYLOAD_TYPE, verifier.MOST_BOOK_PARTS) if keys else None
        document = verifier.open_book_certificate(data)
        listed = document["books"]
        books = _match_files(listed, found) if found else {}
        with verifier.open_archive(document, folder) as archive:
            verified = _verified(verifier.rows_of(document, archive), run, workers)
            for number, rows in groupby(verified, lambda row: row.book):
                for row in _compared(rows, listed[number - 1], books.get(number), readers.settings):
                    verdicts[row.verdict] += 1
                    unmet.pop(row.digest or "", None)
        for puzzle in unmet.values():
            raise Refused(f"{puzzle.source or 'your puzzle'}: {puzzle.name} is not among the certified puzzles")
    except Refused as refusal:
        return Verification(False, reason=str(refusal))
    worst = next(verdict for verdict in _WORST_FIRST if verdicts[verdict])
    covers = _coverage(verdicts, len(listed), len(books), len(readers.puzzles))
    gate_passed = document["passed"] is True
    if not gate_passed:
        covers += "; its issuer says that the book failed the gate"
    outcome = Verification(
        True, worst, signed_by=signed_by, covers=covers, book_verdicts=dict(verdicts), gate_passed=gate_passed
    )
    return with_signature_state(outcome, data)


def _coverage(verdicts: Counter[str], certified_books: int, matched_books: int, matched_puzzles: int) -> str:
    """What was verified, in words."""
    tally = tally_in_words(verdicts, undecided="without a certificate")
    matches = []
    if matched_books:
        yours = "your book has" if matched_books == 1 else f"your {matched_books:,} books have"
        matches.append(f"{yours} the same puzzles")
    if matched_puzzles:
        matches.append(f"it covers {counted(matched_puzzles, 'puzzle')} of yours")
    totals = f"{counted(verdicts.total(), 'puzzle')} in {counted(certified_books, 'book')}: {tally}"
    return "; ".join([totals, *(matches or ["not compared with any book"])])


def _match_files(listed: list[_ListedBook], found: DiscoveredBooks) -> dict[int, Book]:
    """The reader's books, by their numbers in the certificate. One that no hash matches may be another edition."""
    matched: dict[int, Book] = {}
    editions = []
    for book in found.books:
        need(os.path.isfile(book.path), f"{book.path} is not a file")
        with open(book.path, "rb") as file:
            sha256 = hashlib.file_digest(file, "sha256").hexdigest()
        for number, listing in enumerate(listed, 1):
            if listing["sha256"] == sha256 and number not in matched:
                matched[number] = book
                break
        else:
            editions.append(book)
    for book in editions:
        left = {number: listing["file"] for number, listing in enumerate(listed, 1) if number not in matched}
        namesakes = [number for number, name in left.items() if name == os.path.basename(book.path) or len(left) == 1]
        need(namesakes, f"{book.path} is not one of the certified books")
        matched[namesakes[0]] = book
    if found.is_whole_collection:
        for number, listing in enumerate(listed, 1):
            need(number in matched, f"the certified book {listing['file']} is not among yours")
    return matched


def _verified(rows: Iterator[Row], run: Run, workers: int) -> Iterator[_VerifiedRow]:
    """Streams the rows, each once its certificate has been verified."""
    batches = in_batches(
        lambda batch: _verify_batch(batch, run), rows, workers, weigh=lambda row: len(row.certificate or b"")
    )
    return chain.from_iterable(batches)


def _verify_batch(rows: list[Row], run: Run) -> list[_VerifiedRow]:
    certificates = [row.certificate for row in rows if row.certificate is not None]
    outcomes = iter(run("verify", certificates, VerifyOptions()) if certificates else [])
    verified = []
    for row in rows:
        digest = None
        if row.certificate is not None:
            place = f"book {row.book}, row {row.row}"
            outcome = next(outcomes)
            need(outcome.valid, f"{place}: {outcome.reason}")
            need(outcome.verdict == row.verdict, f"{place}: its certificate says {outcome.verdict}, not {row.verdict}")
            digest = outcome.puzzle.digest
        verified.append(_VerifiedRow(row.book, row.row, row.verdict, digest))
    return verified


def _compared(
    rows: Iterable[_VerifiedRow], listing: _ListedBook, book: Book | None, settings: ReadSettings
) -> Iterator[_VerifiedRow]:
    """One book's rows, which in the end must be those of the reader's copy, if there is one."""
    if book is None:
        yield from rows
        return
    name = listing["file"]
    digests = []
    for row in rows:
        need(row.digest, f"{name}, row {row.row}: it has no certificate")
        digests.append(row.digest)
        yield row
    changes = differences(digests, book.entries(settings))
    need(not changes, f"{book.path} has other puzzles than were certified: {changes}")
