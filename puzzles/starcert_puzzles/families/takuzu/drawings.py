"""Takuzu in other programs' files: LEGUP's XML, and Penpa+ drawings."""

from __future__ import annotations

from typing import TYPE_CHECKING

from starcert_puzzles.errors import InvalidPuzzle
from starcert_puzzles.formats import legup
from starcert_puzzles.formats.context import Context
from starcert_puzzles.grid import cell_name, rows_of
from starcert_puzzles.puzzle import OPEN
from starcert_puzzles.words import shown

from .making import make
from .puzzle import Takuzu

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

    from starcert_puzzles.formats.penpa import Drawing

_LEGUP_VALUES = {"0": "0", "1": "1", "2": OPEN}
_PENPA_CIRCLES = {1: "0", 8: "0", 2: "1"}  # by style: white, and black


def from_legup(board: Element, context: Context) -> Takuzu:
    """The givens are listed. The file says nothing of distinct lines."""
    width, height = legup.shape_of(board, parts=("cells", "cell"))
    givens: dict[int, str] = {}
    for cell, value in legup.cells_in(board, width, height):
        if value not in _LEGUP_VALUES:
            raise InvalidPuzzle(f"a cell has the value {shown(value)}, which is neither 0, 1 nor empty")
        if cell in givens:
            raise InvalidPuzzle(f"the cell {cell_name(cell, width)} is listed twice")
        givens[cell] = _LEGUP_VALUES[value]
    return make(context, rows_of("".join(givens.get(cell, OPEN) for cell in range(width * height)), width))


def from_drawing(drawing: Drawing, context: Context) -> Takuzu:
    """The givens are 0s and 1s, or white and black circles."""
    if drawing.borders:
        raise drawing.refuse("a border", min(drawing.borders)[0])
    if drawing.margin_numbers or drawing.margin_symbols or (drawing.numbers and drawing.symbols):
        raise InvalidPuzzle("the drawing has more than a Takuzu's givens, which may be a rule")
    givens = [OPEN] * (drawing.width * drawing.height)
    for cell, number in drawing.numbers.items():
        if number not in ("0", "1"):
            raise drawing.refuse(f"the number {shown(number)}", cell)
        givens[cell] = number
    for cell, (shape, style) in drawing.symbols.items():
        if not shape.startswith("circle") or style not in _PENPA_CIRCLES:
            raise drawing.refuse("a shape", cell)
        givens[cell] = _PENPA_CIRCLES[style]
    return make(context, rows_of("".join(givens), drawing.width))
