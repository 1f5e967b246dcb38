"""A book certificate, and the archive beside it that holds a certificate for each row"""

import hashlib
import os
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from .certificate import MAX_BYTES, parse, unwrap, verify
from .refusal import Refused, is_text, need

BOOK_FORMAT = "starcert-book-certificate"
BOOK_PAYLOAD_TYPE = "application/vnd.starcert.book-certificate+json"
BOOK_KEYS = {"format", "version", "books", "archive_sha256", "passed"}
MOST_BOOK_PARTS = 1_000_000
ARCHIVE = "certificates.zip"
INDEX = "rows.jsonl"  # in the archive
LONGEST_INDEX_LINE = 2**20
ROW_VERDICTS = ("unique", "none", "multiple", "unknown", "invalid")


class Row(NamedTuple):
    """A line of the archive's index. Books and rows count from 1."""

    book: int
    row: int
    verdict: str
    certificate: bytes | None


def is_book_certificate(data: bytes) -> bool:
    """Whether it says that it is one. A wrong answer is safe, since each verifier refuses the other kind."""
    try:
        outer = parse(data, MOST_BOOK_PARTS, numbers=None) if b"book-certificate" in data else {}
    except Refused:
        return False
    return outer.get("format") == BOOK_FORMAT or outer.get("payloadType") == BOOK_PAYLOAD_TYPE


def member_name(book: int, row: int) -> str:
    """The name of a row's certificate in the archive. It goes by position, so that no puzzle's name decides it."""
    return f"{book:03}/{row:07}.json"


def open_book_certificate(data: bytes) -> dict[str, Any]:
    """A book certificate's contents, not yet verified."""
    document = parse(unwrap(data, BOOK_PAYLOAD_TYPE, MOST_BOOK_PARTS), MOST_BOOK_PARTS)
    need(document.get("format") == BOOK_FORMAT, "it is not a book certificate")
    need(type(document.get("version")) is int and document["version"] == 1, "its format version is unknown")
    need(set(document) == BOOK_KEYS, "it has missing or unknown keys")
    need(isinstance(document["books"], list) and document["books"], "it lists no book")
    for book in document["books"]:
        need(isinstance(book, dict) and set(book) == {"file", "sha256", "verdicts"}, "a book is malformed")
        need(is_text(book["file"], "(?s).*") and is_text(book["sha256"], "[0-9a-f]*"), "a book is malformed")
    return document


@contextmanager
def open_archive(document: dict[str, Any], folder: str) -> Iterator[zipfile.ZipFile]:
    """The archive that the certificate was issued with."""
    try:
        with open(os.path.join(folder, ARCHIVE), "rb") as file:
            intact = hashlib.file_digest(file, "sha256").hexdigest() == document["archive_sha256"]
            need(intact, f"{ARCHIVE} is not the archive that it was issued with")
            archive = zipfile.ZipFile(file)
            need(len(set(archive.namelist())) == len(archive.namelist()), "the archive holds a name twice")
            compressions = {member.compress_type for member in archive.infolist()}
            need(compressions <= {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}, "the archive is not deflated")
            yield archive
    except Refused:
        raise
    except (OSError, EOFError, KeyError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error) as error:
        raise Refused(f"{ARCHIVE}, beside it, can't be read: {getattr(error, 'strerror', error)}") from None


def _indexed_rows(archive: zipfile.ZipFile) -> Iterator[Row]:
    members_read = 1  # the index itself
    with archive.open(INDEX) as index:
        while line := index.readline(LONGEST_INDEX_LINE):
            record = parse(line)
            book, row, verdict = record.get("book"), record.get("row"), record.get("verdict")
            if type(book) is not int or type(row) is not int or verdict not in ROW_VERDICTS:
                raise Refused(f"a line of {INDEX} is malformed")
            place = f"book {book}, row {row}"
            certificate = None
            if record.get("certified"):
                members_read += 1
                with archive.open(member_name(book, row)) as member:
                    certificate = member.read(MAX_BYTES + 1)
                need(len(certificate) <= MAX_BYTES, f"{place}: its certificate is above 64 MiB")
            else:
                need(verdict not in ("unique", "none"), f"{place}: it is called {verdict} without a certificate")
            yield Row(book, row, str(verdict), certificate)
    need(members_read == len(archive.namelist()), "the archive holds something that no row accounts for")


def rows_of(document: dict[str, Any], archive: zipfile.ZipFile) -> Iterator[Row]:
    """Every row, with its certificate not yet verified. They must be in order, and add up to the books' totals.

    Of a row without a certificate there is only the issuer's word, so its verdict is "unknown".
    """
    books = document["books"]
    tallies: list[Counter[str]] = []
    for row in _indexed_rows(archive):
        if row.book == len(tallies) + 1:
            tallies.append(Counter())
        need(1 <= row.book == len(tallies) <= len(books), "the rows are not those of its books")
        tallies[-1][row.verdict] += 1
        need(row.row == tallies[-1].total(), f"{books[row.book - 1]['file']}: the rows are not numbered in order")
        yield row if row.certificate is not None else row._replace(verdict="unknown")
    need(len(tallies) == len(books), "one of its books has no rows")
    for book, tally in zip(books, tallies):
        need(dict(tally) == book["verdicts"], f"{book['file']}: its totals are not those of its rows")


def verify_book(data: bytes, folder: str) -> Iterator[tuple[Row, dict[str, Any] | None]]:
    """Each row, with its puzzle if it has a certificate. The book is valid only if this runs to its end."""
    document = open_book_certificate(data)
    with open_archive(document, folder) as archive:
        for row in rows_of(document, archive):
            if row.certificate is None:
                yield row, None
                continue
            place = f"book {row.book}, row {row.row}"
            try:
                proved = verify(row.certificate)
            except Refused as refusal:
                raise Refused(f"{place}: {refusal}") from None
            need(proved["verdict"] == row.verdict, f"{place}: its certificate says {proved['verdict']}")
            yield row, proved["puzzle"]
