"""Grade: how hard a puzzle is, by the techniques that it takes."""

import random
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise

from starcert_puzzles.puzzle import Puzzle

from ..api.options import UNSOLVED, GradeOptions
from ..api.results import NONE, Result, Verdict
from ..families import FAMILIES
from ..solve.check import check_one
from .report import Grade
from .walk import Walk, tier_in


def grade(puzzle: Puzzle, options: GradeOptions) -> Grade:
    """By the family's own measure, if it has one, or else by its techniques."""
    return grade_checked(puzzle, check_one(puzzle, options.budget), options)


def grade_checked(puzzle: Puzzle, result: Result, options: GradeOptions) -> Grade:
    """The same, for a puzzle whose verdict is in hand."""
    if options.marks:
        options = replace(options, marks=puzzle.parse_assignment(options.marks, "marks", partial=True))
    return (FAMILIES[puzzle.family].techniques.grade or by_techniques)(puzzle, result, options)


def with_tier(grade: Grade, usual: str, options: GradeOptions) -> Grade:
    """A grade that is solved, with one of the usual tiers as the user's ladder has it, unless that is too high."""
    ladder = options.ladder
    tier = tier_in(ladder, usual)
    if options.max_tier and ladder.index(tier) > ladder.index(options.max_tier):
        return replace(grade, solved=False, tier=None, stopped_by="max_tier")
    return replace(grade, solved=True, tier=tier, stopped_by="solved")


def by_techniques(puzzle: Puzzle, result: Result, options: GradeOptions) -> Grade:
    """The tier is that of the hardest step, and the score the sum of the steps' weights."""
    verdict = result.verdict
    walk = Walk(puzzle, verdict, options)
    if verdict is NONE:
        return Grade(puzzle, verdict, stopped_by="contradiction")
    steps = list(walk.steps())
    ladder = options.ladder
    ranks = [ladder.index(technique.tier) for technique, _ in steps]
    boards_used = [boards for _, deduction in steps if (boards := walk.position.boards_of(deduction))]
    return Grade(
        puzzle,
        verdict,
        solved=walk.stopped_by == "solved",
        tier={"solved": ladder[max(ranks, default=0)], "stuck": UNSOLVED}.get(walk.stopped_by),
        score=sum(technique.weight for technique, _ in steps),
        stopped_by=walk.stopped_by,
        techniques=dict(Counter(technique.name for technique, _ in steps)),
        steps=[walk.tell(*step) for step in steps] if options.trace else [],
        first_hard_step=_first(rank >= ladder.index(tier_in(ladder, "Hard")) for rank in ranks),
        first_star_step=_first(deduction.stars != 0 for _, deduction in steps),
        board_switches=sum(before != after for before, after in pairwise(boards_used)),
        scores=_random_scores(puzzle, verdict, options),
    )


def _first(conditions: Iterable[bool]) -> int | None:
    """The number, from 1, of the first that holds."""
    return next((number for number, holds in enumerate(conditions, 1) if holds), None)


def _random_scores(puzzle: Puzzle, verdict: Verdict, options: GradeOptions) -> list[int]:
    chance = random.Random(options.seed)
    scores = []
    for _ in range(options.runs):
        walk = Walk(puzzle, verdict, options)
        score = sum(technique.weight for technique, _ in walk.steps(chance))
        if walk.stopped_by == "solved":
            scores.append(score)
    return scores
