"""A board of arrows is graded by its depth: the number of its waves."""

from bisect import bisect_right
from dataclasses import replace

from starcert_puzzles.bits import bits_of, members_of
from starcert_puzzles.families.arrows.puzzle import Arrows
from starcert_puzzles.puzzle import Assignment
from starcert_puzzles.words import in_words
from starcert_service.api.options import GradeOptions
from starcert_service.api.results import NONE, UNIQUE, Result
from starcert_service.grade import general
from starcert_service.grade.grader import with_tier
from starcert_service.grade.report import Grade, Hint, Step

_TIERS = ("Beginner", "Medium", "Hard", "Expert", "Grandmaster")
_LEAST_DEPTHS = (4, 7, 12, 20)  # of each tier after the first


def tier_of(depth: int) -> str:
    """For so many waves."""
    return _TIERS[bisect_right(_LEAST_DEPTHS, depth)]


def _wave(puzzle: Arrows, arrows: list[int], options: GradeOptions) -> Step:
    reason = puzzle.say_step("nothing is in the way", Assignment(bits_of(arrows)))
    return Step("wave", options.ladder[0], len(arrows), puzzle.variable_names(arrows), reason=reason)


def _grade(puzzle: Arrows, result: Result, options: GradeOptions) -> Grade:
    """The score is the number of arrows, and 5 for each wave."""
    if result.verdict is not UNIQUE:
        return Grade(puzzle, result.verdict, stopped_by="contradiction" if result.verdict is NONE else "work")
    depth = len(puzzle.waves)
    steps = [_wave(puzzle, wave, options) for wave in puzzle.waves] if options.trace else []
    score = len(puzzle.bodies) + 5 * depth
    grade = Grade(puzzle, result.verdict, score=score, techniques={"wave": depth}, steps=steps, depth=depth)
    return with_tier(grade, tier_of(depth), options)


def _hint(puzzle: Arrows, result: Result, options: GradeOptions) -> Hint:
    """The marks are the arrows that have left, in any order."""
    gone = set(members_of(puzzle.values_in(options.marks).true))
    if blocked := puzzle.variable_names(at for at in sorted(gone) if not puzzle.blockers[at] <= gone):
        reason = f"{in_words(blocked)} can't have left, since another arrow is still in the way."
        return Hint(puzzle, result.verdict, "mistake", Step("wrong mark", reason=reason, cells=blocked))
    if free := puzzle.free_after(gone):
        return Hint(puzzle, result.verdict, "step", _wave(puzzle, free, options))
    return Hint(puzzle, result.verdict, "solved")


TABLE = replace(general.TABLE, grade=_grade, hint=_hint)
