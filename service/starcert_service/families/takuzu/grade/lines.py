"""One line at a time. It is half 0s and half 1s, and a solution holds one of the ways to complete it."""

from collections.abc import Iterator
from itertools import pairwise, permutations

from starcert_service.grade.technique import Deduction

from .position import BinaryPosition, set_to

_NO_VALUE = -1  # of a cell before the start of a line


def full_line(position: BinaryPosition) -> Iterator[Deduction]:
    """If half of a line has one value, it has all of those, so its open cells have the other value."""
    for value in (0, 1):
        known = position.having(value)
        for unit, cells in enumerate(position.units):
            free = cells & position.open
            if free and 2 * (cells & known).bit_count() == len(position.lines[unit]):
                reason = f"{position.unit_names[unit]} has all of its {position.words[value]}s"
                yield set_to(1 - value, free, cells & known, [unit], reason)


def count_with_signs(position: BinaryPosition) -> Iterator[Deduction]:
    """Two open cells with an x between them hold one of each value.

    If such pairs bring a value up to half of the line, the line's other open cells have the other value.
    """
    if not position.signs:
        return
    for unit, line in enumerate(position.lines):
        paired = _x_pairs(position, line)
        rest = position.units[unit] & position.open & ~paired
        if not paired or not rest:
            continue
        for value in (0, 1):
            known = position.units[unit] & position.having(value)
            count = known.bit_count() + paired.bit_count() // 2
            if 2 * count == len(line):
                reason = (
                    f"each x pair among {position.say(paired)} holds a {position.words[value]}, "
                    f"which gives {position.unit_names[unit]} all of them"
                )
                yield set_to(1 - value, rest, known | paired, [unit], reason)


def _x_pairs(position: BinaryPosition, line: range) -> int:
    """The cells of some pairs of open cells that have an x between them. No cell is in two pairs."""
    paired = 0
    for first, second in pairwise(line):
        if position.signs.get((first, second)) is False:
            both = (1 << first) | (1 << second)
            if (both & position.open) == both and not both & paired:
                paired |= both
    return paired


def completions(position: BinaryPosition) -> Iterator[Deduction]:
    """A cell that has the same value in every way to complete its line has that value: a solution holds one of them."""
    for unit, cells in enumerate(position.units):
        free = cells & position.open
        if not free:
            continue
        key = (unit, free, cells & position.stars)
        if key not in position.known_completions:
            position.known_completions[key] = _possible_values(position, position.lines[unit])
        can_be_zero, can_be_one = position.known_completions[key]
        ones = free & can_be_one & ~can_be_zero
        zeros = free & can_be_zero & ~can_be_one
        if ones or zeros:
            reason = f"every way to complete {position.unit_names[unit]} agrees on some cells"
            yield Deduction(ones, zeros, cells, [unit], reason)


def _possible_values(position: BinaryPosition, line: range) -> tuple[int, int]:
    """The cells that are 0 in some completion of the line, and those that are 1 in some."""
    can_be = {0: 0, 1: 0}  # for each value, the cells
    answers: dict[tuple[int, int, int, int], bool] = {}

    def can_complete(index: int, ones: int, before_last: int, last: int) -> bool:
        """Whether the line can be filled from `index` on, after cells with this many 1s and these last two values."""
        if index == len(line):
            return 2 * ones == len(line)
        state = (index, ones, before_last, last)
        if state in answers:
            return answers[state]
        position.pay(1)
        cell = line[index]
        same = position.signs.get((line[index - 1], cell)) if index else None
        is_open = (position.open >> cell) & 1
        values = (0, 1) if is_open else ((position.stars >> cell) & 1,)
        answer = False
        for value in values:  # no early exit: `can_be` must learn of both values
            makes_three = value == last == before_last
            breaks_sign = same is not None and same != (value == last)
            if not makes_three and not breaks_sign and can_complete(index + 1, ones + value, last, value):
                answer = True
                can_be[value] |= 1 << cell
        answers[state] = answer
        return answer

    can_complete(0, 0, _NO_VALUE, _NO_VALUE)
    return can_be[0], can_be[1]


def avoid_copy(position: BinaryPosition) -> Iterator[Deduction]:
    """A line with all of a finished line's 1s, or all of its 0s, would be a copy of it.

    Where lines must be distinct, a line that lacks just one of them has the other value in that cell.
    """
    units = position.units
    for axis in position.axes:
        for finished, unit in permutations(axis, 2):
            if units[finished] & position.open or not units[unit] & position.open:
                continue
            shift = position.lines[unit].start - position.lines[finished].start
            for value in (0, 1):
                known = position.having(value)
                original = units[finished] & known
                copied = original << shift if shift > 0 else original >> -shift  # the same places in this line
                lacking = copied & ~known
                if lacking & position.open and lacking.bit_count() == 1:
                    reason = (
                        f"a {position.words[value]} at {position.say(lacking)} would make "
                        f"{position.unit_names[unit]} a copy of {position.unit_names[finished]}"
                    )
                    yield set_to(1 - value, lacking, units[finished] | units[unit], [unit, finished], reason)
