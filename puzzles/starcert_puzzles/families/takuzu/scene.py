"""A Takuzu or a Tango as a scene."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from starcert_puzzles.drawing.scene import MOON, SUN, Scene, Square
from starcert_puzzles.grid import Cell
from starcert_puzzles.puzzle import OPEN

if TYPE_CHECKING:
    from .puzzle import Takuzu


_GLYPHS = {"0": SUN, "1": MOON, OPEN: ""}


def scene(puzzle: Takuzu, marks: str, highlights: Mapping[Cell, str]) -> Scene:
    """A 0 is drawn as a sun and a 1 as a moon, where there can be pictures."""
    givens = puzzle.given_grid
    squares = [
        Square(_GLYPHS[mark if given == OPEN else given], given != OPEN, highlights.get(cell, ""))
        for cell, (given, mark) in enumerate(zip(givens, marks or givens))
    ]
    signs = {link.cells: "=" if link.same else "×" for link in puzzle.links}
    return Scene(puzzle.width, squares, edge_marks=signs)
