"""What makes a Star Battle valid, and a solution right, in plain Python.

puzzles/native/star_battle/ has faster twins of the functions that fast_rules.py hands out.
"""

import string
from collections import Counter
from itertools import combinations
from math import isqrt

from starcert_puzzles.bits import members_of, unpack
from starcert_puzzles.errors import InvalidPuzzle
from starcert_puzzles.grid import SYMMETRIES, Cell, cell_name, column_name, images, moved, pieces, touch
from starcert_puzzles.limits import MAX_SIDE
from starcert_puzzles.words import counted, in_words

MAX_BOARDS = 16
MAX_STARS = 1_000_000
VOID = "*"
LABELS = string.ascii_uppercase + string.ascii_lowercase
Boards = tuple[str, ...]


def regions(board: str) -> dict[str, list[Cell]]:
    """The cells under each label, in order of first appearance. A regionless board has none."""
    found: dict[str, list[Cell]] = {}
    for cell, label in enumerate(board):
        if label != VOID:
            found.setdefault(label, []).append(cell)
    return found if len(found) > 1 else {}


def relabelled(board: str) -> str:
    """The board with its labels renamed A, B and on, in order of first appearance."""
    labels = "".join(dict.fromkeys(board.replace(VOID, "")))
    return board.translate(str.maketrans(labels, LABELS[: len(labels)]))


def regionless(board: str) -> str:
    """A board with the same voids and a single label, which adds no rule."""
    return "".join(label if label == VOID else "A" for label in board)


def of_board(number: int, boards: Boards) -> str:
    """What follows a region's name to say which board it is on, if there are several."""
    return f" of board {number}" if len(boards) > 1 else ""


def validate(boards: Boards, stars: int, givens: str) -> int:
    """The side of the grid. Raises, with the reason, if this is not a puzzle."""
    if not 1 <= len(boards) <= MAX_BOARDS:
        raise InvalidPuzzle(f"there are {len(boards)} boards; a puzzle has 1 to {MAX_BOARDS}", "boards")
    size = isqrt(len(boards[0]))
    for number, board in enumerate(boards, 1):
        if fault := _board_fault(board, boards[0]):
            raise InvalidPuzzle(f"board {number} {fault}", f"boards[{number - 1}]")
    if type(stars) is not int or not 1 <= stars <= MAX_STARS:
        raise InvalidPuzzle(f"the star count must be a whole number from 1 to {MAX_STARS:,}", "stars")
    if givens and (len(givens) != size * size or set(givens) - set("x.?")):
        raise InvalidPuzzle(f"the givens must be {size * size} characters, each x, . or ?", "givens")
    return size


def _board_fault(board: str, first: str) -> str:
    size = isqrt(len(board))
    if len(board) > MAX_SIDE**2:
        return f"has {len(board):,} cells; the limit is a side of {MAX_SIDE}"
    if not board or size * size != len(board):
        return f"has {counted(len(board), 'cell')}, which is not a square grid"
    if len(board) != len(first):
        return f"is {size}x{size}, but board 1 is {isqrt(len(first))}x{isqrt(len(first))}"
    for cell, label in enumerate(board):
        if label not in LABELS + string.digits + VOID:
            return f"leaves cell {cell_name(cell, size)} unpainted: {label!r} is not a region's label"
        if (label == VOID) != (first[cell] == VOID):
            return f"and board 1 differ on whether {cell_name(cell, size)} is a void"
    labels = sorted(set(board) - {VOID})
    if len(labels) not in (1, size):
        named = f" ({in_words(labels, 40)})" if labels else ""
        return f"has {counted(len(labels), 'region')}{named}, but a {size}x{size} grid needs {size}"
    return ""


def valid_size(boards: Boards, stars: int, givens: str) -> int:
    """The side of the grid, or 0 if this is not a puzzle."""
    if type(boards) is not tuple or not all(isinstance(text, str) for text in (*boards, givens)):
        return 0
    try:
        return validate(boards, stars, givens)
    except InvalidPuzzle:
        return 0


def fill(puzzle: object, *values: object) -> None:
    """Sets the slots of a new puzzle, past the guard that keeps it from changing."""
    for slot, value in zip(("boards", "stars", "size", "givens", "name", "answer", "source"), values):
        object.__setattr__(puzzle, slot, value)


