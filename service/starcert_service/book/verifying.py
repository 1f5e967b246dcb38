"""Verifies a book certificate whole and, given the books, that it is about their every row."""

import hashlib
import os
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, count, groupby
from typing import IO, Any, NamedTuple

from starcert_checkers.verifier import Refused, is_text, need, parse, unwrap
from starcert_puzzles.formats.context import ReadSettings
from starcert_puzzles.limits import MAX_BYTES
from starcert_puzzles.puzzle import Puzzle
from starcert_puzzles.words import counted

from ..api.options import VerifyOptions
from ..api.results import Verdict
from ..certificates.signing import trusted_signer
from ..certificates.verify import Verification
from ..execution.runners import Run, in_batches
from .archive import ARCHIVE, FORMAT, FORMAT_VERSION, INDEX, PAYLOAD_TYPE, member_name
from .discovery import Book, Shelf

_MOST_PARTS = 1_000_000
_WORST_FIRST = (Verdict.INVALID, Verdict.NONE, Verdict.MULTIPLE, Verdict.UNKNOWN, Verdict.UNIQUE)


class _Row(NamedTuple):
    book: int
    row: int
    verdict: str
    certificate: bytes | None
    digest: str | None = None  # of the puzzle, once the certificate has been verified


def is_book_certificate(data: bytes) -> bool:
    """By its look alone. Either verifier refuses what is the other's."""
    return f'"{FORMAT}"'.encode() in data or f'"{PAYLOAD_TYPE}"'.encode() in data


def verify_book(
    data: bytes, folder: str, books: Sequence[str], settings: ReadSettings, keys: list[str], run: Run, workers: int
) -> Verification:
    """`settings` are the reader's own: an issuer who could set them could make any book unique."""
    shelf = Shelf(books) if books else None
    try:
        signed_by = trusted_signer(data, keys, PAYLOAD_TYPE, _MOST_PARTS) if keys else None
        document = _open(data)
        held = _match_files(document["books"], shelf) if shelf else {}
        with open(os.path.join(folder, ARCHIVE), "rb") as file:
            intact = hashlib.file_digest(file, "sha256").hexdigest() == document["archive_sha256"]
            need(intact, f"{ARCHIVE} is not the archive that it was issued with")
            verdicts = _check_rows(document["books"], _verified_rows(file, run, workers), held, settings)
    except Refused as refusal:
        return Verification(False, reason=str(refusal))
    except (OSError, EOFError, KeyError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error) as error:
        return Verification(False, reason=f"{ARCHIVE}, beside it, can't be read: {getattr(error, 'strerror', error)}")
    tally = ", ".join(f"{verdicts[it]:,} {it}" for it in reversed(_WORST_FIRST) if verdicts[it])
    covers = f"{counted(verdicts.total(), 'puzzle')} in {counted(len(document['books']), 'book')}: {tally}; "
    covers += f"every row of {counted(len(held), 'book')} of yours matches" if held else "not compared with any book"
    worst = next(verdict for verdict in _WORST_FIRST if verdicts[verdict])
    return Verification(True, worst, signed_by=signed_by, covers=covers)


def _open(data: bytes) -> dict[str, Any]:
    document = unwrap(data, PAYLOAD_TYPE, _MOST_PARTS)
    need(document.get("format") == FORMAT, "it is not a book certificate")
    need(
        type(document.get("version")) is int and document["version"] == FORMAT_VERSION, "its format version is unknown"
    )
    need(set(document) == {"format", "version", "books", "archive_sha256", "passed"}, "it has missing or unknown keys")
    need(isinstance(document["books"], list) and document["books"], "it lists no book")
    for book in document["books"]:
        well_formed = isinstance(book, dict) and set(book) == {"file", "sha256", "verdicts"}
        need(
            well_formed and is_text(book["file"], "(?s).*") and is_text(book["sha256"], "[0-9a-f]*"),
            "a book is malformed",
        )
    return document


