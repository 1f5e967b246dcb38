"""Star Battle as pasted text, and as the puzz.link player's saved file."""

import re
from collections.abc import Iterator
from math import isqrt
from urllib.parse import unquote

from starcert_puzzles.errors import InvalidPuzzle
from starcert_puzzles.formats.context import Context
from starcert_puzzles.formats.decoding import Text
from starcert_puzzles.formats.family import TextForm
from starcert_puzzles.formats.grids import Grid, as_text, folded, is_square, labels_in
from starcert_puzzles.formats.numbers import whole_number
from starcert_puzzles.formats.text_blocks import TextPuzzle
from starcert_puzzles.formats.unknown import unknown_family
from starcert_puzzles.grid import rows_of
from starcert_puzzles.puzzle import Entry

from .labels import is_one_board
from .making import board_of, make, question_numbered_cells
from .puzzle import StarBattle
from .rules import VOID, relabelled

SAVED_LINK = re.compile(r"\S*\?(?:\S*&)?pzprv3[.0-9]*/starbattle/")
_EMPTY = set(".-_")
_STARS = set("xXqQ*★☆♛♕👑")
_OTHER_MARKS = set("oO·+?")


def from_text(text: TextPuzzle, context: Context) -> StarBattle:
    """Every grid is a board, except that the last may be the answer or a player's marks."""
    grids = _whole_grids(text.grids)
    answer = text.notes.get("solution")
    if len(grids) > 1 and not answer and _is_answer(grids[-1]):
        answer = "".join("." if mark in _EMPTY else "x" for mark in as_text(grids.pop()))
    elif len(grids) > 1 and _are_marks(grids[-1], grids[0]):
        grids.pop()
        context.assume("the last grid was taken for a player's marks, and left out; givens go on a `givens:` line")
    if "family" not in text.notes and "stars" not in text.notes:
        question_numbered_cells(grids[0], context, has_walls="walls" in text.notes)
    boards = [board_of(_with_voids(grid, context), number) for number, grid in enumerate(grids, 1)]
    stars = _stars_in_header(text.numbers, isqrt(len(boards[0])))
    if "stars" in text.notes:
        stars = whole_number(text.notes["stars"], "stars")
    in_colours = any(len(label) > 2 or not label.isascii() for label in grids[0][0])
    return make(context, boards, stars, answer, text.notes.get("givens", ""), like_queens=in_colours)


def _whole_grids(grids: list[Grid]) -> list[Grid]:
    """Lines that each stand alone are the rows of one board, if Python would take them so."""
    lines = [grid[0] for grid in grids if len(grid) == 1]
    if len(lines) == len(grids) > 1 and is_square(lines) and is_one_board(["".join(line) for line in lines]):
        return [lines]
    for grid in grids:
        if len(grid) >= 4 and is_square(grid) and all(_is_board_in_rows(row) for row in grid):
            raise InvalidPuzzle("each line could be the rows of a whole board; put --- between puzzles")
    return [folded(grid) for grid in grids]


def _is_board_in_rows(words: list[str]) -> bool:
    return all(len(word) == len(words) for word in words) and len(set("".join(words))) == len(words)


def _is_answer(grid: Grid) -> bool:
    """One mark among empty cells. An x may be any answer, but another mark only a whole one."""
    labels = labels_in(grid)
    if len(labels) != 2 or not labels & _STARS:
        return False
    if labels <= set("xX.-"):
        return True
    stars = sum(label in _STARS for row in grid for label in row)
    return bool(labels & _EMPTY) and VOID not in labels and stars % len(grid) == 0


def _are_marks(grid: Grid, first_board: Grid) -> bool:
    labels = labels_in(grid)
    could_be_a_board = len(labels) in (1, len(grid)) or VOID in labels & labels_in(first_board)
    return bool(labels & _EMPTY) and labels <= _EMPTY | _STARS | _OTHER_MARKS and not could_be_a_board


def _with_voids(grid: Grid, context: Context) -> Grid:
    """Dots and crosses alone can only be a regionless board, with crosses where no star may go."""
    labels = labels_in(grid)
    if len(grid) < 3 or len(labels) != 2 or not (labels & _EMPTY and labels & set("xX")):
        return grid
    context.assume("each X was taken for a void, on a board without regions")
    return [["A" if label in _EMPTY else VOID for label in row] for row in grid]


def _stars_in_header(numbers: list[int], size: int) -> int | None:
    """A header is the side; the side and the stars; rows and columns; or rows, columns and stars."""
    match numbers:
        case [side] | [side, _] if side != size:
            raise InvalidPuzzle(f"the header gives a side of {side}, but the grid is {size}x{size}")
        case [] | [_]:
            return None
        case [_, columns] if columns == size > 1:
            return None
        case [_, stars]:
            return stars
        case [rows, columns, stars] if rows == columns == size:
            return stars
    header = " ".join(map(str, numbers))
    raise InvalidPuzzle(f"the header '{header}' does not fit a {size}x{size} grid")


def to_text(puzzle: StarBattle) -> TextForm:
    """The boards, with the star count above them and the givens and the answer below."""
    after = {"givens": puzzle.givens, "solution": puzzle.answer or ""}
    return TextForm(
        {"stars": str(puzzle.stars)},
        [_unmistakable(board) for board in puzzle.boards],
        {key: " ".join(rows_of(value, puzzle.size)) for key, value in after.items()},
    )


def _unmistakable(board: str) -> str:
    """A grid of digits, or of x, could be taken for a header or for another family."""
    return relabelled(board) if board.isdigit() or set(board) <= set("012xX*") else board


def read_saved_link(link: str, context: Context) -> StarBattle:
    """A saved file in a link, with / for its line ends."""
    return _saved_game(unquote(link[link.index("pzprv3") :]).replace("_", " "), context)


def _saved_game(game: str, context: Context) -> StarBattle:
    lines = [line.strip() for line in re.split("[\n/]", game) if line.strip()]
    if len(lines) > 1 and lines[1] != "starbattle":
        raise InvalidPuzzle(unknown_family(lines[1]), "family")
    if len(lines) < 7:
        raise InvalidPuzzle("this is not a whole saved game of Star Battle")
    rows, _columns, stars = (whole_number(line, "each of lines 3 to 5") for line in lines[2:5])
    return make(context, [board_of([line.split() for line in lines[6 : 6 + rows]])], stars)


def read_saved_games(text: Text, context: Context) -> Iterator[Entry]:
    """The puzz.link player's saved file. Its marks are a player's, and are left out."""
    return (context.entry(line, _saved_game, game) for line, game in text.sections("pzprv3"))
