"""Takuzu and Tango in JSON records: starcert's own, a grid with signs, and Tango's three shapes."""

import re
from typing import Any

from starcert_puzzles.errors import InvalidPuzzle
from starcert_puzzles.formats.context import Context
from starcert_puzzles.formats.grids import Grid, grid_from
from starcert_puzzles.formats.numbers import whole_number
from starcert_puzzles.formats.records import ANSWER_KEYS, Record, first_stated
from starcert_puzzles.grid import Cell, cell_name, rows_of
from starcert_puzzles.limits import MAX_SIDE
from starcert_puzzles.puzzle import OPEN
from starcert_puzzles.words import shown

from .making import claims_grid, from_grid, make
from .puzzle import Takuzu

_TANGO_KEYS = ("presetcellidxes", "edges", "prefilled", "constraints", "symbols", "walls")
_SUNS = ("0", "S", "SUN", "ZERO", "☀")
_MOONS = ("1", "M", "MOON", "ONE", "🌑", "🌙")

PUZZLE_KEYS = re.compile("|".join(_TANGO_KEYS))
OTHER_KEYS = frozenset({"signs", "givens", "distinct_lines", "size", "gridsize", "grid_size", "width", "height"})
WRAPPER_KEYS = ("lotkagamepuzzle",)


def claims_record(record: Record, context: Context) -> bool:
    """Whether it has one of Takuzu's grids, or no grid and one of Tango's keys."""
    grid = _grid(record)
    if "distinct_lines" in record:
        return True
    if grid:
        return claims_grid(grid, context)
    return any(key in record for key in (*_TANGO_KEYS, "signs"))


def from_record(record: Record, context: Context) -> Takuzu:
    """The givens are a grid, or else a size with values by place."""
    grid = _grid(record)
    distinct_lines = record.get("distinct_lines")
    if distinct_lines not in (None, True, False):
        raise InvalidPuzzle(f"distinct_lines must be true or false, not {shown(distinct_lines)}")
    try:
        answer = _answer(first_stated(record, ANSWER_KEYS))
        if grid:
            return from_grid(context, grid, _signs(record, len(grid[0]), len(grid)), distinct_lines, answer)
        width, height = _shape(record)
        rows = rows_of(_givens(record, width, height, answer), width)
        return make(context, rows, _signs(record, width, height), distinct_lines, answer)
    except InvalidPuzzle:
        raise
    except (TypeError, ValueError, LookupError, AttributeError):
        raise InvalidPuzzle("its givens or signs are not in any of Tango's JSON shapes") from None


def _grid(record: Record) -> Grid | None:
    rows = first_stated(record, ("grid", "board"))
    is_rows = isinstance(rows, list) and rows and isinstance(rows[0], list | str)
    return grid_from(rows) if is_rows else None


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


def _givens(record: Record, width: int, height: int, answer: str) -> str:
    cells = list(record.get("givens") or OPEN * (width * height))
    if len(cells) != width * height:
        raise InvalidPuzzle(f"the givens must be {width * height} characters")
    if record.get("presetcellidxes") and not answer:
        raise InvalidPuzzle("the givens' values are found only in the solution, which is missing")
    placed = [(index, answer[index]) for index in record.get("presetcellidxes") or []]
    placed += [(place, _value(symbol)) for place, symbol in (record.get("prefilled") or {}).items()]
    placed += [([row, column], _value(symbol)) for row, column, symbol in record.get("symbols") or []]
    for place, value in placed:
        cell = _cell(place, width, height)
        if cells[cell] not in (OPEN, value):
            raise InvalidPuzzle(f"{cell_name(cell, width)} is given as both symbols")
        cells[cell] = value
    return "".join(cells)


def _signs(record: Record, width: int, height: int) -> list[str]:
    placed = [*(record.get("constraints") or []), *(record.get("walls") or [])]
    for edge in record.get("edges") or []:
        placed.append((edge["startIdx"], edge["endIdx"], {True: "=", False: "x"}[edge["isEqual"]]))
    signs = []
    for first, second, sign in placed:
        first_name, second_name = (cell_name(_cell(place, width, height), width) for place in (first, second))
        signs.append(f"{first_name}{str(sign).lower()}{second_name}")
    return [*signs, *(record.get("signs") or [])]
