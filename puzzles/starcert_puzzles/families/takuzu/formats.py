"""Takuzu and Tango: telling their grids from Star Battle's, and their own formats."""

import re
import string
from collections.abc import Iterable, Sequence
from math import isqrt
from typing import Any

from starcert_puzzles.errors import InvalidPuzzle
from starcert_puzzles.formats.context import Context, shown, whole_number
from starcert_puzzles.formats.grids import Grid
from starcert_puzzles.grid import cell_name, rows_of
from starcert_puzzles.limits import MAX_SIDE
from starcert_puzzles.puzzle import OPEN, Puzzle

from .puzzle import Takuzu

BLANKS = {".", "-", "x", "X", "_", "?", ""}
UNRULY = re.compile(r"([0-9]{1,3})(?:x([0-9]{1,3}))?(u?)(?:d[a-z])?(u?)([:#])(\S+)$")
TASK = re.compile(r"(?:.*\btask\s*=\s*['\"])?((?=[a-z01]*[01])(?=[a-z01]*[a-z])[a-z01]{5,})(?:['\"].*)?$")
TANGO_KEYS = {"presetcellidxes", "edges", "prefilled", "constraints", "symbols", "walls", "signs"}
_SYMBOLS = {
    "0": "0",
    "S": "0",
    "SUN": "0",
    "ZERO": "0",
    "☀": "0",
    "1": "1",
    "M": "1",
    "MOON": "1",
    "ONE": "1",
    "🌑": "1",
    "🌙": "1",
}


def _make(
    context: Context, rows: Sequence[str], signs: Iterable[str] = (), distinct: bool | None = None, answer: Any = None
) -> Takuzu:
    """`distinct` is what the file says, if anything."""
    context.require_family("takuzu")
    chosen = context.settings.distinct_lines
    return Takuzu(rows, signs, bool(distinct if chosen is None else chosen), answer=answer or None)


def is_binary(grid: Grid, context: Context, declared: bool = False) -> bool:
    if declared or context.settings.family:
        return declared or context.settings.family == "takuzu"
    labels = {label for row in grid for label in row}
    if labels - BLANKS - {"0", "1", "2"} or (labels <= {"x", "X"} and len(grid) % 2):
        return False
    if labels & BLANKS:
        return True
    if len(labels) == 1 or len(grid) == len(grid[0]) == 3:
        return False
    cause = "0 could be a region, or an empty cell" if len(labels) == 3 else "it could be a filled Takuzu, or regions"
    raise InvalidPuzzle(f"this grid's family is unclear: {cause}; give --family takuzu or --family star-battle")


def from_grid(
    context: Context, grid: Grid, signs: Iterable[str] = (), distinct: bool | None = None, answer: str | None = None
) -> Takuzu:
    labels = {label for row in grid for label in row}
    ones_and_twos = "2" in labels or "2" in (answer or "")
    if stray := sorted(labels - BLANKS - {"0", "1", "2"}):
        raise InvalidPuzzle(f"{shown(stray[0])} is neither a value nor an empty cell")
    if ones_and_twos and "0" in labels and labels & BLANKS:
        raise InvalidPuzzle("the grid has 0, 1, 2 and empty cells, so 0 could be a value or a blank; use one notation")
    values = {"1": "0", "2": "1"} if ones_and_twos else {"0": "0", "1": "1"}
    rows = ["".join(values.get(label, OPEN) for label in row) for row in grid]
    return _make(context, rows, signs, distinct, answer and answer.translate(str.maketrans(values)))


def read_unruly(line: str, context: Context) -> Puzzle:
    match = UNRULY.match(line)
    assert match
    width, height, cells = int(match[1]), int(match[2] or match[1]), ""
    if match[5] == "#":
        raise InvalidPuzzle("this is a random seed, which only Unruly can expand; copy the game ID instead")
    for letter in match[6]:
        if letter not in string.ascii_letters:
            raise InvalidPuzzle(f"{letter!r} has no meaning in an Unruly ID")
        cells += OPEN * string.ascii_lowercase.index(letter.lower()) + (
            "" if letter in "zZ" else "01"[letter.isupper()]
        )
    if len(cells) != width * height + 1 or not width * height:
        raise InvalidPuzzle(f"the description covers {len(cells) - 1} cells, but the grid is {width}x{height}")
    return _make(context, rows_of(cells[:-1], width), (), bool(match[3] or match[4]))


