"""Pasted texts and dropped files: what each is."""

import io
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from starcert_checkers.verifier import ARCHIVE, is_book_certificate, is_signed
from starcert_puzzles.errors import InvalidArgument, ReadError
from starcert_puzzles.formats import workbook
from starcert_puzzles.formats.context import ReadSettings
from starcert_puzzles.formats.decoding import Text
from starcert_puzzles.formats.reading import read_text
from starcert_puzzles.formats.writing import as_json_line
from starcert_puzzles.puzzle import Entry, Invalid
from starcert_puzzles.source import Picture

from ...api.options import VerifyOptions
from ...book.verifying import Readers, verify_book
from ...certificates.verify import verify
from ...execution.operations import perform
from .records import as_text, bytes_in, request_in

_CLAIM = re.compile(rb'"(?:format|payloadType)"\s*:\s*"[^"]{0,40}starcert[-.](?:book-)?certificate')
_MOST_SHOWN = 1 << 20  # characters, for all the rows of a file


class Upload(NamedTuple):
    """The text or file, and what the user chose for reading it."""

    name: str
    content: bytes
    settings: ReadSettings

    def entries(self) -> Iterator[Entry]:
        return read_text(self.content, self.settings, self.name)


def opened(upload: Upload, most_nodes: int) -> dict[str, Any]:
    """The outcome if it claims to be a certificate, and otherwise its rows."""
    if is_book_certificate(upload.content):
        raise InvalidArgument("a book certificate needs its archive; drop it together with certificates.zip")
    if not claims_to_be_a_certificate(upload.content):
        return {"rows": rows_in(upload)}
    outcome = verify(upload.content, VerifyOptions())
    if not outcome.puzzle or not outcome.valid:
        return {"certificate": {"valid": False, "reason": outcome.reason}}
    claim = {"verdict": outcome.verdict, "text": as_text(outcome.puzzle), "isSigned": is_signed(upload.content)}
    return {"certificate": {"valid": True, **claim}}


def release(upload: Upload, most_nodes: int) -> dict[str, Any]:
    """Verifies a book's `certificate` with its `archive`, which are in base64."""
    request = request_in(upload.content)
    certificate = bytes_in(request, "certificate")
    with TemporaryDirectory() as folder:
        Path(folder, ARCHIVE).write_bytes(bytes_in(request, "archive"))
        outcome = verify_book(certificate, folder, Readers([], [], ReadSettings()), [], perform, 1)
    is_sound = outcome.valid and outcome.gate_passed and outcome.verdict == "unique"
    said = {"reason": outcome.reason, "covers": outcome.covers, "isSound": is_sound}
    return {"valid": outcome.valid, "isSigned": outcome.valid and is_signed(certificate), **said}


def rows_in(upload: Upload) -> list[dict[str, Any]]:
    """One that can't be read has its `own` text, up to the next row, with the `start` and `end` of that in the file."""
    entries = list(upload.entries())
    rows = list(map(_row, entries))
    firsts = [entry.source.line if entry.source else 0 for entry in entries]
    is_text = all(firsts) and not upload.content.startswith(workbook.SIGNATURES)
    if is_text and any("error" in row for row in rows):
        with suppress(ReadError):
            _add_own_texts(rows, firsts, Text(io.BytesIO(upload.content)).whole())
    return rows


def _add_own_texts(rows: list[dict[str, Any]], first_lines: list[int], text: str) -> None:
    starts = [0, *(end.end() for end in re.finditer("\n", text)), len(text)]
    left = _MOST_SHOWN
    for row, first, following in zip(rows, first_lines, [*first_lines[1:], len(starts)]):
        if "error" in row and first < len(starts):
            start, end = starts[first - 1], starts[min(max(first, following - 1), len(starts) - 1)]
            if end - start <= left:
                own = text[start:end].rstrip("\n")
                row["own"] = {"text": own, "start": start, "end": start + len(own)}
                left -= len(own)


def claims_to_be_a_certificate(content: bytes) -> bool:
    """Whether it says so, even if it is damaged. Neither escapes nor another encoding may hide that."""
    with suppress(ValueError, RecursionError):
        document = json.loads(content)
        own_keys = ("format", "payloadType") if isinstance(document, dict) else ()
        content = json.dumps({key: document.get(key) for key in own_keys if type(document.get(key)) is str}).encode()
    return bool(_CLAIM.search(content))


def _row(entry: Entry) -> dict[str, Any]:
    """`text` has just the rules. `record` also has what the row says of them, such as its answer."""
    if isinstance(entry, Invalid):
        return {"name": entry.name, "error": entry.error, "field": entry.field}
    row = {"name": entry.name, "text": as_text(entry), "record": as_json_line(entry), "warnings": entry.reading_notes()}
    if entry.source and entry.source.picture:
        return row | {"screenshot": {"side": entry.width, **_picture_as_json(entry.source.picture)}}
    return row


def _picture_as_json(picture: Picture) -> dict[str, Any]:
    doubtful: list[list[int]] = [[] for _ in picture.boxes]
    for doubt in picture.doubts:
        doubtful[doubt.board] += doubt.cells
    return {"tilt": picture.tilt, "boxes": picture.boxes, "doubtful": doubtful}
