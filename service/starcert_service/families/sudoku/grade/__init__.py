"""Sudoku's techniques, under the names that players use. A variant's own rules fall to the general steps."""

from functools import partial

from starcert_puzzles.families.sudoku.puzzle import Sudoku
from starcert_service.grade.general import steps as general
from starcert_service.grade.refutation import by_walking_or_cases
from starcert_service.grade.technique import Technique as Row
from starcert_service.grade.technique import Techniques

from . import chains, subsets, wings
from .position import Candidates, generally


def _has_variants(position: Candidates) -> bool:
    return bool(position.puzzle.variants)


def _is_plain(position: Candidates) -> bool:
    return not position.puzzle.variants


_ROWS = [
    Row("hidden single", "Beginner", 1, subsets.hidden_singles),
    Row("a variant's rule", "Beginner", 2, generally(general.by_the_rules), _has_variants),
    Row("a variant's clue", "Beginner", 3, generally(general.by_one_clue), _has_variants),
    Row("naked single", "Medium", 4, subsets.naked_singles),
    Row("pointing", "Medium", 8, partial(subsets.locked, from_line=False)),
    Row("claiming", "Medium", 10, partial(subsets.locked, from_line=True)),
    Row("naked pair", "Medium", 12, partial(subsets.naked, size=2)),
    Row("hidden pair", "Medium", 15, partial(subsets.hidden, size=2)),
    Row("X-wing", "Hard", 20, partial(subsets.fish, size=2)),
    Row("naked triple", "Hard", 22, partial(subsets.naked, size=3)),
    Row("hidden triple", "Hard", 25, partial(subsets.hidden, size=3)),
    Row("swordfish", "Hard", 28, partial(subsets.fish, size=3)),
    Row("turbot fish", "Hard", 30, partial(chains.of_one_digit, most_links=5)),
    Row("XY-wing", "Hard", 32, partial(wings.pivoted, pivots_digits=2)),
    Row("XYZ-wing", "Hard", 35, partial(wings.pivoted, pivots_digits=3)),
    Row("unique rectangle", "Hard", 38, wings.unique_rectangles, _is_plain, leans_on_uniqueness=True),
    Row("W-wing", "Expert", 45, wings.w_wings),
    Row("naked quad", "Expert", 48, partial(subsets.naked, size=4)),
    Row("hidden quad", "Expert", 50, partial(subsets.hidden, size=4)),
    Row("jellyfish", "Expert", 52, partial(subsets.fish, size=4)),
    Row("colouring", "Expert", 55, chains.colouring),
    Row("X-chain", "Expert", 60, partial(chains.of_one_digit, most_links=99)),
    Row("short chain", "Expert", 70, partial(chains.of_any_digits, most_links=7)),
    Row("long chain", "Grandmaster", 100, partial(chains.of_any_digits, most_links=99)),
    Row("forcing net", "Grandmaster", 150, generally(general.by_long_what_if)),
]


TABLE = Techniques[Sudoku](Candidates, _ROWS, refute=by_walking_or_cases)
