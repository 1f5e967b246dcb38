"""Puzzles as text: rows of labels, with notes such as `name: ...` around them."""

import re
from collections.abc import Iterator
from math import isqrt

from ..puzzle import Entry, Invalid, Puzzle
from .context import Context, Record
from .decoding import Text
from .family import UNKNOWN_FORMAT
from .grids import Grid, labels_in, usual_width
from .interpreting import entry_of
from .text_blocks import records_in

_MOST_HELD_BACK = 1000
_CODE = re.compile(r"[(){}\[\]<>|]")


def read(source: Text, context: Context) -> Iterator[Entry]:
    """The puzzles of a text file. A file with nothing like a grid in it gets one error, which says so."""
    held_back: list[Entry] | None = []  # until something shows that this is a file of grids
    doubtful: Invalid | None = None  # the first that could be either a damaged grid or another format
    for record in records_in(source.lines()):
        entry = entry_of(record, context)
        if held_back is None:
            yield entry
            continue
        held_back.append(entry)
        resembles = _resembles_a_puzzle(record.values.get("grid"))
        if isinstance(entry, Puzzle) or "family" in record.values or (resembles and _is_surely_a_grid(record, entry)):
            yield from held_back
            held_back = None
        elif resembles and not doubtful:
            doubtful = entry
        if held_back and len(held_back) == _MOST_HELD_BACK:
            break
    if held_back and doubtful:
        yield doubtful._replace(error=f"{doubtful.error}; or else {UNKNOWN_FORMAT}")
    elif held_back:
        context.rows -= len(held_back)
        yield context.refuse(held_back[0].source.line if held_back[0].source else 1, UNKNOWN_FORMAT)


def _resembles_a_puzzle(grid: Grid | None) -> bool:
    """Whether text that can't be read was probably meant for a grid, so that its fault is worth naming."""
    if not isinstance(grid, list):
        return False
    width, labels = usual_width(grid), labels_in(grid)
    if (
        _CODE.search("".join(labels))
        or any("," in label[1:] for label in labels)
        or 2 * sum(len(row) == width for row in grid) < len(grid)
    ):
        return False
    return abs(len(grid) - width) <= 2 or len(labels) <= (4 if len(grid) > 1 else isqrt(width) + 2)


def _is_surely_a_grid(record: Record, entry: Invalid) -> bool:
    grid = record.values["grid"]
    lengths = set(map(len, grid[0]))
    is_a_sentence = len(lengths) > 2 and max(lengths) > 4
    is_nearly_square = abs(len(grid) - usual_width(grid)) <= 1 or (len(grid) == 1 and usual_width(grid) > 9)
    has_plain_header = len(record.values.get("header", ())) <= 3
    return entry.field in ("stars", "family") or (is_nearly_square and not is_a_sentence and has_plain_header)
