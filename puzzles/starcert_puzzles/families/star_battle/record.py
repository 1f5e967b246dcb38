"""Star Battle and Queens from a record of any container."""

from collections.abc import Callable
from math import isqrt
from typing import Any

from starcert_puzzles.errors import InvalidPuzzle
from starcert_puzzles.formats.cells import place_in
from starcert_puzzles.formats.family import LIKELY, POSSIBLE, SURE, UNLIKE
from starcert_puzzles.formats.fields import Fields
from starcert_puzzles.formats.grids import (
    LEAST_CELLS,
    Grid,
    alike_neighbours,
    as_text,
    grid_in,
    is_regions,
    is_square,
    labels_in,
    regions_in,
)
from starcert_puzzles.formats.values import whole_number
from starcert_puzzles.puzzle import OPEN, Puzzle
from starcert_puzzles.words import counted, shown

from .labels import WholeBoards, board_from, is_one_board
from .puzzle import LARGEST_USUAL_SIDE, StarBattle
from .rules import LABELS, VOID, regions, relabelled

_VOIDS = {VOID, "#", "@"}
_NOT_REGIONS = {*_VOIDS, "?"}
_EMPTY = {".", "-", "_", "·", "0", ""}
_NO_REGION = frozenset(_EMPTY | _VOIDS | {"x"})  # what a Sudoku's empty cells may be
_STARS = {*"xXqQ*★☆♛♕👑1", "star", "stars", "queen", "queens", "crown", "crowns"}
_DOTS = {".", "cross", "crosses", "dot", "dots", "blocked"}
_OTHER_MARKS = set("oO·+?")
_ONE_STAR_GAMES = ("queens", "crowns")
_KEYS_OF_QUEENS = {"colorregions", "colorgrid", "solutionscount"}  # in the formats of LinkedIn and its community
_SIDE_FOR_A_STAR = 4  # k stars need a side of 4k


def likeness(fields: Fields) -> int:
    """Any labels can be regions, so what counts is how many there are, and whether they lie together."""
    grid = fields.first_grid("grid")
    if fields.keys("boards"):
        has_givens = grid and alike_neighbours(grid) < 3 < len(labels_in(grid))
        return POSSIBLE if has_givens else SURE
    if not grid:
        return UNLIKE
    side, labels = len(grid), labels_in(grid)
    names = labels - _NOT_REGIONS
    if not is_square(grid) or (len(names) not in (1, side) and len(labels) != side):
        return UNLIKE if is_square(grid) and "empty" in labels else POSSIBLE
    if fields.keys("stars") or len(fields.peek("header") or ()) == 3:
        return SURE
    filled = [label for row in grid for label in row if label not in _NO_REGION]
    alike = alike_neighbours(grid, _NO_REGION)
    are_scattered = len(filled) - alike > len(set(filled)) and alike <= 2 + len(filled) // 12
    has_blanks = len(names & _EMPTY - {"0"}) == 1 and all(map(str.isalnum, filled))
    return POSSIBLE if len(names) > 1 and (are_scattered or has_blanks) else LIKELY


def read(verdict_of: Callable[[Puzzle], str], fields: Fields) -> StarBattle:
    """Every grid is a board, except that one may be the answer or a player's marks."""
    listed = [board for value in fields.take_each("boards", _boards_in) for board in value]
    boards = [] if fields.grids("grid").keys() & {"board"} else listed  # which is board 1 beside a board2
    answer = None
    for key, grid in fields.grids("grid").items():
        if boards and not answer and _is_answer(grid):
            answer = "".join("." if mark in _EMPTY else "x" for row in grid for mark in row)
            fields.use(key, "solution")
        elif boards and _are_marks(grid, boards[0]):
            fields.assume("the last grid was taken for a player's marks, and left out; givens go on a `givens:` line")
            fields.use(key, "marks")
        else:
            boards.append(_board_of(grid, len(boards) + 1, fields))
            fields.use(key, "boards")
    boards += listed if boards is not listed else []
    if not boards:
        raise InvalidPuzzle("it has no board", "boards")
    if any("." in board and not board.strip("xX.") for board in boards):
        raise InvalidPuzzle("a board's place holds an answer; does the header match this row?", "boards")
    size = StarBattle(WholeBoards(boards), 1).size
    in_header = fields.take("header", lambda numbers: _stars_in_header(numbers, size))
    fields.require_shape(size, size)
    answer = fields.answer(lambda value: _answer(value, size)) or answer or _answer_by_another_name(fields, size)
    stars = fields.take("stars", lambda value: whole_number(value, "stars"), in_header or None)
    stars = stars if fields.settings.stars is None else fields.settings.stars
    givens = fields.take("givens", lambda value: _givens(value, size, fields), "")
    puzzle = StarBattle(WholeBoards(boards), 1 if stars is None else stars, givens, "", answer)
    return puzzle.with_stars(_unstated_stars(puzzle, fields, verdict_of)) if stars is None else puzzle


