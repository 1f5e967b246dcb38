"""What all of Takuzu's readers end in, and how its grids are told from other families'."""

from collections.abc import Iterable, Sequence

from starcert_puzzles.errors import InvalidPuzzle
from starcert_puzzles.formats.context import Context
from starcert_puzzles.formats.grids import Grid, labels_in
from starcert_puzzles.puzzle import OPEN
from starcert_puzzles.words import shown

from .puzzle import Takuzu

BLANKS = {".", "-", "x", "X", "_", "?", ""}
_DIGITS = {"0", "1", "2"}


def make(
    context: Context,
    rows: Sequence[str],
    signs: Iterable[str] = (),
    distinct_lines: bool | None = None,
    answer: str | None = None,
) -> Takuzu:
    """A puzzle from a file. `distinct_lines` is what the file says, if anything."""
    context.require_family(Takuzu.family)
    if context.settings.distinct_lines is not None:
        distinct_lines = context.settings.distinct_lines
    return Takuzu(rows, signs, bool(distinct_lines), answer=answer or None)


def claims_grid(grid: Grid, context: Context) -> bool:
    """Whether a grid that says nothing of its family is a Takuzu. Raises InvalidPuzzle where that is unclear."""
    if context.settings.family:
        return context.settings.family == Takuzu.family
    labels = labels_in(grid)
    if labels - BLANKS - _DIGITS:
        return False
    if labels <= {"x", "X"} and len(grid) % 2:  # a regionless board
        return False
    if labels & BLANKS:
        return True
    if len(labels) == 1 or len(grid) == len(grid[0]) == 3:  # as many regions as a board needs
        return False
    cause = "0 could be a region, or an empty cell" if len(labels) == 3 else "it could be a filled Takuzu, or regions"
    raise InvalidPuzzle(f"this grid's family is unclear: {cause}; give --family takuzu or --family star-battle")


def from_grid(
    context: Context,
    grid: Grid,
    signs: Iterable[str] = (),
    distinct_lines: bool | None = None,
    answer: str | None = None,
) -> Takuzu:
    """The values are 0 and 1, or 1 and 2."""
    labels = labels_in(grid)
    if strays := sorted(labels - BLANKS - _DIGITS):
        raise InvalidPuzzle(f"{shown(strays[0])} is neither a value nor an empty cell")
    ones_and_twos = "2" in labels or "2" in (answer or "")
    if ones_and_twos and "0" in labels and labels & BLANKS:
        raise InvalidPuzzle("the grid has 0, 1, 2 and empty cells, so 0 could be a value or a blank; use one notation")
    values = {"1": "0", "2": "1"} if ones_and_twos else {"0": "0", "1": "1"}
    rows = ["".join(values.get(label, OPEN) for label in row) for row in grid]
    if answer:
        answer = answer.translate(str.maketrans(values))
    return make(context, rows, signs, distinct_lines, answer)