def _stars_by_unit(boards: Boards, placed: list[Cell]) -> dict[str, int]:
    size = isqrt(len(boards[0]))
    in_row = Counter(cell // size for cell in placed)
    in_column = Counter(cell % size for cell in placed)
    held = {f"row {row + 1}": in_row[row] for row in range(size)}
    held |= {f"column {column_name(column)}": in_column[column] for column in range(size)}
    for number, board in enumerate(boards, 1):
        in_region = Counter(board[cell] for cell in placed)
        held |= {f"region {label}{of_board(number, boards)}": in_region[label] for label in regions(board)}
    return held


def broken_rules(boards: Boards, stars: int, givens: str, placed: list[Cell]) -> list[str]:
    """The rules that stars in these cells break, in words."""
    size = isqrt(len(boards[0]))
    broken = []
    for unit, held in _stars_by_unit(boards, placed).items():
        if held != stars:
            broken.append(f"{unit} has {counted(held, 'star')}, not {stars}")
    for a, b in combinations(placed, 2):
        if touch(a, b, size):
            broken.append(f"the stars at {cell_name(a, size)} and {cell_name(b, size)} touch")
    broken += [f"{cell_name(cell, size)} is a void" for cell in placed if boards[0][cell] == VOID]
    for cell, given in enumerate(givens):
        if given == "x" and cell not in placed:
            broken.append(f"{cell_name(cell, size)} is given as a star")
        if given == "." and cell in placed:
            broken.append(f"{cell_name(cell, size)} is given as a dot")
    return broken


def are_solutions(boards: Boards, stars: int, givens: str, packed: bytes) -> bool:
    """Whether every one of these packed placements obeys every rule."""
    cells = len(boards[0])
    packed_size = (cells + 7) // 8
    if len(packed) % packed_size:
        return False
    for bits in unpack(packed, packed_size):
        if bits >> cells or broken_rules(boards, stars, givens, list(members_of(bits))):
            return False
    return True


def has_split_region(boards: Boards) -> bool:
    """Whether some region of some board is in several pieces."""
    size = isqrt(len(boards[0]))
    return any(len(pieces(cells, size)) > 1 for board in boards for cells in regions(board).values())


def board_from_walls(size: int, digits: str, alphabet: str, skip: int, down_from: int, down_by_column: bool) -> str:
    """The areas that walls leave, or '' if labels run out. Digits hold the walls, high bit first.

    Walls between left and right neighbours start at bit `skip`, the others at `down_from`.
    """
    per_digit = len(alphabet).bit_length() - 1
    walls = "".join(f"{alphabet.index(digit):0{per_digit}b}" for digit in digits)
    joined: list[list[Cell]] = [[] for _ in range(size * size)]

    def join_unless_walled(first: Cell, second: Cell, bit: int) -> None:
        if walls[bit] == "0":
            joined[first].append(second)
            joined[second].append(first)

    for cell in range(size * size):
        row, column = divmod(cell, size)
        if column < size - 1:
            join_unless_walled(cell, cell + 1, skip + row * (size - 1) + column)
        if row < size - 1:
            place = column * (size - 1) + row if down_by_column else cell
            join_unless_walled(cell, cell + size, down_from + place)
    return _label_areas(joined)


def _label_areas(joined: list[list[Cell]]) -> str:
    board = [""] * len(joined)
    labels = iter(LABELS)
    for start in range(len(joined)):
        if board[start]:
            continue
        label = next(labels, "")
        if not label:
            return ""
        area = [start]
        for cell in area:  # it grows as it is walked
            if not board[cell]:
                board[cell] = label
                area += joined[cell]
    return "".join(board)


def canonical_form(boards: Boards, givens: str) -> bytes:
    """The least of the puzzle's eight images, with labels and boards put in order."""
    size = isqrt(len(boards[0]))
    forms = []
    for symmetry in SYMMETRIES:
        image = images(symmetry, size, size)
        turned = sorted(relabelled(moved(board, image)) for board in boards)
        forms.append("".join(turned) + moved(givens, image))
    return min(forms).encode()
