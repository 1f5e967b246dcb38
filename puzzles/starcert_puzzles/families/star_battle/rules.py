"""Per-puzzle Star Battle chores, in plain Python. native/chores.cpp does the same, faster."""

import string
from collections import Counter
from itertools import combinations
from math import isqrt

from starcert_puzzles.errors import InvalidPuzzle
from starcert_puzzles.grid import (
    SYMMETRIES,
    cell_name,
    cells_of,
    counted,
    images,
    in_words,
    moved,
    pieces,
    touch,
    unpack,
)
from starcert_puzzles.limits import MAX_BOARDS, MAX_SIDE, MAX_STARS

VOID = "*"
LABELS = string.ascii_uppercase + string.ascii_lowercase
Boards = tuple[str, ...]


def regions(board: str) -> dict[str, list[int]]:
    """The cells under each label, in order of first appearance. A regionless board has none."""
    found: dict[str, list[int]] = {}
    for cell, label in enumerate(board):
        if label != VOID:
            found.setdefault(label, []).append(cell)
    return found if len(found) > 1 else {}


def relabelled(board: str) -> str:
    labels = "".join(dict.fromkeys(board.replace(VOID, "")))
    return board.translate(str.maketrans(labels, LABELS[: len(labels)]))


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
    """The side of the grid, or 0."""
    if type(boards) is not tuple or not all(isinstance(text, str) for text in (*boards, givens)):
        return 0
    try:
        return validate(boards, stars, givens)
    except InvalidPuzzle:
        return 0


def broken_rules(boards: Boards, stars: int, givens: str, placed: list[int]) -> list[str]:
    size = isqrt(len(boards[0]))
    rows, columns = Counter(cell // size for cell in placed), Counter(cell % size for cell in placed)
    held = {f"row {row + 1}": rows[row] for row in range(size)}
    held |= {f"column {cell_name(column, size)[:-1]}": columns[column] for column in range(size)}
    for number, board in enumerate(boards, 1):
        labels, of_board = Counter(board[cell] for cell in placed), f" of board {number}" * (len(boards) > 1)
        held |= {f"region {label}{of_board}": labels[label] for label in regions(board)}
    broken = [f"{unit} has {counted(has, 'star')}, not {stars}" for unit, has in held.items() if has != stars]
    for a, b in combinations(placed, 2):
        if touch(a, b, size):
            broken.append(f"the stars at {cell_name(a, size)} and {cell_name(b, size)} touch")
    broken += [f"{cell_name(cell, size)} is a void" for cell in placed if boards[0][cell] == VOID]
    for cell, given in enumerate(givens):
        if given == ("." if cell in placed else "x"):
            broken.append(f"{cell_name(cell, size)} is given as a {'star' if given == 'x' else 'dot'}")
    return broken


def are_solutions(boards: Boards, stars: int, givens: str, packed: bytes) -> bool:
    cells = len(boards[0])
    return len(packed) % ((cells + 7) // 8) == 0 and not any(
        bits >> cells or broken_rules(boards, stars, givens, list(cells_of(bits))) for bits in unpack(packed, cells)
    )


def has_split_region(boards: Boards) -> bool:
    size = isqrt(len(boards[0]))
    return any(len(pieces(cells, size)) > 1 for board in boards for cells in regions(board).values())


def board_from_walls(size: int, digits: str, alphabet: str, skip: int, down_from: int, down_by_column: bool) -> str:
    """The areas that walls leave, or '' if labels run out. Digits hold the walls, high bit first.

    Walls between left and right neighbours start at bit `skip`, the others at `down_from`.
    """
    per_digit = len(alphabet).bit_length() - 1
    walls = "".join(f"{alphabet.index(digit):0{per_digit}b}" for digit in digits)
    joined: list[list[int]] = [[] for _ in range(size * size)]
    for line in range(size):
        for gap in range(size - 1):
            left, upper = line * size + gap, gap * size + line
            down = line * (size - 1) + gap if down_by_column else upper
            for a, b, wall in ((left, left + 1, skip + left - line), (upper, upper + size, down_from + down)):
                if walls[wall] == "0":
                    joined[a].append(b)
                    joined[b].append(a)
    board, labels = [""] * (size * size), iter(LABELS)
    for start in range(size * size):
        area, label = [start], board[start] or next(labels, "")
        if not label:
            return ""
        for cell in area:
            if not board[cell]:
                board[cell] = label
                area += joined[cell]
    return "".join(board)


def canonical_form(boards: Boards, givens: str) -> bytes:
    """The least of the puzzle's eight images, with labels and boards put in order."""
    size = isqrt(len(boards[0]))
    return min(
        "".join(sorted(relabelled(moved(board, image)) for board in boards)) + moved(givens, image)
        for image in (images(symmetry, size, size) for symmetry in SYMMETRIES)
    ).encode()
