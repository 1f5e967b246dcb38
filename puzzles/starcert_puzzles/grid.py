"""Cells of a rectangular grid: their names, their neighbours and their symmetries."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from .errors import InvalidArgument

Cell = int  # row-major, from 0


class Symmetry(NamedTuple):
    """The steps that make it, in this order."""

    transpose: bool
    flip_rows: bool
    flip_columns: bool


SYMMETRIES = {
    "identity": Symmetry(False, False, False),
    "quarter turn": Symmetry(True, False, True),
    "half turn": Symmetry(False, True, True),
    "three-quarter turn": Symmetry(True, True, False),
    "left-right mirror": Symmetry(False, False, True),
    "top-bottom mirror": Symmetry(False, True, False),
    "diagonal mirror": Symmetry(True, False, False),
    "antidiagonal mirror": Symmetry(True, True, True),
}


def column_name(column: int) -> str:
    """A to Z, then AA, AB and on, as in a spreadsheet."""
    rounds, letter = divmod(column, 26)
    before = column_name(rounds - 1) if rounds else ""
    return before + chr(ord("A") + letter)


def cell_name(cell: Cell, width: int) -> str:
    """Its column's letter and its row's number: A1 is at the top left."""
    row, column = divmod(cell, width)
    return f"{column_name(column)}{row + 1}"


def cell_named(name: str, width: int, height: int) -> Cell:
    """The inverse of `cell_name`."""
    if match := re.fullmatch(r"([A-Z]{1,2})([0-9]{1,3})", name.upper()):
        column = -1
        for letter in match[1]:
            column = 26 * (column + 1) + ord(letter) - ord("A")
        row = int(match[2]) - 1
        if column < width and 0 <= row < height:
            return row * width + column
    raise InvalidArgument(f"there is no cell {name} in a {width}x{height} grid")


def rows_of(text: str, width: int) -> list[str]:
    """A row-major string, cut into its rows."""
    return [text[start : start + width] for start in range(0, len(text), width)]


@cache
def images(symmetry: str, width: int, height: int) -> tuple[Cell, ...]:
    """Where each cell goes. Turns are clockwise."""
    if symmetry not in SYMMETRIES:
        raise InvalidArgument(f"{symmetry!r} is not one of: {', '.join(SYMMETRIES)}", "symmetry")
    transpose, flip_rows, flip_columns = SYMMETRIES[symmetry]
    new_width, new_height = (height, width) if transpose else (width, height)

    def image(cell: Cell) -> Cell:
        row, column = divmod(cell, width)
        if transpose:
            row, column = column, row
        if flip_rows:
            row = new_height - 1 - row
        if flip_columns:
            column = new_width - 1 - column
        return row * new_width + column

    return tuple(map(image, range(width * height)))


def moved(text: str, image: Sequence[Cell]) -> str:
    """A row-major string, with each character at its cell's image."""
    return "".join(character for _, character in sorted(zip(image, text)))


@cache
def sides(width: int, height: int) -> tuple[tuple[Cell, ...], ...]:
    """The cells that share an edge with each cell."""

    def beside(row: int, column: int) -> tuple[Cell, ...]:
        places = ((row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column))
        return tuple(r * width + c for r, c in places if 0 <= r < height and 0 <= c < width)

    return tuple(beside(row, column) for row in range(height) for column in range(width))


def touch(a: Cell, b: Cell, width: int) -> bool:
    """Whether two cells share an edge or a corner."""
    return a != b and abs(a // width - b // width) <= 1 and abs(a % width - b % width) <= 1


def pieces(cells: Iterable[Cell], size: int) -> list[list[Cell]]:
    """The connected areas of some cells of a square grid, in reading order.

    It is not left to networkx, whose import alone takes longer than a whole `starcert check`.
    """
    unreached = set(cells)
    beside = sides(size, size)
    found = []
    while unreached:
        piece = [min(unreached)]
        unreached.remove(piece[0])
        for cell in piece:  # it grows as it is walked
            piece += [other for other in beside[cell] if other in unreached]
            unreached.difference_update(beside[cell])
        found.append(sorted(piece))
    return found
