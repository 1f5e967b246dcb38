"""Star Battle and Queens in JSON records."""

import re
from math import isqrt
from typing import Any

from starcert_puzzles.errors import InvalidPuzzle
from starcert_puzzles.formats.context import Context
from starcert_puzzles.formats.grids import as_text, grid_from
from starcert_puzzles.formats.numbers import whole_number
from starcert_puzzles.formats.records import ANSWER_KEYS, Record, first_stated
from starcert_puzzles.words import shown

from .making import board_of, make
from .puzzle import StarBattle

_QUEENS_KEYS = ("colorregions", "regions", "board", "grid", "colorgrid")
_KRAZYDAD_KEYS = ("puzz", "layout")
_NUMBERED_BOARD = re.compile(r"board_?([0-9]{1,3})")
_SIZE_KEYS = ("n", "size", "gridsize", "grid_size", "width", "height", "gw", "gh")

PUZZLE_KEYS = re.compile("|".join(["boards", *_QUEENS_KEYS, *_KRAZYDAD_KEYS, _NUMBERED_BOARD.pattern]))
OTHER_KEYS = frozenset({"stars", "givens", *_SIZE_KEYS})
WRAPPER_KEYS = ("puzzle_data", "puzz_data", "queensgamepuzzle")


def from_record(record: Record, context: Context) -> StarBattle:
    """Every board under any of the keys belongs to the one puzzle."""
    values = _board_values(record)
    if not values:
        raise InvalidPuzzle(f"there is no puzzle under any of these keys: {shown(list(record))}")
    boards = [_board(value, number) for number, value in enumerate(values, 1)]
    _require_stated_size(record, len(boards[0]))
    stars = None if record.get("stars") in (None, "") else whole_number(record["stars"], "stars")
    answer = _answer(first_stated(record, ANSWER_KEYS), isqrt(len(boards[0])))
    queens = first_stated(record, _QUEENS_KEYS) is not None
    return make(context, boards, stars, answer, str(record.get("givens") or ""), queens)


def _board_values(record: Record) -> list[Any]:
    listed = record.get("boards") or []
    values = list(listed) if isinstance(listed, list) else [listed]
    numbered = sorted((int(match[1]), key) for key in record if (match := _NUMBERED_BOARD.fullmatch(key)))
    for key in (*_KRAZYDAD_KEYS, *_QUEENS_KEYS, *(key for _, key in numbered)):
        value = record.get(key)
        if value and isinstance(value, list | str):
            values.append(value)
    return values


def _board(value: Any, number: int) -> str:
    if isinstance(value, str):
        rows = value.split()
        return value.strip() if len(rows) < 2 else board_of(grid_from(rows), number)
    if isinstance(value, list) and all(isinstance(row, dict) for row in value):
        value = [row.get("colors") for row in value]
    elif isinstance(value, list) and _is_flat(value):
        side = isqrt(len(value))
        value = [value[start : start + side] for start in range(0, len(value), side)]
    return board_of(grid_from(value), number)


def _is_flat(items: list[Any]) -> bool:
    """Whether these are the cells of a board, rather than its rows."""
    return len(items) >= 4 and not any(isinstance(item, list) or len(str(item)) > 2 for item in items)


def _require_stated_size(record: Record, cells: int) -> None:
    for key in _SIZE_KEYS:
        if stated := record.get(key):
            sides = stated if isinstance(stated, list) else [stated]
            if any(whole_number(side, key) ** 2 != cells for side in sides):
                raise InvalidPuzzle(f"{key} is {shown(stated)}, but board 1 has {cells} cells")


def _answer(value: Any, size: int) -> str | None:
    """From a string, rows, a column for each row, or the stars' places."""
    if value is None or value == []:
        return None
    if isinstance(value, str):
        return value
    if isinstance(value, list):
        places = _places(value, size)
        if places is None and all(isinstance(row, list | str) for row in value):
            return as_text(grid_from(value))
        if places is not None and _are_different_cells(places, size):
            return "".join("x" if divmod(cell, size) in places else "." for cell in range(size * size))
    raise InvalidPuzzle(f"the stored answer can't be read: {shown(value)}", "answer")


def _places(items: list[Any], size: int) -> list[tuple[Any, Any]] | None:
    """Each star's row and column, if that is what a list holds."""
    if len(items) == size and all(type(column) is int for column in items):
        first_column = 1 if min(items) == 1 else 0  # every column has a star, so the least shows where counting starts
        return [(row, column - first_column) for row, column in enumerate(items)]
    if size > 2 and all(isinstance(pair, list) and len(pair) == 2 for pair in items):
        return [(row, column) for row, column in items]
    if all(isinstance(star, dict) for star in items):
        return [(star.get("row"), star.get("col")) for star in items]
    return None


def _are_different_cells(places: list[tuple[Any, Any]], size: int) -> bool:
    on_the_grid = all(type(number) is int and 0 <= number < size for place in places for number in place)
    return on_the_grid and len(set(places)) == len(places)
