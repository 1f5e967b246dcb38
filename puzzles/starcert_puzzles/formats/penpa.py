"""Penpa+ links. One holds a drawing rather than a puzzle, so every mark in it becomes a part of the record."""

import base64
import json
import re
import zlib
from itertools import accumulate
from typing import Any
from urllib.parse import unquote

from ..errors import InvalidPuzzle
from ..grid import Cell, cell_name, sides
from ..limits import MAX_SIDE
from ..words import in_words, shown

LINK = re.compile(r"\S*[#?]m=(?:edit|solve)&(?:[^\s&]*&)*p=\S+$")
_LARGEST = 4 * 2**20  # bytes, once inflated
_STRING_OR_SHORT_WORD = re.compile(r'"(?:[^"\\]|\\.)*"|z[A-Za-z0-9_]')
_THICK_STYLES = (2, 21)
_EDITING_HISTORY = ("zR", "zU", "z8")
_LAYERS = {"zS": "shading", "zL": "lines", "zC": "cages", "zW": "walls", "zT": "thermometers", "z1": "corner numbers"}
_TITLE_FIELD, _RULES_FIELD, _PICTURE_FIELD = 15, 18, 21
_SYMBOLS = {  # by shape and style
    **dict.fromkeys([("star", 1), ("star", 2), ("star", 3)], "star"),
    ("star", 0): "cross",
    **dict.fromkeys([("circle", 1), ("circle", 8)], "white"),
    ("circle", 2): "black",
}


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


def _inflated(data: str) -> str:
    inflater = zlib.decompressobj(-zlib.MAX_WBITS)
    text = inflater.decompress(base64.b64decode(unquote(data) + "=="), _LARGEST)
    if inflater.unconsumed_tail or len(text) == _LARGEST:
        raise InvalidPuzzle(f"the link's drawing is larger than the limit of {_LARGEST // 2**20} MiB")
    if not inflater.eof:
        raise InvalidPuzzle("the link is cut short")
    return text.decode(errors="replace")


def _as_json(line: str) -> Any:
    def quoted(word: re.Match[str]) -> str:
        if word[0].startswith('"'):
            return word[0]
        return "null" if word[0] == "zO" else f'"{word[0]}"'

    return json.loads(_STRING_OR_SHORT_WORD.sub(quoted, line))


def _record(lines: list[str]) -> dict[str, Any]:
    header = [*lines[0].split(","), *[""] * _PICTURE_FIELD]
    if header[0] != "square":
        raise InvalidPuzzle(f"the drawing's grid is {shown(header[0])}, and starcert reads only square cells")
    points = _Points(int(header[1]), int(header[2]), json.loads(lines[1]))
    layer = _as_json(lines[3])
    drawn = {points.cell(point) for point in accumulate(json.loads(lines[5]))}
    if drawn != set(range(points.width * points.height)):
        raise InvalidPuzzle("the drawing's grid is not a whole rectangle")
    others = [key for key, marks in layer.items() if marks and key not in ("zE", "zN", "zY", *_EDITING_HISTORY)]
    if others:
        what = in_words(dict.fromkeys(_LAYERS.get(key, "other marks") for key in others))
        raise InvalidPuzzle(f"the drawing has {what}, which may be a rule that starcert can't read")
    return {
        "$title": unquote(header[_TITLE_FIELD]).removeprefix("Title:").strip(),
        "$drawing": True,
        "width": points.width,
        "height": points.height,
        "regions": _regions(layer.get("zE", {}), points),
        "rules": unquote(header[_RULES_FIELD]).strip(),
        "picture": _has_picture(header[_PICTURE_FIELD]),
        **_marks(layer, points),
    }


def _has_picture(field: str) -> bool:
    """Newer links always have the field, with no address in it unless there is a picture."""
    try:
        return bool(field.strip() and json.loads(_inflated(field))["url"])
    except (ValueError, TypeError, LookupError, zlib.error):
        return True


def _marks(layer: dict[str, Any], points: _Points) -> dict[str, Any]:
    """What is in the cells is givens. A star in the margin, beside a number, shows a Star Battle."""
    marks = [(point, str(text)) for point, (text, *_) in layer.get("zN", {}).items() if text != ""]
    for point, (style, shape, *_) in layer.get("zY", {}).items():
        marks.append((point, _SYMBOLS.get((shape.partition("_")[0], style), f"a shape ({shape})")))
    placed = [(points.cell(int(point)), mark) for point, mark in marks]
    margin = sorted(mark for cell, mark in placed if cell is None)
    givens = [{"cell": cell, "value": mark} for cell, mark in placed if cell is not None]
    if margin[-1:] == ["star"] and len(margin) <= 2:
        return {"givens": givens, "game": "Star Battle", "stars": margin[0] if len(margin) == 2 else None}
    return {"givens": givens, "margin": margin}


def _regions(lines: dict[str, int], points: _Points) -> list[list[int]]:
    """What the thick borders enclose, as rows of labels. There are no rows if there are no borders."""
    borders = {points.beside(ends): style for ends, style in lines.items()}
    inner = {(a, b): style for (a, b), style in borders.items() if a is not None and b is not None}
    region_of: dict[Cell, int] = {}
    for start in range(points.width * points.height):
        reached = [] if start in region_of else [start]
        for cell in reached:  # it grows as it is walked
            if cell not in region_of:
                region_of[cell] = start
                beside = sides(points.width, points.height)[cell]
                reached += [other for other in beside if (min(cell, other), max(cell, other)) not in inner]
    for (first, second), style in inner.items():
        if style not in _THICK_STYLES or region_of[first] == region_of[second]:
            name = cell_name(first, points.width)
            raise InvalidPuzzle(f"the drawing has a line at {name} that is no region's border, which may be a rule")
    rows = range(0, len(region_of), points.width)
    return [[region_of[row + column] for column in range(points.width)] for row in rows] if inner else []


def read(link: re.Match[str]) -> dict[str, Any]:
    """The record of what a link draws."""
    # Not a query's parser, since + is no space here.
    data = next(part[2:] for part in link[0].split("&") if part.startswith("p="))
    try:
        return _record(_inflated(data).split("\n"))
    except InvalidPuzzle:
        raise
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError, zlib.error):
        raise InvalidPuzzle("this Penpa+ link is damaged") from None
