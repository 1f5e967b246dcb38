"""The rules about neighbours, applied directly: signs, and never three alike in a row."""

from collections.abc import Iterator

from starcert_puzzles.grid import cells_of

from ..technique import Deduction
from .position import BinaryPosition, setting


def follow_sign(at: BinaryPosition) -> Iterator[Deduction]:
    for (first, second), same in at.signs.items():
        if (at.open >> first ^ at.open >> second) & 1:
            known, free = (second, first) if at.open >> first & 1 else (first, second)
            value = at.stars >> known & 1
            likeness = "is too" if same else "is not"
            reason = f"{at.say(1 << known)} is a {value}, and the sign says that its neighbour {likeness}"
            yield setting(value if same else 1 - value, 1 << free, 1 << known, [], reason)


def pair(at: BinaryPosition) -> Iterator[Deduction]:
    for value in (0, 1):
        known = at.having(value)
        for step, starts in at.directions:
            pairs = known & known >> step
            before, after = pairs & (at.open & starts) << step, pairs & starts & at.open >> 2 * step
            for cell in cells_of(before | after):
                ends = (before & 1 << cell) >> step | (after & 1 << cell) << 2 * step
                two = 1 << cell | 1 << cell + step
                reason = f"{at.say(two)} are both {value}s, and there can't be three in a row"
                yield setting(1 - value, ends, two, [at.line_of(cell, step)], reason)


def sandwich(at: BinaryPosition) -> Iterator[Deduction]:
    for value in (0, 1):
        known = at.having(value)
        for step, starts in at.directions:
            for cell in cells_of(starts & known & at.open >> step & known >> 2 * step):
                two = 1 << cell | 1 << cell + 2 * step
                reason = f"{at.say(two)} are both {value}s, and there can't be three in a row"
                yield setting(1 - value, 1 << cell + step, two, [at.line_of(cell, step)], reason)
