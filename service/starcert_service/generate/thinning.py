"""The general generator: from clues that are true of an answer, it strikes out all that it can."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from starcert_puzzles.puzzle import Puzzle

from ..api.options import GenerateOptions
from .generator import Failed, is_unique, is_within_tier

Clue = TypeVar("Clue")
Kind = TypeVar("Kind", bound=Puzzle)


def thinned(
    clues: Sequence[Clue],
    puzzle_with: Callable[[list[Clue]], Kind],
    options: GenerateOptions,
    is_fair: Callable[[Kind, GenerateOptions], bool] = is_within_tier,
    has_enough: Callable[[list[Clue]], bool] = lambda clues: True,
) -> Kind:
    """A fair puzzle from which no clue can go, unless too few would be left.

    The clues must differ, and the earlier ones are struck out first.

    Grading costs far more than checking. So it first strikes out for uniqueness alone, then puts clues back until the
    puzzle is fair, and only then strikes out with both tests.
    """
    if not is_unique(puzzle_with(list(clues)), options):
        raise Failed("even with every clue it was not unique")
    kept = _strike_out(list(clues), lambda rest: has_enough(rest) and is_unique(puzzle_with(rest), options))
    spare = [clue for clue in clues if clue not in kept]
    put_back: list[Clue] = []
    while not is_fair(puzzle_with(put_back + kept), options):
        if not spare:
            raise Failed("even with every clue it was too hard")
        at_once = len(put_back) // 2 + 1
        put_back += spare[-at_once:]
        del spare[-at_once:]
    kept = put_back + kept

    def will_do(rest: list[Clue]) -> bool:
        return has_enough(rest) and is_fair(puzzle_with(rest), options)

    while put_back and (fewer := _strike_out(kept, will_do)) != kept:
        kept = fewer  # once more, since with fewer clues a puzzle is not always harder
    return puzzle_with(kept)


def _strike_out(clues: list[Clue], is_enough: Callable[[list[Clue]], bool]) -> list[Clue]:
    kept = clues
    for clue in clues:
        rest = [other for other in kept if other != clue]
        if is_enough(rest):
            kept = rest
    return kept
