"""LEGUP's XML. A file may declare no entities, and may refer to no other file."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from ..errors import InvalidPuzzle, ReadError
from ..grid import Cell
from ..limits import MAX_SIDE
from ..puzzle import Entry, Puzzle
from ..words import shown
from .context import Context
from .decoding import Text
from .family import all_formats
from .numbers import whole_number
from .unknown import unknown_family

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

_ROOT = re.compile(r"<Legup\b")


def recognises(head: str) -> bool:
    """Whether a file that begins so is LEGUP's."""
    return head.lstrip().startswith("<") and bool(_ROOT.search(head))


def read(source: Text, context: Context) -> Iterator[Entry]:
    """The puzzles of one file or several joined. A proof saved beside a puzzle is left out."""
    from defusedxml import DefusedXmlException
    from defusedxml.ElementTree import ParseError, fromstring

    for line, text in source.sections(r"<\?xml "):
        try:
            root = fromstring(text.strip().rstrip("\x1a"), forbid_dtd=True)
        except DefusedXmlException:
            raise ReadError("the XML has a DOCTYPE, entities or outside files, which starcert never reads") from None
        except (ParseError, ValueError) as error:
            raise ReadError(f"this is not well-formed XML: {error}") from None
        for puzzle in root.iter("puzzle"):
            yield context.entry(line, _puzzle, puzzle)


def _puzzle(element: Element, context: Context) -> Puzzle:
    kind = element.get("name", "")
    readers = {name: read for formats in all_formats().families.values() for name, read in formats.legup.items()}
    if kind not in readers:
        raise InvalidPuzzle(unknown_family(kind), "family")
    boards = element.findall("board")
    if len(boards) != 1:
        raise InvalidPuzzle(f"a puzzle has one board element, not {len(boards)}")
    return readers[kind](boards[0], context)


def shape_of(board: Element, parts: tuple[str, ...]) -> tuple[int, int]:
    """A board's width and height. Any element in it but these may be a rule, and so is refused."""
    for element in board.iter():
        if element is not board and element.tag not in parts:
            raise InvalidPuzzle(f"the element {shown(element.tag)} may be a rule, and starcert can't read it")
    width, height = (whole_number(board.get("size") or board.get(side), f"the {side}") for side in ("width", "height"))
    if min(width, height) < 1 or max(width, height) > MAX_SIDE:
        raise InvalidPuzzle(f"the grid is {width}x{height}; a side is from 1 to {MAX_SIDE}")
    return width, height


def cells_in(element: Element, width: int, height: int) -> Iterator[tuple[Cell, str]]:
    """Each cell under an element, with its value."""
    for cell in element.iter("cell"):
        column, row = (whole_number(cell.get(axis), f"a cell's {axis}") for axis in "xy")
        if column >= width or row >= height:
            raise InvalidPuzzle(f"the cell at x={column}, y={row} is outside the {width}x{height} grid")
        yield row * width + column, cell.get("value", "")
