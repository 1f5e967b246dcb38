"""Sudoku from a record of any container."""

import json
import re
from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import chain
from typing import Any

from starcert_puzzles.errors import InvalidPuzzle
from starcert_puzzles.formats.family import LIKELY, UNLIKE, Formats, Link
from starcert_puzzles.formats.fields import Fields
from starcert_puzzles.formats.grids import BLANKS, LEAST_CELLS, Grid, alike_neighbours, grid_in, labels_in, usual_width
from starcert_puzzles.formats.values import number_in
from starcert_puzzles.general.grid_puzzle import names_of_cells
from starcert_puzzles.puzzle import Puzzle
from starcert_puzzles.words import counted, shown

from . import fpuzzles, lines
from .puzzle import EMPTY, SYMBOLS, Sudoku, usual_box
from .variants import KEYS, SWITCHES

_BLANKS = BLANKS | {"0", "*", "x", "X", "·", "-1"}
_HEXADECIMAL = "0123456789ABCDEF"
_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXY"

Notation = dict[str, str]  # each label that is no blank, with its symbol


def _notation(labels: set[str], side: int) -> Notation:
    """1 to 9 and then letters or numbers; or letters alone; or, in a 16x16, 0 to F."""
    upper = {label.upper() for label in labels - _BLANKS}
    alphabet = SYMBOLS[:side]
    if side == len(_HEXADECIMAL) and "0" in labels and labels & _BLANKS != {"0"} and upper <= set(_HEXADECIMAL):
        alphabet = _HEXADECIMAL
    elif side > 9 and upper and upper <= set(_LETTERS[:side]) and not upper <= set(alphabet):
        alphabet = _LETTERS[:side]
    spelt = {**dict(zip(alphabet, SYMBOLS)), **dict(zip(alphabet.lower(), SYMBOLS))}
    return spelt | {str(number): symbol for number, symbol in enumerate(SYMBOLS[9:side], 10)}


def _symbols(grid: Grid, notation: Notation, field: str) -> str:
    labels = list(chain(*grid))
    if strays := set(labels) - notation.keys() - _BLANKS:
        raise InvalidPuzzle(f"in the {field}, {shown(min(strays))} is no number from 1 to {usual_width(grid)}", field)
    return "".join([notation.get(label, EMPTY) for label in labels])


def likeness(fields: Fields) -> int:
    """Its symbols, of which neighbours are seldom alike, as they would be in regions or in a Takuzu."""
    grid = fields.first_grid("givens", "grid")
    if grid and fields.has("cages", "thermos"):
        return LIKELY
    if not grid:
        return LIKELY if fields.has("preset") and fields.has("boards") else UNLIKE
    side, labels = usual_width(grid), labels_in(grid)
    symbols = labels - _BLANKS
    if len(grid) == 1:  # a line of the wrong length
        return LIKELY if side > 60 and len(symbols) > 6 and symbols <= set(SYMBOLS[:9]) else UNLIKE
    strays = symbols - _notation(labels, side).keys()
    if not 4 <= side <= len(SYMBOLS) or len(strays) > (len(symbols) > 5):  # one may be a slip
        return UNLIKE
    if alike_neighbours(grid, _BLANKS) > 2 + sum(label in symbols for row in grid for label in row) // 12:
        return UNLIKE
    is_varied = len(symbols) > 2 or (side == 4 and "2" in symbols and not labels >= {"0", "1", "2"})
    return LIKELY if is_varied else UNLIKE


def _is_division(grid: Grid) -> bool:
    """Regions of one size that hang together, as no answer's symbols do."""
    sizes = set(Counter(chain(*grid)).values())
    return sizes == {len(grid)} and alike_neighbours(grid, frozenset()) > len(grid)


