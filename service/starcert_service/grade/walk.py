"""Walks a table of techniques: applies the first that marks something, then starts again from the top."""

import random
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from starcert_puzzles.errors import InvalidArgument
from starcert_puzzles.puzzle import Puzzle

from ..api.options import TIERS, GradeOptions, Rating
from ..api.results import UNIQUE, Verdict
from ..families import FAMILIES
from .report import Hint, Step
from .technique import Deduction, OutOfWork, Technique

_CHOICES = 64  # a random run picks among the first place and up to this many others


def table(family: str, options: GradeOptions) -> list[Technique]:
    """A family's techniques with the user's changes, in order of tier, then weight."""
    ladder = options.ladder
    rows = {technique.name: technique for technique in FAMILIES[family].techniques.rows}
    if options.tiers:
        rows = {name: row._replace(tier=tier_in(ladder, row.tier)) for name, row in rows.items()}
    for rating in options.ratings:
        if rating.technique in rows:
            rows[rating.technique] = _rated(rows[rating.technique], rating)
        elif not any(row.name == rating.technique for each in FAMILIES.values() for row in each.techniques.rows):
            raise InvalidArgument(f"there is no technique called {rating.technique!r}", "options.ratings")
    return sorted(rows.values(), key=lambda technique: (ladder.index(technique.tier), technique.weight))


def tier_in(ladder: tuple[str, ...], usual: str) -> str:
    """What stands for one of the usual tiers on a user's ladder: the same name, or else the same height."""
    if usual in ladder:
        return usual
    return ladder[round(TIERS.index(usual) * (len(ladder) - 1) / (len(TIERS) - 1))]


def _rated(technique: Technique, rating: Rating) -> Technique:
    return technique._replace(
        tier=technique.tier if rating.tier is None else rating.tier,
        weight=technique.weight if rating.weight is None else rating.weight,
        enabled=technique.enabled if rating.enabled is None else rating.enabled,
    )


class Walk:
    """One attempt at a puzzle. Once `steps` has ended, `stopped_by` says why."""

    def __init__(self, puzzle: Puzzle, verdict: Verdict, options: GradeOptions) -> None:
        self.puzzle = puzzle
        self.verdict = verdict
        self.position = FAMILIES[puzzle.family].techniques.start(puzzle, options.marks, options.work)
        may_lean_on_uniqueness = verdict is UNIQUE and not options.no_symmetry
        ladder = options.ladder
        tiers = ladder[: ladder.index(options.max_tier) + 1] if options.max_tier else ladder
        self.techniques = [
            technique
            for technique in table(puzzle.family, options)
            if technique.enabled
            and technique.tier in tiers
            and (may_lean_on_uniqueness or not technique.leans_on_uniqueness)
            and technique.applies(self.position)
        ]
        self.stopped_by = "stuck" if tiers == ladder else "max_tier"

    def steps(self, chance: random.Random | None = None) -> Iterator[tuple[Technique, Deduction]]:
        """The steps in order. With `chance`, each is chosen at random among the places where its technique applies."""
        position = self.position
        try:
            while position.open:
                position.pay(max(1, self.puzzle.width))
                step = self._next_step(chance)
                if step is None:
                    return
                yield step
                _, deduction = step
                position.mark(deduction.stars, deduction.dots)
        except OutOfWork:
            self.stopped_by = "work"
            return
        solved = self.puzzle.are_solutions(self.puzzle.pack([position.stars]))
        self.stopped_by = "solved" if solved else "contradiction"

    def first_hint(self) -> Hint:
        """The first step, or why there is none."""
        if step := next(self.steps(), None):
            return Hint(self.puzzle, self.verdict, "step", self.tell(*step))
        return Hint(self.puzzle, self.verdict, "stuck" if self.stopped_by == "max_tier" else self.stopped_by)

    def _next_step(self, chance: random.Random | None) -> tuple[Technique, Deduction] | None:
        for technique in self.techniques:
            found = technique.find(self.position)
            if first := next(found, None):
                return technique, chance.choice([first, *islice(found, _CHOICES)]) if chance else first
        return None

    def tell(self, technique: Technique, deduction: Deduction) -> Step:
        """A step in words, with its technique's rating."""
        step: Step = self.position.tell(technique.name, deduction)
        return replace(
            step, tier=technique.tier, weight=technique.weight, leans_on_uniqueness=technique.leans_on_uniqueness
        )