def saved_game_id(text: str) -> str:
    """The game ID inside one of Unruly's saved games."""
    parts = dict(re.findall(r"^(GAME|PARAMS|DESC) *:[0-9]+:(.*)$", text, re.MULTILINE))
    if parts.get("GAME", "Unruly").strip() != "Unruly" or not {"PARAMS", "DESC"} <= set(parts):
        return ""
    return f"{parts['PARAMS'].strip()}:{parts['DESC'].strip()}"


def task_cells(line: str) -> str:
    match = TASK.match(line)
    return "".join(it if it in "01" else OPEN * (ord(it) - ord("a") + 1) for it in (match[1] if match else ""))


def read_task(line: str, context: Context) -> Puzzle:
    cells = task_cells(line)
    side = isqrt(len(cells))
    if side * side != len(cells):
        raise InvalidPuzzle(f"the task covers {len(cells)} cells, which is not a square grid")
    return _make(context, rows_of(cells, side))


def _symbol(value: Any) -> str:
    text = str(value).replace("\ufe0f", "").removeprefix("LotkaCellValue_").upper()
    if text not in _SYMBOLS:
        raise InvalidPuzzle(f"{shown(value)} is neither a sun nor a moon")
    return _SYMBOLS[text]


def from_record(record: dict[str, Any], context: Context, grid: Grid | None, answer: Any) -> Puzzle:
    """starcert's own JSON, a grid with signs, or one of Tango's three shapes. The keys are in lower case."""
    distinct = record.get("distinct_lines")
    if distinct not in (None, True, False):
        raise InvalidPuzzle(f"distinct_lines must be true or false, not {shown(distinct)}")
    try:
        if answer and not isinstance(answer, str):
            values = [it for row in answer for it in (row if isinstance(row, list) else [row])]
            answer = "".join(str(it) if str(it).isdigit() else _symbol(it) for it in values)
        if grid:
            return from_grid(context, grid, _signs(record, len(grid[0]), len(grid)), distinct, answer)
        width, height = _shape(record)
        cells = list(record.get("givens") or OPEN * width * height)
        if len(cells) != width * height:
            raise InvalidPuzzle(f"the givens must be {width * height} characters")
        for place, value in _givens(record, answer):
            cell = _cell(place, width, height)
            if cells[cell] not in (OPEN, value):
                raise InvalidPuzzle(f"{cell_name(cell, width)} is given as both symbols")
            cells[cell] = value
        return _make(context, rows_of("".join(cells), width), _signs(record, width, height), distinct, answer)
    except InvalidPuzzle:
        raise
    except (TypeError, ValueError, LookupError, AttributeError):
        raise InvalidPuzzle("its givens or signs are not in any of Tango's JSON shapes") from None


def _shape(record: dict[str, Any]) -> tuple[int, int]:
    size = record.get("grid_size") or record.get("gridsize") or record.get("size")
    rows, columns = size if isinstance(size, list) else (size or record.get("height"), size or record.get("width"))
    width, height = whole_number(columns, "the width"), whole_number(rows, "the height")
    if not 0 < min(width, height) <= max(width, height) <= MAX_SIDE:
        raise InvalidPuzzle(f"the grid is {width}x{height}; a side is from 2 to {MAX_SIDE}")
    return width, height


def _cell(place: Any, width: int, height: int) -> int:
    """From an index, 'row,column' or [row, column]."""
    pair = divmod(place, width) if type(place) is int else place.split(",") if isinstance(place, str) else place
    row, column = (whole_number(number, "a coordinate") for number in pair)
    if row >= height or column >= width:
        raise InvalidPuzzle(f"the cell {shown(place)} is outside the {width}x{height} grid")
    return row * width + column


def _givens(record: dict[str, Any], answer: Any) -> list[tuple[Any, str]]:
    if record.get("presetcellidxes") and not answer:
        raise InvalidPuzzle("the givens' values are found only in the solution, which is missing")
    return [
        *((index, answer[index]) for index in record.get("presetcellidxes") or []),
        *((place, _symbol(value)) for place, value in (record.get("prefilled") or {}).items()),
        *(([row, column], _symbol(value)) for row, column, value in record.get("symbols") or []),
    ]


def _signs(record: dict[str, Any], width: int, height: int) -> list[str]:
    placed = [*(record.get("constraints") or []), *(record.get("walls") or [])]
    placed += [
        (it["startIdx"], it["endIdx"], {True: "=", False: "x"}[it["isEqual"]]) for it in record.get("edges") or []
    ]
    named = [
        str(sign).lower().join(cell_name(_cell(place, width, height), width) for place in (first, second))
        for first, second, sign in placed
    ]
    return [*named, *(record.get("signs") or [])]
