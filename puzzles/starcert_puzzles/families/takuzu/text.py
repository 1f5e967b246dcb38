"""Takuzu and Tango as pasted text."""

import re

from starcert_puzzles.errors import InvalidPuzzle
from starcert_puzzles.formats.cells import Place
from starcert_puzzles.formats.context import Context
from starcert_puzzles.formats.family import TextForm
from starcert_puzzles.formats.grids import as_text, folded, labels_in
from starcert_puzzles.formats.text_blocks import TextPuzzle
from starcert_puzzles.grid import rows_of
from starcert_puzzles.puzzle import OPEN

from .making import BLANKS, claims_grid, make, read_grid
from .puzzle import SIGN, Takuzu
from .signs import FROM_ZERO, SIGN_LINE, sign_between

NOTES = ("signs", "distinct lines")
BARE_SIGNS = re.compile(rf"{SIGN_LINE.pattern}|(?=.*[=× ])(?:{SIGN.pattern}[ ,]*)+")
_YES_OR_NO = {"": None, "yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}
_SPACED_SIGN = re.compile(r"(?<=[0-9]) *([=x×]) *")


def claims_text(text: TextPuzzle, context: Context) -> bool:
    """Whether it has one of Takuzu's notes, or one of its grids."""
    return any(note in text.notes for note in NOTES) or claims_grid(folded(text.grids[0]), context)


def from_text(text: TextPuzzle, context: Context) -> Takuzu:
    """One grid, and maybe a full one below it as the answer."""
    grid, others = folded(text.grids[0]), text.grids[1:]
    answer = text.notes.get("solution")
    if others and not answer and not labels_in(others[0]) & BLANKS:
        answer = as_text(others.pop(0))
    if others:
        raise InvalidPuzzle("there are several grids here; put a line of three dashes between puzzles")
    if text.numbers not in ([], [len(grid)], [len(grid), len(grid[0])]):
        raise InvalidPuzzle(f"the header does not fit a grid of {len(grid)} rows and {len(grid[0])} columns")
    rule = text.notes.get("distinct lines", "").lower()
    if rule not in _YES_OR_NO:
        raise InvalidPuzzle(f"distinct lines must be yes or no, not {rule[:20]!r}")
    rows, answer = read_grid(grid, context, answer)
    signs = _signs(text.notes.get("signs", ""), len(grid[0]), len(grid), context)
    puzzle = make(context, rows, signs, _YES_OR_NO[rule], answer)
    if "givens" in text.notes:
        raise InvalidPuzzle("a Takuzu's givens belong in its grid")
    return puzzle


def _signs(note: str, width: int, height: int, context: Context) -> list[str]:
    def by_name(line: re.Match[str]) -> str:
        numbers = [int(number) for number in line[2].replace(",", " ").split()]
        return " " + sign_between(Place(*numbers[:2]), Place(*numbers[2:]), line[1], width, height)

    note, by_numbers = SIGN_LINE.subn(by_name, note)
    if by_numbers:
        context.assume(f"its lines of signs were read with {FROM_ZERO}")
    return _SPACED_SIGN.sub(r"\1", note).replace(",", " ").split()


def to_text(puzzle: Takuzu) -> TextForm:
    """The grid, with the family and its optional rule above it, and the signs and the answer below."""
    return TextForm(
        {"family": puzzle.family, "distinct lines": "yes" if puzzle.distinct_lines else "no"},
        [puzzle.given_grid.replace(OPEN, ".")],
        {"signs": " ".join(puzzle.signs), "solution": " ".join(rows_of(puzzle.answer or "", puzzle.width))},
    )
