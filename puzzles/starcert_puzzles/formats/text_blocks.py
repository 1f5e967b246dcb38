"""Cuts pasted text into records, each with its notes, its header and its grids.

A blank line separates the grids of one puzzle. A header of numbers, a title, a `name:` line, a line of dashes or a
second grid with empty cells starts the next puzzle.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

from ..errors import ReadError
from ..grid import column_name
from ..limits import MAX_TEXT_TOGETHER
from .context import Record
from .grids import (
    BLANKS,
    Grid,
    boxes_in,
    flat_grid_in,
    folded,
    grid_of_lines,
    is_box_line,
    is_regions,
    is_sheet_row,
    is_square,
    labels_in,
    split_row,
    usual_width,
)

NOTE_KEY = re.compile(r"[^\W\d_](?:[\w/-]| (?![0-9])){0,40}")
_NOTE = re.compile(rf"({NOTE_KEY.pattern}):(?!//)\s*(.*)")
_SIGNS = re.compile(r"(?=.*[=× ])(?:[A-Z]{1,2}[0-9]{1,2} ?[=x×] ?[A-Z]{1,2}[0-9]{1,2}[ ,]*)+")
_SIGN_BY_NUMBERS = re.compile(r"([=x×])((?:[ \t,]+[0-9]{1,2}){4})")  # the row and the column of each cell
_HEADER = re.compile(
    r"""[0-9]{1,2}
    (?: [\s,]+ [0-9]{1,2}
      | (?: (?<=[2-9]) | (?<=[0-9]{2}) ) \ ?x\ ? [0-9]{1,2}  # 6x6, but not 1x0, which is a row with an empty cell
    )?
    (?: [\s,]+ [0-9]{1,7} )?""",
    re.VERBOSE,
)
_TITLE_OF_A_PART = re.compile(r"\b(board|grid|universe|solution|answer|regions|state)\b", re.IGNORECASE)
_SEPARATOR = re.compile(r"={3,}|-{3}")  # more dashes are a row of empty cells
_COMMENT = re.compile(r"(?:#|//).*[A-Za-z][a-z]|#[A-Z][0-9]|# |//|\[[A-Za-z]+\]$")
_ONE_WORD_TITLE = re.compile(r"[A-Z][a-z]{2,}:?")
_COST_OF_A_LINE = 8  # in characters, so that short lines count too
_MOST_GRIDS = 1000
_ADVICE = "put a line of three dashes between puzzles"

Line = tuple[int, str]  # with its number


@dataclass
class _Block:
    """A separator, a note, or a grid with what stands directly above it."""

    line: int
    is_separator: bool = False
    note: tuple[str, str] | None = None
    title: str = ""
    numbers: list[int] = field(default_factory=list)
    rows: list[Line] = field(default_factory=list)
    grid: Grid = field(default_factory=list)
    follows_a_gap: bool = False


def _note_on(line: str) -> tuple[str, str] | None:
    if (note := _NOTE.fullmatch(line)) and (note[2] or note[1].islower()):
        return note[1].strip(), note[2]
    if sign := _SIGN_BY_NUMBERS.fullmatch(line):
        row, column, other_row, other_column = map(int, sign[2].replace(",", " ").split())
        return "signs", f"{column_name(column)}{row + 1}{sign[1]}{column_name(other_column)}{other_row + 1}"
    return ("signs", line) if _SIGNS.fullmatch(line) else None


def is_note(line: str) -> bool:
    """Whether a line is a key, a colon and a value, or signs."""
    return _note_on(line) is not None


def _blank_of(grid: Grid) -> set[str]:
    labels = labels_in(grid)
    return set() if is_regions(grid) else labels & BLANKS or labels & {"x", "X"} or labels & {"0"}


def is_partly_filled(grid: Grid) -> bool:
    """Whether it has empty cells, as givens have and regions have not."""
    return bool(_blank_of(grid))


def follows_as_answer(first: str, second: str) -> bool:
    """Whether of two flat grids the first has empty cells, and the second has none."""
    givens = flat_grid_in(first)
    other = givens and flat_grid_in(second)
    return bool(
        givens and other and len(givens) == len(other) and (blank := _blank_of(givens)) and not blank & labels_in(other)
    )


def _blocks(lines: Iterable[str]) -> Iterator[_Block]:
    together: list[Line] = []
    held, follows_a_gap = 0, False
    for number, raw in enumerate(chain(lines, [""]), 1):
        line = raw.replace("\ufe0f", "").strip("\ufeff\x1a \r")
        if not is_sheet_row(line) or not (line.strip() or together):  # a sheet's empty cells are kept
            line = line.strip()
        note = _note_on(line)
        if line and not note and not _SEPARATOR.fullmatch(line):
            together.append((number, line))
            held += len(line) + _COST_OF_A_LINE
            if held > MAX_TEXT_TOGETHER:
                raise ReadError(f"too much text stands together from line {together[0][0]} on; {_ADVICE}")
            continue
        if together:
            yield from _grids_among(together)
            together, held, follows_a_gap = [], 0, False
        if line:
            yield _Block(number, is_separator=not note, note=note, follows_a_gap=follows_a_gap)
        follows_a_gap = follows_a_gap or not line


def _grids_among(lines: list[Line]) -> Iterator[_Block]:
    """Lines that stand together are one grid, unless titles, comments or headers part them."""
    texts = [text for _, text in lines]
    if (
        len(lines) > 1
        and is_square(whole := grid_of_lines(texts))
        and len(whole) > 1
        and not _HEADER.fullmatch(texts[0] * (len(whole) > 3))
    ):
        yield _Block(lines[0][0], rows=lines, grid=whole)
        return
    rows = [split_row(text) for text in texts]
    candidates = [row for row, text in zip(rows, texts) if not _COMMENT.match(text)] or rows
    usual = next(row for row in reversed(candidates) if len(row) == usual_width(candidates))
    block = _Block(lines[0][0])
    for (number, text), row in zip(lines, rows):
        is_words = _is_words(text, row, usual, len(lines))
        is_header = (
            not is_sheet_row(text)
            and _HEADER.fullmatch(text)
            and (len(row) != len(usual) or not block.rows)
            and len(block.numbers) < 3
        )
        if block.rows and (is_words or (_HEADER.fullmatch(text) and len(row) != len(usual) and len(block.rows) > 3)):
            yield _finished(block)
            block, is_header = _Block(number), not is_words
        if is_words:
            block.title = block.title or text.strip("#/[] :")
        elif is_header and not block.rows:
            block.numbers += map(int, re.findall("[0-9]+", text))
        else:
            block.rows.append((number, text))
    yield _finished(block)


def _finished(block: _Block) -> _Block:
    rows = [text for _, text in block.rows]
    while rows and not rows[-1].strip(",;\t") and not is_square(grid_of_lines(rows)):  # a sheet's empty rows
        rows.pop()
    if not all(map(is_box_line, rows)) or len(rows) > 1:
        block.grid = grid_of_lines(rows) if rows else []
    return block


def _is_words(line: str, row: list[str], usual: list[str], lines: int) -> bool:
    """Whether a line is a title or a comment, rather than a row like the usual one."""
    if line.startswith("sep=") or re.fullmatch(r"[^,;\t]*[A-Za-z]{3}[^,;\t]*[,;\t]{3,}", line):  # above a sheet
        return True
    if _COMMENT.match(line) or line.startswith("#"):  # which is also a label
        has_other_letters = re.search("[a-z]{2}", line) and not any(map(str.islower, usual))
        return len(row) != len(usual) or lines == 1 or bool(has_other_letters)
    if lines == 1 or row == usual:
        is_sentence = re.search(r"\b[A-Z]?[a-z]{3,}\b", line) and (len(row) < 4 or len(set(map(len, row))) > 1)
        return bool(is_sentence and lines == 1 and not flat_grid_in(line)) or bool(
            lines == 2 and is_sentence and " " in line
        )
    has_long_words = " " in line and re.search(r"[^\W\d_]{3}", line) and max(map(len, row)) > max(map(len, usual)) + 1
    is_capitalised = _ONE_WORD_TITLE.fullmatch(line) and (len(row) != len(usual) or not "".join(usual).islower())
    return bool((has_long_words and (len(row) != len(usual) or max(map(len, usual)) <= 2)) or is_capitalised)


def _joined(blocks: Iterator[_Block]) -> Iterator[_Block]:
    """The bands of boxes that blank lines part are one grid, and so are rows that a comment parts."""
    waiting: _Block | None = None
    for block in blocks:
        if waiting and block.grid and not block.numbers and len(block.grid[0]) == len(waiting.grid[0]):
            is_band = not block.title and len(block.grid) > 1 and len(block.grid) ** 2 <= len(block.grid[0])
            is_parted_by_comment = block.line == waiting.rows[-1][0] + 1
            if (is_band or is_parted_by_comment) and len(waiting.grid) + len(block.grid) <= len(block.grid[0]):
                waiting.grid += block.grid
                waiting.rows += block.rows
                continue
        if waiting:
            yield waiting
        waiting = block if block.grid else None
        if not waiting:
            yield block
    if waiting:
        yield waiting


def _starts_another(block: _Block, values: dict[str, Any]) -> bool:
    if block.is_separator:
        return bool(values)
    if block.note:
        key = block.note[0].lower()
        is_repeated = key in map(str.lower, values) and key != "signs"
        return is_repeated or (key in ("name", "family", "title") and "grid" in values)
    if "grid" not in values:
        return False
    if block.numbers or (block.grid and block.title and not _TITLE_OF_A_PART.search(block.title)):
        return True
    first, grid = values["grid"], folded(block.grid)
    is_called_a_part = re.search("(?i)solution|answer|state|regions", block.title)
    return not is_called_a_part and bool(grid) and bool(_blank_of(first) & labels_in(grid)) and not is_regions(grid)


def records_in(lines: Iterable[str]) -> Iterator[Record]:
    """The puzzles of a text. A record's place is the numbers of the lines that each of its values is on."""
    record = Record({}, 0, "note", place={})
    loose_notes: list[str] = []  # that stand apart below a grid, and belong to the next if one follows at once
    title = ""
    for block in _joined(_blocks(lines)):
        if not (block.grid or block.note or block.numbers or block.is_separator):
            title = block.title
            continue
        block.title, title = block.title or title, ""
        heads_this_grid = block.grid and loose_notes and record.place[loose_notes[-1]][-1] == block.line - 1
        if heads_this_grid or _starts_another(block, record.values):
            moved = loose_notes if heads_this_grid else []
            following = Record(
                {key: record.values.pop(key) for key in moved},
                0,
                "note",
                place={key: record.place[key] for key in moved},
            )
            yield record
            record, loose_notes = following, []
        if block.is_separator:
            continue
        if not record.line:
            record = record._replace(line=min([block.line, *(lines[0] for lines in record.place.values())]))
        if block.note:
            key, value = block.note
            is_loose = "grid" in record.values and (block.follows_a_gap or loose_notes) and key not in record.values
            loose_notes += [key] if is_loose and key.lower() not in ("solution", "givens", "signs") else []
            record.values[key] = f"{record.values.get(key, '')} {value}".strip()
            record.place.setdefault(key, []).append(block.line)
        else:
            _add_grid(block, record)
            loose_notes = []
    if record.values:
        yield record


def _add_grid(block: _Block, record: Record) -> None:
    values = record.values
    if block.numbers:
        values["header"] = values.get("header", []) + block.numbers
    if not block.grid:
        return
    count = sum(key.startswith("grid") for key in record.place)
    if count == _MOST_GRIDS:
        raise ReadError(f"the puzzle on line {record.line} has over {_MOST_GRIDS:,} boards; {_ADVICE}")
    key = f"grid {count + 1}" if count else "grid"
    values[key] = folded(block.grid)
    record.place[key] = [number for number, _ in block.rows]
    groups = boxes_in(next((text for _, text in block.rows if not is_box_line(text)), ""))
    if len(groups) > 1 and len(groups[0]) > 1 and len(groups) * len(groups[0]) == len(block.grid):
        values.setdefault("$box", [len(groups), len(groups[0])])
