"""Cuts pasted text into puzzles, each with its header, notes and grids.

A blank line separates the grids of one puzzle. A header of numbers, a title, a `name:` line or a line of
dashes starts the next puzzle.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from ..errors import ReadError
from ..limits import MAX_SIDE, MAX_TEXT_TOGETHER
from .family import all_formats
from .grids import Grid, folded, is_square, split_row
from .records import Record
from .unread import looks_like_a_rule

_NOTES = ("name", "family", "solution")
_CREDITS = ("source", "url", "author")  # notes that say nothing about the puzzle
_HEADER = re.compile(
    r"""[0-9]{1,2}
    (?: [\s,]+ [0-9]{1,2}
      | (?: (?<=[2-9]) | (?<=[0-9]{2}) ) \ ?x\ ? [0-9]{1,2}  # 6x6, but not 1x0, which is a row with an empty cell
    )?
    (?: [\s,]+ [0-9]{1,7} )?""",
    re.VERBOSE,
)
_TITLE_OF_A_PART = re.compile(r"\b(board|grid|universe|solution|answer)\b", re.IGNORECASE)
_MOST_LINES_OF_A_GRID = MAX_SIDE + 4
_COST_OF_A_LINE = 8  # in characters, so that short lines count too
_ADVICE = "put a line of three dashes between puzzles"
_MOST_GRIDS = 1000
_SEPARATOR = re.compile(r"={3,}|-{3}")  # more dashes are a row of empty cells
_ANY_NOTE = re.compile(r"([A-Za-z][A-Za-z _-]{1,24}):\s*(\S.*)")
_COMMENT = re.compile(r"(?:#|//).*[A-Za-z][a-z]|# |//")
_WORD = re.compile(r"\b[A-Z]?[a-z]{3,}\b")
_ONE_WORD_TITLE = re.compile(r"[A-Z][a-z]{2,}:?")


@dataclass
class TextPuzzle:
    """The text of one puzzle."""

    line: int = 0
    numbers: list[int] = field(default_factory=list)  # of its header
    notes: Record = field(default_factory=Record)
    grids: list[Grid] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.numbers or self.notes or self.grids)


class _Block(NamedTuple):
    """A separator, a note, or lines that stand together."""

    line: int
    is_separator: bool = False
    note: tuple[str, str] | None = None
    title: str = ""
    numbers: tuple[int, ...] = ()
    grid: Grid | None = None


class _Notes:
    """Knows a note when it sees one."""

    def __init__(self) -> None:
        families = all_formats().families.values()
        keys = [*_NOTES, *_CREDITS, *(key for formats in families for key in formats.notes)]
        self._known = re.compile(rf"({'|'.join(keys).replace(' ', '[ _-]')})\s*:\s*(.*)", re.IGNORECASE)
        self._bare = [note for formats in families for note in formats.bare_notes.items()]

    def find(self, line: str) -> tuple[str, str] | None:
        """A line's key and value. An unknown one that looks like a rule counts, so that it is not taken for a title."""
        if ":" in line:
            if known := self._known.match(line):
                return re.sub("[_-]", " ", known[1].lower()), known[2]
            if (other := _ANY_NOTE.match(line)) and looks_like_a_rule(other[1], other[2]):
                return other[1].lower(), other[2]
        return next(((key, line) for key, pattern in self._bare if pattern.fullmatch(line)), None)


def _blocks(lines: Iterable[str]) -> Iterator[_Block]:
    notes = _Notes()
    together: list[str] = []
    number = held = 0
    for number, raw in enumerate(lines, 1):
        line = raw.replace("\ufe0f", "").strip().strip("\ufeff\x1a").strip()
        note = notes.find(line)
        if line and not note and not _SEPARATOR.fullmatch(line):
            together.append(line)
            held += len(line) + _COST_OF_A_LINE
            if held > MAX_TEXT_TOGETHER:
                raise ReadError(f"too much text stands together from line {number + 1 - len(together)} on; {_ADVICE}")
            continue
        if together:
            yield from _grids_in(number - len(together), together)
            together, held = [], 0
        if note:
            yield _Block(number, note=note)
        elif line:
            yield _Block(number, is_separator=True)
    if together:
        yield from _grids_in(number + 1 - len(together), together)


def _grids_in(first_line: int, lines: list[str]) -> list[_Block]:
    """Lines that stand together are one grid, unless it takes comments or headers to make whole grids of them."""
    as_one = _take_apart(first_line, lines)
    if not as_one.grid or is_square(folded(as_one.grid)):
        return [as_one]
    blocks = _cut_at_comments_and_headers(first_line, lines)
    return blocks if any(map(_is_whole, blocks)) else [as_one]


