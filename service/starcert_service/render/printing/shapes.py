"""A scene in black and white, as shapes on a page. Lengths are in points, and y runs downward."""

from collections.abc import Iterator
from math import cos, pi, sin
from typing import NamedTuple

from starcert_puzzles.drawing.scene import DOT, MOON, STAR, SUN, Scene, Square

Point = tuple[float, float]
BLACK, WHITE = 0.0, 1.0

_ARROWS = {"↑": (0, -1), "↓": (0, 1), "←": (-1, 0), "→": (1, 0)}
_ROW_OF_A_TABLE = 0.55  # in cells
_CHARACTER = 0.2  # the width of one in a table, in cells


class Stroke(NamedTuple):
    points: list[Point]
    width: float
    grey: float = BLACK


class Fill(NamedTuple):
    points: list[Point]
    grey: float = BLACK


class Disc(NamedTuple):
    middle: Point
    radius: float
    grey: float
    outline: float = 0  # the width of a black one


class Words(NamedTuple):
    at: Point  # on the baseline
    text: str
    size: float
    is_centred: bool = False
    is_bold: bool = False
    grey: float = BLACK


Shape = Stroke | Fill | Disc | Words


def size_of(scene: Scene) -> tuple[float, float]:
    """In cells."""
    if scene.width:
        return scene.width, scene.height
    return _CHARACTER * sum(width + 2 for width in scene.column_widths), _ROW_OF_A_TABLE * scene.height


def shapes_of(scene: Scene, corner: Point, cell: float) -> Iterator[Shape]:
    """With its top left there, and cells of this size."""
    return _grid(scene, corner, cell) if scene.width else _table(scene, corner, cell)


def _table(scene: Scene, corner: Point, cell: float) -> Iterator[Shape]:
    left, y = corner
    for row in scene.table:
        x, y = left, y + _ROW_OF_A_TABLE * cell
        for text, width in zip(row.cells, scene.column_widths):
            yield Words((x, y - 0.15 * cell), "" if text == "?" else text, 0.34 * cell)
            x += _CHARACTER * (width + 2) * cell
        yield Stroke([(left, y), (x, y)], 0.3, 0.6)


def _grid(scene: Scene, corner: Point, cell: float) -> Iterator[Shape]:
    def point(index: int, right: float = 0, down: float = 0) -> Point:
        row, column = divmod(index, scene.width)
        return corner[0] + (column + right) * cell, corner[1] + (row + down) * cell

    width, height = scene.width, scene.height
    for index, square in enumerate(scene.squares):
        if square.blocked or square.filled or square.shaded:
            grey = 0.25 if square.blocked else 0.55 if square.filled else 0.88
            yield Fill([point(index), point(index, 1), point(index, 1, 1), point(index, 0, 1)], grey)
    yield from (Stroke([point(0, column), point(0, column, height)], 0.4, 0.6) for column in range(1, width))
    yield from (Stroke([point(0, 0, row), point(0, width, row)], 0.4, 0.6) for row in range(1, height))
    has_arrows = any(square.glyph[:1] in _ARROWS for square in scene.squares)
    for first, second in sorted(scene.lines):
        yield Stroke(
            [point(first, 0.5, 0.5), point(second, 0.5, 0.5)], cell / (8 if has_arrows else 4), 0 if has_arrows else 0.7
        )
    thick = max(1, cell / 12)
    for first, second in sorted(scene.borders):
        yield Stroke([point(second), point(second, *((1, 0) if second - first == width else (0, 1)))], thick)
    yield Stroke([point(0), point(0, width), point(0, width, height), point(0, 0, height), point(0)], thick)
    for index, square in enumerate(scene.squares):
        yield from _glyph(square, point(index, 0.5, 0.5), cell)
    for (first, second), mark in scene.edge_marks.items():
        x, y = point(second, *((0.5, 0) if second - first == width else (0, 0.5)))
        yield from (Disc((x, y), 0.17 * cell, WHITE), Words((x, y + 0.11 * cell), mark, 0.42 * cell, True, True))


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
        across, down = (0.3 * cell * step for step in _ARROWS[glyph[0]])
        yield Fill([(x + 1.2 * across, y + 1.2 * down), (x - down, y + across), (x + down, y - across)])
        yield Words((x - 0.45 * cell, y - 0.22 * cell), glyph[1:], 0.3 * cell)
    elif glyph:
        size = min(0.6, 1.6 / len(glyph)) * cell
        yield Words((x, y + 0.35 * size), glyph, size, True, square.given, WHITE if square.blocked else BLACK)
