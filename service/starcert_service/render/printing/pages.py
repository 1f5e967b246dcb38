"""Lays a book out on A4 pages: the puzzles, and then their answers."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from math import ceil
from operator import itemgetter
from textwrap import wrap
from typing import NamedTuple

from starcert_puzzles.drawing.scene import Scene, TableRow
from starcert_puzzles.errors import ConvertError
from starcert_puzzles.puzzle import Entry, Invalid, Puzzle
from starcert_puzzles.words import printable

from ...api.options import UNSOLVED, PrintOptions
from ...api.results import MULTIPLE, UNIQUE
from ...book.stated import stated_tier
from ...solve.check import check_one
from .shapes import Point, Shape, Words, shapes_of, size_of

WIDTH, HEIGHT = 595.0, 842.0  # A4, in points
_MARGIN, _GAP = 42, 22
_PAGE_NUMBER = 10  # the room for it
_NARROWEST_BOX = 88
_LARGEST_CELL, _LARGEST_IN_A_TABLE = 34, 25
_SMALLEST_CELL = 3
_BETWEEN_SCENES = 0.6  # in cells
_TITLE, _NOTE = 11, 8  # the sizes of text
_LINE = _NOTE + 2
_CHARACTER = 0.58  # the width of one, as a share of its size

Page = list[Shape]


class Part(NamedTuple):
    """The front or the back of a book."""

    heading: str
    least_cell: float  # that a pen, or an eye, needs
    most_on_a_page: int


_PUZZLES, _ANSWERS = Part("Puzzles", 20, 6), Part("Answers", 13, 12)


class Item(NamedTuple):
    """One puzzle or one answer."""

    title: str
    notes: list[str]
    scenes: list[Scene]


class Box(NamedTuple):
    """An item's share of a page."""

    width: float
    height: float


def _answer_of(number: int, puzzle: Puzzle, options: PrintOptions) -> tuple[str, bool]:
    """The answer, and whether it is the only one. A stored answer is tested, and a missing one is found."""
    result = check_one(puzzle, options.budget)
    answer = puzzle.answer or next(result.iter_solutions(), None)
    if answer is None or not puzzle.is_solution(answer):
        fault = "its stored answer is wrong" if answer else f"no answer was found, and its verdict is {result.verdict}"
    elif result.verdict is UNIQUE or options.expect == "solvable":
        return answer, result.verdict is UNIQUE
    elif result.verdict is MULTIPLE:
        fault = "it has more than one solution; --expect solvable prints it all the same"
    else:
        fault = "the budget ran out on whether it is unique; try a larger --budget, or --expect solvable"
    place = puzzle.source or puzzle.name or f"puzzle {number}"
    raise ConvertError(f"{place}: it can't be printed: {fault}")


def _without_repeats(answer: Scene, asked: Scene) -> Scene:
    """An answer's table keeps its first column, and those that differ from the puzzle's."""
    if answer.width or len(answer.table) != len(asked.table):
        return answer
    columns, asked_columns = (list(zip(*(row.cells for row in scene.table))) for scene in (answer, asked))
    kept = columns[:1] + [column for column, before in zip(columns[1:], asked_columns[1:]) if column != before]
    return replace(answer, table=[TableRow(cells) for cells in zip(*kept)])


def _items_of(number: int, puzzle: Entry, options: PrintOptions) -> tuple[Item, Item]:
    """The puzzle, and its answer."""
    if isinstance(puzzle, Invalid):
        raise ConvertError(puzzle.error)
    answer, is_unique = _answer_of(number, puzzle, options)
    tier = stated_tier(puzzle)
    title = f"{number}." if tier in ("", UNSOLVED) else f"{number}. {tier}"
    notes = [f"{puzzle.name}: {puzzle.describe()}".removeprefix(": "), *puzzle.notes_for_print()]
    asked = puzzle.scenes()
    if any(scene.is_loose for scene in asked):
        notes.append("The number on a piece says how many there are.")
    solved = [_without_repeats(scene, asked[0]) for scene in puzzle.solution_scenes(answer)]
    return Item(title, notes, asked), Item(title, [] if is_unique else ["It may not be the only one."], solved)


def _lines(text: str, width: float, size: float) -> list[str]:
    return wrap(printable(text), int(width / (_CHARACTER * size)), break_on_hyphens=False)


def _heading(item: Item, corner: Point, width: float) -> list[Words]:
    """The title and the notes, line by line."""
    left, y = corner
    heading = []
    for line in _lines(item.title, width, _TITLE):
        y += _TITLE + 1
        heading.append(Words((left, y), line, _TITLE, is_bold=True))
    for note in item.notes:
        for line in _lines(note, width, _NOTE):
            y += _LINE
            heading.append(Words((left, y), line, _NOTE, grey=0.25))
    return heading


