"""Star Battle in other programs' files: LEGUP's XML, and Penpa+ drawings."""

from __future__ import annotations

from typing import TYPE_CHECKING

from starcert_puzzles.errors import InvalidPuzzle
from starcert_puzzles.formats import legup
from starcert_puzzles.formats.cells import Place
from starcert_puzzles.formats.context import Context
from starcert_puzzles.formats.numbers import whole_number
from starcert_puzzles.puzzle import OPEN
from starcert_puzzles.words import shown

from .making import board_from_regions, make
from .puzzle import StarBattle
from .walls import board_within

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

    from starcert_puzzles.formats.penpa import Drawing

_LEGUP_VALUES = {"": OPEN, "0": OPEN, "-3": OPEN, "-2": "x", "-1": "."}
_PENPA_STARS = (1, 2, 3)  # styles of the shape `star`; 0 is a cross


def from_legup(board: Element, context: Context) -> StarBattle:
    """Each region lists its cells. A cell that is a star or black already is a given."""
    size, height = legup.shape_of(board, parts=("region", "cells", "cell"))
    if size != height:
        raise InvalidPuzzle(f"the grid is {size}x{height}, but it must be square")
    regions = [[Place(*divmod(cell, size)) for cell, _ in legup.cells_in(region, size, size)] for region in board]
    givens = [OPEN] * (size * size)
    for cell, value in legup.cells_in(board, size, size):
        if value not in _LEGUP_VALUES:
            raise InvalidPuzzle(f"a cell has the value {shown(value)}, which is neither empty, a star nor black")
        givens[cell] = _LEGUP_VALUES[value]
    stars = whole_number(board.get("puzzle_num"), "puzzle_num") if "puzzle_num" in board.attrib else None
    return make(context, [board_from_regions(regions, size)], stars, givens="".join(givens))


def claims_drawing(drawing: Drawing) -> bool:
    """A Star Battle has a star in its margin, beside the star count."""
    return "star" in drawing.margin_symbols


def from_drawing(drawing: Drawing, context: Context) -> StarBattle:
    """The regions are what the thick borders enclose. A star or a cross in the grid is a given."""
    size = drawing.width
    if size != drawing.height:
        raise InvalidPuzzle(f"the grid is {size}x{drawing.height}, but it must be square")
    if drawing.numbers:
        raise drawing.refuse("a number", min(drawing.numbers))
    if len(drawing.margin_numbers) > 1 or set(drawing.margin_symbols) - {"star"}:
        raise InvalidPuzzle("the drawing has more in its margin than the star count, which may be a rule")
    givens = [OPEN] * (size * size)
    for cell, (shape, style) in drawing.symbols.items():
        if shape != "star" or style not in (0, *_PENPA_STARS):
            raise drawing.refuse("a shape", cell)
        givens[cell] = "x" if style in _PENPA_STARS else "."
    stars = whole_number(drawing.margin_numbers[0], "the star count") if drawing.margin_numbers else None
    return make(context, [board_within(size, drawing.borders)], stars, givens="".join(givens))
