"""Grids of labels, whether they come from text or from JSON."""

import re
from collections.abc import Sequence
from typing import Any

from ..errors import InvalidPuzzle
from ..families.star_battle.labels import board_from
from ..families.star_battle.rules import LABELS, VOID
from ..grid import counted

Grid = list[list[str]]
_VOIDS = {VOID, "#", "@"}
_MEANINGFUL = {*_VOIDS, "?"}


def split_row(line: str) -> list[str]:
    """Spaces separate labels if there are any, else commas do, else every character is a label."""
    line = line.replace("\ufe0f", "").strip()
    words = line.split()
    if len(words) > 1 and not all(len(word) > 1 and word[-1] in ",;" for word in words[:-1]):
        return words
    if re.fullmatch(r"[012,]*", line) and line.count(",") * 2 >= len(line) - 1 and line.count(",") % 2:
        return line.split(",")  # a Takuzu from a spreadsheet, with nothing in its empty cells
    if re.search(r"[^,;][,;] *[^,;]", line) and len(line) > 2:
        return [label.strip(' "') for label in re.split("[,;]", line.rstrip(",;"))]
    return list(line)


def grid_from(value: Any) -> Grid:
    """From JSON: a list of rows, each a string or a list."""
    if not isinstance(value, list) or not value or not all(isinstance(row, list | str) for row in value):
        raise InvalidPuzzle("a grid must be a list of rows")
    return [split_row(row) if isinstance(row, str) else [_label(item) for item in row] for row in value]


def _label(item: Any) -> str:
    if isinstance(item, list | dict):
        raise InvalidPuzzle("a cell's label must be text or a number")
    return "" if item is None else str(int(item) if isinstance(item, float) and item.is_integer() else item)


def board_of(grid: Sequence[Sequence[str]], number: int = 1) -> str:
    size = len(grid)
    for at, row in enumerate(grid):
        if len(row) != size:
            cells = counted(len(row), "cell")
            raise InvalidPuzzle(f"board {number} has {counted(size, 'row')}, but row {at + 1} has {cells}")
    labels = [label for row in grid for label in row]
    names = set(labels) - {""}
    odd = sorted(name for name in names if not (name.isascii() and name.isalnum()))
    # On a board that is drawn in punctuation, anything may be a label. Elsewhere some marks have a meaning.
    if len(names) != size or len(set(odd) - _MEANINGFUL) < 2:
        labels = [VOID if label in _VOIDS else label for label in labels]
        names, odd = names - _MEANINGFUL, [name for name in odd if name not in _MEANINGFUL]
    if len(names) in (1, size):
        spare = dict(zip(odd, (letter for letter in LABELS if letter not in names)))
        labels = [spare.get(label, label) for label in labels]
    return board_from([labels[at : at + size] for at in range(0, size * size, size)], VOID, number)
