"""Pasted text: rows of labels, a blank line between the boards of one puzzle.

A header of numbers, a title, a `name:` line or a line of dashes starts the next puzzle.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from math import isqrt

from ..errors import InvalidPuzzle
from ..families.star_battle.puzzle import StarBattle
from ..families.star_battle.rules import relabelled
from ..families.takuzu import formats as binary
from ..families.takuzu.puzzle import Takuzu
from ..grid import rows_of
from ..puzzle import Entry, Puzzle
from .context import Context, family_called, whole_number
from .decoding import Text
from .grids import Grid, board_of, split_row

_NOTE = re.compile(
    r"(name|family|stars|givens|signs|distinct[ _-]lines|solution|source|url|author)\s*:\s*(.*)", re.IGNORECASE
)
_NUMBERS = re.compile(
    r"[0-9]{1,2}(?:[\s,]+[0-9]{1,2}|(?:(?<=[2-9])|(?<=[0-9]{2})) ?x ?[0-9]{1,2})?(?:[\s,]+[0-9]{1,7})?"
)
_PART = re.compile(r"\b(board|grid|universe|solution|answer)\b", re.IGNORECASE)  # in a title within one puzzle
_RULE = re.compile(r"={3,}|-{3}")  # more dashes are an empty row of a Takuzu


@dataclass
class Sheet:
    """The text of one puzzle."""

    line: int = 0
    numbers: list[int] = field(default_factory=list)
    notes: dict[str, str] = field(default_factory=dict)
    grids: list[Grid] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.numbers or self.grids or set(self.notes) - {"title"})


def _blocks(lines: Iterable[str]) -> Iterator[tuple[int, list[str]]]:
    block: list[str] = []
    start = 0
    for number, line in enumerate(lines, 1):
        line = line.replace("\ufe0f", "").strip().strip("\ufeff\x1a").strip()
        if block and (not line or _RULE.fullmatch(line) or _NOTE.match(line)):
            yield start, block
            block = []
        if _RULE.fullmatch(line) or _NOTE.match(line):
            yield number, [line]
        elif line:
            start = start if block else number
            block.append(line)
    if block:
        yield start, block


def _take_apart(block: list[str]) -> tuple[str, list[int], Grid]:
    """A block's title, header numbers and grid."""
    rows = [split_row(line) for line in block]
    width = Counter(map(len, reversed(rows))).most_common(1)[0][0]
    if len(rows) == width > 1 and all(len(row) == width for row in rows):
        return "", [], rows

    def is_words(line: str, row: list[str]) -> bool:
        prose = " " in line and max(map(len, row)) > max(map(len, rows[-1])) + 1
        prose = prose and not (len(row) == width and [len(it) for it in rows].count(width) <= width)
        if line[0] == "#":
            return len(row) != width or prose or len(block) == 1
        return prose or (len(block) == 1 and bool(re.search(r"\b[A-Z]?[a-z]{3,}\b", line)))

    title, numbers, grid = "", list[int](), Grid()
    for line, row in zip(block, rows):
        if is_words(line, row) and not grid:
            title = title or line.lstrip("# ")
        elif is_words(line, row) and line[0] == "#":
            continue
        elif not grid and _NUMBERS.fullmatch(line) and len(numbers) < 3:
            numbers += map(int, re.findall("[0-9]+", line))
        elif not grid and len(row) != width and re.fullmatch(r"[A-Z][a-z]{2,}:?", line):
            title = title or line.rstrip(":")
        else:
            grid.append(row)
    return title, numbers, grid


def sheets(lines: Iterable[str]) -> Iterator[Sheet]:
    sheet = Sheet()
    for line, block in _blocks(lines):
        note, rule = _NOTE.match(block[0]), _RULE.fullmatch(block[0])
        title, numbers, grid = ("", [], []) if note or rule else _take_apart(block)
        key = note[1].lower().replace("-", " ").replace("_", " ") if note else ""
        starts_next = numbers or key in ("name", "family") or (title and not _PART.search(title))
        if (rule and sheet) or (key in sheet.notes and key != "signs") or (sheet.grids and starts_next):
            yield sheet
            sheet = Sheet()
        sheet.line = sheet.line if sheet else line
        sheet.numbers += numbers
        if note and key not in ("source", "url", "author"):
            sheet.notes[key] = f"{sheet.notes.get(key, '')} {note[2]}".strip()
        if title:
            sheet.notes.setdefault("title", title)
        if grid:
            sheet.grids.append(grid)
    if sheet:
        yield sheet


def is_answer(grid: Grid) -> bool:
    labels = {label for row in grid for label in row}
    return bool(labels & set("xX")) and len(labels) == 2 and labels <= set("xX.-")


