"""A weighted sum as clauses, since Gluecard can only count."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import accumulate, combinations

from .model import Clause

Term = Sequence[tuple[int, int]]  # one variable: for each of its values, the literal and what it then adds

_MOST_STEPS = 50_000  # from one partial sum to the next


def sum_clauses(
    terms: Sequence[Term], least: int | None, most: int | None, new_variable: Callable[[], int]
) -> list[Clause]:
    """The terms add up to a number within the bounds. None is no bound."""
    floors = [min(amount for _, amount in term) for term in terms]
    terms = [[(literal, amount - floor) for literal, amount in term] for term, floor in zip(terms, floors)]
    highest = sum(max(amount for _, amount in term) for term in terms)
    low = 0 if least is None else max(0, least - sum(floors))
    high = highest if most is None else min(highest, most - sum(floors))
    if low > high:
        return [[]]
    layers = _partial_sums(terms, low, high)
    if layers is None:
        return _adder(terms, low, high, new_variable)
    return _diagram(terms, layers, new_variable)


_SAFE = -1  # in the place of a partial sum that is within the bounds whatever follows
Layer = dict[int, dict[int, int]]  # for each partial sum, by literal: the next one, where there is hope


def _partial_sums(terms: Sequence[Term], low: int, high: int) -> list[Layer] | None:
    """A layer for each term, or None if there are too many."""
    tops = [max(amount for _, amount in term) for term in terms]
    still_to_come = list(accumulate(reversed(tops), initial=0))[-2::-1]
    layers: list[Layer] = []
    reached = {0}
    steps = 0
    for term, rest in zip(terms, still_to_come):
        steps += len(reached) * len(term)
        if steps > _MOST_STEPS:
            return None
        layer: Layer = {}
        for total in sorted(reached):
            after = {literal: total + amount for literal, amount in term}
            layer[total] = {
                literal: _SAFE if total == _SAFE or low <= sum_ <= high - rest else sum_
                for literal, sum_ in after.items()
                if total == _SAFE or low - rest <= sum_ <= high
            }
        layers.append(layer)
        reached = {sum_ for step in layer.values() for sum_ in step.values()}
    return layers


def _diagram(terms: Sequence[Term], layers: list[Layer], new_variable: Callable[[], int]) -> list[Clause]:
    """A helper for each partial sum says that it is reached. A value needs a reached one that it can follow."""
    reached = [{total: new_variable() for total in layer} for layer in layers]
    clauses: list[Clause] = [[first[0]] for first in reached[:1]]
    for at, (term, layer) in enumerate(zip(terms, layers)):
        following = reached[at + 1] if at + 1 < len(layers) else {}
        leading_to: dict[int, list[int]] = defaultdict(list)
        for total, step in layer.items():
            here = reached[at][total]
            clauses.append([-here, *step])
            for literal, sum_ in step.items():
                if following:
                    clauses.append([-here, -literal, following[sum_]])
                    leading_to[sum_].append(here)
            if following:
                clauses.append([-here, *(following[sum_] for sum_ in dict.fromkeys(step.values()))])
        clauses += ([-following[sum_], *before] for sum_, before in leading_to.items())
        for literal, _ in term:
            clauses.append([-literal, *(reached[at][total] for total, step in layer.items() if literal in step)])
    return clauses


def _adder(terms: Sequence[Term], low: int, high: int, new_variable: Callable[[], int]) -> list[Clause]:
    """Adds in binary. It propagates poorly, but stays small whatever the weights."""
    false = new_variable()
    clauses: list[Clause] = [[-false]]
    columns: dict[int, list[int]] = defaultdict(list)
    for literal, amount in (each for term in terms for each in term):
        for place in range(amount.bit_length()):
            if amount >> place & 1:
                columns[place].append(literal)
    digits: list[int] = []
    while len(digits) <= max(columns, default=0) or len(digits) < high.bit_length():
        column = columns[len(digits)]
        while len(column) > 1:
            inputs = [column.pop(), column.pop(), column.pop() if column else false]
            digit, carry = new_variable(), new_variable()
            clauses += _full_adder(inputs, digit, carry)
            column.insert(0, digit)
            columns[len(digits) + 1].append(carry)
        digits.append(column[0] if column else false)
    complement = (1 << len(digits)) - 1 - low
    return clauses + _no_more_than(digits, high) + _no_more_than([-digit for digit in digits], complement)


def _full_adder(inputs: list[int], digit: int, carry: int) -> list[Clause]:
    clauses: list[Clause] = []
    for a, b in combinations(inputs, 2):
        clauses += [[-a, -b, carry], [a, b, -carry]]
    for true in range(8):
        differing = [-literal if true >> at & 1 else literal for at, literal in enumerate(inputs)]
        clauses.append([*differing, digit if true.bit_count() % 2 else -digit])
    return clauses


def _no_more_than(digits: list[int], bound: int) -> list[Clause]:
    """A digit may be 1 where the bound's is 0 only if a higher one is 0 where the bound's is 1."""
    ones = [place for place in range(len(digits)) if bound >> place & 1]
    return [
        [-digit, *(-digits[higher] for higher in ones if higher > place)]
        for place, digit in enumerate(digits)
        if place not in ones
    ]
