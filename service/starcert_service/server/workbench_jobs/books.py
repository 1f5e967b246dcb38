"""A book on the page: the gate's findings for some rows, and the whole book written again with its mends."""

import base64
import io
from pathlib import PurePosixPath
from typing import Any

from starcert_puzzles.errors import ConvertError, InvalidArgument
from starcert_puzzles.formats.decoding import Text
from starcert_puzzles.formats.writing import as_json_line
from starcert_puzzles.mending.own_file import OwnFile
from starcert_puzzles.mending.places import Edit
from starcert_puzzles.mending.saving import edited
from starcert_puzzles.puzzle import Invalid, Puzzle

from ...audit.mends import change_to
from ...book.inspecting import CONTROL_BUDGET, Inspector
from ...book.policy import BookOptions
from ...execution.operations import perform
from .records import budget_within, bytes_in, of_type, puzzle_in, request_in
from .uploads import Upload, rows_in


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


def mend(upload: Upload, most_nodes: int) -> dict[str, Any]:
    """The body has the `book` in base64, and `mends`: texts by their rows' places from 0. `data` is in base64 too.

    A format that can't be written into gives way to JSON Lines, and `leftOut` then names the rows that are no puzzles.
    """
    request = request_in(upload.content)
    mends = of_type(dict, request.get("mends"), "mends")
    original = upload._replace(content=bytes_in(request, "book"))
    entries = list(original.entries())
    changes = {
        at + 1: change_to(entry, puzzle_in(mends[str(at)], entry.name), budget_within(most_nodes))
        for at, entry in enumerate(entries)
        if isinstance(entry, Puzzle) and str(at) in mends
    }
    path = PurePosixPath(upload.name)
    try:
        data, suffix, left_out = (
            OwnFile(original.content, upload.name, upload.settings).mended(changes),
            path.suffix,
            [],
        )
    except ConvertError:
        rows = (changes[row].puzzle if row in changes else entry for row, entry in enumerate(entries, 1))
        data = "".join(f"{as_json_line(it)}\n" for it in rows if isinstance(it, Puzzle)).encode()
        suffix, left_out = ".jsonl", [entry.error for entry in entries if isinstance(entry, Invalid)]
    return {
        "name": f"{path.stem}-mended{suffix or '.txt'}",
        "data": base64.b64encode(data).decode(),
        "leftOut": left_out,
    }


def correct(upload: Upload, most_nodes: int) -> dict[str, Any]:
    """Puts a `text` in the place of the `book`'s characters from `start` to `end`. It gives `data` and `rows`."""
    request = request_in(upload.content)
    book, typed = bytes_in(request, "book"), of_type(str, request.get("text"), "the text")
    start, end = (of_type(int, request.get(key), key) for key in ("start", "end"))
    source = Text(io.BytesIO(book))
    if not 0 <= start <= end <= len(source.whole()):
        raise InvalidArgument("start and end must be places in the book")
    data = edited(book, source.encoding, [Edit(start, end, typed)])
    return {"data": base64.b64encode(data).decode(), "rows": rows_in(upload._replace(content=data))}
