"""Lookahead. If a value leads by the easy steps to a broken rule, the cell has the other one."""

import copy
from collections.abc import Iterator

from starcert_puzzles.bits import members_of
from starcert_puzzles.puzzle import Assignment
from starcert_service.grade.technique import Consequence, Deduction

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
            chain = []
            while step:
                position.pay(len(position.lines))
                trial.mark(step.stars, step.dots)
                chain.append(Consequence(step.stars, step.dots, step.reason))
                if fault := _fault(trial):
                    say = position.puzzle.say_values
                    links = "".join(f"{say(Assignment(*link[:2]))} ({link.reason}); then " for link in chain[1:])
                    reason = f"if {say(Assignment(*chain[0][:2]))}, then {links}{fault}"
                    settled = position.open & ~trial.open & ~assumed
                    yield set_to(1 - value, assumed, settled, [], reason)._replace(chain=chain)
                    break
                step = next(_easy_steps(trial), None)


def _fault(position: BinaryPosition) -> str | None:
    return _bad_line(position) or _broken_sign(position) or _equal_lines(position)


class CheckedPosition(BinaryPosition):
    """One that may be impossible."""

    def contradiction(self) -> Deduction | None:
        fault = _fault(self)
        return Deduction(0, 0, 0, [], fault) if fault else None


def _easy_steps(position: BinaryPosition) -> Iterator[Deduction]:
    yield from follow_sign(position)
    yield from pair(position)
    yield from sandwich(position)
    yield from full_line(position)
    yield from count_with_signs(position)
    if position.puzzle.distinct_lines:
        yield from avoid_copy(position)


def _bad_line(position: BinaryPosition) -> str | None:
    """A line with three alike in a row, or too many of one value, in words."""
    for value in (0, 1):
        known = position.having(value)
        for step, starts in position.directions:
            threes = starts & known & (known >> step) & (known >> (2 * step))  # by their first cells
            if threes:
                last = threes.bit_length() - 1
                return (
                    f"{position.unit_names[position.line_of(last, step)]} has three {position.words[value]}s in a row"
                )
        for unit, cells in enumerate(position.units):
            if 2 * (cells & known).bit_count() > len(position.lines[unit]):
                return f"{position.unit_names[unit]} has too many {position.words[value]}s"
    return None


def _broken_sign(position: BinaryPosition) -> str | None:
    """A sign that its two cells disobey, in words."""
    for (first, second), same in position.signs.items():
        both = (1 << first) | (1 << second)
        if both & position.open:
            continue
        alike = (both & position.stars) in (0, both)
        if alike != same:
            return f"the sign between {position.say(both)} is broken"
    return None


def _equal_lines(position: BinaryPosition) -> str | None:
    """Two finished parallel lines that are alike and must not be, in words."""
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
                return f"{position.say_units([line_with[pattern], unit])} are alike"
            line_with[pattern] = unit
    return None
