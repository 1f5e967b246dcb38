"""Grids with a word in each cell, as the genres' records have them."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from ..errors import InvalidPuzzle
from ..grid import SYMMETRIES, sides
from ..words import counted, shown
from .grid_puzzle import valid_shape

EMPTY = "."
LONGEST_SIDE = 64
DIRECTIONS = {"n": (-1, 0), "s": (1, 0), "w": (0, -1), "e": (0, 1)}
_EMPTY_WORDS = dict.fromkeys(["", "-", "_", "None"], EMPTY)


def words_in_rows(
    rows: Any, field: str, spellings: Mapping[str, str] | None = None
) -> tuple[tuple[int, int], list[str]]:
    """The width and the height, and each cell's word. A row without spaces has a word for each character."""
    rows = re.split(r"\s*[\n/]\s*", rows.strip()) if isinstance(rows, str) else rows
    if not isinstance(rows, list | tuple) or not rows or not all(isinstance(it, str | list | tuple) for it in rows):
        raise InvalidPuzzle(f"the {field} must be rows of words, not {shown(rows)}", field)
    has_spaces = any(isinstance(row, str) and " " in row.strip() for row in rows)
    is_one_column = all(isinstance(row, str) for row in rows) and len(set(map(len, rows))) > 1
    cells = [
        list(map(str, row.split() if isinstance(row, str) and (has_spaces or is_one_column) else row)) for row in rows
    ]
    shape = valid_shape(len(cells[0]), len(cells), LONGEST_SIDE)
    for number, row in enumerate(cells, 1):
        if len(row) != shape[0]:
            raise InvalidPuzzle(
                f"row {number} of the {field} has {counted(len(row), 'cell')}, but row 1 has {shape[0]}", field
            )
    usual = _EMPTY_WORDS | dict(spellings or {})
    return shape, [usual.get(word, word) for row in cells for word in row]


def labelled_pieces(labels: Sequence[Any], width: int, height: int) -> list[int]:
    """For each cell, its region from 1 on. Cells of one label that don't hang together are different regions."""
    region_of = [0] * len(labels)
    beside, regions = sides(width, height), 0
    for start in range(len(labels)):
        if not region_of[start]:
            region_of[start] = regions = regions + 1
            reached = [start]
            for cell in reached:  # it grows as it is walked
                for other in beside[cell]:
                    if not region_of[other] and labels[other] == labels[start]:
                        region_of[other] = regions
                        reached.append(other)
    return region_of


def turned_direction(direction: str, symmetry: str) -> str:
    """Where n, s, w or e points once the grid is turned or mirrored."""
    transpose, flip_rows, flip_columns = SYMMETRIES[symmetry]
    down, across = DIRECTIONS[direction][::-1] if transpose else DIRECTIONS[direction]
    step = -down if flip_rows else down, -across if flip_columns else across
    return next(name for name, its_step in DIRECTIONS.items() if its_step == step)
