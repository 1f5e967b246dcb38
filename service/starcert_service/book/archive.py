"""Writes a book certificate and its archive. docs/certificates.md defines both."""

import hashlib
import json
import os
import shutil
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from starcert_puzzles.files import replacing, write_file

from .. import VERSION
from ..certificates.signing import Signer
from ..certificates.store import Store
from ..execution.runners import Run, storing
from .findings import BookReport, BookRow
from .policy import BookOptions

FORMAT, FORMAT_VERSION = "starcert-book-certificate", 1
PAYLOAD_TYPE = "application/vnd.starcert.book-certificate+json"
CERTIFICATE, ARCHIVE, INDEX = "book-certificate.json", "certificates.zip", "rows.jsonl"


def member_name(book: int, row: int) -> str:
    """By position, so that no puzzle's name decides where anything goes."""
    return f"{book:03}/{row:07}.json"


def _member(name: str) -> zipfile.ZipInfo:
    member = zipfile.ZipInfo(name)  # dated 1980, so that the same book gives the same bytes
    member.compress_type, member.external_attr, member.create_system = zipfile.ZIP_DEFLATED, 0o644 << 16, 3
    return member


@contextmanager
def certifying(options: BookOptions, report: BookReport, run: Run) -> Iterator[tuple[Callable[[BookRow], None], Run]]:
    """What takes the rows, and a `run` that remembers its certificates until the book is done."""
    assert options.out
    folder, signer = Path(options.out), Signer(options.sign_key) if options.sign_key else None
    folder.mkdir(parents=True, exist_ok=True)
    for stale in folder.glob(f".{ARCHIVE}.*.tmp"):
        stale.unlink()
    numbers = {file.path: number for number, file in enumerate(report.files, 1)}
    progress = Store(folder / f".resume-{VERSION}-{options.engine}-{options.budget}.sqlite")

    def take(row: BookRow) -> None:
        file, _, position = row.place
        if position:
            record = {"book": numbers[file], "row": position, "name": row.name, "verdict": row.verdict.value}
            index.write(json.dumps(record | {"certified": row.certified}).encode() + b"\n")
        if row.result.certificate:
            archive.writestr(_member(member_name(numbers[file], position)), row.result.certificate)

    with (
        closing(progress),
        replacing(folder / ARCHIVE, binary=True) as out,
        zipfile.ZipFile(out, "w") as archive,
        tempfile.TemporaryFile() as index,
    ):
        yield take, storing(run, progress)
        listing = _member(INDEX)
        listing.file_size = index.tell()
        index.seek(0)
        with archive.open(listing, "w") as member:
            shutil.copyfileobj(index, member)
    with open(folder / ARCHIVE, "rb") as written:
        archive_hash = hashlib.file_digest(written, "sha256").hexdigest()
    books = [
        {"file": os.path.basename(file.path), "sha256": file.sha256, "verdicts": dict(sorted(file.verdicts.items()))}
        for file in report.files
    ]
    document = {"format": FORMAT, "version": FORMAT_VERSION, "books": books, "archive_sha256": archive_hash}
    data = json.dumps(document | {"passed": report.passed}, indent=1).encode() + b"\n"
    write_file(folder / CERTIFICATE, signer.sign(data, PAYLOAD_TYPE) if signer else data)
    report.certificate = str(folder / CERTIFICATE)
    for finished in folder.glob(".resume-*.sqlite*"):
        finished.unlink()
