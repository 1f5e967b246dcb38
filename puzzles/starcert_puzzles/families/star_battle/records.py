"""Star Battle and Queens in JSON records."""

import re
from math import isqrt
from typing import Any

from starcert_puzzles.errors import InvalidPuzzle
from starcert_puzzles.formats.cells import Place, place_in
from starcert_puzzles.formats.context import Context
from starcert_puzzles.formats.grids import as_text, grid_from, is_bare_grid
from starcert_puzzles.formats.numbers import whole_number
from starcert_puzzles.formats.records import ANSWER_KEYS, KIND_KEYS, Record, first_stated, is_stated
from starcert_puzzles.words import in_words, shown

from .labels import is_one_board
from .making import board_from_regions, board_of, make, question_numbered_cells
from .puzzle import StarBattle

_QUEENS_KEYS = ("colorregions", "regions", "board", "grid", "colorgrid")
_KRAZYDAD_KEYS = ("puzz", "layout")
_NUMBERED_BOARD = re.compile(r"board_?([0-9]{1,3})")
_STAR_COUNT = re.compile(r"stars|(stars|queens|crowns)_?per_?(row|col|column|line|region|unit|group)")
_PIECE_KEYS = ("queens", "crowns")
_SIZE_KEYS = ("n", "size", "gridsize", "grid_size", "width", "height", "gw", "gh")

PUZZLE_KEYS = re.compile("|".join(["boards", *_QUEENS_KEYS, *_KRAZYDAD_KEYS, _NUMBERED_BOARD.pattern]))
OTHER_KEYS = frozenset({"stars", "givens", *_SIZE_KEYS})
WRAPPER_KEYS = ("puzzle_data", "puzz_data", "queensgamepuzzle")


def from_record(record: Record, context: Context) -> StarBattle:
    """Every board under any of the keys belongs to the one puzzle."""
    values = _board_values(record)
    if not values:
        raise InvalidPuzzle(f"there is no puzzle under any of these keys: {shown(list(record))}")
    says_its_family = "family" in record or "stars" in record or _says_queens(record)
    for key in () if says_its_family else ("grid", "board"):
        if is_bare_grid(record.peek(key)):
            question_numbered_cells(grid_from(record[key]), context, has_walls="walls" in record)
    boards = [_board(value, number) for number, value in enumerate(values, 1)]
    _require_stated_size(record, len(boards[0]))
    size = isqrt(len(boards[0]))
    answer = _answer(first_stated(record, ANSWER_KEYS), size) or _answer_by_another_name(record, size, context)
    stars = _stated_stars(record)
    if stars is None and not answer and _says_queens(record):
        stars = context.listed_stars() or 1
    givens = record.get("givens") or ""
    if not isinstance(givens, str):
        raise InvalidPuzzle(f"the givens must be a string of x, . and ?, not {shown(givens)}", "givens")
    like_queens = any(is_stated(record.peek(key)) for key in _QUEENS_KEYS)
    return make(context, boards, stars, answer, givens, like_queens)


def _says_queens(record: Record) -> bool:
    if "colorregions" in record or "colorgrid" in record:
        return True
    return any(str(record.peek(key)).lower() == "queens" for key in ("family", *KIND_KEYS))


def _stated_stars(record: Record) -> int | None:
    keys = [key for key in record if _STAR_COUNT.fullmatch(key) and record.peek(key) not in (None, "")]
    counts = {whole_number(record[key], record.spelling(key)) for key in keys}
    if len(counts) > 1:
        raise InvalidPuzzle(f"{in_words(map(record.spelling, keys))} give different star counts", "stars")
    return counts.pop() if counts else None


def _answer_by_another_name(record: Record, size: int, context: Context) -> str | None:
    """A whole placement under the name of the pieces. Any less would be givens, which must not pass unread."""
    for key in _PIECE_KEYS:
        value = record.peek(key)
        if isinstance(value, list) and len(value) == size and _places(value, size):
            context.name_unread_key(key, f"the key {shown(record.spelling(key))} was taken for the stored answer")
            return _answer(record[key], size)
        if isinstance(value, list) and value and all(map(place_in, value)) and key not in context.ignored_keys:
            raise InvalidPuzzle(f"the key {shown(record.spelling(key))} places some stars; state them as givens")
    return None


def _board_values(record: Record) -> list[Any]:
    listed = record.get("boards") or []
    are_several = isinstance(listed, list) and not (is_bare_grid(listed) and is_one_board(listed))
    values = list(listed) if are_several else [listed]
    numbered = sorted((int(match[1]), key) for key in record if (match := _NUMBERED_BOARD.fullmatch(key)))
    for key in (*_KRAZYDAD_KEYS, *_QUEENS_KEYS, *(key for _, key in numbered)):
        if record.peek(key) and isinstance(record.peek(key), list | dict | str):
            values.append(record[key])
    return values


def _listed_regions(value: Any) -> list[list[Place]] | None:
    """The cells of each region, if that is how a board is given."""
    if not isinstance(value, list | dict):
        return None
    items = list(value.values()) if isinstance(value, dict) else value
    regions: list[Any] = [item.get("cells") if isinstance(item, dict) else item for item in items]
    if not regions or not all(isinstance(region, list) and region for region in regions):
        return None
    cells = [cell for region in regions for cell in region]
    side = isqrt(len(cells))
    if all(type(cell) is int for cell in cells):  # row-major indexes, unless they are the rows' labels
        are_indexes = side > 2 and sorted(cells) == list(range(side * side))
        return [[Place(*divmod(cell, side)) for cell in region] for region in regions] if are_indexes else None
    if all(isinstance(cell, str) for cell in cells) and len(set(cells)) <= len(regions) + 1:
        return None  # labels that happen to look like the names of cells
    places = [[place for place in map(place_in, region) if place] for region in regions]
    return places if sum(map(len, places)) == len(cells) else None


def _board(value: Any, number: int) -> str:
    if isinstance(value, str):
        rows = value.replace("/", " ").split()
        return value.strip() if len(rows) < 2 else board_of(grid_from(rows), number)
    if regions := _listed_regions(value):
        return board_from_regions(regions)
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
