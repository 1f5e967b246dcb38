"""Verifies a book certificate whole and, given the books, that it is about their every row."""

import hashlib
import os
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby
from typing import IO, Any, NamedTuple

from starcert_checkers.verifier import Refused, is_text, need, parse, unwrap
from starcert_puzzles.formats.context import ReadSettings
from starcert_puzzles.limits import MAX_BYTES
from starcert_puzzles.puzzle import Entry, Invalid, Puzzle
from starcert_puzzles.words import counted

from ..api.options import VerifyOptions
from ..api.results import Verdict
from ..certificates.signing import trusted_signer
from ..certificates.verify import Verification
from ..execution.runners import Run, in_batches
from .archive import ARCHIVE, FORMAT, FORMAT_VERSION, INDEX, PAYLOAD_TYPE, member_name
from .discovery import Book, DiscoveredBooks

_MOST_PARTS = 1_000_000
_LONGEST_LINE = 1 << 20  # bytes, in the index
_WORST_FIRST = (Verdict.INVALID, Verdict.NONE, Verdict.MULTIPLE, Verdict.UNKNOWN, Verdict.UNIQUE)


_ListedBook = dict[str, Any]  # one of the certificate's "books": its file, sha256 and verdicts


class _Row(NamedTuple):
    """A line of the archive's index."""

    book: int
    row: int
    verdict: str
    certificate: bytes | None
    digest: str | None = None  # of the puzzle, once the certificate has been verified


def is_book_certificate(data: bytes) -> bool:
    """A guess from its look alone. A wrong guess is safe, since each verifier refuses the other kind."""
    return f'"{FORMAT}"'.encode() in data or f'"{PAYLOAD_TYPE}"'.encode() in data


def verify_book(
    data: bytes, folder: str, books: Sequence[str], settings: ReadSettings, keys: list[str], run: Run, workers: int
) -> Verification:
    """Verifies the certificate in `data`, with the archive in `folder`, and matches any `books` to it.

    `settings` are the reader's own: an issuer who could set them could make any book unique.
    """
    found = DiscoveredBooks(books) if books else None
    try:
        signed_by = trusted_signer(data, keys, PAYLOAD_TYPE, _MOST_PARTS) if keys else None
        document = _read_document(data)
        listed = document["books"]
        readers_books = _match_files(listed, found) if found else {}
        with open(os.path.join(folder, ARCHIVE), "rb") as file:
            intact = hashlib.file_digest(file, "sha256").hexdigest() == document["archive_sha256"]
            need(intact, f"{ARCHIVE} is not the archive that it was issued with")
            verdicts = _check_books(listed, _verified_rows(file, run, workers), readers_books, settings)
    except Refused as refusal:
        return Verification(False, reason=str(refusal))
    except (OSError, EOFError, KeyError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error) as error:
        return Verification(False, reason=f"{ARCHIVE}, beside it, can't be read: {getattr(error, 'strerror', error)}")
    worst = next(verdict for verdict in _WORST_FIRST if verdicts[verdict])
    return Verification(True, worst, signed_by=signed_by, covers=_coverage(verdicts, len(listed), len(readers_books)))


def _coverage(verdicts: Counter[str], certified_books: int, matched_books: int) -> str:
    """What was verified, in words."""
    tally = ", ".join(f"{verdicts[verdict]:,} {verdict}" for verdict in reversed(_WORST_FIRST) if verdicts[verdict])
    totals = f"{counted(verdicts.total(), 'puzzle')} in {counted(certified_books, 'book')}: {tally}"
    if matched_books:
        return f"{totals}; every row of {counted(matched_books, 'book')} of yours matches"
    return f"{totals}; not compared with any book"


def _read_document(data: bytes) -> dict[str, Any]:
    """The certificate's JSON, which is refused unless it has the right shape."""
    document = unwrap(data, PAYLOAD_TYPE, _MOST_PARTS)
    need(document.get("format") == FORMAT, "it is not a book certificate")
    version = document.get("version")
    need(type(version) is int and version == FORMAT_VERSION, "its format version is unknown")
    need(set(document) == {"format", "version", "books", "archive_sha256", "passed"}, "it has missing or unknown keys")
    need(isinstance(document["books"], list) and document["books"], "it lists no book")
    for book in document["books"]:
        need(_is_well_formed(book), "a book is malformed")
    return document


def _is_well_formed(book: object) -> bool:
    if not isinstance(book, dict) or set(book) != {"file", "sha256", "verdicts"}:
        return False
    return is_text(book["file"], "(?s).*") and is_text(book["sha256"], "[0-9a-f]*")


