"""Grids of labels, whether they come from text or from JSON."""

import re
from math import isqrt
from typing import Any

from ..errors import InvalidPuzzle

Grid = list[list[str]]


def split_row(line: str) -> list[str]:
    """Spaces separate labels if there are any, else commas do, else every character is a label."""
    line = line.replace("\ufe0f", "").strip()
    words = line.split()
    spaces_follow_commas = all(len(word) > 1 and word[-1] in ",;" for word in words[:-1])
    if len(words) > 1 and not spaces_follow_commas:
        return words
    if _is_sparse_spreadsheet_row(line):
        return line.split(",")
    if re.search(r"[^,;][,;] *[^,;]", line) and len(line) > 2:
        return [label.strip(' "') for label in re.split("[,;]", line.rstrip(",;"))]
    return list(line)


def _is_sparse_spreadsheet_row(line: str) -> bool:
    """An even number of cells, each a digit of a binary puzzle or nothing at all."""
    commas = line.count(",")
    return commas % 2 == 1 and commas * 2 >= len(line) - 1 and not line.strip("012,")


def grid_from(value: Any) -> Grid:
    """From JSON: a list of rows, each a string or a list."""
    if not isinstance(value, list) or not value or not all(isinstance(row, list | str) for row in value):
        raise InvalidPuzzle("a grid must be a list of rows")
    return [split_row(row) if isinstance(row, str) else [_label(item) for item in row] for row in value]


def _label(item: Any) -> str:
    if isinstance(item, list | dict):
        raise InvalidPuzzle("a cell's label must be text or a number")
    if isinstance(item, float) and item.is_integer():
        return str(int(item))
    return "" if item is None else str(item)


def labels_in(grid: Grid) -> set[str]:
    """The different labels of a grid."""
    return {label for row in grid for label in row}


def as_text(grid: Grid) -> str:
    """The labels, row-major, with nothing between them."""
    return "".join(map("".join, grid))


def folded(grid: Grid) -> Grid:
    """A square grid that was written on one line, in its rows. Any other stays as it is."""
    side = isqrt(len(grid[0]))
    if len(grid) > 1 or side * side != len(grid[0]):
        return grid
    return [grid[0][start : start + side] for start in range(0, side * side, side)]
