"""Why a puzzle is impossible, as a person would show it: the techniques' steps, as far as a contradiction."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from starcert_puzzles.general.puzzle import StatedPuzzle
from starcert_puzzles.puzzle import Puzzle

from ..api.options import GradeOptions
from ..api.results import NONE
from ..families import FAMILIES
from .general.refuting import refute
from .report import Step
from .technique import Deduction, OutOfWork, Technique
from .walk import Walk

Steps = list[tuple[Technique, Deduction]]

_WORK = 400_000
_MOST_PLACES = 200  # that one technique is asked for, to find a step again


def steps_to_contradiction(puzzle: Puzzle, clues: Sequence[str]) -> list[Step]:
    """Empty if the techniques stall first. `clues` are some that can't hold together."""
    find = FAMILIES[puzzle.family].techniques.refute or by_walking
    with suppress(OutOfWork):
        return find(puzzle, clues, _WORK)
    return []


def by_walking_or_cases(puzzle: StatedPuzzle, clues: Sequence[str], work: int) -> list[Step]:
    """For a family with techniques of its own. Where those stall, the general ones go on to cases."""
    with suppress(OutOfWork):
        if steps := by_walking(puzzle, clues, work):
            return steps
    return refute(puzzle, clues, work)


def by_walking(puzzle: Puzzle, clues: Sequence[str], work: int) -> list[Step]:
    """It walks until a rule breaks, and then leaves out each step without which one still does."""
    options = GradeOptions(work=work)
    walk = Walk(puzzle, NONE, options)
    steps: Steps = []
    for step in walk.steps():
        if walk.position.contradiction():
            break
        steps.append(step)
    if not walk.position.contradiction():
        return []
    with suppress(OutOfWork):
        for at in reversed(range(len(steps))):
            trial = Walk(puzzle, NONE, replace(options, work=max(1, work)))
            if at < len(steps) and (fewer := _replayed(trial, steps[:at], steps[at + 1 :])) is not None:
                walk, steps = trial, fewer
            work = trial.position.work - puzzle.cells
    ending = walk.position.contradiction()
    assert ending
    return [*(walk.tell(*step) for step in steps), walk.position.tell("contradiction", ending)]


def _replayed(walk: Walk, before: Steps, after: Steps) -> Steps | None:
    """Those of the later steps that can still be found, if they lead to a contradiction."""
    position, taken = walk.position, list(before)
    for _, step in before:
        position.mark(step.stars, step.dots)
    for technique, old in after:
        if position.contradiction():
            break
        if new := _likest(old, islice(technique.find(position), _MOST_PLACES)):
            position.mark(new.stars, new.dots)
            taken.append((technique, new))
    return taken if position.contradiction() else None


def _likest(old: Deduction, found: Iterable[Deduction]) -> Deduction | None:
    """One that marks some of the same, if possible by the same units."""
    first = None
    for new in (it for it in found if it.stars & old.stars or it.dots & old.dots):
        if list(new.units) == list(old.units):
            return new
        first = first or new
    return first
