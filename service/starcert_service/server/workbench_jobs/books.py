"""A book on the page: the gate's findings for some rows, and the whole book written again with its mends."""

import base64
import io
from pathlib import PurePosixPath
from typing import Any

from starcert_puzzles.errors import InvalidArgument
from starcert_puzzles.formats.writing import writers
from starcert_puzzles.puzzle import Invalid, Puzzle

from ...book.inspecting import CONTROL_BUDGET, Inspector
from ...book.policy import BookOptions
from ...execution.operations import perform
from ...solve.check import check_one
from .records import budget_within, of_type, puzzle_in, request_in
from .uploads import Upload

_FORMATS = {".csv": "csv", ".json": "json", ".jsonl": "jsonl", ".txt": "text"}


def gate(upload: Upload, most_nodes: int) -> dict[str, Any]:
    """For each of the `records`: its verdict, the gate's findings, and a key by which to tell duplicates."""
    puzzles = [puzzle_in(record) for record in of_type(list, request_in(upload.content).get("records"), "records")]
    for kind in set(map(type, puzzles)):
        Inspector(BookOptions(budget=CONTROL_BUDGET), perform).require_controls(kind)
    rows = Inspector(BookOptions(budget=budget_within(most_nodes)), perform).rows(list(puzzles))
    return {
        "rows": [
            {"verdict": row.verdict, "findings": [it._asdict() for it in row.findings], "key": puzzle.canonical_key}
            for puzzle, row in zip(puzzles, rows)
        ]
    }


def _mended(original: Puzzle, text: object, most_nodes: int) -> Puzzle:
    """It keeps the row's name and other columns. A stored answer becomes a solution of the new rules, if any."""
    puzzle = puzzle_in(text, original.name)
    solutions = check_one(puzzle, budget_within(most_nodes)).solutions if original.answer else []
    puzzle = puzzle.with_answer(solutions[0] if solutions else None)
    puzzle.name, puzzle.source = original.name, original.source
    return puzzle


def mend(upload: Upload, most_nodes: int) -> dict[str, Any]:
    """The body has the `book` in base64, and `mends`: texts by their rows' places from 0.

    A format that isn't written gives way to JSON Lines. Rows that could not be read are named in `leftOut`.
    """
    request = request_in(upload.content)
    mends = of_type(dict, request.get("mends"), "mends")
    try:
        original = upload._replace(content=base64.b64decode(of_type(str, request.get("book"), "the book")))
    except ValueError:
        raise InvalidArgument("the book must be in base64") from None
    entries = list(original.entries())
    puzzles = [
        _mended(entry, mends[str(at)], most_nodes) if str(at) in mends else entry
        for at, entry in enumerate(entries)
        if isinstance(entry, Puzzle)
    ]
    path = PurePosixPath(upload.name)
    suffix = path.suffix.lower() if path.suffix.lower() in _FORMATS else ".jsonl"
    out = io.StringIO()
    writers()[_FORMATS[suffix]](puzzles, out)
    left_out = [entry.error for entry in entries if isinstance(entry, Invalid)]
    return {"name": f"{path.stem}-mended{suffix}", "text": out.getvalue(), "leftOut": left_out}
