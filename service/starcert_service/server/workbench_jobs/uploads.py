"""Pasted texts and dropped files: what each is."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from starcert_checkers.verifier import is_book_certificate, is_signed
from starcert_puzzles.errors import InvalidArgument
from starcert_puzzles.formats.context import ReadSettings
from starcert_puzzles.formats.reading import read_text
from starcert_puzzles.formats.writing import as_json_line
from starcert_puzzles.puzzle import Entry, Invalid
from starcert_puzzles.source import Picture

from ...api.options import VerifyOptions
from ...certificates.verify import verify
from .records import as_text

_CLAIM = re.compile(rb'"(?:format|payloadType)"\s*:\s*"[^"]{0,40}starcert[-.](?:book-)?certificate')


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
        raise InvalidArgument("a book certificate needs its archive; use “starcert verify”")
    if not claims_to_be_a_certificate(upload.content):
        return {"rows": [_row(entry) for entry in upload.entries()]}
    outcome = verify(upload.content, VerifyOptions())
    if not outcome.puzzle or not outcome.valid:
        return {"certificate": {"valid": False, "reason": outcome.reason}}
    claim = {"verdict": outcome.verdict, "text": as_text(outcome.puzzle), "isSigned": is_signed(upload.content)}
    return {"certificate": {"valid": True, **claim}}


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
