"""What the workbench asks of a pasted text or a dropped file. It runs in a worker, like any other job."""

import os
import re
import tempfile
from contextlib import chdir
from itertools import islice
from typing import Any, NamedTuple

from starcert_puzzles.formats.context import ReadSettings
from starcert_puzzles.formats.reading import read_text
from starcert_puzzles.puzzle import Invalid

from ..book.gate import run_gate
from ..book.policy import BookOptions
from ..execution.operations import perform

MOST_LISTED = 500


class Upload(NamedTuple):
    name: str
    content: bytes
    stars: int | None
    family: str | None


def read(upload: Upload, budget: int) -> dict[str, Any]:
    entries = read_text(upload.content, ReadSettings(upload.stars, family=upload.family), upload.name)
    return {
        "puzzles": [
            {"name": it.name, "error": it.error, "field": it.field}
            if isinstance(it, Invalid)
            else {"name": it.name, **it.to_json()}
            for it in islice(entries, MOST_LISTED)
        ]
    }


def report(upload: Upload, budget: int) -> dict[str, Any]:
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
