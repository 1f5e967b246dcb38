"""What-ifs for a family whose easy techniques say just what they rest on."""

import copy
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from starcert_puzzles.bits import members_of
from starcert_puzzles.puzzle import Assignment

from .technique import Consequence, Deduction, Position

Find = Callable[[Any], Iterator[Deduction]]


def what_if(position: Any, easy: Sequence[Find], most_rounds: int, is_terse: bool = False) -> Iterator[Deduction]:
    """A value from which the easy techniques reach a contradiction within so many rounds.

    It `is_terse` where a link's reason says all, so that its values need no words.
    """
    for variable in members_of(position.open):
        for supposed in (Deduction(1 << variable, 0, 0, [], ""), Deduction(0, 1 << variable, 0, [], "")):
            trial = copy.copy(position)
            trail = _trail(trial, supposed, easy, most_rounds)
            position.pay(position.work - trial.work)
            if trail:
                yield _told(position, _needed(trail), is_terse)


def _trail(trial: Position, supposed: Deduction, easy: Sequence[Find], most_rounds: int) -> list[Deduction]:
    """Each round takes all the steps of the easiest technique that has any."""
    trail, steps = [], [supposed]
    for _ in range(most_rounds + 1):
        for step in steps:
            if (step.stars | step.dots) & ~trial.open == 0:  # or another has got there first
                trail.append(step)
                trial.mark(step.stars, step.dots)
        if fault := trial.contradiction():
            return [*trail, fault]
        if not (steps := next(filter(None, (list(find(trial)) for find in easy)), [])):
            break
    return []


def _needed(trail: list[Deduction]) -> list[Deduction]:
    """The supposition, the contradiction, and the steps between that it rests on."""
    kept, wanted = [trail[-1]], trail[-1].cells
    for step in reversed(trail[1:-1]):
        if (step.stars | step.dots) & wanted:
            kept.append(step)
            wanted |= step.cells
    return [trail[0], *reversed(kept)]


def _told(position: Any, trail: list[Deduction], is_terse: bool) -> Deduction:
    *steps, fault = trail
    chain = [Consequence(step.stars, step.dots, step.reason) for step in steps]
    supposed, *said = (position.puzzle.say_values(Assignment(link.stars, link.dots)) for link in chain)
    told = (link.reason if is_terse else f"{words} ({link.reason})" for words, link in zip(said, chain[1:]))
    links = "".join(f"{words}; then " for words in told)
    touched = sum(link.stars | link.dots for link in chain)
    return Deduction(chain[0].dots, chain[0].stars, touched, [], f"if {supposed}, then {links}{fault.reason}", chain)
