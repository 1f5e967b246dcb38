"""Takuzu and Tango in JSON records: starcert's own, a grid with signs, and Tango's three shapes."""

import re
from typing import Any

from starcert_puzzles.errors import InvalidPuzzle
from starcert_puzzles.formats.context import Context
from starcert_puzzles.formats.grids import Grid, grid_from
from starcert_puzzles.formats.numbers import whole_number
from starcert_puzzles.formats.records import ANSWER_KEYS, Record, first_stated, is_stated
from starcert_puzzles.grid import Cell, cell_name, rows_of
from starcert_puzzles.limits import MAX_SIDE
from starcert_puzzles.puzzle import OPEN
from starcert_puzzles.words import shown

from .making import claims_grid, make, read_grid
from .puzzle import Takuzu
from .signs import FROM_ZERO, mark_for, signs_under

_TANGO_KEYS = ("presetcellidxes", "edges", "prefilled", "constraints", "symbols", "walls")
_GIVEN_KEYS = ("givens", "presetcellidxes", "prefilled", "symbols")
_REGION_KEYS = re.compile(r"(color)?regions|colorgrid|boards?_?[0-9]*")
_SUNS = ("0", "S", "SUN", "ZERO", "☀")
_MOONS = ("1", "M", "MOON", "ONE", "🌑", "🌙")

PUZZLE_KEYS = re.compile("|".join(_TANGO_KEYS))
OTHER_KEYS = frozenset({"signs", "givens", "distinct_lines", "size", "gridsize", "grid_size", "width", "height"})
WRAPPER_KEYS = ("lotkagamepuzzle",)


def claims_record(record: Record, context: Context) -> bool:
    """Whether it has one of Takuzu's grids, or no grid and one of Tango's keys."""
    key = _grid_key(record)
    if "distinct_lines" in record:
        return True
    if key:
        return claims_grid(_grid(record.peek(key)), context)
    has_regions = any(record.peek(key) for key in record if _REGION_KEYS.fullmatch(key))
    return not has_regions and any(key in record for key in (*_TANGO_KEYS, "signs"))


def from_record(record: Record, context: Context) -> Takuzu:
    """The givens are a grid, or values by place, or both."""
    distinct_lines = record.get("distinct_lines")
    if distinct_lines not in (None, True, False):
        raise InvalidPuzzle(f"distinct_lines must be true or false, not {shown(distinct_lines)}")
    try:
        answer: str | None = _answer(first_stated(record, ANSWER_KEYS))
        if key := _grid_key(record):
            rows, answer = read_grid(_grid(record[key]), context, answer)
            width, height = make(context, rows).shape
            _require_stated_shape(record, width, height)
        else:
            width, height = _shape(record)
            rows = [OPEN * width] * height
        givens = _givens(record, "".join(rows), width, answer, context)
        signs = _signs(record, width, height, context)
        return make(context, rows_of(givens, width), signs, distinct_lines, answer)
    except InvalidPuzzle:
        raise
    except (TypeError, ValueError, LookupError, AttributeError):
        raise InvalidPuzzle("its givens or signs are not in any of Tango's JSON shapes") from None


def _grid_key(record: Record) -> str | None:
    key = next((key for key in ("grid", "board") if is_stated(record.peek(key))), None)
    rows = record.peek(key) if key else None
    return key if isinstance(rows, list) and rows and isinstance(rows[0], list | str) else None


def _grid(rows: list[Any]) -> Grid:
    """Suns and moons may be spelt out."""
    spelt_out = {"sun": "S", "moon": "M"}
    return [[spelt_out.get(label.lower(), label.replace("\ufe0f", "")) for label in row] for row in grid_from(rows)]


def _require_stated_shape(record: Record, width: int, height: int) -> None:
    for key in ("size", "grid_size", "gridsize"):
        stated = record.get(key)
        if type(stated) is int and stated not in (width, height, width * height):
            raise InvalidPuzzle(f"{key} is {stated}, but the grid is {width}x{height}")


def _value(symbol: Any) -> str:
    text = str(symbol).replace("\ufe0f", "").removeprefix("LotkaCellValue_").upper()
    if text in _SUNS:
        return "0"
    if text in _MOONS:
        return "1"
    raise InvalidPuzzle(f"{shown(symbol)} is neither a sun nor a moon")


def _answer(stored: Any) -> str:
    """From a string, rows, or a flat list."""
    if not stored or isinstance(stored, str):
        return str(stored or "")
    symbols = []
    for item in stored:
        symbols += item if isinstance(item, list) else [item]
    return "".join(str(symbol) if str(symbol).isdigit() else _value(symbol) for symbol in symbols)


