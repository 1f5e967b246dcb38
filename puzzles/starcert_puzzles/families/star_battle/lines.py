"""Star Battle on one line. SBN and puzz.link store the walls between regions, and the others a label for each cell."""

import re
import string
from collections.abc import Iterable
from math import isqrt
from typing import Any
from urllib.parse import unquote

from starcert_puzzles.errors import ConvertError, InvalidPuzzle
from starcert_puzzles.formats.context import Context
from starcert_puzzles.formats.family import FileFormat, LineFormat
from starcert_puzzles.formats.values import whole_number
from starcert_puzzles.grid import Cell
from starcert_puzzles.limits import MAX_SIDE
from starcert_puzzles.puzzle import Puzzle

from .fast_rules import fast
from .labels import WholeBoards, board_from
from .puzzle import StarBattle

SBN_DIGITS = string.digits + string.ascii_uppercase + string.ascii_lowercase + "-_"
URL_DIGITS = string.digits + string.ascii_lowercase[:22]
_SBN = re.compile(r"([5-9A-P])\1[0-9][We][^\s.,]*$")
_DOTTED = re.compile(r"(?P<size>[0-9]+)x(?P<stars>[0-9]+)\.(?P<boards>[A-Za-z]+)(?:\.\S*)?$")
_NUMBER = r'"?(?P<{}>[0-9][0-9.Ee+]{{0,20}})"? *[,;\t] *'
_KRAZYDAD = re.compile(
    "".join(map(_NUMBER.format, ("width", "height", "stars")))
    + r'"?(?P<boards>[A-Za-z]{4,})"?(?: *[,;\t] *"?(?P<solution>[^,;\t" ]*)"?)?[,;\t ]*$'
)
_TASK = re.compile(r"(?:.*\btask\s*=\s*['\"])?(?:([0-9]{1,2}) ?\* ?)?((?:[0-9]{1,2}, ?){15,}[0-9]\w*)(?:['\"].*|,*)$")
_SAVED_LINK = re.compile(r"\S*\?(?:\S*&)?(pzprv3[.0-9]*/\S*)$")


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


def _read_sbn(match: re.Match[str]) -> StarBattle:
    """The side twice, the stars, W (or e, if a player's marks follow), and the walls."""
    line = match[0]
    size, stars, has_marks = SBN_DIGITS.index(line[0]), int(line[2]), line[3] == "e"
    walls_each_way = size * (size - 1)
    length = (2 * walls_each_way + 5) // 6
    digits, rest = line[4 : 4 + length], line[4 + length :]
    is_too_long = rest and not has_marks and not rest.startswith("~")  # which starts a history
    if len(digits) < length or is_too_long:
        raise InvalidPuzzle(f"a {size}x{size} SBN string has {length} wall digits, not {len(line) - 4}")
    padding = 6 * length - 2 * walls_each_way
    return StarBattle(WholeBoards([_board(size, digits, SBN_DIGITS, padding, padding + walls_each_way, True)]), stars)


def read_link(parts: list[str]) -> StarBattle:
    """The columns, the rows, the stars and the walls."""
    if len(parts) not in (3, 4):
        raise InvalidPuzzle("a puzz.link URL ends in starbattle/columns/rows/stars/walls")
    size, rows, stars = map(whole_number, parts, ("the width", "the height", "the star count"))
    if size != rows or not 1 <= size <= MAX_SIDE:
        raise InvalidPuzzle(f"the grid is {size}x{rows}; it must be square, with a side from 1 to {MAX_SIDE}")
    digits = "".join(parts[3:])
    digits_each_way = (size * (size - 1) + 4) // 5
    if len(digits) != 2 * digits_each_way:
        raise InvalidPuzzle(f"a {size}x{size} URL has {2 * digits_each_way} wall digits, not {len(digits)}")
    return StarBattle(WholeBoards([_board(size, digits, URL_DIGITS, 0, 5 * digits_each_way, False)]), stars)


def _read_dotted(match: re.Match[str]) -> dict[str, Any]:
    """Its labels may be in either case."""
    return match.groupdict() | {"boards": match["boards"].upper()}


def _read_task(match: re.Match[str]) -> dict[str, Any] | None:
    """The regions' numbers between commas, as puzzle-star-battle.com has them. `2*` before them is the star count."""
    labels = match[2].replace(" ", "").split(",")
    if not labels[-1].isdigit() or len(labels[-1]) > max(map(len, labels[:-1])):
        raise InvalidPuzzle("marks are glued to the last region number, which makes it ambiguous; remove them")
    is_task = match[1] or "task" in match[0] or ("0" not in labels and len(set(labels)) <= isqrt(len(labels)) + 1)
    return {"boards": board_from(list(map(int, labels))), "stars": match[1]} if is_task else None


def _saved_game(lines: Iterable[str], context: Context | None = None) -> dict[str, Any]:
    """The puzz.link player's saved file. Its marks are a player's, and are left out."""
    _, game, *rest = [part.strip() for line in [*lines, "?"] for part in line.split("/") if part.strip()]
    if game != "starbattle":
        return {"family": game}
    if len(rest) < 6:
        raise InvalidPuzzle("this is not a whole saved game of Star Battle")
    rows = [row.split() for row in rest[4 : 4 + whole_number(rest[0], "line 3")]]
    return {"height": rest[0], "width": rest[1], "stars": rest[2], "boards": rows}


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


def _write_sbn(puzzle: Puzzle) -> str:
    """The inverse of `_read_sbn`."""
    puzzle = _fit_for_walls(puzzle, "SBN")
    size, board = puzzle.size, puzzle.boards[0]
    if not 5 <= size <= 25 or puzzle.stars > 9:
        raise ConvertError("SBN holds only sides from 5 to 25 and up to 9 stars")
    by_column = (row * size + column for column in range(size) for row in range(size - 1))
    bits = _walls_across(board, size) + _walls(board, by_column, size)
    padding = "0" * (-len(bits) % 6)
    return f"{SBN_DIGITS[size] * 2}{puzzle.stars}W{_digits(padding + bits, SBN_DIGITS)}"


def write_link(puzzle: Puzzle) -> str:
    """The inverse of `read_link`."""
    puzzle = _fit_for_walls(puzzle, "puzz.link")
    size, board = puzzle.size, puzzle.boards[0]
    across = _digits(_walls_across(board, size), URL_DIGITS)
    down = _digits(_walls(board, range(size * (size - 1)), size), URL_DIGITS)
    return f"{size}/{size}/{puzzle.stars}/{across}{down}"


FORMATS = (
    LineFormat("sbn", _SBN, _read_sbn, _write_sbn),
    LineFormat("sbn", _DOTTED, _read_dotted),
    LineFormat("krazydad", _KRAZYDAD),
    LineFormat("task", _TASK, _read_task),
    LineFormat("pzprv3", _SAVED_LINK, lambda link: _saved_game([unquote(link[1]).replace("_", " ")])),
)
SAVED_GAME = FileFormat("pzprv3", lambda head: head.lstrip().startswith("pzprv3"), _saved_game, signature="pzprv3")
