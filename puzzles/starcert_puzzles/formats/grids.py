"""Grids of labels, whether they come from text or from JSON."""

import re
from collections import Counter
from math import isqrt
from typing import Any

from ..errors import InvalidPuzzle

Grid = list[list[str]]
_CODE = re.compile(r"[(){}\[\]<>|]")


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


def is_bare_grid(value: Any) -> bool:
    """Whether a value is the rows of a square grid that is large enough to have a solution."""
    if not isinstance(value, list) or len(value) < 4:
        return False
    return all(isinstance(row, list | str) and len(row) == len(value) for row in value) and not any(
        isinstance(cell, list | dict) for row in value for cell in row
    )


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
    """A grid that was written on one line, in its rows. Any other stays as it is."""
    if len(grid) > 1:
        return grid
    (labels,) = grid
    if rows := _rows_on_one_line(labels):
        return [list(row) for row in rows]
    side = isqrt(len(labels))
    if side * side != len(labels):
        return grid
    return [labels[start : start + side] for start in range(0, side * side, side)]


def _rows_on_one_line(labels: list[str]) -> list[str]:
    """The rows, if that is what the words of a line are, or what its slashes part."""
    if all(len(label) <= 1 for label in labels):
        rows = "".join(labels).split("/")
        return rows if len(rows) > 3 and len(set(map(len, rows))) == 1 else []
    # Fewer than 16 cells make no puzzle, so those are rows, even if they are ragged.
    are_rows = len(labels) < 16 or all(len(label) == len(labels) for label in labels)
    return labels if are_rows and len(labels) > 1 else []


def is_square(grid: Grid) -> bool:
    """Whether every row is as long as there are rows."""
    return all(len(row) == len(grid) for row in grid)


def is_nearly_square(grid: Grid) -> bool:
    """Whether a grid of labels, not of words, is a row or a few cells away from a square."""
    width, _ = Counter(map(len, grid)).most_common(1)[0]
    lengths = set(map(len, grid[0]))
    is_a_sentence = len(lengths) > 2 and max(lengths) > 4
    is_a_flat_grid = len(grid) == 1 and width > 9
    return not is_a_sentence and (abs(len(grid) - width) <= 1 or is_a_flat_grid)


def resembles_a_puzzle(grid: Grid) -> bool:
    """Whether text that can't be read was probably meant for a grid, so that its fault is worth naming."""
    grid = folded(grid)
    width, rows_with_it = Counter(map(len, grid)).most_common(1)[0]
    labels = labels_in(grid)
    if _CODE.search("".join(labels)) or rows_with_it * 2 < len(grid):
        return False
    return abs(len(grid) - width) <= 2 or len(labels) <= (4 if len(grid) > 1 else isqrt(width) + 2)
