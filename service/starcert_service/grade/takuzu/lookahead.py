"""Lookahead. If a value leads by the easy steps to a broken rule, the cell has the other one."""

import copy
from collections.abc import Iterator

from starcert_puzzles.grid import cells_of

from ..technique import Deduction
from .lines import avoid_copy, count_with_signs, full_line
from .neighbours import follow_sign, pair, sandwich
from .position import BinaryPosition, setting


def _broken(at: BinaryPosition) -> str:
    for value in (0, 1):
        known = at.having(value)
        for step, starts in at.directions:
            if three := starts & known & known >> step & known >> 2 * step:
                return f"put three {value}s in a row in {at.unit_names[at.line_of(three.bit_length() - 1, step)]}"
        for unit, cells in enumerate(at.units):
            if 2 * (cells & known).bit_count() > len(at.lines[unit]):
                return f"put too many {value}s in {at.unit_names[unit]}"
    for (first, second), same in at.signs.items():
        both = 1 << first | 1 << second
        if not both & at.open and ((both & at.stars).bit_count() != 1) != same:
            return f"break the sign between {at.say(both)}"
    finished: dict[tuple[bool, int], int] = {}
    for unit, cells in enumerate(at.units if at.puzzle.distinct_lines else []):
        pattern = (unit < at.puzzle.height, (cells & at.stars) >> at.lines[unit][0])
        if not cells & at.open and finished.setdefault(pattern, unit) != unit:
            return f"make {at.say_units([finished[pattern], unit])} alike"
    return ""


def lookahead(at: BinaryPosition) -> Iterator[Deduction]:
    easy = [follow_sign, pair, sandwich, full_line, count_with_signs, *[avoid_copy] * at.puzzle.distinct_lines]
    for cell in cells_of(at.open):
        for value in (0, 1):
            trial, fault = copy.copy(at), ""
            step: Deduction | None = setting(value, 1 << cell, 0, [], "")
            while step and not fault:
                at.pay(len(at.lines))
                trial.mark(step.stars, step.dots)
                fault = _broken(trial)
                step = next((found for technique in easy for found in technique(trial)), None)
            if fault:
                forced = at.open & ~trial.open & ~(1 << cell)
                then = f"settle {at.say(forced)}, and then " * bool(forced)
                yield setting(1 - value, 1 << cell, forced, [], f"a {value} at {at.say(1 << cell)} would {then}{fault}")
