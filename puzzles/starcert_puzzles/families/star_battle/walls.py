"""Formats that store the walls between regions: SBN and puzz.link."""

import re
import string
from collections.abc import Iterable

from starcert_puzzles.errors import ConvertError, InvalidPuzzle
from starcert_puzzles.formats.context import Context
from starcert_puzzles.formats.numbers import whole_number
from starcert_puzzles.grid import Cell
from starcert_puzzles.limits import MAX_SIDE
from starcert_puzzles.puzzle import Puzzle

from .fast_rules import fast
from .making import make
from .puzzle import StarBattle

SBN_DIGITS = string.digits + string.ascii_uppercase + string.ascii_lowercase + "-_"
URL_DIGITS = string.digits + string.ascii_lowercase[:22]
SBN = re.compile(r"([5-9A-P])\1[0-9][We][^\s.,]*$")
URL = re.compile(r"(?:\S*?[?/=&])?starbattle(?:_edit|_play)?/(?P<variant>v:[^/\s]*/)?(?P<puzzle>\S*)$")


def _board(size: int, digits: str, alphabet: str, across_from: int, down_from: int, down_by_column: bool) -> str:
    try:
        board = fast.board_from_walls(size, digits, alphabet, across_from, down_from, down_by_column)
    except (ValueError, TypeError):
        stray = next(digit for digit in digits if digit not in alphabet)
        raise InvalidPuzzle(f"{stray!r} is not one of this format's digits") from None
    if not board:
        raise InvalidPuzzle(f"the walls make far more than {size} regions")
    if size > 1 and "B" not in board:  # it would pass for a regionless board
        raise InvalidPuzzle(f"the walls make 1 region, but a {size}x{size} grid needs {size}")
    return board


def board_within(size: int, borders: set[tuple[Cell, Cell]]) -> str:
    """The regions that these walls between neighbours enclose."""
    across = [(cell, cell + 1) for cell in range(size * size) if (cell + 1) % size]
    down = [(cell, cell + size) for cell in range(size * (size - 1))]
    bits = "".join("1" if edge in borders else "0" for edge in across + down)
    bits += "0" * (-len(bits) % 6)
    return _board(size, _digits(bits, SBN_DIGITS), SBN_DIGITS, 0, len(across), False)


def read_sbn(line: str, context: Context) -> StarBattle:
    """The side twice, the stars, W (or e, if a player's marks follow), and the walls."""
    size, stars, has_marks = SBN_DIGITS.index(line[0]), int(line[2]), line[3] == "e"
    walls_each_way = size * (size - 1)
    length = (2 * walls_each_way + 5) // 6
    digits, rest = line[4 : 4 + length], line[4 + length :]
    is_too_long = rest and not has_marks and not rest.startswith("~")  # which starts a history
    if len(digits) < length or is_too_long:
        raise InvalidPuzzle(f"a {size}x{size} SBN string has {length} wall digits, not {len(line) - 4}")
    padding = 6 * length - 2 * walls_each_way
    return make(context, (_board(size, digits, SBN_DIGITS, padding, padding + walls_each_way, True),), stars)


def read_url(line: str, context: Context) -> StarBattle:
    """A link that ends in starbattle/columns/rows/stars/walls."""
    match = URL.match(line)
    assert match
    parts = match["puzzle"].rstrip("/").split("/")
    if match["variant"]:
        context.assume("the link marks the puzzle as a variant, but doesn't say how; the usual rules were assumed")
    if len(parts) not in (3, 4):
        raise InvalidPuzzle("a puzz.link URL ends in starbattle/columns/rows/stars/walls")
    size, rows, stars = map(whole_number, parts, ("the width", "the height", "the star count"))
    if size != rows or not 1 <= size <= MAX_SIDE:
        raise InvalidPuzzle(f"the grid is {size}x{rows}; it must be square, with a side from 1 to {MAX_SIDE}")
    digits = "".join(parts[3:])
    digits_each_way = (size * (size - 1) + 4) // 5
    if len(digits) != 2 * digits_each_way:
        raise InvalidPuzzle(f"a {size}x{size} URL has {2 * digits_each_way} wall digits, not {len(digits)}")
    return make(context, (_board(size, digits, URL_DIGITS, 0, 5 * digits_each_way, False),), stars)


def _fit_for_walls(puzzle: Puzzle, format: str) -> StarBattle:
    if not isinstance(puzzle, StarBattle):
        raise ConvertError(f"{format} holds only Star Battle")
    faults = {
        "several boards": len(puzzle.boards) > 1,
        "voids": bool(puzzle.voids),
        "givens": bool(puzzle.givens),
        "a regionless board": puzzle.size > 1 and not puzzle.has_regions,
        "a region in several pieces": fast.has_split_region(puzzle.boards),
    }
    for fault, present in faults.items():
        if present:
            raise ConvertError(f"{format} can't hold {fault}")
    return puzzle


def _walls(board: str, cells: Iterable[Cell], step: int) -> str:
    """For each of these cells, 1 if a wall parts it from the cell `step` further on."""
    return "".join("0" if board[cell] == board[cell + step] else "1" for cell in cells)


def _walls_across(board: str, size: int) -> str:
    return _walls(board, (row * size + column for row in range(size) for column in range(size - 1)), 1)


def _digits(bits: str, alphabet: str) -> str:
    per_digit = len(alphabet).bit_length() - 1
    groups = (bits[start : start + per_digit] for start in range(0, len(bits), per_digit))
    return "".join(alphabet[int(group.ljust(per_digit, "0"), 2)] for group in groups)


def write_sbn(puzzle: Puzzle) -> str:
    """The inverse of `read_sbn`."""
    puzzle = _fit_for_walls(puzzle, "SBN")
    size, board = puzzle.size, puzzle.boards[0]
    if not 5 <= size <= 25 or puzzle.stars > 9:
        raise ConvertError("SBN holds only sides from 5 to 25 and up to 9 stars")
    by_column = (row * size + column for column in range(size) for row in range(size - 1))
    bits = _walls_across(board, size) + _walls(board, by_column, size)
    padding = "0" * (-len(bits) % 6)
    return f"{SBN_DIGITS[size] * 2}{puzzle.stars}W{_digits(padding + bits, SBN_DIGITS)}\n"


def write_url(puzzle: Puzzle) -> str:
    """The inverse of `read_url`."""
    puzzle = _fit_for_walls(puzzle, "puzz.link")
    size, board = puzzle.size, puzzle.boards[0]
    across = _digits(_walls_across(board, size), URL_DIGITS)
    down = _digits(_walls(board, range(size * (size - 1)), size), URL_DIGITS)
    return f"https://puzz.link/p?starbattle/{size}/{size}/{puzzle.stars}/{across}{down}\n"