def read(verdict_of: Callable[[Puzzle], str], fields: Fields) -> Sudoku:
    """Among its grids, those that divide it are boards. The first other one is the givens, and a second the answer."""
    boards = [board for value in fields.take_each("boards", _boards_in) for board in value]
    givens: Grid = []
    answer = None
    variants: dict[str, Any] = {}
    if fields.game == "killersudoku" and "$problem" in fields.values:
        givens, variants["cages"] = _cages_in(fields)
    for key, whole in fields.grids("givens", "grid").items():
        side = len(whole[0])
        for grid in [whole[:side], whole[side:]] if len(whole) == 2 * side else [whole]:  # as puzzlekit has a jigsaw
            if _is_division(grid):
                boards.append(grid)
                fields.taken.setdefault(key, "boards")
            elif not givens:
                givens = grid
                fields.use(key, "givens")
            elif not answer and not labels_in(grid) & BLANKS and ("0" not in labels_in(grid) or side == 16):
                answer = grid
                fields.taken.setdefault(key, "solution")
            elif key in fields.taken:
                raise InvalidPuzzle("there are two grids with empty cells here; put a blank line between them")
    answer = fields.answer(lambda value: grid_in(value) or [[str(value)]]) or answer
    givens = givens or _preset(fields, answer)
    side = len(givens)
    if side == 1:
        raise InvalidPuzzle(f"the givens have {counted(len(givens[0]), 'cell')}, which make no square", "givens")
    for number, row in enumerate(givens, 1):
        if len(row) != side:
            raise InvalidPuzzle(
                f"this Sudoku has {side} rows, but row {number} has {counted(len(row), 'cell')}", "givens"
            )
    labels = labels_in(givens)
    notation = _notation(labels, side)
    if "0" in labels and "0" not in notation and labels & _BLANKS != {"0"} and SYMBOLS[min(side, 25) - 1] not in labels:
        raise InvalidPuzzle("it has both 0 and empty cells, so 0 could be a symbol or a blank", "givens")
    fields.require_shape(side, side)
    if fields.game == "killersudoku" and not variants and not fields.keys("cages"):
        raise InvalidPuzzle("it is called a Killer Sudoku, but has no cages", "cages")
    if fields.game == "jigsawsudoku" and not boards:
        raise InvalidPuzzle("it is called a jigsaw Sudoku, but has no regions", "boards")
    text, stored = _symbols(givens, notation, "givens"), answer and _symbols(answer, notation, "answer")
    box, diagonals = fields.take("box", _box_in), fields.switch("diagonals")
    variants |= {key: fields.switch(key) if key in SWITCHES else fields.take(key) for key in KEYS if fields.has(key)}
    puzzle = Sudoku(text, box, boards, diagonals, answer=stored, **variants)
    if puzzle.boards:
        return _with_boxes_for_boards(puzzle)
    is_settled = box or puzzle.box[0] == puzzle.box[1] or fields.game == "minisudoku"
    return puzzle if is_settled else _with_boxes_that_fit(puzzle, fields, verdict_of)


def _cages_in(fields: Fields) -> tuple[Grid, list[dict[str, Any]]]:
    """puzzlekit's Killer has no givens, but a grid of sums and then one of the cages' labels."""
    header, *rows = [line.split() for line in fields.values["$problem"].strip().splitlines()]
    side = len(rows) // 2
    if header != [str(side)] * 2 or len(rows) % 2 or set(map(len, rows)) != {side}:
        raise InvalidPuzzle("the problem is not a square grid of sums, and a second of cages")
    fields.taken |= dict.fromkeys(fields.keys("grid"), "problem")
    cages: dict[str, dict[str, Any]] = {}
    for name, total, label in zip(names_of_cells(side, side), chain(*rows[:side]), chain(*rows[side:])):
        cage = cages.setdefault(label, {"cells": []})
        cage["cells"].append(name)
        if total != "-" and cage.setdefault("sum", number_in(total) or total) != number_in(total):
            raise InvalidPuzzle(f"the cage at {cage['cells'][0]} has no one sum", "cages")
    return [[EMPTY] * side] * side, list(cages.values())


