"""One line at a time. It is half 0s and half 1s, and a solution holds one of the ways to complete it."""

from collections.abc import Iterator
from itertools import pairwise, permutations

from ..technique import Deduction
from .position import BinaryPosition, setting


def full_line(at: BinaryPosition) -> Iterator[Deduction]:
    for value in (0, 1):
        known = at.having(value)
        for unit, cells in enumerate(at.units):
            if cells & at.open and 2 * (cells & known).bit_count() == len(at.lines[unit]):
                reason = f"{at.unit_names[unit]} has all of its {value}s"
                yield setting(1 - value, cells & at.open, cells & known, [unit], reason)


def count_with_signs(at: BinaryPosition) -> Iterator[Deduction]:
    """Two open cells with an x between them hold one of each."""
    for unit, line in enumerate(at.lines if at.signs else []):
        paired = 0
        for first, second in pairwise(line):
            both = 1 << first | 1 << second
            if at.signs.get((first, second)) is False and both & at.open & ~paired == both:
                paired |= both
        for value in (0, 1) if paired and (rest := at.units[unit] & at.open & ~paired) else ():
            known = at.units[unit] & at.having(value)
            if 2 * known.bit_count() + paired.bit_count() == len(line):
                reason = (
                    f"each x pair among {at.say(paired)} holds a {value}, which gives {at.unit_names[unit]} all of them"
                )
                yield setting(1 - value, rest, known | paired, [unit], reason)


def _possible(at: BinaryPosition, line: range) -> tuple[int, int]:
    """The cells that are 0 in some completion, and those that are 1 in some."""
    possible, ends = [0, 0], dict[tuple[int, int, str], bool]()

    def completes(index: int, ones: int, last: str) -> bool:
        if index == len(line):
            return 2 * ones == len(line)
        if (index, ones, last) not in ends:
            at.pay(1)
            cell, ends[index, ones, last] = line[index], False
            same = at.signs.get((line[index - 1], cell)) if index else None
            for value in (0, 1) if at.open >> cell & 1 else (at.stars >> cell & 1,):
                fits = last != str(value) * 2 and same in (None, last[-1:] == str(value))
                if fits and completes(index + 1, ones + value, last[-1:] + str(value)):
                    ends[index, ones, last] = True
                    possible[value] |= 1 << cell
        return ends[index, ones, last]

    completes(0, 0, "")
    return possible[0], possible[1]


def completions(at: BinaryPosition) -> Iterator[Deduction]:
    for unit, cells in enumerate(at.units):
        if free := cells & at.open:
            key = (unit, free, cells & at.stars)
            zeros, ones = at.completions[key] = at.completions.get(key) or _possible(at, at.lines[unit])
            if free & (zeros ^ ones):
                reason = f"every way to complete {at.unit_names[unit]} agrees on some cells"
                yield Deduction(free & ~zeros, free & ~ones, cells, [unit], reason)


def avoid_copy(at: BinaryPosition) -> Iterator[Deduction]:
    """A line with all of a finished line's 1s, or all of its 0s, would be a copy of it."""
    for axis in (range(at.puzzle.height), range(at.puzzle.height, len(at.lines))):
        for done, unit in permutations(axis, 2):
            shift = at.lines[unit][0] - at.lines[done][0]
            for value in (0, 1) if at.units[unit] & at.open and not at.units[done] & at.open else ():
                theirs = at.units[done] & at.having(value)
                lacking = (theirs << shift if shift > 0 else theirs >> -shift) & ~at.having(value)
                if lacking & at.open and lacking.bit_count() == 1:
                    copy, original = at.unit_names[unit], at.unit_names[done]
                    reason = f"a {value} at {at.say(lacking)} would make {copy} a copy of {original}"
                    yield setting(1 - value, lacking, at.units[done] | at.units[unit], [unit, done], reason)