def _match_files(listed: list[dict[str, Any]], shelf: Shelf) -> dict[int, Book]:
    held: dict[int, Book] = {}
    for book in shelf.books:
        need(os.path.isfile(book.path), f"{book.path} is not a file")
        with open(book.path, "rb") as file:
            sha256 = hashlib.file_digest(file, "sha256").hexdigest()
        number = next((at for at, it in enumerate(listed, 1) if it["sha256"] == sha256 and at not in held), 0)
        need(number, f"{book.path} is not one of the certified books, or has been changed since")
        held[number] = book
    for number, it in enumerate(listed if shelf.whole else [], 1):
        need(number in held, f"the certified book {it['file']} is not among yours")
    return held


def _verified_rows(file: IO[bytes], run: Run, workers: int) -> Iterator[_Row]:
    archive = zipfile.ZipFile(file)
    need(len(set(archive.namelist())) == len(archive.namelist()), "the archive holds a name twice")
    need(all(it.compress_type in (0, zipfile.ZIP_DEFLATED) for it in archive.infolist()), "the archive is not deflated")

    def listed() -> Iterator[_Row]:
        members = 1
        with archive.open(INDEX) as index:
            while line := index.readline(1 << 20):
                record = parse(line)
                book, row, verdict = record.get("book"), record.get("row"), record.get("verdict")
                if type(book) is not int or type(row) is not int or verdict not in list(Verdict):
                    raise Refused(f"a line of {INDEX} is malformed")
                certificate = None
                if record.get("certified"):
                    members += 1
                    with archive.open(member_name(book, row)) as member:
                        certificate = member.read(MAX_BYTES + 1)
                    need(len(certificate) <= MAX_BYTES, f"book {book}, row {row}: its certificate is above 64 MiB")
                yield _Row(book, row, str(verdict), certificate)
        need(members == len(archive.namelist()), "the archive holds something that no row accounts for")

    def verified(rows: list[_Row]) -> list[_Row]:
        proved = [row.certificate for row in rows if row.certificate is not None]
        outcomes, done = iter(run("verify", proved, VerifyOptions()) if proved else []), []
        for row in rows:
            place = f"book {row.book}, row {row.row}"
            if row.certificate is None:
                need(
                    row.verdict not in ("unique", "none"), f"{place}: it is called {row.verdict} without a certificate"
                )
                done.append(row)
                continue
            outcome = next(outcomes)
            need(outcome.valid, f"{place}: {outcome.reason}")
            need(outcome.verdict == row.verdict, f"{place}: its certificate says {outcome.verdict}, not {row.verdict}")
            done.append(row._replace(certificate=None, digest=outcome.puzzle.digest))
        return done

    return chain.from_iterable(in_batches(verified, listed(), workers, weigh=lambda row: len(row.certificate or b"")))


def _check_rows(
    listed: list[dict[str, Any]], rows: Iterator[_Row], held: dict[int, Book], settings: ReadSettings
) -> Counter[str]:
    everything = Counter[str]()
    number = 0
    for number, (its, group) in enumerate(groupby(rows, lambda row: row.book), 1):
        need(its == number <= len(listed), "the rows are not those of its books")
        name, verdicts, positions = listed[its - 1]["file"], Counter[str](), count(1)
        entries = held[its].entries(settings) if its in held else None
        for row in group:
            need(row.row == next(positions), f"{name}: the rows are not numbered in order")
            verdicts[row.verdict] += 1
            if entries:
                entry = next(entries, None)
                need(entry, f"{name} has fewer rows than were certified")
                need(row.digest, f"{name}, row {row.row}: it has no certificate")
                matches = isinstance(entry, Puzzle) and entry.digest == row.digest
                need(
                    matches, getattr(entry, "error", f"{name}, row {row.row}: its certificate is about another puzzle")
                )
        need(not entries or next(entries, None) is None, f"{name} has more rows than were certified")
        need(not entries or held[its].sha256 == listed[its - 1]["sha256"], f"{name} changed while it was being read")
        need(dict(verdicts) == listed[its - 1]["verdicts"], f"{name}: its totals are not those of its rows")
        everything += verdicts
    need(number == len(listed), "one of its books has no rows")
    return everything
