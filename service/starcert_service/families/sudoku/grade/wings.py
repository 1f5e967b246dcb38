"""Patterns of cells that have two or three candidates."""

from collections.abc import Iterator
from itertools import combinations

from starcert_puzzles.bits import bits_of, members_of
from starcert_service.grade.technique import Deduction

from .position import Candidates


def _cells_with(position: Candidates, candidates: int) -> int:
    position.pay(len(position.digits))
    return bits_of(cell for cell, digits in enumerate(position.digits) if digits.bit_count() == candidates)


def _say_choice(position: Candidates, cell: int) -> str:
    return f"{position.say_cells(1 << cell)} is {position.say_digits(position.digits[cell], 'or')}"


def pivoted(position: Candidates, pivots_digits: int) -> Iterator[Deduction]:
    """Whichever digit a pivot has, it or one of two cells that it sees has the digit that those two share."""
    digits, pairs = position.digits, _cells_with(position, 2)
    for pivot in members_of(_cells_with(position, pivots_digits)):
        for first, second in combinations(members_of(pairs & position.peers[pivot]), 2):
            position.pay(1)
            shared = digits[first] & digits[second]
            if shared.bit_count() != 1 or digits[pivot] & ~shared != digits[first] ^ digits[second]:
                continue
            holders = [first, second, *[pivot] * bool(digits[pivot] & shared)]
            if position.variables(seen := position.seen_by_all(holders), shared):
                reason = (
                    f"{_say_choice(position, pivot)}, {_say_choice(position, first)}, and "
                    f"{_say_choice(position, second)}. Whichever the first is, "
                    f"{position.say_cells(bits_of(holders), 'or')} is {position.say_digits(shared)}"
                )
                pattern = position.variables(bits_of([pivot, first, second]), -1)
                yield position.removing(seen, shared, pattern, [], reason)


def w_wings(position: Candidates) -> Iterator[Deduction]:
    """Two cells with the same pair can't both take one of its digits, since some unit would have no place for it."""
    for first, second in combinations(members_of(_cells_with(position, 2)), 2):
        position.pay(1)
        pair, both = position.digits[first], 1 << first | 1 << second
        for digit in members_of(pair if pair == position.digits[second] else 0):
            other, seen = pair ^ 1 << digit, position.seen_by_all([first, second])
            for unit, cells in enumerate(position.units if position.variables(seen, other) else ()):
                here = position.places[digit] & cells
                if here and not here & both and not here & ~(position.peers[first] | position.peers[second]):
                    reason = (
                        f"{position.say_cells(both)} are each {position.say_digits(pair, 'or')}. Were both "
                        f"{position.say_digits(1 << digit)}, {position.unit_names[unit]} would have no place for it. "
                        f"One of them is {position.say_digits(other)}"
                    )
                    pattern = position.variables(both, pair) | position.variables(here, 1 << digit)
                    yield position.removing(seen, other, pattern, [unit], reason)


def unique_rectangles(position: Candidates) -> Iterator[Deduction]:
    """Three corners have the same pair. If the fourth had one of those digits, the four could be swapped."""
    side, digits, pairs = position.side, position.digits, _cells_with(position, 2)
    for corner in members_of(pairs):
        row, column = divmod(corner, side)
        twins = bits_of(cell for cell in members_of(pairs & position.peers[corner]) if digits[cell] == digits[corner])
        for across in members_of(twins & position.units[row]):
            for down in members_of(twins & position.units[side + column]):
                fourth = across + down - corner
                one_way, other_way = 1 << corner | 1 << fourth, 1 << across | 1 << down
                can_swap = all((it & one_way).bit_count() == (it & other_way).bit_count() for it in position.units)
                if can_swap and digits[fourth] & digits[corner]:
                    three = 1 << corner | other_way
                    reason = (
                        f"{position.say_cells(three)} are each {position.say_digits(digits[corner], 'or')}. Were "
                        f"{position.say_cells(1 << fourth)} too, the four could be swapped for a second solution"
                    )
                    yield position.removing(1 << fourth, digits[corner], position.variables(three, -1), [], reason)
