"""A picture of a grid, in terms that say nothing of any family's rules."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ..grid import Cell

# Glyphs that have a shape of their own. Any other is drawn as text.
STAR, DOT, SUN, MOON = "star", "dot", "sun", "moon"

# Highlights.
FOCUS = "focus"  # ringed: what changes or differs
REASON = "reason"  # hatched: what that rests on

Edge = tuple[Cell, Cell]  # between two neighbours, in reading order


class Square(NamedTuple):
    """What one cell shows."""

    glyph: str = ""
    given: bool = False  # the glyph is part of the puzzle, and no mark
    highlight: str = ""
    tint: int | None = None  # squares with the same number get the same colour
    caption: str = ""  # small, in a corner
    blocked: bool = False  # no part of the board; it may still show text
    filled: bool = False  # dark, as part of an answer
    shaded: bool = False  # its tint says something that no border does, so it must show in print too


class TableRow(NamedTuple):
    """One line of a table. Its highlight is on the second cell."""

    cells: tuple[str, ...]
    highlight: str = ""


@dataclass
class Scene:
    """One grid, ready to draw; or with a width of 0, one table."""

    width: int
    squares: list[Square]  # row-major
    title: str = ""
    borders: set[Edge] = field(default_factory=set)  # thick lines
    edge_marks: dict[Edge, str] = field(default_factory=dict)  # one character each
    lines: set[Edge] = field(default_factory=set)  # from the middle of one cell to that of the other
    table: list[TableRow] = field(default_factory=list)
    double_lines: set[Edge] = field(default_factory=set)
    outline: set[tuple[Cell, str]] | None = None  # if it is not all drawn: the cells' sides, as n, s, w or e, that are
    circles: dict[Cell, str] = field(default_factory=dict)  # white or black
    cages: list[list[Cell]] = field(default_factory=list)
    thermos: list[list[Cell]] = field(default_factory=list)  # each from its bulb
    arrows: list[list[Cell]] = field(default_factory=list)  # each from its circle
    left: list[list[str]] = field(default_factory=list)  # the clues outside the grid, for each row
    top: list[list[str]] = field(default_factory=list)  # and for each column
    candidates: dict[Cell, str] = field(default_factory=dict)
    is_loose: bool = False  # its shaded squares are pieces that lie about, so in print it has no grid

    @property
    def height(self) -> int:
        return len(self.squares) // self.width if self.width else len(self.table)

    @property
    def column_widths(self) -> list[int]:
        """Of the table, in characters."""
        return [max(map(len, column)) for column in zip(*(row.cells for row in self.table))]


def titled(scenes: list[Scene], title: str) -> list[Scene]:
    """The scenes, with this before their own titles."""
    return [replace(scene, title=f"{title}, {scene.title}" if scene.title else title) for scene in scenes]
