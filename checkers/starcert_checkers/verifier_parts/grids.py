"""Grids. In format 1, variable c is true if cell c, counted from 1 and row by row, holds a star or a 1"""

import string
from collections.abc import Callable
from functools import cache
from itertools import pairwise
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


def cell_names(width: Any, height: Any, longest: int) -> list[str]:
    """Row by row: A1, B1 and so on. After Z come AA and AB."""
    need(all(type(side) is int and 1 <= side <= longest for side in (width, height)), "a side is not allowed")
    columns = [first + second for first in ("", *"ABCDE") for second in string.ascii_uppercase][:width]
    return [f"{column}{row + 1}" for row in range(height) for column in columns]


def neighbouring_cells(width: int, height: int) -> list[tuple[int, int]]:
    """Each pair that shares a side, sorted. Here cells count from 0."""
    return sorted((a - 1, b - 1) for line in grid_lines(width, height) for a, b in pairwise(line))
