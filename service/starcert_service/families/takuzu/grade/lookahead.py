"""Lookahead. If a value leads by the easy steps to a broken rule, the cell has the other one."""

import copy
from collections.abc import Iterator

from starcert_puzzles.bits import members_of
from starcert_service.grade.technique import Deduction

from .lines import avoid_copy, count_with_signs, full_line
from .neighbours import follow_sign, pair, sandwich
from .position import BinaryPosition, set_to


def lookahead(position: BinaryPosition) -> Iterator[Deduction]:
    """Tries each value in each open cell, and follows the easy steps from there.

    Those steps are all forced. So if a rule breaks, the value is to blame, and the cell has the other one.
    """
    for cell in members_of(position.open):
        assumed = 1 << cell
        for value in (0, 1):
            trial = copy.copy(position)
            step: Deduction | None = set_to(value, assumed, 0, [], "")
            while step:
                position.pay(len(position.lines))
                trial.mark(step.stars, step.dots)
                fault = _bad_line(trial) or _broken_sign(trial) or _equal_lines(trial)
                if fault:
                    settled = position.open & ~trial.open & ~assumed
                    outcome = f"settle {position.say(settled)}, and then {fault}" if settled else fault
                    reason = f"a {value} at {position.say(assumed)} would {outcome}"
                    yield set_to(1 - value, assumed, settled, [], reason)
                    break
                step = next(_easy_steps(trial), None)


def _easy_steps(position: BinaryPosition) -> Iterator[Deduction]:
    yield from follow_sign(position)
    yield from pair(position)
    yield from sandwich(position)
    yield from full_line(position)
    yield from count_with_signs(position)
    if position.puzzle.distinct_lines:
        yield from avoid_copy(position)


def _bad_line(position: BinaryPosition) -> str | None:
    """A line with three alike in a row, or too many of one value, in words that follow 'would'."""
    for value in (0, 1):
        known = position.having(value)
        for step, starts in position.directions:
            threes = starts & known & (known >> step) & (known >> (2 * step))  # by their first cells
            if threes:
                last = threes.bit_length() - 1
                return f"put three {value}s in a row in {position.unit_names[position.line_of(last, step)]}"
        for unit, cells in enumerate(position.units):
            if 2 * (cells & known).bit_count() > len(position.lines[unit]):
                return f"put too many {value}s in {position.unit_names[unit]}"
    return None


def _broken_sign(position: BinaryPosition) -> str | None:
    """A sign that its two cells disobey, in words that follow 'would'."""
    for (first, second), same in position.signs.items():
        both = (1 << first) | (1 << second)
        if both & position.open:
            continue
        alike = (both & position.stars) in (0, both)
        if alike != same:
            return f"break the sign between {position.say(both)}"
    return None


def _equal_lines(position: BinaryPosition) -> str | None:
    """Two finished parallel lines that are alike and must not be, in words that follow 'would'."""
    if not position.puzzle.distinct_lines:
        return None
    for axis in position.axes:
        line_with: dict[int, int] = {}  # by its pattern of 1s
        for unit in axis:
            cells = position.units[unit]
            if cells & position.open:
                continue
            pattern = (cells & position.stars) >> position.lines[unit].start
            if pattern in line_with:
                return f"make {position.say_units([line_with[pattern], unit])} alike"
            line_with[pattern] = unit
    return None
