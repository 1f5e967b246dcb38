"""The rules about neighbours, applied directly: signs, and never three alike in a row."""

from collections.abc import Iterator

from starcert_puzzles.bits import members_of
from starcert_service.grade.technique import Deduction

from .position import BinaryPosition, set_to


def follow_sign(position: BinaryPosition) -> Iterator[Deduction]:
    """A sign with a value on one side settles the other side: the same value for =, and the other one for x."""
    for (first, second), same in position.signs.items():
        first_is_open = (position.open >> first) & 1
        second_is_open = (position.open >> second) & 1
        if first_is_open == second_is_open:
            continue
        if first_is_open:
            known, free = 1 << second, 1 << first
        else:
            known, free = 1 << first, 1 << second
        value = 1 if position.stars & known else 0
        likeness = "is too" if same else "is not"
        reason = f"{position.say(known)} is a {position.words[value]}, and the sign says that its neighbour {likeness}"
        yield set_to(value if same else 1 - value, free, known, [], reason)


def pair(position: BinaryPosition) -> Iterator[Deduction]:
    """The cells at the ends of two alike have the other value, or there would be three in a row."""
    for value in (0, 1):
        known = position.having(value)
        for step, starts in position.directions:
            # Each of these sets holds a pair by its first cell. `starts` keeps all three cells in one line.
            pairs = known & (known >> step)
            open_before = pairs & ((position.open & starts) << step)
            open_after = pairs & starts & (position.open >> (2 * step))
            for cell in members_of(open_before | open_after):
                first = 1 << cell
                second = first << step
                ends = 0
                if first & open_before:
                    ends |= first >> step
                if first & open_after:
                    ends |= second << step
                yield _not_three(position, value, first | second, ends, position.line_of(cell, step))


def sandwich(position: BinaryPosition) -> Iterator[Deduction]:
    """The cell between two alike has the other value, or there would be three in a row."""
    for value in (0, 1):
        known = position.having(value)
        for step, starts in position.directions:
            # The first cell of each run of known, open, known.
            sandwiches = starts & known & (position.open >> step) & (known >> (2 * step))
            for cell in members_of(sandwiches):
                first = 1 << cell
                middle = first << step
                last = middle << step
                yield _not_three(position, value, first | last, middle, position.line_of(cell, step))


def _not_three(position: BinaryPosition, value: int, alike: int, others: int, unit: int) -> Deduction:
    """The two cells of `alike` hold `value`, so the `others` don't."""
    reason = f"{position.say(alike)} are both {position.words[value]}s, and there can't be three in a row"
    return set_to(1 - value, others, alike, [unit], reason)
