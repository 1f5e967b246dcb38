"""Formats that store the walls between regions: SBN and puzz.link."""

import re
import string

from starcert_puzzles.errors import ConvertError, InvalidPuzzle
from starcert_puzzles.formats.context import Context, whole_number
from starcert_puzzles.limits import MAX_SIDE
from starcert_puzzles.puzzle import Puzzle

from .fast_rules import chores
from .puzzle import StarBattle
from .rules import regions

SBN_DIGITS = string.digits + string.ascii_uppercase + string.ascii_lowercase + "-_"
URL_DIGITS = string.digits + string.ascii_lowercase[:22]
SBN = re.compile(r"([5-9A-P])\1[0-9][We][^\s.,]*$")
URL = re.compile(r"(?:\S*[?/=])?starbattle/")


def _board(size: int, digits: str, alphabet: str, skip: int, down_from: int, by_column: bool) -> str:
    try:
        board = chores.board_from_walls(size, digits, alphabet, skip, down_from, by_column)
    except (ValueError, TypeError):
        stray = next(digit for digit in digits if digit not in alphabet)
        raise InvalidPuzzle(f"{stray!r} is not one of this format's digits") from None
    if not board:
        raise InvalidPuzzle(f"the walls make far more than {size} regions")
    if size > 1 and "B" not in board:
        raise InvalidPuzzle(f"the walls make 1 region, but a {size}x{size} grid needs {size}")
    return board


def read_sbn(line: str, context: Context) -> Puzzle:
    size = SBN_DIGITS.index(line[0])
    each = size * (size - 1)
    length = (each + 2) // 3
    digits = line[4 : 4 + length]
    if len(digits) < length or (line[3] == "W" and len(line) > 4 + length and line[4 + length] != "~"):
        raise InvalidPuzzle(f"a {size}x{size} SBN string has {length} wall digits, not {len(line) - 4}")
    padding = 6 * length - 2 * each
    return context.star_battle((_board(size, digits, SBN_DIGITS, padding, padding + each, True),), int(line[2]))


def read_url(line: str, context: Context) -> Puzzle:
    parts = line.partition("starbattle/")[2].rstrip("/").split("/")
    if len(parts) not in (3, 4):
        raise InvalidPuzzle("a puzz.link URL ends in starbattle/columns/rows/stars/walls")
    size, rows, stars = map(whole_number, parts, ("the width", "the height", "the star count"))
    if size != rows or not 1 <= size <= MAX_SIDE:
        raise InvalidPuzzle(f"the grid is {size}x{rows}; it must be square, with a side from 1 to {MAX_SIDE}")
    digits, block = "".join(parts[3:]), (size * (size - 1) + 4) // 5
    if len(digits) != 2 * block:
        raise InvalidPuzzle(f"a {size}x{size} URL has {2 * block} wall digits, not {len(digits)}")
    return context.star_battle((_board(size, digits, URL_DIGITS, 0, 5 * block, False),), stars)


def _walled(puzzle: Puzzle, format: str) -> StarBattle:
    if not isinstance(puzzle, StarBattle):
        raise ConvertError(f"{format} holds only Star Battle")
    faults = {
        "several boards": len(puzzle.boards) > 1,
        "voids": bool(puzzle.voids),
        "givens": bool(puzzle.givens),
        "a regionless board": puzzle.size > 1 and not regions(puzzle.boards[0]),
        "a region in several pieces": chores.has_split_region(puzzle.boards),
    }
    for fault, present in faults.items():
        if present:
            raise ConvertError(f"{format} can't hold {fault}")
    return puzzle


def _walls(board: str, cells: list[int], step: int) -> str:
    return "".join("01"[board[cell] != board[cell + step]] for cell in cells)


def _digits(bits: str, alphabet: str) -> str:
    each = len(alphabet).bit_length() - 1
    return "".join(alphabet[int(bits[at : at + each].ljust(each, "0"), 2)] for at in range(0, len(bits), each))


def write_sbn(puzzle: Puzzle) -> str:
    puzzle = _walled(puzzle, "SBN")
    size, board = puzzle.size, puzzle.boards[0]
    if not 5 <= size <= 25 or puzzle.stars > 9:
        raise ConvertError("SBN holds only sides from 5 to 25 and up to 9 stars")
    bits = _walls(board, [r * size + c for r in range(size) for c in range(size - 1)], 1)
    bits += _walls(board, [r * size + c for c in range(size) for r in range(size - 1)], size)
    return f"{SBN_DIGITS[size] * 2}{puzzle.stars}W{_digits('0' * (-len(bits) % 6) + bits, SBN_DIGITS)}\n"


def write_url(puzzle: Puzzle) -> str:
    puzzle = _walled(puzzle, "puzz.link")
    size, board = puzzle.size, puzzle.boards[0]
    across = _walls(board, [r * size + c for r in range(size) for c in range(size - 1)], 1)
    down = _walls(board, list(range(size * (size - 1))), size)
    walls = _digits(across, URL_DIGITS) + _digits(down, URL_DIGITS)
    return f"https://puzz.link/p?starbattle/{size}/{size}/{puzzle.stars}/{walls}\n"
