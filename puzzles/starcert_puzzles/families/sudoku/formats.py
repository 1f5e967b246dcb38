"""The formats that hold Sudoku."""

import re
from collections.abc import Mapping
from itertools import pairwise
from math import isqrt
from typing import Any

from starcert_puzzles.errors import ConvertError, InvalidPuzzle
from starcert_puzzles.formats.context import Context
from starcert_puzzles.formats.family import Formats, LineFormat, TextForm
from starcert_puzzles.formats.grids import Grid, folded
from starcert_puzzles.formats.numbers import whole_number
from starcert_puzzles.formats.records import ANSWER_KEYS, Record, first_stated
from starcert_puzzles.formats.text_blocks import TextPuzzle
from starcert_puzzles.words import shown

from .puzzle import EMPTY, SYMBOLS, Sudoku, usual_box

_GRID_KEYS = ("givens", "cells", "grid", "board", "puzzle")
_LINE = re.compile(r"([0-9.?]{81})(?::([0-9]{1,9}))?(?:[:,;\s]+([1-9]{81}))?:?$")
_NEIGHBOURS_ALIKE = re.compile(r"([1-9])(?:(?=\1)|(?=.{8}\1))")
_SOLO = re.compile(r"([0-9]{1,2})x([0-9]{1,2})(x?)(?:d[a-z])?:([a-z_]*[0-9][0-9a-z_]*)$")
_LINK = re.compile(r"\S*\?(?:type=\w+&)?sudoku(?:_edit|_play)?/(?:v:\w*/)?([0-9]{1,2})/([0-9]{1,2})/(\S*?)/?$")
_BLANKS = frozenset(".-?_0")


def _make(
    context: Context, givens: Any, box: Any = None, boards: Any = (), diagonals: Any = False, answer: Any = None
) -> Sudoku:
    context.require_family(Sudoku.family)
    puzzle = Sudoku(givens, box, boards, diagonals, answer=answer)
    if box and boards:
        context.assume("its boards replace the boxes, so its box was not used")
    if not box and not boards and puzzle.box[0] != puzzle.box[1]:
        context.assume(f"its boxes were assumed to be {puzzle.box[0]} rows by {puzzle.box[1]} columns")
    return puzzle


def _as_symbols(labels: list[str], side: int) -> str:
    """From words, each a symbol, a number up to the side, or a blank."""
    numbers = {str(number): symbol for number, symbol in enumerate(SYMBOLS[:side], 1)}
    for label in labels:
        if len(label) != 1 and label not in numbers:
            raise InvalidPuzzle(f"{shown(label)} is no number from 1 to {side}", "givens")
    return "".join(numbers.get(label, label) for label in labels)


def _from_record(record: Record, context: Context) -> Sudoku:
    givens = first_stated(record, _GRID_KEYS)
    if givens is None:
        raise InvalidPuzzle("a Sudoku needs givens", "givens")
    box = record.get("box") or (usual_box(6) if record.peek("game") == "minisudoku" else None)
    diagonals = False if record.get("diagonals") is None else record["diagonals"]
    puzzle = _make(context, givens, box, record.get("boards") or (), diagonals, first_stated(record, ANSWER_KEYS))
    for key in ("size", "grid_size"):
        if record.get(key) not in (None, puzzle.side, [puzzle.side] * 2):
            raise InvalidPuzzle(f"its {key} is {shown(record[key])}, but its grid has a side of {puzzle.side}")
    return puzzle


def _recognises(record: Mapping[str, Any]) -> bool:
    cells = record.get("cells")
    is_mini = (
        isinstance(cells, list) and len(cells) == 6 and all(isinstance(row, list) and None in row for row in cells)
    )
    return ("givens" in record and "box" in record) or (is_mini and _is_surely_sudoku(_labels_of(record["cells"])))


def _labels_of(rows: list[list[Any]]) -> Grid:
    return [[EMPTY if value is None else str(value) for value in row] for row in rows]


def _from_problem(record: Record, context: Context) -> Sudoku:
    """puzzlekit's: a header, the rows, and for a jigsaw the rows of its regions."""
    words = str(record["problem"]).split()
    side = whole_number(words[0] if words else "", "the number of rows")
    givens, regions = words[2 : 2 + side * side], words[2 + side * side :]
    if words[1:2] != words[:1] or len(givens) != side * side or len(regions) not in (0, side * side):
        raise InvalidPuzzle("the problem is not a square grid, and maybe a second of regions")
    answer = _as_symbols(str(record.get("solution") or "").split()[2:], side) or None
    boards = [[regions]] if regions else ()
    return _make(context, _as_symbols(givens, side), None, boards, record.get("diagonals") or False, answer)


def _is_surely_sudoku(grid: Grid) -> bool:
    """Numbers and blanks, where neighbours are seldom alike, as they would be in regions or in a Takuzu."""
    side = len(grid)
    labels = [label for row in grid for label in row]
    if not 4 <= side <= len(SYMBOLS) or any(len(row) != side for row in grid):
        return False
    givens = [label for label in labels if label not in _BLANKS]
    allowed = {*SYMBOLS[:side], *map(str, range(1, side + 1))}
    pairs = [pair for lines in (grid, zip(*grid)) for line in lines for pair in pairwise(line)]
    alike = sum(a == b and a not in _BLANKS for a, b in pairs)
    has_enough = len(givens) > side + 2 or ("0" not in labels and len(givens) >= 4 and len(givens) != side - 1)
    return allowed >= set(givens) and len(set(givens)) > 2 and len(givens) < len(labels) and alike <= 2 and has_enough