def _below(heading: list[Words]) -> float:
    return heading[-1].at[1] + 7


def _steps(item: Item) -> tuple[list[float], list[float]]:
    """How far each scene reaches across and down, with the gap after it. In cells."""
    widths, heights = zip(*map(size_of, item.scenes))
    return [max(1, it) + _BETWEEN_SCENES for it in widths], [max(1, it) + _BETWEEN_SCENES for it in heights]


def _in_rows(lengths: list[float], across: int) -> list[list[float]]:
    return [lengths[at : at + across] for at in range(0, len(lengths), across)]


def _fit(item: Item, box: Box) -> tuple[float, int]:
    """The largest cell with which its scenes fit a box, and how many of them then go side by side."""
    widths, heights = _steps(item)
    room = box.height - _below(_heading(item, (0, 0), box.width))
    largest = _LARGEST_CELL if item.scenes[0].width else _LARGEST_IN_A_TABLE

    def cell_with(across: int) -> float:
        width = max(map(sum, _in_rows(widths, across))) - _BETWEEN_SCENES
        height = sum(map(max, _in_rows(heights, across))) - _BETWEEN_SCENES
        return min(largest, box.width / width, room / height)

    across = max(range(len(item.scenes), 0, -1), key=cell_with)
    return cell_with(across), across


def _draw(item: Item, corner: Point, box: Box) -> Iterator[Shape]:
    cell, across = _fit(item, box)
    if cell < _SMALLEST_CELL:
        raise ConvertError(f"puzzle {item.title.partition('.')[0]} is too large to be read in its share of a page")
    heading = _heading(item, corner, box.width)
    yield from heading
    widths, heights = _steps(item)
    y = _below(heading)
    for start in range(0, len(item.scenes), across):
        x = corner[0]
        for scene, width in zip(item.scenes[start : start + across], widths[start:]):
            yield from shapes_of(scene, (x, y), cell)
            x += width * cell
        y += max(heights[start : start + across]) * cell


def _box(columns: int, count: int) -> Box:
    """Each one's share of a page that has `count` items in these columns."""
    rows = ceil(count / columns)
    width, height = WIDTH - 2 * _MARGIN, HEIGHT - 2 * _MARGIN - _PAGE_NUMBER
    return Box((width + _GAP) / columns - _GAP, (height + _GAP) / rows - _GAP)


def _best_columns(items: list[Item], count: int) -> tuple[float, int]:
    """The smallest cell that any of them gets, and the number of columns that makes that the largest."""
    boxes = {columns: _box(columns, count) for columns in range(1, count + 1)}
    fits = [
        (min(_fit(item, box)[0] for item in items), columns)
        for columns, box in boxes.items()
        if box.width > _NARROWEST_BOX
    ]
    return max(fits, key=itemgetter(0))


def _how_many_fit(part: Part, items: list[Item], start: int) -> int:
    """As many as leave the cells large enough."""
    for count in range(part.most_on_a_page, 1, -1):
        if _best_columns(items[start : start + count], count)[0] >= part.least_cell:
            return count
    return 1


def _pages_of(part: Part, items: list[Item], per_page: int | None) -> Iterator[Page]:
    """A last page that is not full is laid out as if it were."""
    start = 0
    while start < len(items):
        count = per_page or _how_many_fit(part, items, start)
        on_page = items[start : start + count]
        _, columns = _best_columns(on_page, count)
        box = _box(columns, count)
        page: Page = [_in_margin(part.heading, _MARGIN - 12)]
        for at, item in enumerate(on_page):
            row, column = divmod(at, columns)
            page += _draw(item, (_MARGIN + column * (box.width + _GAP), _MARGIN + row * (box.height + _GAP)), box)
        yield page
        start += count


def _in_margin(text: str, y: float) -> Words:
    return Words((WIDTH / 2, y), text, _NOTE + 1, is_centred=True, grey=0.4)


def pages(entries: Iterable[Entry], options: PrintOptions) -> list[Page]:
    """The book's pages. Raises ConvertError for a row that is invalid, is not as expected, or is too large."""
    pairs = [_items_of(number, entry, options) for number, entry in enumerate(entries, 1)]
    if not pairs:
        raise ConvertError("there is no puzzle to print")
    puzzles, answers = map(list, zip(*pairs))
    made = [*_pages_of(_PUZZLES, puzzles, options.per_page), *_pages_of(_ANSWERS, answers, None)]
    for number, page in enumerate(made, 1):
        page.append(_in_margin(str(number), HEIGHT - _MARGIN + 14))
    return made
