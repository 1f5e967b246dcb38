"""Scenes as text. Borders and brackets carry the meaning; colour only helps."""

from collections.abc import Sequence
from itertools import zip_longest

from ..grid import Cell, column_name
from ..words import printable
from .scene import DOT, FOCUS, MOON, REASON, STAR, SUN, Scene, Square

_JUNCTIONS = " ╹╻┃╸┛┓┫╺┗┏┣━┻┳╋"  # by the sum of their arms
_UP, _DOWN, _LEFT, _RIGHT = 1, 2, 4, 8
_GLYPHS = {STAR: "★", DOT: "·", SUN: "0", MOON: "1"}
_BLOCKED = "▒"
_BRACKETS = {FOCUS: ("[", "]"), REASON: (":", ":")}
_BACKGROUNDS = [217, 153, 157, 229, 183, 223, 159, 225, 187, 147, 151, 216, 195, 181, 193, 252]
_OUTSIDE = Square()

Place = tuple[int, int]  # row and column, maybe outside the grid


class _Drawing:
    """A cell is three characters wide and one high, with one more each way for the borders."""

    def __init__(self, scene: Scene, colour: bool) -> None:
        self._scene = scene
        self._colour = colour

    def lines(self) -> list[str]:
        scene = self._scene
        width = _width(scene)
        headings = " ".join(f"{column_name(column):^3}" for column in range(scene.width))
        lines = [f"   {printable(scene.title)}"[:width].ljust(width), f"    {headings} "]
        for row in range(scene.height):
            lines += [self._line_above(row), self._line_of(row)]
        return [*lines, self._line_above(scene.height)]

    def _line_above(self, row: int) -> str:
        pieces = ["   "]
        for column in range(self._scene.width):
            pieces += [self._junction(row, column), self._edge((row - 1, column), (row, column), "━━━")]
        return "".join([*pieces, self._junction(row, self._scene.width)])

    def _line_of(self, row: int) -> str:
        pieces = [f"{row + 1:>2} "]
        for column in range(self._scene.width):
            pieces += [self._edge((row, column - 1), (row, column), "┃"), self._inside(self._square((row, column)))]
        return "".join([*pieces, "┃"])

    def _cell(self, place: Place) -> Cell | None:
        row, column = place
        inside = 0 <= row < self._scene.height and 0 <= column < self._scene.width
        return row * self._scene.width + column if inside else None

    def _square(self, place: Place) -> Square:
        cell = self._cell(place)
        return _OUTSIDE if cell is None else self._scene.squares[cell]

    def _has_border(self, first: Place, second: Place) -> bool:
        a, b = self._cell(first), self._cell(second)
        if a is None or b is None:
            return a != b
        return (a, b) in self._scene.borders

    def _junction(self, row: int, column: int) -> str:
        """The top left corner of a cell."""
        here, left, above, diagonal = (row, column), (row, column - 1), (row - 1, column), (row - 1, column - 1)
        arms = {_UP: (diagonal, above), _DOWN: (left, here), _LEFT: (diagonal, left), _RIGHT: (above, here)}
        drawn = sum(arm for arm, places in arms.items() if self._has_border(*places))
        if drawn:
            return _JUNCTIONS[drawn]
        square = self._square(here)
        return self._paint(_BLOCKED if square.blocked else " ", square)

    def _edge(self, before: Place, here: Place, border: str) -> str:
        if self._has_border(before, here):
            return border
        square = self._square(here)
        if square.blocked:
            return _BLOCKED * len(border)
        edge = (self._cell(before) or 0, self._cell(here) or 0)
        return self._paint(self._scene.edge_marks.get(edge, " ").center(len(border)), square)

    def _inside(self, square: Square) -> str:
        if square.blocked:
            return f"[{_BLOCKED}]" if square.highlight == FOCUS else _BLOCKED * 3
        if square.highlight:
            left, right = _BRACKETS[square.highlight]
        elif square.given:
            left, right = "(", ")"
        elif square.glyph and square.caption:
            left, right = square.caption, " "
        else:
            left, right = " ", " "
        middle = _GLYPHS.get(square.glyph, square.glyph) or square.caption or " "
        return self._paint(left + middle + right, square, bold=bool(square.glyph))

    def _paint(self, text: str, square: Square, bold: bool = False) -> str:
        codes = ["1"] if bold else []
        if square.tint is not None:
            codes.append(f"38;5;16;48;5;{_BACKGROUNDS[square.tint % len(_BACKGROUNDS)]}")
        return f"\x1b[{';'.join(codes)}m{text}\x1b[0m" if codes and self._colour else text


def _width(scene: Scene) -> int:
    return 4 * scene.width + 4


def draw(scenes: Sequence[Scene], colour: bool = False, columns: int = 100) -> str:
    """The scenes side by side, as many in a row as fit."""
    per_row = max(1, (columns + 2) // (_width(scenes[0]) + 2))
    lines = []
    for start in range(0, len(scenes), per_row):
        drawings = [_Drawing(scene, colour).lines() for scene in scenes[start : start + per_row]]
        lines += ["  ".join(parts).rstrip() for parts in zip_longest(*drawings, fillvalue="")]
    return "\n".join(line for line in lines if line)
