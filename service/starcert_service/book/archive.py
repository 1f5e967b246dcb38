"""Writes a book certificate and its archive. docs/certificates.md defines both."""

import hashlib
import json
import os
import shutil
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import IO, Any

from starcert_checkers.verifier import (
    ARCHIVE,
    BOOK_FORMAT,
    BOOK_PAYLOAD_TYPE,
    INDEX,
    Refused,
    member_name,
    open_book_certificate,
)
from starcert_puzzles.files import holds, replacing, write_file

from .. import VERSION
from ..api.results import is_signed_file
from ..certificates.signing import Signer
from ..certificates.store import Store
from ..execution.runners import Run, storing
from .companions import Companions
from .findings import BookReport, BookRow, RowHandler, book_path
from .own_files import CERTIFICATE
from .policy import BookOptions

FORMAT_VERSION = 1

_UNIX = 3  # as a zip file names the system that made it


def _member(name: str) -> zipfile.ZipInfo:
    member = zipfile.ZipInfo(name)  # dated 1980, so that the same book gives the same bytes
    member.compress_type = zipfile.ZIP_DEFLATED
    member.external_attr = 0o644 << 16  # the file's permissions
    member.create_system = _UNIX
    return member


@contextmanager
def certifying(options: BookOptions, report: BookReport, run: Run) -> Iterator[tuple[RowHandler, Run]]:
    """Gives a handler that archives each row, and a `run` that keeps its certificates so that a rerun can resume.

    The book certificate is written when the block ends well.
    """
    assert options.out
    folder = Path(options.out)
    companions = Companions(folder)
    signer = Signer(options.sign_key) if options.sign_key else None
    for stale in folder.glob(f".{ARCHIVE}.*.tmp"):
        stale.unlink()
    progress = Store(folder / f".resume-{VERSION}-{options.engine}-{options.budget}.sqlite")
    try:
        with closing(progress), replacing(folder / ARCHIVE, binary=True) as out:
            with _archiving(out, report) as add_row:

                def handle(row: BookRow) -> None:
                    add_row(row)
                    companions.add(row)

                yield handle, storing(run, progress)
            certificate = _book_certificate(report, out)
            if signer:
                certificate = signer.sign(certificate, BOOK_PAYLOAD_TYPE)
            if not options.force:
                _require_replaceable(folder / CERTIFICATE, certificate, report.passed)
    except _ReleaseStays as cause:  # the reports are still written, and a run with --force resumes
        report.refusal = f"{folder} holds {cause}, which only --force replaces"
        return
    write_file(folder / CERTIFICATE, certificate)
    companions.write()
    report.certificate = str(folder / CERTIFICATE)
    for finished in folder.glob(".resume-*.sqlite*"):
        finished.unlink()


class _ReleaseStays(Exception):
    """The release that is there can't be made again."""


def _require_replaceable(path: Path, certificate: bytes, has_passed: bool) -> None:
    if not path.is_file() or holds(path, certificate):
        return
    if is_signed_file(path):
        raise _ReleaseStays("a signed release")
    with suppress(Refused):  # then it is damaged, and worth nothing
        if open_book_certificate(path.read_bytes())["passed"] is True and not has_passed:
            raise _ReleaseStays("a release that passed")


@contextmanager
def _archiving(out: IO[bytes], report: BookReport) -> Iterator[RowHandler]:
    """Writes each row's certificate as it comes. The index goes last, so it waits in a temporary file."""
    book_numbers = {file.path: number for number, file in enumerate(report.files, 1)}
    with zipfile.ZipFile(out, "w") as archive, tempfile.TemporaryFile() as index:

        def add_row(row: BookRow) -> None:
            file, _, position = row.place
            if position:  # a missing book has none
                book = book_numbers[book_path(file, book_numbers)]
                record = {
                    "book": book,
                    "row": position,
                    "name": row.name,
                    "verdict": row.verdict.value,
                    "certified": row.certified,
                }
                index.write(json.dumps(record).encode() + b"\n")
                if row.result.certificate:
                    archive.writestr(_member(member_name(book, position)), row.result.certificate)

        yield add_row
        _add_index(archive, index)


def _add_index(archive: zipfile.ZipFile, index: IO[bytes]) -> None:
    member = _member(INDEX)
    member.file_size = index.tell()
    index.seek(0)
    with archive.open(member, "w") as out:
        shutil.copyfileobj(index, out)


def _book_certificate(report: BookReport, archive: Any) -> bytes:
    """The document, not yet signed, that ties the books to the archive by their hashes."""
    archive.seek(0)
    archive_hash = hashlib.file_digest(archive, "sha256").hexdigest()
    books = [
        {"file": os.path.basename(file.path), "sha256": file.sha256, "verdicts": dict(sorted(file.verdicts.items()))}
        for file in report.files
    ]
    document = {
        "format": BOOK_FORMAT,
        "version": FORMAT_VERSION,
        "books": books,
        "archive_sha256": archive_hash,
        "passed": report.passed,
    }
    return json.dumps(document, indent=1).encode() + b"\n"
