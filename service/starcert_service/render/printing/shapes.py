"""A scene in black and white, as shapes on a page. Lengths are in points, and y runs downward."""

from collections.abc import Iterator
from itertools import pairwise
from math import cos, pi, sin
from textwrap import wrap
from typing import NamedTuple

from starcert_puzzles.drawing.scene import DOT, MOON, STAR, SUN, Scene, Square
from starcert_puzzles.words import printable

Point = tuple[float, float]
BLACK, WHITE = 0.0, 1.0

_ARROWS = {"↑": (0, -1), "↓": (0, 1), "←": (-1, 0), "→": (1, 0)}
_GRID_GREY, _SHADE = 0.6, 0.88
_GRID_LINE = 0.4
# A table has no cells, but it is measured in them, so that it grows and shrinks like a grid.
_TABLE_TEXT, _TABLE_LINE, _TABLE_PADDING = 0.38, 0.5, 0.2
_TABLE_CHARACTER = 0.22  # the width of one
_LONGEST_IN_A_TABLE = 32  # characters on a line
_BLANK = "____"  # where the reader writes


class Stroke(NamedTuple):
    """A line through the points."""

    points: list[Point]
    width: float
    grey: float = BLACK


class Fill(NamedTuple):
    """A polygon without an outline."""

    points: list[Point]
    grey: float = BLACK


class Disc(NamedTuple):
    """A filled circle."""

    middle: Point
    radius: float
    grey: float
    outline: float = 0  # the width of a black one


class Words(NamedTuple):
    """One line of text."""

    at: Point  # on the baseline
    text: str
    size: float
    is_centred: bool = False
    is_bold: bool = False
    grey: float = BLACK


Shape = Stroke | Fill | Disc | Words


def size_of(scene: Scene) -> tuple[float, float]:
    """Its width and height, in cells."""
    if scene.width:
        return scene.width, scene.height
    rows = _wrapped(scene)
    return sum(_column_widths(rows)), sum(map(_row_height, rows))


def shapes_of(scene: Scene, corner: Point, cell: float) -> Iterator[Shape]:
    """The scene with its top left at `corner`, and cells of this size."""
    if not scene.width:
        return _table(scene, corner, cell)
    grid = _Grid(scene, corner, cell)
    return grid.pieces() if scene.is_loose else grid.board()


_Row = list[list[str]]  # the lines of text in each column


def _wrapped(scene: Scene) -> list[_Row]:
    return [
        [[_BLANK] if text == "?" else wrap(printable(text), _LONGEST_IN_A_TABLE) for text in row.cells]
        for row in scene.table
    ]


def _column_widths(rows: list[_Row]) -> list[float]:
    longest = [max((len(line) for lines in column for line in lines), default=0) for column in zip(*rows)]
    return [_TABLE_CHARACTER * (length + 2) if length else 0 for length in longest]


def _row_height(row: _Row) -> float:
    return _TABLE_PADDING + _TABLE_LINE * max(1, *map(len, row))


def _table(scene: Scene, corner: Point, cell: float) -> Iterator[Shape]:
    rows = _wrapped(scene)
    widths = _column_widths(rows)
    left, y = corner
    for row in rows:
        x = left
        for lines, width in zip(row, widths):
            for number, line in enumerate(lines, 1):
                yield Words((x, y + number * _TABLE_LINE * cell), line, _TABLE_TEXT * cell)
            x += width * cell
        y += _row_height(row) * cell
        yield Stroke([(left, y), (x, y)], _GRID_LINE, _GRID_GREY)


