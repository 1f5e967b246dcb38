"""What all of Star Battle's readers end in: grids as boards, and the rule for the star count."""

from collections.abc import Sequence
from math import isqrt

from starcert_puzzles.errors import InvalidPuzzle
from starcert_puzzles.formats.context import Context
from starcert_puzzles.formats.grids import Grid
from starcert_puzzles.words import counted

from .labels import WholeBoards, board_from
from .puzzle import LARGEST_USUAL_SIDE, StarBattle
from .rules import LABELS, VOID

_ANSWER_SYMBOLS = str.maketrans("X1*★0-·_", "xxxx....")
_VOIDS = {VOID, "#", "@"}
_NOT_REGIONS = {*_VOIDS, "?"}


def make(
    context: Context,
    boards: Sequence[str],
    stars: int | None = None,
    answer: str | None = None,
    givens: str = "",
    queens: bool = False,
) -> StarBattle:
    """A puzzle from a file. `stars` is the file's own count, and `queens` says that its format has one star."""
    if context.settings.family:
        context.require_family(StarBattle.family)
    if answer and answer.strip("x."):
        answer = "".join(answer.replace("/", " ").split()).translate(_ANSWER_SYMBOLS)
    if context.settings.stars is not None:
        stars = context.settings.stars
    if stars is None:
        stars = _unstated_stars(context, boards, answer, queens)
    return StarBattle(WholeBoards(boards), stars, givens, "", answer or None)


def _unstated_stars(context: Context, boards: Sequence[str], answer: str | None, queens: bool) -> int:
    size = isqrt(len(boards[0])) if boards else 0
    in_answer = round(answer.count("x") / size) if answer and size else 0
    if stars := in_answer or context.listed_stars():
        return stars
    if queens or size <= LARGEST_USUAL_SIDE:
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
