"""Shares out the pages: how many items go on each, and how large their cells are. Lengths are in points."""

from collections.abc import Iterator
from math import ceil
from operator import itemgetter
from typing import Any, NamedTuple

from starcert_puzzles.drawing import svg
from starcert_puzzles.errors import ConvertError

from .items import Item, Table
from .paper import Paper

GAP = 18
_NARROWEST_BOX = 88
_LARGEST_CELL, _LARGEST_IN_A_TABLE = 34, 24
_SMALLEST_CELL = 5
_BETWEEN_SCENES = 0.6  # in cells
# What book.typ takes for a heading, and for a line of notes. A letter's width is a generous guess.
_HEADING, _LINE, _LETTER = 20, 11.5, 4.6
_LETTER_IN_CELLS = 0.25


class Part(NamedTuple):
    """The front or the back of a book."""

    least_cell: float  # that a pen, or an eye, needs
    most_on_a_page: int


PUZZLES, ANSWERS = Part(20, 6), Part(11, 12)


class Box(NamedTuple):
    """An item's share of a page."""

    width: float
    height: float


class Page(NamedTuple):
    """Its items stand in a grid of equal boxes."""

    items: list[Item]
    columns: int
    box: Box


def _column_widths(table: Table) -> list[float]:
    return [max(1, _LETTER_IN_CELLS * (2 + max(map(len, column)))) for column in zip(*table)]


def _fit(item: Item, box: Box) -> tuple[float, int]:
    """The largest cell with which it fits a box, and how many of its scenes then go side by side."""
    room = box.height - _HEADING - _LINE * sum(ceil(len(note) * _LETTER / box.width) for note in item.notes)
    if item.table:
        return min(_LARGEST_IN_A_TABLE, box.width / sum(_column_widths(item.table)), room / len(item.table)), 1
    width, height = (max(lengths) + _BETWEEN_SCENES for lengths in zip(*map(svg.size_in_cells, item.scenes)))

    def cell_with(across: int) -> float:
        down = ceil(len(item.scenes) / across)
        fitting = box.width / (across * width - _BETWEEN_SCENES), room / (down * height - _BETWEEN_SCENES)
        return min(_LARGEST_CELL, *fitting)

    across = max(range(len(item.scenes), 0, -1), key=cell_with)
    return cell_with(across), across


def placed(item: Item, box: Box) -> dict[str, Any]:
    """An item as the template gets it."""
    cell, across = _fit(item, box)
    if cell < _SMALLEST_CELL:
        raise ConvertError(f"puzzle {item.number} is too large to be read in its share of a page")
    return {
        **{key: getattr(item, key) for key in ("number", "heading", "digest", "notes", "table")},
        "cell": cell,
        "across": across,
        "gap": _BETWEEN_SCENES * cell,
        "columns": [cell * width for width in _column_widths(item.table)],
        "grids": [{"svg": svg.for_print(it, cell), "width": cell * svg.size_in_cells(it)[0]} for it in item.scenes],
    }


def _box(paper: Paper, columns: int, count: int) -> Box:
    """Each one's share of a page that has `count` items in these columns."""
    width, height = paper.width - paper.inside - paper.outside, paper.height - paper.top - paper.bottom
    return Box((width + GAP) / columns - GAP, (height + GAP) / ceil(count / columns) - GAP - 0.01)


def _best_columns(paper: Paper, items: list[Item], count: int) -> tuple[float, int]:
    """The smallest cell that any of them gets, and the number of columns that makes that the largest."""
    boxes = {columns: _box(paper, columns, count) for columns in range(1, count + 1)}
    usable = {columns: box for columns, box in boxes.items() if box.width > _NARROWEST_BOX}
    return max(((min(_fit(it, box)[0] for it in items), columns) for columns, box in usable.items()), key=itemgetter(0))


def pages_of(part: Part, items: list[Item], paper: Paper, per_page: int | None = None) -> Iterator[Page]:
    """As many on each as leave the cells large enough. A last page that is not full is laid out as if it were."""
    start = 0
    while start < len(items):
        counts = range(part.most_on_a_page, 1, -1)
        fitting = (it for it in counts if _best_columns(paper, items[start : start + it], it)[0] >= part.least_cell)
        count = per_page or next(fitting, 1)
        on_page = items[start : start + count]
        _, columns = _best_columns(paper, on_page, count)
        yield Page(on_page, columns, _box(paper, columns, count))
        start += count