class _Grid:
    """A scene of squares, at its place on a page."""

    def __init__(self, scene: Scene, corner: Point, cell: float) -> None:
        self._scene, self._corner, self._cell = scene, corner, cell
        self._thick = max(1.2, cell / 12)

    def board(self) -> Iterator[Shape]:
        """What comes later is drawn on top."""
        scene, cell = self._scene, self._cell
        for index, square in enumerate(scene.squares):
            if square.blocked or square.filled or square.shaded:
                yield Fill(self._outline(index), 0.25 if square.blocked else 0.55 if square.filled else _SHADE)
        for column in range(1, scene.width):
            yield Stroke([self._point(0, column), self._point(0, column, scene.height)], _GRID_LINE, _GRID_GREY)
        for row in range(1, scene.height):
            yield Stroke([self._point(0, 0, row), self._point(0, scene.width, row)], _GRID_LINE, _GRID_GREY)
        # An arrow's body is black, like its head. A path is pale, since numbers stand on it.
        has_arrows = any(square.glyph[:1] in _ARROWS for square in scene.squares)
        width, grey = (cell / 8, BLACK) if has_arrows else (cell / 4, 0.7)
        for ends in sorted(scene.lines):
            yield Stroke([self._middle(end) for end in ends], width, grey)
        for first, second in sorted(scene.borders):
            yield Stroke([self._point(second), self._along_edge(first, second, 1)], self._thick)
        yield Stroke(self._outline(0, scene.width, scene.height), self._thick)
        yield from self._glyphs()
        for (first, second), mark in scene.edge_marks.items():
            x, y = self._along_edge(first, second, 0.5)
            yield Disc((x, y), 0.17 * cell, WHITE)
            yield Words((x, y + 0.12 * cell), mark, 0.4 * cell, is_centred=True, is_bold=True)

    def pieces(self) -> Iterator[Shape]:
        """Only the shaded squares, with an outline around each piece."""
        scene = self._scene
        shaded = [index for index, square in enumerate(scene.squares) if square.shaded]
        places = {divmod(index, scene.width) for index in shaded}
        yield from (Fill(self._outline(index), _SHADE) for index in shaded)
        yield from (Stroke(self._outline(index), _GRID_LINE, _GRID_GREY) for index in shaded)
        for index in shaded:
            row, column = divmod(index, scene.width)
            clockwise = [(row - 1, column), (row, column + 1), (row + 1, column), (row, column - 1)]
            for beyond, side in zip(clockwise, pairwise(self._outline(index))):
                if beyond not in places:
                    yield Stroke(list(side), self._thick)
        yield from self._glyphs()

    def _glyphs(self) -> Iterator[Shape]:
        for index, square in enumerate(self._scene.squares):
            yield from _glyph(square, self._middle(index), self._cell)

    def _point(self, index: int, right: float = 0, down: float = 0) -> Point:
        """So many cells from a square's top left corner."""
        row, column = divmod(index, self._scene.width)
        return self._corner[0] + (column + right) * self._cell, self._corner[1] + (row + down) * self._cell

    def _middle(self, index: int) -> Point:
        return self._point(index, 0.5, 0.5)

    def _along_edge(self, first: int, second: int, share: float) -> Point:
        is_below = second - first == self._scene.width
        return self._point(second, share, 0) if is_below else self._point(second, 0, share)

    def _outline(self, index: int, width: int = 1, height: int = 1) -> list[Point]:
        """Clockwise from the top left corner, and back to it."""
        return [self._point(index, *step) for step in [(0, 0), (width, 0), (width, height), (0, height), (0, 0)]]


def _glyph(square: Square, middle: Point, cell: float) -> Iterator[Shape]:
    (x, y), glyph = middle, square.glyph
    if glyph == STAR:
        tips = enumerate([0.36 * cell, 0.15 * cell] * 5)
        yield Fill([(x + radius * sin(at * pi / 5), y - radius * cos(at * pi / 5)) for at, radius in tips])
    elif glyph in (SUN, MOON):
        yield Disc(middle, 0.27 * cell, WHITE if glyph == SUN else BLACK, outline=cell / 24)
    elif glyph == DOT:
        if not square.blocked:
            yield Disc(middle, 0.07 * cell, BLACK)
    elif glyph[:1] in _ARROWS:
        yield from _arrow_head(glyph[0], glyph[1:], middle, cell)
    elif glyph:
        size = min(0.6, 1.1 / len(glyph)) * cell
        grey = WHITE if square.blocked else BLACK
        yield Words((x, y + 0.36 * size), printable(glyph), size, is_centred=True, is_bold=square.given, grey=grey)


def _arrow_head(heading: str, wave: str, middle: Point, cell: float) -> Iterator[Shape]:
    """In an answer, a ring at its base holds the number of its wave."""
    x, y = middle
    across, down = (cell * step for step in _ARROWS[heading])
    length, half_width = (0.5, 0.36) if wave else (0.36, 0.3)
    tip = (x + length * across, y + length * down)
    yield Fill(
        [tip, (x - half_width * down, y + half_width * across), (x + half_width * down, y - half_width * across)]
    )
    if wave:
        x, y = x - 0.12 * across, y - 0.12 * down
        size = min(0.46, 0.72 / len(wave)) * cell
        yield Disc((x, y), 0.3 * cell, WHITE, outline=_GRID_LINE)
        yield Words((x, y + 0.36 * size), wave, size, is_centred=True, is_bold=True)
