"""What all of Star Battle's readers end in: grids as boards, and the rule for the star count."""

from collections.abc import Sequence
from math import isqrt

from starcert_puzzles.errors import InvalidPuzzle
from starcert_puzzles.formats.cells import Place
from starcert_puzzles.formats.context import Context
from starcert_puzzles.formats.grids import Grid
from starcert_puzzles.grid import cell_name
from starcert_puzzles.limits import MAX_SIDE
from starcert_puzzles.puzzle import OPEN
from starcert_puzzles.words import counted

from .labels import WholeBoards, board_from
from .puzzle import LARGEST_USUAL_SIDE, StarBattle
from .rules import LABELS, VOID, regions

_ANSWER_SYMBOLS = str.maketrans("X1*★0-·_", "xxxx....")
_VOIDS = {VOID, "#", "@"}
_NOT_REGIONS = {*_VOIDS, "?"}


def make(
    context: Context,
    boards: Sequence[str],
    stars: int | None = None,
    answer: str | None = None,
    givens: str = "",
    like_queens: bool = False,
) -> StarBattle:
    """A puzzle from a file. `stars` is the file's own count. `like_queens` says that its format mostly has one."""
    if context.settings.family:
        context.require_family(StarBattle.family)
    if answer and answer.strip("x."):
        answer = "".join(answer.replace("/", " ").split()).translate(_ANSWER_SYMBOLS)
    if context.settings.stars is not None:
        stars = context.settings.stars
    if stars is None:
        stars = _unstated_stars(context, boards, answer, like_queens)
    return StarBattle(WholeBoards(boards), stars, givens, "", answer or None)


def _unstated_stars(context: Context, boards: Sequence[str], answer: str | None, like_queens: bool) -> int:
    size = isqrt(len(boards[0])) if boards else 0
    in_answer = round(answer.count("x") / size) if answer and size else 0
    if stars := in_answer or context.listed_stars():
        return stars
    if size <= LARGEST_USUAL_SIDE:
        return 1
    if like_queens:
        if all(len(region) >= 3 for board in boards for region in regions(board).values()):  # room for two stars
            context.assume(
                f"nothing says how many stars this {size}x{size} puzzle has, so one was assumed; see --stars"
            )
        return 1
    StarBattle(WholeBoards(boards), 1)  # a broken board is the better message
    raise InvalidPuzzle(f"nothing says how many stars this {size}x{size} puzzle has; give --stars", "stars")


def board_of(grid: Grid, number: int = 1) -> str:
    """A grid of any labels as a row-major board."""
    size = len(grid)
    for place, row in enumerate(grid, 1):
        if len(row) != size:
            cells = counted(len(row), "cell")
            raise InvalidPuzzle(f"board {number} has {counted(size, 'row')}, but row {place} has {cells}")
    names = {label for row in grid for label in row} - {""}
    symbols = {name for name in names if not (name.isascii() and name.isalnum())}
    renamed: dict[str, str] = {}
    # On a board that is drawn in punctuation, anything may be a label. Elsewhere some marks have a meaning.
    drawn_in_punctuation = len(names) == size and len(symbols - _NOT_REGIONS) >= 2
    if not drawn_in_punctuation:
        renamed = dict.fromkeys(_VOIDS, VOID)
        names -= _NOT_REGIONS
        symbols -= _NOT_REGIONS
    if len(names) in (1, size):
        spare_letters = (letter for letter in LABELS if letter not in names)
        renamed |= zip(sorted(symbols), spare_letters)
    return board_from([[renamed.get(label, label) for label in row] for row in grid], VOID, number)


def question_numbered_cells(grid: Grid, context: Context, has_walls: bool) -> None:
    """A few cells numbered 1, 2, 3 and on, among 0s, are a Zip as likely as they are regions of one cell."""
    numbered = sorted(
        (label for row in grid for label in row if label not in ("0", "")), key=lambda text: text.zfill(4)
    )
    if context.settings.family or len(numbered) < 3 or numbered != [str(number + 1) for number in range(len(numbered))]:
        return
    if has_walls or len(numbered) != len(grid) - 1:
        raise InvalidPuzzle("its numbered cells look like a Zip's, or else like regions; give --family", "family")
    context.assume("its numbered cells look like a Zip's, but its family was assumed to be Star Battle; see --family")


def board_from_regions(listed: list[list[Place]], size: int | None = None) -> str:
    """From the cells of each region, which may be counted from 0 or from 1."""
    places = [place for region in listed for place in region]
    first = 1 if size is None and min(min(place) for place in places) == 1 else 0
    if size is None:
        size = max(max(place) for place in places) + 1 - first
    if not 1 <= size <= MAX_SIDE or len(listed) > len(LABELS):
        raise InvalidPuzzle(f"the regions make a grid with a side of {size}; the limit is {MAX_SIDE}")
    board = [OPEN] * (size * size)
    for label, region in zip(LABELS, listed):
        for row, column in region:
            if min(row, column) < first:
                raise InvalidPuzzle(f"a region has the cell [{row}, {column}], which is outside the grid")
            cell = (row - first) * size + column - first
            if board[cell] != OPEN:
                raise InvalidPuzzle(f"the cell {cell_name(cell, size)} is listed twice")
            board[cell] = label
    return "".join(board)