def _preset(fields: Fields, answer: Grid | None) -> Grid:
    """LinkedIn lists the cells of the solution that are given."""
    side = len(answer or ())
    placed = fields.take("preset", lambda value: fields.placed(value, "givens", side, side)) if answer else None
    if not answer or placed is None:
        raise InvalidPuzzle("a Sudoku needs givens", "givens")
    cells = {cell for cell, _ in placed}
    return [
        [label if row * side + at in cells else EMPTY for at, label in enumerate(labels)]
        for row, labels in enumerate(answer)
    ]


def _boards_in(value: Any) -> list[Grid] | None:
    """One board, or a list of several."""
    are_several = isinstance(value, list) and all(_is_whole_board(item, len(value)) for item in value)
    grids = list(map(grid_in, value if are_several else [value]))
    return list(filter(None, grids)) if all(grids) else None


def _is_whole_board(item: Any, items: int) -> bool:
    if isinstance(item, str):
        return len(item) >= LEAST_CELLS and len(item) != items
    return isinstance(item, list) and all(isinstance(row, list | str) and len(row) == len(item) > 2 for row in item)


def _box_in(value: Any) -> Any:
    return list(map(number_in, re.split(r"[\sx×,]+", value))) if isinstance(value, str) else value


def _with_boxes_for_boards(puzzle: Sudoku) -> Sudoku:
    """Regions that are just the usual boxes make an ordinary Sudoku."""
    rows, columns = usual_box(puzzle.side)
    usual = [[row // rows * rows + column // columns for row in range(puzzle.side) for column in range(puzzle.side)]]
    is_ordinary = rows > 1 and puzzle.divisions == usual
    return (
        Sudoku(puzzle.givens, None, (), puzzle.diagonals, answer=puzzle.answer, **puzzle.variants)
        if is_ordinary
        else puzzle
    )


def _with_boxes_that_fit(puzzle: Sudoku, fields: Fields, verdict_of: Callable[[Puzzle], str]) -> Sudoku:
    """Boxes that are not square lie flat in nearly every book, but a file that doesn't say so may mean them upright."""
    upright = Sudoku(puzzle.givens, puzzle.box[::-1], (), puzzle.diagonals, answer=puzzle.answer, **puzzle.variants)
    if puzzle.answer and (fitting := [it for it in (puzzle, upright) if not it.broken_rules(puzzle.answer)]):
        return fitting[0]
    if (other := verdict_of(upright)) != "none" and (own := verdict_of(puzzle)) != "unique" and own != other:
        rows, columns = puzzle.box
        raise InvalidPuzzle(f"its boxes could be {rows}x{columns} or {columns}x{rows}; state its box", "box")
    fields.assume(f"its boxes were assumed to be {puzzle.box[0]} rows by {puzzle.box[1]} columns")
    return puzzle


def _to_text(puzzle: Sudoku) -> dict[str, Any]:
    rules = {"box": "x".join(map(str, puzzle.box)), "diagonals": "yes" if puzzle.diagonals else ""}
    rules |= {key: json.dumps(value) for key, value in puzzle.variants.items()}
    grids = [puzzle.givens, *(board.lower() for board in puzzle.boards)]
    return {"family": puzzle.family, **rules, "": grids, "solution": puzzle.answer}


def formats(verdict_of: Callable[[Puzzle], str]) -> Formats:
    """`verdict_of` tells whether it matters which way the boxes lie, where a file doesn't say."""
    return Formats(
        Sudoku.family,
        games=("Sudoku", "Mini Sudoku", "Jigsaw Sudoku", "Killer Sudoku"),
        roles=("givens", "box", "boards", "diagonals", *KEYS),
        translate=fpuzzles.translate,
        read=partial(read, verdict_of),
        likeness=likeness,
        to_text=_to_text,
        link=Link(["sudoku"], lines.read_link, lines.write_link),
        lines=lines.FORMATS,
    )
