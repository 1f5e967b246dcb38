"""Sudoku on one line: tdoku's, Tatham's Solo and puzz.link."""

import re
from typing import Any, NoReturn

from starcert_puzzles.errors import ConvertError, InvalidPuzzle
from starcert_puzzles.formats.family import LineFormat
from starcert_puzzles.formats.values import whole_number
from starcert_puzzles.words import shown

from .puzzle import EMPTY, SYMBOLS, Sudoku, usual_box

_TDOKU = re.compile(r"(?P<givens>[0-9.]{81}):(?P<num_solutions>[0-9]{1,9})(?::(?P<solution>[1-9]{81}))?:?$")
# No symbol stands above itself, and it has enough to be no board of regions. Other lines take the long way round.
_PLAIN = re.compile(r"(?!.*([1-9]).{8}\1)(?=(?:[.0]*[1-9]){17})(?=.*[.0])(?:[1-9.]{81}|[0-9]{81})$")
_PENCILMARKS = re.compile(r"(?:[1.][2.][3.][4.][5.][6.][7.][8.][9.]){81}")
_ALIKE_BESIDE = re.compile(r"([1-9])\1")
# After the box come x for diagonals, a symmetry and a difficulty, of which only the first is a rule.
_SOLO = re.compile(r"([0-9]{1,2})x([0-9]{1,2})(x?)(?:a|[rm]d?[0-9])?(?:d[a-z])?:([a-z_]*[0-9][0-9a-z_]*)$")


def _read_plain(match: re.Match[str]) -> Sudoku | None:
    return Sudoku(match[0]) if len(set(match[0])) > 7 and len(_ALIKE_BESIDE.findall(match[0])) < 9 else None


def _refuse_pencilmarks(match: re.Match[str]) -> NoReturn:
    raise InvalidPuzzle("this Sudoku is given by its pencil marks, which starcert does not read; state it as a model")


def _fitted(numbers: list[int], side: int) -> str:
    """From numbers, with 0 for an empty cell."""
    if len(numbers) != side * side:
        raise InvalidPuzzle(f"the description covers {len(numbers):,} cells, but the grid is {side}x{side}")
    if max(numbers, default=0) > min(side, len(SYMBOLS)):
        raise InvalidPuzzle(f"{max(numbers)} is no number from 1 to {min(side, len(SYMBOLS))}", "givens")
    return "".join((EMPTY + SYMBOLS)[number] for number in numbers)


def _read_solo(match: re.Match[str]) -> Sudoku:
    """Numbers, and a letter for each run of empty cells."""
    box = [int(match[1]), int(match[2])]
    numbers: list[int] = []
    for part in re.findall(r"[0-9]{1,4}|[a-z]", match[4]):
        numbers += [int(part)] if part.isdigit() else [0] * (ord(part) - ord("a") + 1)
    return Sudoku(_fitted(numbers, box[0] * box[1]), box, diagonals=bool(match[3]))


def read_link(parts: list[str]) -> Sudoku:
    """The two sides; then hexadecimal numbers, and a letter from g on for each run of empty cells."""
    if len(parts) != 3 or parts[0] != parts[1]:
        raise InvalidPuzzle("a Sudoku's address has the same side twice, and then its cells")
    numbers: list[int] = []
    for part in re.findall(r"-[0-9a-f]{2}|.", parts[2]):
        if "g" <= part <= "z":
            numbers += [0] * (ord(part) - ord("f"))
        elif re.fullmatch("-?[0-9a-f]+", part) and int(part, 16):
            numbers.append(int(part.lstrip("-"), 16))
        else:
            raise InvalidPuzzle(f"the link has {shown(part)}, which is no given and no run of empty cells")
    side = whole_number(parts[0], "the side")
    return Sudoku(_fitted(numbers, side), usual_box(side or 1))


def write_link(puzzle: Any) -> str:
    """The inverse of `read_link`."""
    if puzzle.boards or puzzle != Sudoku(puzzle.givens):
        raise ConvertError("puzz.link holds only a Sudoku with the usual boxes and no other rule")
    parts = []
    for run in re.findall(f"[{EMPTY}]{{1,20}}|.", puzzle.givens):
        number = SYMBOLS.find(run) + 1
        parts.append(chr(ord("f") + len(run)) if not number else f"{number:x}" if number < 16 else f"-{number:x}")
    return f"{puzzle.side}/{puzzle.side}/{''.join(parts)}"


FORMATS = (
    LineFormat("sudoku", _PLAIN, _read_plain),
    LineFormat("sudoku", _TDOKU),
    LineFormat("sudoku", _PENCILMARKS, _refuse_pencilmarks),
    LineFormat("solo", _SOLO, _read_solo),
)
