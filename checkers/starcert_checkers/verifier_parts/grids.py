"""Grids. Variable c is true if cell c, counted from 1 and row by row, holds a star or a 1"""

from collections.abc import Callable
from functools import cache
from typing import Any

from .refusal import is_text, need


@cache
def grid_lines(width: int, height: int) -> list[list[int]]:
    """The rows, then the columns."""
    rows = [list(range(row * width + 1, (row + 1) * width + 1)) for row in range(height)]
    return rows + [list(column) for column in zip(*rows)]


def given_clauses(givens: Any, cells: int, symbols: str) -> list[list[int]]:
    """A clause of one literal for each given."""
    if givens == "":
        return []
    need(is_text(givens, f"[{symbols}?]{{{cells}}}") and givens.strip("?"), "the givens do not fit the grid")
    return [[cell if given == symbols[1] else -cell] for cell, given in enumerate(givens, 1) if given != "?"]


def cell_by_cell(cells: int, symbols: str) -> Callable[[set[int]], str]:
    """Writes a solution as one of two symbols for each cell: the first for off, and the second for on."""
    return lambda true: "".join([symbols[cell in true] for cell in range(1, cells + 1)])
