"""Cells of a rectangular grid: their names, their symmetries, and sets of them as bits."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from .errors import InvalidArgument

Cell = int  # row-major, from 0

SYMMETRIES = {  # name: (transpose, then flip the rows, then flip the columns)
    "identity": (False, False, False),
    "quarter turn": (True, False, True),
    "half turn": (False, True, True),
    "three-quarter turn": (True, True, False),
    "left-right mirror": (False, False, True),
    "top-bottom mirror": (False, True, False),
    "diagonal mirror": (True, False, False),
    "antidiagonal mirror": (True, True, True),
}


def column_name(column: int) -> str:
    return "A" * (column // 26) + chr(ord("A") + column % 26)


def cell_name(cell: Cell, width: int) -> str:
    return f"{column_name(cell % width)}{cell // width + 1}"


def cell_named(name: str, width: int, height: int) -> Cell:
    if match := re.fullmatch(r"(A?)([A-Z])([0-9]{1,2})", name.upper()):
        column, row = 26 * len(match[1]) + ord(match[2]) - ord("A"), int(match[3]) - 1
        if column < width and 0 <= row < height:
            return row * width + column
    raise InvalidArgument(f"there is no cell {name} in a {width}x{height} grid")


def in_words(items: Iterable[object], most: int = 12) -> str:
    """'A1, B2 and C3'."""
    words = [str(item) for item in items]
    if len(words) > most:
        words[most - 1 :] = [f"{len(words) - most + 1} more"]
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def rows_of(text: str, width: int) -> list[str]:
    return [text[start : start + width] for start in range(0, len(text), width)]


@cache
def images(symmetry: str, width: int, height: int) -> tuple[Cell, ...]:
    """Where each cell goes. Turns are clockwise."""
    if symmetry not in SYMMETRIES:
        raise InvalidArgument(f"{symmetry!r} is not one of: {', '.join(SYMMETRIES)}", "symmetry")
    transpose, flip_rows, flip_columns = SYMMETRIES[symmetry]
    across, down = (height, width) if transpose else (width, height)

    def image(cell: Cell) -> Cell:
        row, column = divmod(cell, width)[:: -1 if transpose else 1]
        row = down - 1 - row if flip_rows else row
        return row * across + (across - 1 - column if flip_columns else column)

    return tuple(map(image, range(width * height)))


def moved(text: str, image: Sequence[Cell]) -> str:
    """A row-major string, with each character at its cell's image."""
    return "".join(character for _, character in sorted(zip(image, text)))


@cache
def sides(width: int, height: int) -> tuple[tuple[Cell, ...], ...]:
    """The cells that share an edge with each cell."""
    return tuple(
        tuple(
            r * width + c
            for r, c in ((row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column))
            if 0 <= r < height and 0 <= c < width
        )
        for row in range(height)
        for column in range(width)
    )


def touch(a: Cell, b: Cell, width: int) -> bool:
    return a != b and abs(a // width - b // width) <= 1 and abs(a % width - b % width) <= 1


def pieces(cells: Iterable[Cell], size: int) -> list[list[Cell]]:
    """The cells' connected areas, in reading order."""
    left, beside, found = set(cells), sides(size, size), []
    while left:
        piece = [min(left)]
        left.remove(piece[0])
        for cell in piece:
            piece += [other for other in beside[cell] if other in left]
            left.difference_update(beside[cell])
        found.append(sorted(piece))
    return found


def cells_of(bits: int) -> Iterator[Cell]:
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest


def bits_of(cells: Iterable[Cell]) -> int:
    return sum(1 << cell for cell in cells)


def pack(solutions: Iterable[int], cells: int) -> bytes:
    """Whole bytes for each solution, with a bit for each cell, low bit first."""
    return b"".join(bits.to_bytes((cells + 7) // 8, "little") for bits in solutions)


def unpack(packed: bytes, cells: int) -> list[int]:
    each = (cells + 7) // 8
    return [int.from_bytes(packed[at : at + each], "little") for at in range(0, len(packed), each)]
