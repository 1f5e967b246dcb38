"""What the workbench asks of a pasted text or a dropped file. It runs in a worker, like any other job."""

import os
import re
import tempfile
from contextlib import chdir
from itertools import islice
from typing import Any, NamedTuple

from starcert_puzzles.formats.context import ReadSettings
from starcert_puzzles.formats.reading import read_text
from starcert_puzzles.puzzle import Entry, Invalid

from ..book.gate import run_gate
from ..book.policy import BookOptions
from ..execution.operations import perform

MOST_LISTED = 500


class Upload(NamedTuple):
    """The text or file, and what the user chose for reading it."""

    name: str
    content: bytes
    stars: int | None
    family: str | None


def read(upload: Upload, budget: int) -> dict[str, Any]:
    """The first puzzles in the upload, as JSON. `budget` is unused: both operations take the same arguments."""
    entries = read_text(upload.content, ReadSettings(upload.stars, family=upload.family), upload.name)
    return {"puzzles": [_entry_as_json(entry) for entry in islice(entries, MOST_LISTED)]}


def _entry_as_json(entry: Entry) -> dict[str, Any]:
    if isinstance(entry, Invalid):
        return {"name": entry.name, "error": entry.error, "field": entry.field}
    return {"name": entry.name, **entry.to_json(), "warnings": entry.reading_notes()}


def report(upload: Upload, budget: int) -> dict[str, Any]:
    """Checks the upload as a book. Gives whether it passed, and the report as an HTML page."""
    # The name is shown in the report. It is cut down to one that can only mean a file in this folder.
    name = re.sub(r"[^A-Za-z0-9_.-]", "_", upload.name)[-80:].lstrip(".-") or "book"
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        with open(name, "wb") as book:
            book.write(upload.content)
        page = os.path.join(".report", "page.html")
        options = BookOptions(html=page, budget=budget, stars=upload.stars, family=upload.family, keep_rows=False)
        passed = run_gate([name], options, perform, 1).passed
        with open(page, encoding="utf-8") as written:
            return {"passed": passed, "html": written.read()}
