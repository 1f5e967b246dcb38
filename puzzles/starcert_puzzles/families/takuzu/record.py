"""Takuzu and Tango from a record of any container."""

import re
from typing import Any

from starcert_puzzles.errors import InvalidPuzzle
from starcert_puzzles.formats.cells import SIDES, pair_in
from starcert_puzzles.formats.family import LIKELY, POSSIBLE, SURE, UNLIKE
from starcert_puzzles.formats.fields import Fields
from starcert_puzzles.formats.grids import BLANKS, Grid, grid_in, labels_in
from starcert_puzzles.formats.roles import plain
from starcert_puzzles.grid import cell_name, rows_of
from starcert_puzzles.puzzle import OPEN
from starcert_puzzles.words import shown

from .puzzle import Takuzu

_BLANKS = BLANKS | {"x", "empty", "-1"}
_OF_TANGO = {**dict.fromkeys(["s", "sun", "☀", "🌞"], "0"), **dict.fromkeys(["m", "moon", "🌑", "🌙"], "1")}
_WORDS = _OF_TANGO | {"zero": "0", "one": "1", "white": "0", "black": "1"}
_MARKS = {
    **dict.fromkeys(["=", "==", "eq", "equal", "equals", "same"], "="),
    **dict.fromkeys(["x", "×", "≠", "!=", "ne", "neq", "notequal", "unequal", "opposite", "opposites", "cross"], "x"),
    **dict.fromkeys(["diff", "differ", "different"], "x"),
}
_STEPS = SIDES | {"horizontal": (0, 1), "h": (0, 1), "vertical": (1, 0), "v": (1, 0)}
_TANGO = ("tango", "lotka")

Notation = dict[str, str]  # each label that is a value, with that value


def _word(label: Any) -> str:
    return str(label).replace("\ufe0f", "").lower().removeprefix("lotkacellvalue_")


def _labels(grid: Grid) -> set[str]:
    return set(map(_word, labels_in(grid)))


def likeness(fields: Fields) -> int:
    """It has empty cells and two values, or no grid but a size and Tango's keys."""
    if fields.keys("boards"):
        return UNLIKE
    grid = next((grid for _, grid in _grids(fields)), None)
    if fields.has("distinct_lines"):
        return SURE
    if grid is None:
        has_its_keys = fields.has("givens", "signs", "preset") and not fields.has("numbers")
        return SURE if has_its_keys and fields.stated_shape() else UNLIKE
    labels = _labels(grid)
    values, blanks = labels - _BLANKS, labels & _BLANKS
    is_regionless = len(labels) == 1 and not labels & BLANKS and (labels != {"x"} or len(grid) % 2)
    if is_regionless or not (values <= {"0", "1", "2"} or values <= {"0", *_WORDS} or values == {"o"}):
        return UNLIKE
    return LIKELY if blanks and (values or len(blanks) == 1) else POSSIBLE


def _grids(fields: Fields) -> list[tuple[str, Grid]]:
    """Among givens, rows of three are a row, a column and a symbol."""
    givens = [(key, grid) for key, grid in fields.grids("givens").items() if len(grid[0]) != 3]
    return [*fields.grids("grid").items(), *givens]


def read(fields: Fields) -> Takuzu:
    """The givens are a grid, or values by place, or both."""
    grids = _grids(fields)
    width, height = (len(grids[0][1][0]), len(grids[0][1])) if grids else fields.shape()
    answer = fields.answer(lambda value: grid_in(value, width) or [[str(value)]])
    grid: Grid = [[""] * width] * height
    if grids:
        key, grid = grids.pop(0)
        fields.use(key, "givens")
    if grids and not answer and not _labels(grids[0][1]) & _BLANKS:
        key, answer = grids[0]
        fields.use(key, "solution")
    notation = _notation(grid, answer or [])
    rows = ["".join(notation.get(_word(label), OPEN) for label in row) for row in grid]
    cells = list(Takuzu(rows).given_grid)
    fields.require_shape(width, height)
    stored = answer and "".join(notation.get(_word(it)) or _WORDS.get(_word(it), it) for row in answer for it in row)
    placed = _placed_givens(fields, width, height, stored)
    if OPEN not in cells and 0 < len(placed) < len(cells):
        raise InvalidPuzzle("its grid is full, but it lists givens too; put a whole answer under 'solution'")
    for cell, label in placed:
        value = _WORDS.get(_word(label), _word(label))
        if value not in ("0", "1"):
            raise InvalidPuzzle(f"{shown(label)} is neither a sun nor a moon, nor 0 or 1", "givens")
        if cells[cell] not in (OPEN, value):
            raise InvalidPuzzle(f"{cell_name(cell, width)} is given as both symbols", "givens")
        cells[cell] = value
    signs = _signs(fields, width, height)
    distinct_lines = fields.switch("distinct_lines", None)
    has_suns = not _OF_TANGO.keys().isdisjoint(_labels([*grid, [str(label) for _, label in placed]]))
    fields.states_every_rule = distinct_lines is not None or bool(signs) or has_suns or fields.game in _TANGO
    if fields.settings.distinct_lines is not None:
        distinct_lines = fields.settings.distinct_lines
    return Takuzu(rows_of("".join(cells), width), signs, bool(distinct_lines), answer=stored or None)