def _claims_text(text: TextPuzzle, context: Context) -> bool:
    if context.settings.family:
        return context.settings.family == Sudoku.family
    return "stars" not in text.notes and context.settings.stars is None and _is_surely_sudoku(folded(text.grids[0]))


def _from_text(text: TextPuzzle, context: Context) -> Sudoku:
    """The givens, and then a grid for each board."""
    givens, *boards = map(folded, text.grids)
    if len(givens) == 2 * len(givens[0]):  # puzzlekit leaves no line between the two
        givens, boards = givens[: len(givens) // 2], [givens[len(givens) // 2 :], *boards]
    side = len(givens)
    if text.numbers not in ([], [side], [side, side]):
        raise InvalidPuzzle(f"the header does not fit a Sudoku of {side} rows")
    rule = text.notes.get("diagonals", "no").lower()
    if rule not in ("yes", "no"):
        raise InvalidPuzzle(f"diagonals must be yes or no, not {shown(rule)}", "diagonals")
    box = [whole_number(size, "a box's side") for size in re.findall(r"[^\sx,]+", text.notes.get("box", ""))]
    symbols = _as_symbols([label for row in givens for label in row], side)
    answer = text.notes.get("solution")
    if len(boards) == 1 and not answer and _could_be_answer(boards[0]):
        answer = _as_symbols([label for row in boards.pop() for label in row], side)
    return _make(context, symbols, box, boards, rule == "yes", answer)


def _could_be_answer(grid: Grid) -> bool:
    """It has numbers, and no line repeats one. Regions are in one piece, or are written with letters."""
    return any("1" in row for row in grid) and all(len(set(line)) == len(line) for line in (*grid, *zip(*grid)))


def _to_text(puzzle: Sudoku) -> TextForm:
    rules = {"box": "x".join(map(str, puzzle.box)), "diagonals": "yes" if puzzle.diagonals else ""}
    boards = [board.lower() for board in puzzle.boards]
    return TextForm({"family": puzzle.family, **rules}, [puzzle.givens, *boards], {"solution": puzzle.answer or ""})


def _is_line(line: str) -> bool:
    match = _LINE.match(line)
    return bool(
        match
        and len(_NEIGHBOURS_ALIKE.findall(match[1])) <= 2
        and (match[2] or 11 < sum(map(match[1].count, ".0?")) < 70)
    )


def _read_line(line: str, context: Context) -> Sudoku:
    """81 cells. tdoku adds the number of solutions, and one of them."""
    match = _LINE.match(line)
    assert match
    if match[2]:
        context.add_extra("num_solutions", int(match[2]))
    return _make(context, match[1], answer=match[3])


def _read_solo(line: str, context: Context) -> Sudoku:
    """Tatham's: numbers, and a letter for each run of empty cells."""
    match = _SOLO.match(line)
    assert match
    box = [int(match[1]), int(match[2])]
    parts = re.findall(r"[0-9]+|[a-z]", match[4])
    cells = [each for part in parts for each in ([part] if part.isdigit() else EMPTY * (ord(part) - ord("a") + 1))]
    return _make(context, _fitted(cells, box[0] * box[1]), box, diagonals=bool(match[3]))


def _read_link(line: str, context: Context) -> Sudoku:
    """puzz.link's: hexadecimal numbers, and a letter from g on for each run of empty cells."""
    match = _LINK.match(line)
    assert match
    cells: list[str] = []
    for part in re.findall(r"-[0-9a-f]{2}|.", match[3]):
        if "g" <= part <= "z":
            cells += EMPTY * (ord(part) - ord("f"))
        elif re.fullmatch("-?[0-9a-f]+", part) and int(part, 16):
            cells.append(str(int(part.lstrip("-"), 16)))
        else:
            raise InvalidPuzzle(f"the link has {shown(part)}, which is no given and no run of empty cells")
    if match[1] != match[2]:
        raise InvalidPuzzle(f"the grid is {match[1]}x{match[2]}, but a Sudoku is square")
    return _make(context, _fitted(cells, int(match[1])), usual_box(int(match[1]) or 1))


def _write_link(puzzle: Sudoku) -> str:
    """The inverse of `_read_link`."""
    if puzzle.boards or puzzle.diagonals or list(puzzle.box) != list(usual_box(puzzle.side)):
        raise ConvertError("puzz.link holds only a Sudoku with the usual boxes")
    parts = []
    for run in re.findall(f"[{EMPTY}]{{1,20}}|.", puzzle.givens):
        if run[0] == EMPTY:
            parts.append(chr(ord("f") + len(run)))
        else:
            number = SYMBOLS.index(run) + 1
            parts.append(f"{number:x}" if number < 16 else f"-{number:x}")
    return f"https://puzz.link/p?sudoku/{puzzle.side}/{puzzle.side}/{''.join(parts)}"


def _fitted(cells: list[str], side: int) -> str:
    if len(cells) != side * side:
        raise InvalidPuzzle(f"the description covers {len(cells):,} cells, but the grid is {side}x{side}")
    return _as_symbols(cells, isqrt(len(cells)))


FORMATS = Formats(
    family=Sudoku.family,
    games=("Sudoku",),
    titles=("Sudoku lines", "Solo's IDs"),
    to_link=_write_link,
    aliases=("minisudoku", "jigsawsudoku"),
    from_record=_from_record,
    recognises=_recognises,
    from_problem=_from_problem,
    own_keys=frozenset({"box", "diagonals", "cells"}),
    notes=("box", "diagonals"),
    claims_text=_claims_text,
    from_text=_from_text,
    to_text=_to_text,
    lines=(
        LineFormat("sudoku", _is_line, _read_line, unmistakable=True),
        LineFormat("solo", _SOLO.match, _read_solo),
        LineFormat("puzzlink", _LINK.match, _read_link),
    ),
)
