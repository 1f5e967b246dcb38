"""The rules of Sudoku"""

import math
from functools import lru_cache
from typing import Any

from .grids import grid_lines
from .lowering import Lowering
from .refusal import is_text, need
from .registry import family
from .rules import Count, Rules
from .sudoku_variants import SudokuVariants
from .values import a_list, a_number, a_switch

SUDOKU_SYMBOLS = "123456789ABCDEFGHIJKLMNOP"


def sudoku_units(side: int, box: Any, boards: Any, diagonals: Any) -> list[list[int]]:
    """The sets of cells, counted from 1, that hold each symbol once."""
    need(bool(a_list(box)) != bool(a_list(boards)) and len(boards) <= 16, "a Sudoku has a box, or 1 to 16 boards")
    divisions = boards
    if box:
        rows, columns = map(a_number, box)
        need(rows > 0 and rows * columns == side, "the box does not fit the grid")
        divisions = [[(row // rows, column // columns) for row in range(side) for column in range(side)]]
    need(all(is_text(board, f"[A-Y]{{{side * side}}}") for board in boards), "a board does not fit the grid")
    units = list(grid_lines(side, side))
    for division in divisions:
        regions: dict[Any, list[int]] = {}
        for cell, label in enumerate(division, 1):
            regions.setdefault(label, []).append(cell)
        if len(regions) > 1:
            need(all(len(region) == side for region in regions.values()), "a region has the wrong number of cells")
            units += regions.values()
    if a_switch(diagonals):
        units += [[at * side + at + 1 for at in range(side)], [at * side + side - at for at in range(side)]]
    return units


@lru_cache(maxsize=4)
def sudoku_counts(side: int, units: tuple[tuple[int, ...], ...]) -> list[Count]:
    """One for each cell, and then one for each unit and symbol."""
    has_symbol = {cell: range((cell - 1) * side + 1, cell * side + 1) for cell in range(1, side * side + 1)}
    in_units = (places for unit in units for places in zip(*(has_symbol[cell] for cell in unit)))
    return [Count(list(literals), 1, True) for literals in (*has_symbol.values(), *in_units)]


@family("sudoku")
def sudoku(
    givens: Any,
    box: Any,
    boards: Any,
    diagonals: Any,
    cages: Any = None,
    thermos: Any = None,
    arrows: Any = None,
    dots: Any = None,
    antiknight: Any = None,
    antiking: Any = None,
    nonconsecutive: Any = None,
    windoku: Any = None,
) -> Rules:
    """Each cell has one symbol, and each row, column and region has each symbol once."""
    side = math.isqrt(len(givens))
    symbols = SUDOKU_SYMBOLS[:side]
    need(4 <= side <= 25 and is_text(givens, f"[{symbols}.]{{{side * side}}}"), "the givens are not a Sudoku's")
    lowering = Lowering(side**3)
    lowering.clauses += ([cell * side + symbols.index(given) + 1] for cell, given in enumerate(givens) if given != ".")
    lowering.counts += sudoku_counts(side, tuple(map(tuple, sudoku_units(side, box, boards, diagonals))))
    lowering.grow(len(lowering.clauses) + side * len(lowering.counts))
    need(all(it is None or a_list(it) for it in (cages, thermos, arrows, dots)), "a variant that is stated is empty")
    variants = SudokuVariants(lowering, side)
    variants.add_lines(cages or [], thermos or [], arrows or [], dots or [])
    variants.add_switches(antiknight, antiking, nonconsecutive, windoku)
    return lowering.rules(lambda true: "".join(symbols[(it - 1) % side] for it in sorted(true) if it <= side**3))