def _is_whole(block: _Block) -> bool:
    if not block.grid or len(set(map(len, block.grid))) > 1:
        return False
    return len(block.grid) == len(block.grid[0]) > 1 or block.numbers[:2] == (len(block.grid), len(block.grid[0]))


def _cut_at_comments_and_headers(first_line: int, lines: list[str]) -> list[_Block]:
    """A comment before a grid is its title. One in the middle of a grid is passed over."""
    blocks = []
    start, title = first_line, ""
    kept: list[str] = []
    for number, line in enumerate(lines, first_line):
        is_comment = _COMMENT.match(line)
        if 0 < len(kept) <= _MOST_LINES_OF_A_GRID and (is_comment or _HEADER.fullmatch(line)):
            block = _take_apart(start, kept)
            if _is_whole(block):
                blocks.append(block._replace(title=block.title or title))
                kept, title = [], ""
        if not kept:
            start = number
        if not is_comment:
            kept.append(line)
        elif not kept:
            title = line.lstrip("#/ ")
    if kept:
        block = _take_apart(start, kept)
        blocks.append(block._replace(title=block.title or title))
    return blocks


def _take_apart(first_line: int, lines: list[str]) -> _Block:
    """Tells the title and the header from the grid below them."""
    rows = [split_row(line) for line in lines]
    # Of widths that are equally common, the lowest row's is the grid's.
    width = Counter(map(len, reversed(rows))).most_common(1)[0][0]
    if len(rows) == width > 1 and all(len(row) == width for row in rows):
        return _Block(first_line, grid=rows)

    title = ""
    numbers: list[int] = []
    grid: Grid = []
    for line, row in zip(lines, rows):
        is_words = _is_words(line, row, rows, width)
        if grid:
            if not (is_words and line.startswith("#")):
                grid.append(row)
        elif is_words:
            title = title or line.lstrip("# ")
        elif _HEADER.fullmatch(line) and len(numbers) < 3:
            numbers += map(int, re.findall("[0-9]+", line))
        elif len(row) != width and _ONE_WORD_TITLE.fullmatch(line):
            title = title or line.rstrip(":")
        else:
            grid.append(row)
    return _Block(first_line, title=title, numbers=tuple(numbers), grid=grid)


def _is_words(line: str, row: list[str], rows: list[list[str]], width: int) -> bool:
    """Whether a line is a title or a comment, rather than a row of the grid."""
    has_long_words = " " in line and max(map(len, row)) > max(map(len, rows[-1])) + 1
    if has_long_words and len(rows) > 1:
        grid_needs_it = len(row) == width and sum(len(other) == width for other in rows) <= width
        if not grid_needs_it:
            return True
    if line.startswith("#"):  # which is also a label
        return len(row) != width or len(rows) == 1
    is_whole_grid = len(row) >= 4 and all(len(word) == len(row) for word in row)
    return len(rows) == 1 and bool(_WORD.search(line)) and not is_whole_grid


def _starts_another(block: _Block, puzzle: TextPuzzle, list_notes: set[str]) -> bool:
    if block.is_separator:
        return bool(puzzle)
    if block.note:
        key, _ = block.note
        is_repeated = key in puzzle.notes and key not in list_notes
        return is_repeated or (key in ("name", "family") and bool(puzzle.grids))
    has_own_title = block.title and not _TITLE_OF_A_PART.search(block.title)
    return bool(puzzle.grids and (block.numbers or has_own_title))


def text_puzzles(lines: Iterable[str]) -> Iterator[TextPuzzle]:
    """The puzzles of a text, not yet interpreted."""
    list_notes = {key for formats in all_formats().families.values() for key in formats.list_notes}
    puzzle = TextPuzzle()
    for block in _blocks(lines):
        if _starts_another(block, puzzle, list_notes):
            yield puzzle
            puzzle = TextPuzzle()
        if not puzzle:
            puzzle.line = block.line
        puzzle.numbers += block.numbers
        if block.note and block.note[0] not in _CREDITS:
            key, value = block.note
            puzzle.notes[key] = f"{puzzle.notes.peek(key) or ''} {value}".strip()
        if block.grid:
            puzzle.grids.append(block.grid)
        if len(puzzle.grids) > _MOST_GRIDS:
            raise ReadError(f"the puzzle on line {puzzle.line} has over {_MOST_GRIDS:,} boards; {_ADVICE}")
    if puzzle:
        yield puzzle
