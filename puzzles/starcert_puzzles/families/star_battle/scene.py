"""A Star Battle as scenes: one for each board."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from starcert_puzzles.drawing.scene import DOT, STAR, Scene, Square
from starcert_puzzles.grid import Cell, sides
from starcert_puzzles.puzzle import OPEN

from .rules import VOID, regions

if TYPE_CHECKING:
    from .puzzle import StarBattle

_GLYPHS = {"x": STAR, ".": DOT, OPEN: ""}


def scenes(puzzle: StarBattle, marks: str, highlights: Mapping[Cell, str]) -> list[Scene]:
    """Every board shows the givens, the marks and the highlights."""
    drawn = [_scene(puzzle, board, marks or puzzle.given_grid, highlights) for board in puzzle.boards]
    if len(drawn) > 1:
        for number, scene in enumerate(drawn, 1):
            scene.title = f"board {number}"
    return drawn


def _scene(puzzle: StarBattle, board: str, marks: str, highlights: Mapping[Cell, str]) -> Scene:
    areas = regions(board)
    tints = {label: number for number, label in enumerate(sorted(areas))}
    captions = {cells[0]: label for label, cells in areas.items()}
    squares = [
        Square(
            glyph=_GLYPHS[mark if given == OPEN else given],
            given=given != OPEN,
            highlight=highlights.get(cell, ""),
            tint=tints.get(label),
            caption=captions.get(cell, ""),
            blocked=label == VOID,
        )
        for cell, (label, given, mark) in enumerate(zip(board, puzzle.given_grid, marks))
    ]
    borders = {
        (cell, other)
        for cell, beside in enumerate(sides(puzzle.size, puzzle.size))
        for other in beside
        if cell < other and board[cell] != board[other]
    }
    return Scene(puzzle.size, squares, borders=borders)
