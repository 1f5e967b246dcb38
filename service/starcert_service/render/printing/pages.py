"""Lays a book out on A4 pages: the puzzles, and then their answers."""

from collections.abc import Iterable, Iterator
from itertools import chain
from textwrap import wrap
from typing import NamedTuple

from starcert_puzzles.drawing.scene import Scene
from starcert_puzzles.errors import ConvertError
from starcert_puzzles.puzzle import Entry, Invalid
from starcert_puzzles.words import printable

from ...api.options import DEFAULT_BUDGET
from ...book.stated import stated_tier
from ...solve.check import check_one
from .shapes import Point, Shape, Words, shapes_of, size_of

WIDTH, HEIGHT = 595.0, 842.0  # A4, in points
_MARGIN, _GAP = 42, 22
_LARGEST_CELL = 34
_LEAST_CELL = {"Puzzles": 20, "Answers": 10}  # that a pen, or an eye, needs
_MOST_ON_A_PAGE = {"Puzzles": 6, "Answers": 12}
_TITLE, _NOTE = 11, 8  # the sizes of text
_CHARACTER = 0.52  # the width of one, as a share of its size

Page = list[Shape]


class Item(NamedTuple):
    """One puzzle or one answer."""

    title: str
    notes: list[str]
    scenes: list[Scene]


def _items(entries: Iterable[Entry]) -> tuple[list[Item], list[Item]]:
    """The puzzles, and their answers. A stored answer is tested, and a missing one is found."""
    puzzles, answers = [], []
    for number, entry in enumerate(entries, 1):
        if isinstance(entry, Invalid):
            raise ConvertError(entry.error)
        result = check_one(entry, DEFAULT_BUDGET)
        answer = entry.answer or next(result.iter_solutions(), None)
        if answer is None or not entry.is_solution(answer):
            fault = (
                "its stored answer is wrong" if answer else f"no answer was found, and its verdict is {result.verdict}"
            )
            raise ConvertError(f"{entry.source or entry.name}: it can't be printed: {fault}")
        title = f"{number}. {stated_tier(entry)}".strip()
        notes = [f"{entry.name}: {entry.describe()}".removeprefix(": "), *entry.notes_for_print()]
        puzzles.append(Item(title, notes, entry.scenes()))
        doubt = [] if result.solution else ["It may not be the only one."]
        answers.append(Item(title, doubt, entry.solution_scenes(answer)))
    if not puzzles:
        raise ConvertError("there is no puzzle to print")
    return puzzles, answers


def _note_lines(item: Item, width: float) -> list[str]:
    return [line for note in item.notes for line in wrap(printable(note), int(width / (_CHARACTER * _NOTE)))]


def _heading_height(item: Item, width: float) -> float:
    return _TITLE + 8 + (_NOTE + 2) * len(_note_lines(item, width))


def _fit(item: Item, width: float, height: float) -> tuple[float, int]:
    """The largest cell with which its scenes fit a box, and how many of them then go side by side."""
    widest, tallest = (max(1, *lengths) for lengths in zip(*map(size_of, item.scenes)))
    height -= _heading_height(item, width)

    def cell_with(across: int) -> float:
        down = -(-len(item.scenes) // across)
        return min(_LARGEST_CELL, width / (across * (widest + 0.6) - 0.6), height / (down * (tallest + 0.6) - 0.6))

    across = max(range(len(item.scenes), 0, -1), key=cell_with)
    return cell_with(across), across


def _draw(item: Item, corner: Point, width: float, height: float) -> Iterator[Shape]:
    left, top = corner
    yield Words((left, top + _TITLE), printable(item.title), _TITLE, is_bold=True)
    for at, line in enumerate(_note_lines(item, width), 1):
        yield Words((left, top + _TITLE + at * (_NOTE + 2)), line, _NOTE, grey=0.25)
    cell, across = _fit(item, width, height)
    if cell <= 0:
        raise ConvertError(f"puzzle {item.title} has too many notes to fit its share of a page")
    widest, tallest = (max(lengths) + 0.6 for lengths in zip(*map(size_of, item.scenes)))
    for at, scene in enumerate(item.scenes):
        x, y = left + at % across * widest * cell, top + _heading_height(item, width) + at // across * tallest * cell
        yield from shapes_of(scene, (x, y), cell)


def _box(columns: int, rows: int) -> tuple[float, float]:
    return (WIDTH - 2 * _MARGIN + _GAP) / columns - _GAP, (HEIGHT - 2 * _MARGIN - 10 + _GAP) / rows - _GAP


def _best_grid(items: list[Item]) -> tuple[float, int, int]:
    """The smallest cell that any of them gets, and the columns and rows of boxes that make that the largest."""
    grids = [(columns, -(-len(items) // columns)) for columns in range(1, len(items) + 1)]
    fits = [(min(_fit(item, *_box(*grid))[0] for item in items), *grid) for grid in grids if _box(*grid)[0] > 4 * _GAP]
    return max(fits, key=lambda fit: fit[0])


def _pages_of(part: str, items: list[Item], per_page: int | None) -> Iterator[Page]:
    """Without `per_page`, each page has as many as leave the cells large enough."""
    start = 0
    while start < len(items):
        count = per_page or _MOST_ON_A_PAGE[part]
        # A last page that is not full is laid out as if it were.
        while (grid := _best_grid((items[start : start + count] * count)[:count]))[0] < _LEAST_CELL[part]:
            if per_page or count == 1:
                break
            count -= 1
        _, columns, rows = grid
        width, height = _box(columns, rows)
        page: Page = [Words((WIDTH / 2, _MARGIN - 12), part, _NOTE + 1, is_centred=True, grey=0.4)]
        for at, item in enumerate(items[start : start + count]):
            corner = (_MARGIN + at % columns * (width + _GAP), _MARGIN + at // columns * (height + _GAP))
            page += _draw(item, corner, width, height)
        yield page
        start += count


def pages(entries: Iterable[Entry], per_page: int | None = None) -> list[Page]:
    """Numbered. Raises ConvertError for a row that is invalid, or has no right answer."""
    puzzles, answers = _items(entries)
    made = list(chain(_pages_of("Puzzles", puzzles, per_page), _pages_of("Answers", answers, None)))
    for number, page in enumerate(made, 1):
        page.append(Words((WIDTH / 2, HEIGHT - _MARGIN + 14), str(number), _NOTE + 1, is_centred=True, grey=0.4))
    return made