def _shape(record: Record) -> tuple[int, int]:
    size = record.get("grid_size") or record.get("gridsize") or record.get("size")
    if isinstance(size, list):
        rows, columns = size
    else:
        rows, columns = size or record.get("height"), size or record.get("width")
    width, height = whole_number(columns, "the width"), whole_number(rows, "the height")
    if min(width, height) < 1 or max(width, height) > MAX_SIDE:
        raise InvalidPuzzle(f"the grid is {width}x{height}; a side is from 2 to {MAX_SIDE}")
    return width, height


def _cell(place: Any, width: int, height: int) -> Cell:
    """From an index, 'row,column' or [row, column]."""
    if type(place) is int:
        coordinates: Any = divmod(place, width)
    else:
        coordinates = place.split(",") if isinstance(place, str) else place
    row, column = (whole_number(number, "a coordinate") for number in coordinates)
    if row >= height or column >= width:
        raise InvalidPuzzle(f"the cell {shown(place)} is outside the {width}x{height} grid")
    return row * width + column


def _placed_givens(record: Record, answer: str | None, context: Context) -> list[tuple[Any, str]]:
    """Each given's place, in any form, and its value."""
    lists = {key: record.get(key) for key in _GIVEN_KEYS if key not in context.ignored_keys}
    if lists.get("presetcellidxes") and not answer:
        raise InvalidPuzzle("the givens' values are found only in the solution, which is missing")
    placed = [(index, (answer or "")[index]) for index in lists.get("presetcellidxes") or []]
    placed += [(place, _value(symbol)) for place, symbol in (lists.get("prefilled") or {}).items()]
    placed += [([row, column], _value(symbol)) for row, column, symbol in lists.get("symbols") or []]
    if isinstance(lists.get("givens"), str):
        cells = lists["givens"].replace(" ", "")
        placed += [(cell, value) for cell, value in enumerate(cells) if value not in (OPEN, ".")]
    elif isinstance(lists.get("givens"), list | dict) and lists["givens"]:
        raise InvalidPuzzle(f"the givens must be a string of 0, 1 and ?, not {shown(lists['givens'])}", "givens")
    return placed


def _givens(record: Record, in_grid: str, width: int, answer: str | None, context: Context) -> str:
    cells = list(in_grid)
    stated = record.peek("givens")
    if stated and isinstance(stated, str) and len(stated.replace(" ", "")) != len(cells):
        raise InvalidPuzzle(f"the givens must be {len(cells)} characters")
    placed = _placed_givens(record, answer, context)
    if OPEN not in in_grid and 0 < len(placed) < len(cells):
        raise InvalidPuzzle("its grid is full, but it lists givens too; put a whole answer under 'solution'")
    for place, value in placed:
        cell = _cell(place, width, len(cells) // width)
        if cells[cell] not in (OPEN, value):
            raise InvalidPuzzle(f"{cell_name(cell, width)} is given as both symbols")
        cells[cell] = value
    return "".join(cells)


def _signs(record: Record, width: int, height: int, context: Context) -> list[str]:
    """Those in the shapes that are known, and then whatever else is plainly signs. The rest stays unread."""
    signs = []
    for key in record.unread():
        if key in context.ignored_keys:
            continue
        value = record.peek(key)
        found = _in_known_shape(key, value, width, height)
        if found is None:
            found = signs_under(key, value, width, height)
            if found and not all(isinstance(item, str) for item in value):
                context.name_unread_key(
                    key, f"the key {shown(record.spelling(key))} was read as signs, with {FROM_ZERO}"
                )
        if found is not None:
            signs += found
            record.mark_as_read(key)
    return signs


def _in_known_shape(key: str, value: Any, width: int, height: int) -> list[str] | None:
    if not isinstance(value, list):
        return None
    if key == "signs" and all(isinstance(sign, str) for sign in value):
        return value
    if key in ("constraints", "walls") and all(isinstance(item, list) and len(item) == 3 for item in value):
        placed = value
    elif key == "edges" and all(isinstance(edge, dict) and "startIdx" in edge for edge in value):
        placed = [(edge["startIdx"], edge["endIdx"], {True: "=", False: "x"}[edge["isEqual"]]) for edge in value]
    else:
        return None
    return [
        (mark_for(mark) or str(mark)).join(cell_name(_cell(place, width, height), width) for place in (first, second))
        for first, second, mark in placed
    ]
