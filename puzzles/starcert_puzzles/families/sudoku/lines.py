"""Sudoku on one line: tdoku's, Tatham's Solo and puzz.link."""

import re
from typing import Any, NoReturn

from starcert_puzzles.errors import ConvertError, InvalidPuzzle
from starcert_puzzles.formats.family import LineFormat
from starcert_puzzles.formats.values import whole_number
from starcert_puzzles.general.addresses import Address, packed
from starcert_puzzles.general.grid_puzzle import names_of_cells
from starcert_puzzles.words import shown

from . import fpuzzles
from .puzzle import EMPTY, SYMBOLS, Sudoku, usual_box

_TDOKU = re.compile(r"(?P<givens>[0-9.]{81}):(?P<num_solutions>[0-9]{1,9})(?::(?P<solution>[1-9]{81}))?:?$")
# No symbol stands above itself, and it has enough to be no board of regions. Other lines take the long way round.
_PLAIN = re.compile(r"(?=[1-9.]{81}$|[0-9]{81}$)(?:[.0]*+([1-9])(?!.{8}\1)){17,80}+[.0]*+$")
_EMPTY_GRID = Sudoku(EMPTY * 81)
_PENCILMARKS = re.compile(r"(?:[1.][2.][3.][4.][5.][6.][7.][8.][9.]){81}")
_ALIKE_BESIDE = re.compile(r"([1-9])\1")
# After the size come x for diagonals, j for a jigsaw and k for cages; then a symmetry and a difficulty.
_SOLO = re.compile(
    r"(?P<rows>[0-9]{1,2})(?:x(?P<columns>[0-9]{1,2})|(?=[xk]*j))(?P<flags>[xjk]*)(?:a|[rm]d?[0-9])?(?:d[a-z])?"
    r":(?P<parts>(?=.*[0-9])[0-9a-z_,]+)$"
)


def _read_plain(match: re.Match[str]) -> Sudoku | None:
    givens = match[0].replace("0", EMPTY)
    digits = givens.replace(EMPTY, "")
    if len(set(digits)) < 7 or (_ALIKE_BESIDE.search(digits) and len(_ALIKE_BESIDE.findall(givens)) > 8):
        return None
    return _EMPTY_GRID.with_valid_givens(givens)


def _refuse_pencilmarks(match: re.Match[str]) -> NoReturn:
    raise InvalidPuzzle("this Sudoku is given by its pencil marks, which starcert does not read; state it as a model")


def _fitted(numbers: list[int], side: int) -> str:
    """From numbers, with 0 for an empty cell."""
    if len(numbers) != side * side:
        raise InvalidPuzzle(f"the description covers {len(numbers):,} cells, but the grid is {side}x{side}")
    if max(numbers, default=0) > min(side, len(SYMBOLS)):
        raise InvalidPuzzle(f"{max(numbers)} is no number from 1 to {min(side, len(SYMBOLS))}", "givens")
    return "".join((EMPTY + SYMBOLS)[number] for number in numbers)


def _solo_numbers(text: str) -> list[int]:
    """Numbers, and a letter for each run of empty cells."""
    numbers: list[int] = []
    for part in re.findall(r"[0-9]{1,4}|[a-z]", text):
        numbers += [int(part)] if part.isdigit() else [0] * (ord(part) - ord("a") + 1)
    return numbers


def _solo_blocks(text: str, side: int) -> list[str]:
    """Each letter is so many open sides and then a border: first along the rows, and then down the columns."""
    runs = (0 if mark == "_" else ord(mark) - ord("a") + 1 for mark in text)
    marks = "".join("." * 25 if run == 26 else "." * run + "|" for run in runs)
    each_way = side * (side - 1)
    if len(marks) != 2 * each_way + 1:
        raise InvalidPuzzle("the description's borders don't fit its grid")
    down = [marks[each_way + column * (side - 1) + row] for row in range(side - 1) for column in range(side)]
    return Address(side, side, packed(marks[:each_way], ".|", 5) + packed(down, ".|", 5)).regions()


def _read_solo(match: re.Match[str]) -> Sudoku:
    """The givens; then any jigsaw's borders; then any cages' borders, and their sums."""
    flags, parts = match["flags"], match["parts"].split(",")
    box = [int(match["rows"]), int(match["columns"] or 1)]
    side = box[0] * box[1]
    if len(parts) != 1 + ("j" in flags) + 2 * ("k" in flags):
        raise InvalidPuzzle("this ID has too few or too many parts after its colon for its flags")
    givens = _fitted(_solo_numbers(parts[0]), side)
    boards = [[_solo_blocks(parts[1], side)]] if "j" in flags else []
    cages: dict[str, dict[str, Any]] = {}
    if "k" in flags:
        totals = _solo_numbers(parts[-1])
        if len(totals) != side * side:
            raise InvalidPuzzle("the description's sums don't fit its grid")
        for name, label, total in zip(names_of_cells(side, side), _solo_blocks(parts[-2], side), totals):
            cages.setdefault(label, {"cells": []})["cells"].append(name)
            if total and cages[label].setdefault("sum", total) != total:
                raise InvalidPuzzle(f"the cage with {name} has two sums")
    return Sudoku(givens, None if boards else box, boards, "x" in flags, cages=list(cages.values()))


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
    LineFormat("fpuzzles", fpuzzles.LINK, fpuzzles.read_link),
    LineFormat("solo", _SOLO, _read_solo),
)
