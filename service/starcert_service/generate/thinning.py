"""The general generator: from clues that are true of an answer, it strikes out all that it can."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Generic, TypeVar

from starcert_puzzles.puzzle import Puzzle

from ..api.options import TIERS, GenerateOptions
from .generator import Failed, grade_within_tier, is_unique, is_within_tier, quick_look

Clue = TypeVar("Clue")
Kind = TypeVar("Kind", bound=Puzzle)

_MOST_SHAKES = 12  # after so many, a fresh answer is the better hope
_SHARE_SHAKEN_IN = 0.25  # of the clues that a puzzle has


@dataclass
class Thinning(Generic[Clue, Kind]):
    """One attempt. Grading costs far more than checking, so it grades as seldom as it can."""

    puzzle_with: Callable[[list[Clue]], Kind]
    options: GenerateOptions
    chance: Random
    is_fair: Callable[[Kind, GenerateOptions], bool] = is_within_tier
    is_fairness_cheap: bool = False  # as cheap as a check
    has_enough: Callable[[list[Clue]], bool] = lambda clues: True
    tier_without_search: str = TIERS[-1]  # the hardest that a puzzle can have if the enumerator needs no node for it

    def of(self, clues: Sequence[Clue]) -> Kind:
        """A fair puzzle from which no clue can go, unless too few would be left. The earlier clues go first.

        While it is below its tier, it is *shaken*: some clues come back, which lets others go.
        """
        if not is_unique(self.puzzle_with(list(clues)), self.options):
            raise Failed("even with every clue it was not unique")
        kept = self._thinned(list(clues))
        for _ in range(_MOST_SHAKES if self.options.tier else 0):
            hardness = self._hardness(kept)
            spare = _without(clues, kept)
            if hardness[0] >= TIERS.index(self.options.tier) or not spare:
                break
            back = self.chance.sample(spare, min(len(spare), 1 + int(_SHARE_SHAKEN_IN * len(kept))))
            try:
                shaken = self._thinned(self.chance.sample(kept, len(kept)) + back)
            except Failed:
                continue
            if self._hardness(shaken) >= hardness:
                kept = shaken
        return self.puzzle_with(kept)

    def _is_plainly_too_easy(self, clues: list[Clue]) -> bool:
        if not self.options.tier or TIERS.index(self.options.tier) <= TIERS.index(self.tier_without_search):
            return False
        _, nodes, _, _ = quick_look(self.puzzle_with(clues), self.options)
        return nodes == 0

    def _hardness(self, clues: list[Clue]) -> tuple[int, int]:
        """A fair puzzle's tier as a number, and its score."""
        if self._is_plainly_too_easy(clues):
            return 0, 0
        grade = grade_within_tier(self.puzzle_with(clues), self.options)
        return TIERS.index(grade.tier if grade.solved and grade.tier else TIERS[0]), grade.score

    def _thinned(self, clues: list[Clue]) -> list[Clue]:
        """Strikes out for uniqueness alone, puts clues back until it is fair, and only then tests both."""
        if self.is_fairness_cheap and self.is_fair(self.puzzle_with(clues), self.options):
            return self._struck_out(clues, self.is_fair)
        kept = self._struck_out(clues, is_unique)
        spare = _without(clues, kept)
        put_back: list[Clue] = []
        while not (
            self._is_plainly_too_easy(put_back + kept) or self.is_fair(self.puzzle_with(put_back + kept), self.options)
        ):
            if not spare:
                raise Failed("even with every clue it was too hard")
            at_once = len(put_back) // 2 + 1
            put_back += spare[-at_once:]
            del spare[-at_once:]
        kept = put_back + kept
        while put_back and (fewer := self._struck_out(kept, self.is_fair)) != kept:
            kept = fewer  # once more, since with fewer clues a puzzle is not always harder
        return kept

    def _struck_out(self, clues: list[Clue], will_do: Callable[[Kind, GenerateOptions], bool]) -> list[Clue]:
        needed: list[Clue] = []
        for at, clue in enumerate(clues):
            rest = needed + clues[at + 1 :]
            if not (self.has_enough(rest) and will_do(self.puzzle_with(rest), self.options)):
                needed.append(clue)
        return needed


def _without(clues: Sequence[Clue], some: list[Clue]) -> list[Clue]:
    taken = set(some)
    return [clue for clue in clues if clue not in taken]
