"""What all of Takuzu's readers end in, and how its grids are told from other families'."""

from collections.abc import Iterable, Sequence

from starcert_puzzles.errors import InvalidPuzzle
from starcert_puzzles.formats.context import Context
from starcert_puzzles.formats.grids import Grid, labels_in
from starcert_puzzles.puzzle import OPEN
from starcert_puzzles.words import in_words, shown

from .puzzle import Takuzu

BLANKS = {".", "-", "x", "X", "_", "?", ""}
LETTERS = {"S": "0", "☀": "0", "🌞": "0", "M": "1", "🌑": "1", "🌙": "1"}
_DIGITS = {"0", "1", "2"}
_ZERO_AND_ONE = {"0": "0", "1": "1"}
_ONE_AND_TWO = {"1": "0", "2": "1"}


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
    values, blanks = labels - BLANKS, labels & BLANKS
    if values and all(value.upper() in LETTERS for value in values):
        return bool(blanks) and len(grid) % 2 == 0 and len(labels) != len(grid)
    if values - _DIGITS or (labels <= {"x", "X"} and len(grid) % 2):  # the last is a regionless board
        return False
    if not values and len(blanks) > 1:
        raise _unclear(f"{in_words(map(repr, sorted(blanks)))} could be empty cells, or open and blocked ones")
    if blanks:
        return True
    if len(labels) == 1 or len(grid) == len(grid[0]) == 3:  # as many regions as a board needs
        return False
    if len(labels) == 3:
        raise _unclear("0 could be a region, or an empty cell")
    raise _unclear("it could be a filled Takuzu, or regions")


def _unclear(cause: str) -> InvalidPuzzle:
    return InvalidPuzzle(f"this grid's family is unclear: {cause}; give --family takuzu or --family star-battle")


def read_grid(grid: Grid, context: Context, answer: str | None = None) -> tuple[list[str], str | None]:
    """A grid's rows and its answer in 0s and 1s. Its values are 0 and 1, 1 and 2, or suns and moons."""
    labels = labels_in(grid)
    values, blanks = labels - BLANKS, labels & BLANKS
    if len(blanks) > 1:
        context.assume(f"{in_words(map(repr, sorted(blanks)))} were all taken for empty cells")
    if values and all(value.upper() in LETTERS for value in values - {"0"}) and values != {"0"}:
        if "0" in values and blanks:
            raise InvalidPuzzle("the grid has suns or moons, 0 and empty cells, so 0 could be a value or a blank")
        notation = {**LETTERS, **{letter.lower(): value for letter, value in LETTERS.items()}}
    elif strays := sorted(values - _DIGITS):
        raise InvalidPuzzle(f"{shown(strays[0])} is neither a value nor an empty cell")
    elif "2" not in values and "2" not in (answer or ""):
        notation = _ZERO_AND_ONE
    elif blanks and "0" in values:
        raise InvalidPuzzle("the grid has 0, 1, 2 and empty cells, so 0 could be a value or a blank; use one notation")
    elif blanks or "2" in (answer or ""):
        notation = _ONE_AND_TWO
    else:
        notation = _guess_the_blank(grid, context, answer)
    if answer:
        answer = "".join(notation.get(symbol) or LETTERS.get(symbol, symbol) for symbol in answer.replace("\ufe0f", ""))
    return _rows(grid, notation), answer


def _rows(grid: Grid, notation: dict[str, str]) -> list[str]:
    return ["".join(notation.get(label, OPEN) for label in row) for row in grid]


def _guess_the_blank(grid: Grid, context: Context, answer: str | None) -> dict[str, str]:
    """With digits alone, the blank is 0 or 2. The wrong choice mostly puts three alike in a row."""
    if answer and "0" in answer:
        return _ZERO_AND_ONE
    zero_fits, two_fits = (_has_no_three_alike(_rows(grid, notation)) for notation in (_ONE_AND_TWO, _ZERO_AND_ONE))
    if zero_fits == two_fits and "0" not in labels_in(grid):
        return _ONE_AND_TWO  # a filled grid
    if two_fits and not zero_fits:
        context.assume("2 was taken for a blank, and 0 and 1 for the values; write empty cells as . to be sure")
        return _ZERO_AND_ONE
    if "0" in labels_in(grid):
        context.assume("0 was taken for a blank, and 1 and 2 for the values; write empty cells as . to be sure")
    return _ONE_AND_TWO


def _has_no_three_alike(rows: list[str]) -> bool:
    lines = [*rows, *map("".join, zip(*rows))]
    return not any("000" in line or "111" in line for line in lines)
