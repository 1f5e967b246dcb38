"""The table of techniques for Takuzu and Tango."""

from starcert_service.grade.technique import Technique as Row
from starcert_service.grade.technique import Techniques

from . import lines, lookahead, neighbours
from .lookahead import CheckedPosition
from .position import BinaryPosition


def _distinct_lines(position: BinaryPosition) -> bool:
    return position.puzzle.distinct_lines


# Each row: name, tier, weight, the function that finds its deductions, and the puzzles that it applies to.
_ROWS = [
    Row("follow a sign", "Beginner", 1, neighbours.follow_sign),
    Row("pair", "Beginner", 2, neighbours.pair),
    Row("sandwich", "Beginner", 3, neighbours.sandwich),
    Row("full line", "Beginner", 5, lines.full_line),
    Row("count with signs", "Medium", 15, lines.count_with_signs),
    Row("line completions", "Hard", 30, lines.completions),
    Row("avoid a copy", "Expert", 45, lines.avoid_copy, _distinct_lines),
    Row("assume a cell", "Grandmaster", 120, lookahead.lookahead),
]

TABLE = Techniques(CheckedPosition, _ROWS)
