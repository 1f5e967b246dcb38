"""Penpa+ links. One holds a drawing rather than a puzzle, so a family has to make sense of every mark in it."""

import base64
import json
import re
import zlib
from dataclasses import dataclass
from itertools import accumulate
from typing import Any
from urllib.parse import unquote

from ..errors import InvalidPuzzle
from ..grid import Cell, cell_name
from ..limits import MAX_SIDE
from ..puzzle import Puzzle
from ..words import in_words, shown
from .context import Context
from .family import LineFormat, all_formats

_LINK = re.compile(r"\S*[#?]m=(?:edit|solve)&(?:[^\s&]*&)*p=\S+$")
_LARGEST = 4 * 2**20  # bytes, once inflated
_STRING_OR_SHORT_WORD = re.compile(r'"(?:[^"\\]|\\.)*"|z[A-Za-z0-9_]')
_THICK_STYLES = (2, 21)
_EDITING_HISTORY = ("zR", "zU", "z8")
_LAYERS = {"zS": "shading", "zL": "lines", "zC": "cages", "zW": "walls", "zT": "thermometers", "z1": "corner numbers"}
_TITLE_FIELD, _RULES_FIELD = 15, 18


@dataclass
class Drawing:
    """What a link shows. The grid is without its margins."""

    width: int
    height: int
    borders: set[tuple[Cell, Cell]]  # thick lines between neighbours
    numbers: dict[Cell, str]
    symbols: dict[Cell, tuple[str, int]]  # the shape, and its style
    margin_numbers: list[str]
    margin_symbols: list[str]

    def refuse(self, what: str, cell: Cell) -> InvalidPuzzle:
        """The error for a mark that a family has no meaning for."""
        return InvalidPuzzle(f"the drawing has {what} at {cell_name(cell, self.width)}, which may be a rule")


class _Points:
    """Penpa+ numbers the cells' centres row by row, with two spare rings around them; then their corners."""

    def __init__(self, columns: int, rows: int, margins: list[int]) -> None:
        self.top, bottom, self.left, right = margins
        self.width, self.height = columns - self.left - right, rows - self.top - bottom
        self.stride = columns + 4
        self.centres = self.stride * (rows + 4)
        if min(margins) < 0 or not 1 <= min(self.width, self.height) <= max(self.width, self.height) <= MAX_SIDE:
            raise InvalidPuzzle(f"the grid is {self.width}x{self.height}; a side is from 1 to {MAX_SIDE}")

    def cell(self, point: int) -> Cell | None:
        """The cell with this centre, or None in the margin."""
        if not 0 <= point < self.centres:
            raise InvalidPuzzle("the drawing has a mark on an edge or a corner, which may be a rule")
        row, column = divmod(point, self.stride)
        row, column = row - 2 - self.top, column - 2 - self.left
        return row * self.width + column if 0 <= row < self.height and 0 <= column < self.width else None

    def beside(self, ends: str) -> tuple[Cell | None, Cell | None]:
        """The cells on either side of a line between two corners. Each corner is some cell's bottom right one."""
        first, second = sorted(int(corner) - self.centres for corner in ends.split(","))
        if second - first == 1:
            return self.cell(second), self.cell(second + self.stride)
        if second - first == self.stride:
            return self.cell(second), self.cell(second + 1)
        raise InvalidPuzzle("the drawing has a line that is no side of a cell, which may be a rule")


def _inflated(link: str) -> list[str]:
    # Not a query's parser, since + is no space here.
    data = next(part[2:] for part in link.split("&") if part.startswith("p="))
    inflater = zlib.decompressobj(-zlib.MAX_WBITS)
    text = inflater.decompress(base64.b64decode(unquote(data) + "=="), _LARGEST)
    if inflater.unconsumed_tail or len(text) == _LARGEST:
        raise InvalidPuzzle(f"the link's drawing is larger than the limit of {_LARGEST // 2**20} MiB")
    if not inflater.eof:
        raise InvalidPuzzle("the link is cut short")
    return text.decode(errors="replace").split("\n")


def _as_json(line: str) -> Any:
    def quoted(word: re.Match[str]) -> str:
        if word[0].startswith('"'):
            return word[0]
        return "null" if word[0] == "zO" else f'"{word[0]}"'

    return json.loads(_STRING_OR_SHORT_WORD.sub(quoted, line))


def _drawing(lines: list[str]) -> Drawing:
    grid_type, columns, rows = lines[0].split(",")[:3]
    if grid_type != "square":
        raise InvalidPuzzle(f"the drawing's grid is {shown(grid_type)}, and starcert reads only square cells")
    points = _Points(int(columns), int(rows), json.loads(lines[1]))
    layer = _as_json(lines[3])
    drawn = {points.cell(point) for point in accumulate(json.loads(lines[5]))}
    if drawn != set(range(points.width * points.height)):
        raise InvalidPuzzle("the drawing's grid is not a whole rectangle")
    others = [key for key, marks in layer.items() if marks and key not in ("zE", "zN", "zY", *_EDITING_HISTORY)]
    if others:
        what = in_words(dict.fromkeys(_LAYERS.get(key, "other marks") for key in others))
        raise InvalidPuzzle(f"the drawing has {what}, which may be a rule that starcert can't read")

    drawing = Drawing(points.width, points.height, set(), {}, {}, [], [])
    for ends, style in layer.get("zE", {}).items():
        first, second = points.beside(ends)
        if first is not None and second is not None:
            if style not in _THICK_STYLES:
                raise drawing.refuse("a border that is not a thick black one", first)
            drawing.borders.add((first, second))
    for point, (text, *_) in layer.get("zN", {}).items():
        cell = points.cell(int(point))
        if text != "" and cell is None:
            drawing.margin_numbers.append(str(text))
        elif text != "" and cell is not None:
            drawing.numbers[cell] = str(text)
    for point, (style, shape, *_) in layer.get("zY", {}).items():
        cell = points.cell(int(point))
        if cell is None:
            drawing.margin_symbols.append(str(shape))
        else:
            drawing.symbols[cell] = (str(shape), style if isinstance(style, int) else -1)
    return drawing


def read_link(link: str, context: Context) -> Puzzle:
    """The puzzle that a link draws, if the drawing or the user says which family it is of."""
    try:
        lines = _inflated(link)
        drawing = _drawing(lines)
    except InvalidPuzzle:
        raise
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError, zlib.error):
        raise InvalidPuzzle("this Penpa+ link is damaged") from None
    families = all_formats().families
    shown_family = next((name for name, formats in families.items() if formats.claims_drawing(drawing)), None)
    family = context.settings.family or shown_family
    if family is None:
        raise InvalidPuzzle("a Penpa+ link is only a drawing, and this one doesn't show its family; give --family")
    read = families[family].from_drawing
    if read is None:
        raise InvalidPuzzle(f"starcert reads no {family} puzzle from a Penpa+ link")
    puzzle = read(drawing, context)
    header = [*lines[0].split(","), *[""] * _RULES_FIELD]
    puzzle.name = unquote(header[_TITLE_FIELD]).removeprefix("Title:").strip()
    if header[_RULES_FIELD].strip():
        context.assume("the link has rules in words, which were not read; the usual rules were assumed")
    return puzzle


LINKS = LineFormat("penpa", _LINK.match, read_link)