def _placed_givens(fields: Fields, width: int, height: int, answer: str | None) -> list[tuple[int, Any]]:
    placed = fields.take("givens", lambda value: fields.placed(value, "givens", width, height), [])
    preset = fields.take("preset", lambda value: fields.placed(value, "givens", width, height), [])
    if preset and len(answer or "") != width * height:
        raise InvalidPuzzle("the givens' values are found only in the solution, which is missing", "givens")
    return [*placed, *((cell, (answer or "")[cell]) for cell, _ in preset)]


def _notation(grid: Grid, answer: Grid) -> Notation:
    """The values are 0 and 1, 1 and 2, O and X, or words such as sun and moon."""
    labels, in_answer = _labels(grid), _labels(answer)
    values, blanks = labels - _BLANKS, labels & _BLANKS
    zero_and_one, one_and_two = {"0": "0", "1": "1"}, {"1": "0", "2": "1"}
    if "o" in labels and values == {"o"}:
        return {"o": "0", "x": "1"}
    if values - {"0"} and values <= {"0", *_WORDS}:
        if "0" in values and blanks:
            raise InvalidPuzzle("the grid has suns or moons, 0 and empty cells, so 0 could be a value or a blank")
        return _WORDS
    if strays := sorted(values - {"0", "1", "2"}):
        raise InvalidPuzzle(f"{shown(strays[0])} is neither a value nor an empty cell", "givens")
    if len(blanks) > 1:
        raise InvalidPuzzle(f"{shown(sorted(blanks))} can't all be empty cells; one of them may be a rule", "givens")
    if "2" not in values | in_answer or "0" in in_answer:
        return zero_and_one
    if blanks and "0" in values:
        raise InvalidPuzzle("the grid has 0, 1, 2 and empty cells, so 0 could be a value or a blank; use one notation")
    if blanks or "2" in in_answer or "0" not in values:
        return one_and_two
    fitting = [notation for notation in (zero_and_one, one_and_two) if _has_no_three_alike(grid, notation)]
    if len(fitting) != 1:
        raise InvalidPuzzle("the blank could be 0 or 2; write empty cells as . to be sure", "givens")
    return fitting[0]


def _has_no_three_alike(grid: Grid, notation: Notation) -> bool:
    lines = ("".join(notation.get(label, OPEN) for label in line) for line in (*grid, *zip(*grid)))
    return not any("000" in line or "111" in line for line in lines)


def _signs(fields: Fields, width: int, height: int) -> list[str]:
    """A key is taken only if every item is plainly a sign. A key such as `equals` gives the mark itself."""
    signs = []
    for key in fields.keys("signs"):
        items = fields.value(key)
        if isinstance(items, str):
            items = re.sub(r"(?<=[0-9]) *([=x×]) *", r"\1", items).replace(", ", " ").replace(";", " ").split()
        elif isinstance(items, dict):
            items = [[*re.split("[-:|;]", cells), mark] for cells, mark in items.items()]
        pairs = [pair_in(item, width, _STEPS) for item in items] if isinstance(items, list) else [None]
        marks = [pair and _mark_in(pair.rest, _MARKS.get(plain(key))) for pair in pairs]
        if all(marks):
            fields.use(key, "signs")
            for pair, mark in zip(filter(None, pairs), filter(None, marks)):
                fields.leave(key, pair.rest)
                signs.append(mark.join(cell_name(fields.cell(end, "signs", width, height), width) for end in pair[:2]))
    fields.take("signs", lambda value: None)  # those that are empty
    return signs


def _mark_in(rest: dict[str, Any], otherwise: str | None) -> str | None:
    """What an item says of its two cells: a word such as "opposite", or a flag such as "isEqual". It is taken out."""
    marks = set()
    for key, part in list(rest.items()):
        if isinstance(part, bool) and (mark := _MARKS.get(plain(key).removeprefix("is"))):
            marks.add(mark if part else "=x".replace(mark, ""))
        elif isinstance(part, str) and (mark := _MARKS.get(re.sub("[ _-]", "", part).lower())):
            marks.add(mark)
        else:
            continue
        del rest[key]
    return marks.pop() if len(marks) == 1 else None if marks or rest else otherwise