def _match_files(listed: list[_ListedBook], found: DiscoveredBooks) -> dict[int, Book]:
    """The reader's books, by their numbers in the certificate. They are matched by hash, not by name."""
    matched: dict[int, Book] = {}
    for book in found.books:
        need(os.path.isfile(book.path), f"{book.path} is not a file")
        with open(book.path, "rb") as file:
            sha256 = hashlib.file_digest(file, "sha256").hexdigest()
        for number, listing in enumerate(listed, 1):
            if listing["sha256"] == sha256 and number not in matched:
                matched[number] = book
                break
        else:
            raise Refused(f"{book.path} is not one of the certified books, or has been changed since")
    if found.is_whole_collection:
        for number, listing in enumerate(listed, 1):
            need(number in matched, f"the certified book {listing['file']} is not among yours")
    return matched


def _verified_rows(file: IO[bytes], run: Run, workers: int) -> Iterator[_Row]:
    """Streams the archive's rows, each once its certificate has been verified."""
    archive = zipfile.ZipFile(file)
    names = archive.namelist()
    need(len(set(names)) == len(names), "the archive holds a name twice")
    compressions = {member.compress_type for member in archive.infolist()}
    need(compressions <= {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}, "the archive is not deflated")
    batches = in_batches(
        lambda rows: _verify_batch(rows, run),
        _listed_rows(archive),
        workers,
        weigh=lambda row: len(row.certificate or b""),
    )
    return chain.from_iterable(batches)


def _listed_rows(archive: zipfile.ZipFile) -> Iterator[_Row]:
    """The rows of the index, with their certificates. The archive must hold nothing else."""
    members_read = 1  # the index itself
    with archive.open(INDEX) as index:
        while line := index.readline(_LONGEST_LINE):
            record = parse(line)
            book = record.get("book")
            row = record.get("row")
            verdict = record.get("verdict")
            if type(book) is not int or type(row) is not int or verdict not in list(Verdict):
                raise Refused(f"a line of {INDEX} is malformed")
            certificate = None
            if record.get("certified"):
                members_read += 1
                with archive.open(member_name(book, row)) as member:
                    certificate = member.read(MAX_BYTES + 1)
                need(len(certificate) <= MAX_BYTES, f"book {book}, row {row}: its certificate is above 64 MiB")
            yield _Row(book, row, str(verdict), certificate)
    need(members_read == len(archive.namelist()), "the archive holds something that no row accounts for")


def _verify_batch(rows: list[_Row], run: Run) -> list[_Row]:
    """The same rows, each with its puzzle's digest in the place of its certificate."""
    certificates = [row.certificate for row in rows if row.certificate is not None]
    outcomes = iter(run("verify", certificates, VerifyOptions()) if certificates else [])
    verified = []
    for row in rows:
        place = f"book {row.book}, row {row.row}"
        if row.certificate is None:
            need(row.verdict not in ("unique", "none"), f"{place}: it is called {row.verdict} without a certificate")
            verified.append(row)
            continue
        outcome = next(outcomes)
        need(outcome.valid, f"{place}: {outcome.reason}")
        need(outcome.verdict == row.verdict, f"{place}: its certificate says {outcome.verdict}, not {row.verdict}")
        verified.append(row._replace(certificate=None, digest=outcome.puzzle.digest))
    return verified


def _check_books(
    listed: list[_ListedBook], rows: Iterator[_Row], readers_books: dict[int, Book], settings: ReadSettings
) -> Counter[str]:
    """Checks that the rows are those of the listed books, in order. Returns how many have each verdict."""
    verdicts = Counter[str]()
    books_seen = 0
    for number, rows_of_book in groupby(rows, lambda row: row.book):
        books_seen += 1
        need(number == books_seen and number <= len(listed), "the rows are not those of its books")
        verdicts += _check_book(listed[number - 1], rows_of_book, readers_books.get(number), settings)
    need(books_seen == len(listed), "one of its books has no rows")
    return verdicts


def _check_book(
    listing: _ListedBook, rows: Iterable[_Row], readers_book: Book | None, settings: ReadSettings
) -> Counter[str]:
    """Checks one book's rows against its totals, and against the reader's copy if there is one."""
    name = listing["file"]
    entries = readers_book.entries(settings) if readers_book else iter([])
    verdicts = Counter[str]()
    for position, row in enumerate(rows, 1):
        need(row.row == position, f"{name}: the rows are not numbered in order")
        verdicts[row.verdict] += 1
        if readers_book:
            _require_same_puzzle(name, row, next(entries, None))
    if readers_book:
        need(next(entries, None) is None, f"{name} has more rows than were certified")
        need(readers_book.sha256 == listing["sha256"], f"{name} changed while it was being read")
    need(dict(verdicts) == listing["verdicts"], f"{name}: its totals are not those of its rows")
    return verdicts


def _require_same_puzzle(name: str, row: _Row, entry: Entry | None) -> None:
    need(entry is not None, f"{name} has fewer rows than were certified")
    need(row.digest, f"{name}, row {row.row}: it has no certificate")
    if isinstance(entry, Invalid):
        raise Refused(entry.error)
    is_same = isinstance(entry, Puzzle) and entry.digest == row.digest
    need(is_same, f"{name}, row {row.row}: its certificate is about another puzzle")