def _unstated_stars(puzzle: StarBattle, fields: Fields, verdict_of: Callable[[Puzzle], str]) -> int:
    size = puzzle.size
    if stars := round((puzzle.answer or "").count("x") / size) or fields.listed_stars:
        return stars
    is_queens = fields.game in _ONE_STAR_GAMES or not _KEYS_OF_QUEENS.isdisjoint(map(str.lower, fields.values))
    smallest = min((len(region) for board in puzzle.boards for region in regions(board).values()), default=size)
    if is_queens or size < 2 * _SIDE_FOR_A_STAR or smallest < 3:
        return 1
    more = (puzzle.with_stars(stars) for stars in range(2, size // _SIDE_FOR_A_STAR + 1))
    # A larger board that no count solves well may be a broken one with two stars, so it is not passed off as ambiguous.
    if (size <= LARGEST_USUAL_SIDE or verdict_of(puzzle) == "unique") and all(verdict_of(it) == "none" for it in more):
        return 1
    raise InvalidPuzzle(f"nothing says how many stars this {size}x{size} puzzle has; give --stars", "stars")


def _boards_in(value: Any) -> list[str] | None:
    """One board, or a list of several."""
    if _is_plain(value):
        return [value]
    if isinstance(value, list) and all(isinstance(item, str) and len(item) == 1 for item in value) and len(value) < 4:
        return list(value)  # boards of one cell
    are_several = isinstance(value, list) and not regions_in(value) and not is_one_board(value)
    if are_several and all(_is_plain(board) and isqrt(len(board)) ** 2 == len(board) >= LEAST_CELLS for board in value):
        return list(value)  # as starcert writes them
    grids = list(map(grid_in, value if are_several else [value]))
    return [_board_of(grid, number) for number, grid in enumerate(grids, 1) if grid] if all(grids) else None


def _is_plain(board: Any) -> bool:
    return isinstance(board, str) and board.isascii() and board.replace(VOID, "").isalnum()


def _board_of(grid: Grid, number: int, fields: Fields | None = None) -> str:
    """A grid of any labels as a row-major board."""
    size = len(grid)
    if size == 1 and isqrt(len(grid[0])) ** 2 != len(grid[0]):
        raise InvalidPuzzle(f"board {number} has {counted(len(grid[0]), 'cell')}, which make no square", "boards")
    for place, row in enumerate(grid, 1):
        if len(row) != size:
            raise InvalidPuzzle(
                f"board {number} has {counted(size, 'row')}, but row {place} has {counted(len(row), 'cell')}"
            )
    names = labels_in(grid) - {""}
    if fields and size > 2 and len(names) == 2 and names & set(".-_") and names & set("xX"):
        fields.assume("each X was taken for a void, on a board without regions")
        return "".join(VOID if label in "xX" else "A" for row in grid for label in row)
    symbols = {name for name in names if not (name.isascii() and name.isalnum())}
    renamed: dict[str, str] = {}
    # On a board that is drawn in punctuation, anything may be a label. Elsewhere some marks have a meaning.
    if len(names) != size or len(symbols - _NOT_REGIONS) < 2:
        renamed = dict.fromkeys(_VOIDS, VOID)
        names, symbols = names - _NOT_REGIONS, symbols - _NOT_REGIONS
    if len(names) in (1, size):
        renamed |= zip(sorted(symbols), (letter for letter in LABELS if letter not in names))
    return board_from([[renamed.get(label, label) for label in row] for row in grid], VOID, number)


def unmistakable(board: str) -> str:
    """A board to write as text, where a grid of digits, or of x, could be taken for a header or for givens."""
    return relabelled(board) if any(map(str.isdigit, board)) or set(board) & set("xX") else board


def _is_answer(grid: Grid) -> bool:
    """One mark among empty cells. An x may be any answer, but another mark only a whole one."""
    labels = labels_in(grid)
    if len(labels) != 2 or not labels & _STARS or not labels & _EMPTY or VOID in labels or is_regions(grid):
        return False
    return labels <= set("xX.-") or sum(label in _STARS for row in grid for label in row) % len(grid) == 0


def _are_marks(grid: Grid, first_board: str) -> bool:
    labels = labels_in(grid)
    could_be_a_board = len(labels) in (1, len(grid)) or (VOID in labels and VOID in first_board)
    return bool(labels & set(".-_")) and labels <= {*".-_xXqQ*★☆♛♕👑", *_OTHER_MARKS} and not could_be_a_board


def _stars_in_header(numbers: Any, size: int) -> int | None:
    """A header is the side; the side and the stars; rows and columns; or rows, columns and stars. 0 gives none."""
    match numbers:
        case [side] | [side, _] if side != size:
            raise InvalidPuzzle(f"the header gives a side of {side}, but the grid is {size}x{size}")
        case [_]:
            return 0
        case [_, int(stars)]:
            return 0 if stars == size > 1 else stars
        case [rows, columns, int(stars)] if rows == columns == size:
            return stars
    raise InvalidPuzzle(f"the header {shown(numbers)} does not fit a {size}x{size} grid")


def _answer(value: Any, size: int) -> str:
    """From a grid, a column for each row, or the stars' cells."""
    if isinstance(value, str) and not value.strip("x."):
        return value
    places: list[Any] = []
    if isinstance(value, list) and len(value) == size and all(type(column) is int for column in value):
        # Every column has a star, so the least shows where counting starts.
        places = [(row, column - (min(value) == 1)) for row, column in enumerate(value)]
    elif isinstance(value, list) and size > 2:
        places = [place_in(item) for item in value]
    if places and all(place and 0 <= min(place) <= max(place) < size for place in places):
        if len(set(places)) == len(places):
            return "".join("x" if divmod(cell, size) in places else "." for cell in range(size * size))
    elif grid := grid_in(value, size):
        labels = labels_in(grid)
        stars = labels & set("xX") or labels & _STARS  # beside an x, any other mark is no star
        if labels & set("xX") or labels <= _STARS | _EMPTY:
            return "".join("x" if mark in stars else "." for row in grid for mark in row)
        return as_text(grid)
    raise InvalidPuzzle(f"the stored answer can't be read: {shown(value)}", "answer")


def _answer_by_another_name(fields: Fields, size: int) -> str | None:
    """A whole placement under the name of the pieces. Any less may be givens, and is left for the remainder."""
    answer: str | None = fields.take(
        "pieces_placed", lambda it: _answer(it, size) if isinstance(it, list) and len(it) == size else None
    )
    return answer


def _givens(value: Any, size: int, fields: Fields) -> str | None:
    """From a string of x, . and ?, from cells with their symbols, or from lists of cells under words such as queens."""
    if isinstance(value, str):
        return None if value.isdigit() and len(value) < 4 else value
    placed: list[tuple[int, Any]] | None
    if isinstance(value, dict) and all(key.lower() in _STARS | _DOTS and isinstance(value[key], list) for key in value):
        placed = [(fields.cell(cell, "givens", size, size), key) for key in value for cell in value[key]]
    else:
        placed = fields.placed(value, "givens", size, size)
    if placed is None:
        return None
    givens = [OPEN] * (size * size)
    for cell, symbol in placed:
        if str(symbol).lower() not in _STARS | _DOTS:
            raise InvalidPuzzle(
                f"each of the givens must say whether it is a star or a dot, not {shown(symbol)}", "givens"
            )
        mark = "." if str(symbol).lower() in _DOTS else "x"
        if givens[cell] not in (OPEN, mark):
            raise InvalidPuzzle("a cell is given as both a star and a dot", "givens")
        givens[cell] = mark
    return "".join(givens)
