"""Star Battle as pasted text, and as the puzz.link player's saved file."""

import re
from collections.abc import Iterator
from math import isqrt

from starcert_puzzles.errors import InvalidPuzzle
from starcert_puzzles.formats.context import Context
from starcert_puzzles.formats.decoding import Text
from starcert_puzzles.formats.family import TextForm
from starcert_puzzles.formats.grids import Grid, as_text, folded, labels_in
from starcert_puzzles.formats.numbers import whole_number
from starcert_puzzles.formats.text_blocks import TextPuzzle
from starcert_puzzles.grid import rows_of
from starcert_puzzles.puzzle import Entry

from .making import board_of, make
from .puzzle import StarBattle
from .rules import relabelled


def from_text(text: TextPuzzle, context: Context) -> StarBattle:
    """Every grid is a board, except that the last may be the answer."""
    grids = list(text.grids)
    answer = text.notes.get("solution")
    if len(grids) > 1 and not answer and _is_answer(grids[-1]):
        answer = as_text(grids.pop())
    boards = [board_of(folded(grid), number) for number, grid in enumerate(grids, 1)]
    stars = _stars_in_header(text.numbers, isqrt(len(boards[0])))
    if "stars" in text.notes:
        stars = whole_number(text.notes["stars"], "stars")
    in_colours = any(len(label) > 2 or not label.isascii() for label in grids[0][0])
    return make(context, boards, stars, answer, text.notes.get("givens", ""), queens=in_colours)


def _is_answer(grid: Grid) -> bool:
    labels = labels_in(grid)
    return bool(labels & set("xX")) and len(labels) == 2 and labels <= set("xX.-")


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


def _saved_game(game: str, context: Context) -> StarBattle:
    lines = [line.strip() for line in re.split("[\n/]", game) if line.strip()]
    if lines[1:2] != ["starbattle"] or len(lines) < 7:
        raise InvalidPuzzle("this is not a whole saved game of Star Battle")
    rows, _columns, stars = (whole_number(line, "each of lines 3 to 5") for line in lines[2:5])
    return make(context, [board_of([line.split() for line in lines[6 : 6 + rows]])], stars)


def read_saved_games(text: Text, context: Context) -> Iterator[Entry]:
    """The puzz.link player's saved file. Its marks are a player's, and are left out."""
    return (context.entry(line, _saved_game, game) for line, game in text.sections("pzprv3"))