def puzzle_from(sheet: Sheet, context: Context) -> Puzzle:
    grids, answer = list(sheet.grids), sheet.notes.get("solution")
    if not grids:
        raise InvalidPuzzle("there is no grid here")
    family = "family" in sheet.notes and family_called(sheet.notes["family"])
    declared = family == "takuzu" or bool({"signs", "distinct lines"} & set(sheet.notes))
    if family != "star_battle" and binary.is_binary(grids[0], context, declared):
        return _takuzu_from(sheet, context)
    if len(grids) > 1 and not answer and is_answer(grids[-1]):
        answer = "".join(map("".join, grids.pop()))
    boards = [_board(grid, number) for number, grid in enumerate(grids, 1)]
    size = isqrt(len(boards[0]))
    stars: int | None = None
    match sheet.numbers:
        case []:
            pass
        case [side] | [side, _] if side != size:
            raise InvalidPuzzle(f"the header gives a side of {side}, but the grid is {size}x{size}")
        case [_]:
            pass
        case [_, second]:
            stars = second if second != size or size == 1 else None
        case [rows, columns, stars] if rows == columns == size:
            pass
        case _:
            header = " ".join(map(str, sheet.numbers))
            raise InvalidPuzzle(f"the header '{header}' does not fit a {size}x{size} grid")
    if "stars" in sheet.notes:
        stars = whole_number(sheet.notes["stars"], "stars")
    queens = any(len(label) > 2 or not label.isascii() for label in grids[0][0])  # colours
    return context.star_battle(boards, stars, answer, sheet.notes.get("givens", ""), queens)


def _takuzu_from(sheet: Sheet, context: Context) -> Puzzle:
    (grid, *more), answer = sheet.grids, sheet.notes.get("solution")
    if len(grid) == 1 and (side := isqrt(len(grid[0]))) ** 2 == len(grid[0]):
        grid = [grid[0][at : at + side] for at in range(0, side * side, side)]
    if more and not answer and not any(binary.BLANKS.intersection(row) for row in more[0]):
        answer = "".join(map("".join, more.pop(0)))
    if more:
        raise InvalidPuzzle("there are several grids here; put a line of three dashes between puzzles")
    if sheet.numbers not in ([], [len(grid)], [len(grid), len(grid[0])]):
        raise InvalidPuzzle(f"the header does not fit a grid of {len(grid)} rows and {len(grid[0])} columns")
    rule = sheet.notes.get("distinct lines", "").lower()
    if rule not in ("", "yes", "true", "on", "no", "false", "off"):
        raise InvalidPuzzle(f"distinct lines must be yes or no, not {rule[:20]!r}")
    signs = re.sub(r"(?<=[0-9]) *([=x×]) *", r"\1", sheet.notes.get("signs", "")).replace(",", " ").split()
    puzzle = binary.from_grid(context, grid, signs, rule in ("yes", "true", "on") if rule else None, answer)
    if "givens" in sheet.notes:
        raise InvalidPuzzle("a Takuzu's givens belong in its grid")
    return puzzle


def _board(grid: Grid, number: int) -> str:
    if len(grid) == 1 and (side := isqrt(len(grid[0]))) ** 2 == len(grid[0]):  # a board on one line
        grid = [grid[0][at : at + side] for at in range(0, side * side, side)]
    return board_of(grid, number)


def read(text: Text, context: Context) -> Iterator[Entry]:
    for sheet in sheets(text.lines()):
        yield context.entry(sheet.line, puzzle_from, sheet, sheet.notes.get("name", ""))


def _saved_game(game: str, context: Context) -> Puzzle:
    lines = [line.strip() for line in re.split("[\n/]", game) if line.strip()]
    if lines[1:2] != ["starbattle"] or len(lines) < 7:
        raise InvalidPuzzle("this is not a whole saved game of Star Battle")
    rows, _, stars = (whole_number(line, "each of lines 3 to 5") for line in lines[2:5])
    return context.star_battle([board_of([line.split() for line in lines[6 : 6 + rows]])], stars)


def read_pzpr(text: Text, context: Context) -> Iterator[Entry]:
    """The puzz.link player's saved file. Its marks are a player's, and are left out."""
    return (context.entry(line, _saved_game, game) for line, game in text.sections("pzprv3"))


def write(puzzle: Puzzle) -> str:
    def spaced(text: str | None) -> str:
        return " ".join(rows_of(text or "", puzzle.width))

    before, after = {"name": " ".join(puzzle.name.split())}, {}
    if isinstance(puzzle, Takuzu):
        before |= {"family": "takuzu", "distinct lines": "yes" if puzzle.distinct_lines else "no"}
        grids, after = [puzzle.givens.replace("?", ".") or "." * puzzle.cells], {"signs": " ".join(puzzle.signs)}
    elif isinstance(puzzle, StarBattle):
        # A grid of digits, or of x, could be taken for a header or a Takuzu.
        grids = [relabelled(it) if it.isdigit() or set(it) <= set("012xX*") else it for it in puzzle.boards]
        before["stars"], after["givens"] = str(puzzle.stars), spaced(puzzle.givens)
    after["solution"] = spaced(puzzle.answer)
    notes = ["".join(f"{key}: {value}\n" for key, value in part.items() if value) for part in (before, after)]
    return notes[0] + "\n".join("\n".join(rows_of(grid, puzzle.width)) + "\n" for grid in grids) + notes[1] + "---\n"
