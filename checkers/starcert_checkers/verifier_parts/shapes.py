"""Runs, lines, sums by their bounds and sets of digits: the lowerings that format 3 adds"""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Sequence
from functools import lru_cache
from itertools import combinations, compress, pairwise
from operator import neg

from .lowering import Lowering
from .refusal import need
from .rules import Count, Graph

MOST_TERMS_BY_BOUNDS = 200_000  # in all the sums of a puzzle


def lower_runs(lowering: Lowering, cells: list[int], lengths: list[int]) -> None:
    """Each run is pushed to the right of its leftmost place by 0 to `spare` cells, and no less than the run before."""
    need(all(type(length) is int and length > 0 for length in lengths), "a run's length is not allowed")
    lowering.version = 3
    spare = len(cells) - sum(lengths) - len(lengths) + 1
    if not lengths or spare < 0:
        for clause in [[]] if lengths else [[-cell] for cell in cells]:
            lowering.clause(clause)
        return
    lowering.grow(7 * (len(lengths) + 1) * (spare + 1) + 3 * len(cells))
    true, add = lowering.always, lowering.clauses.extend
    off = list(map(neg, cells))
    before = [true, *[-true] * (spare + 1)]  # a run that is imagined to end just before the line
    start = 0
    for length in lengths:
        # For each k from 0 to spare + 1, the literal that says that the run is pushed by at least k.
        pushed = [true, *lowering.new_variables(spare), -true]
        less = list(map(neg, pushed))
        first = 0 if start else 1
        add(zip(pushed[1:spare], less[2:]))
        add(zip(pushed[1:-1], map(neg, before[1:])))
        add(zip(off[start + first - 1 : start + spare], before[first + 1 :], less[first:]))
        add(zip(cells[start:], pushed[1:] + [-true] * (length - 1), [-true] * (length - 1) + less[:-1]))
        before, start = pushed, start + length + 1
    add(zip(off[start - 1 :], before[1:]))


def lower_line(
    lowering: Lowering,
    edges: Sequence[tuple[Hashable, Hashable, int]],
    on: dict[Hashable, int],
    ends: Collection[Hashable] = (),
) -> None:
    """One loop, or with two `ends` one path. `on` has the literals of some nodes, which say that they are visited."""
    lowering.version = 3
    lowering.grow(4 * len(edges))
    meeting: dict[Hashable, list[int]] = defaultdict(list)
    for first, second, edge in edges:
        meeting[first].append(edge)
        meeting[second].append(edge)
    for node in (*on, *ends):
        meeting.setdefault(node, [])
    nodes = []
    for node, literals in meeting.items():
        is_on = lowering.always if node in ends else on.get(node) or lowering.new_variables(1)[0]
        nodes.append(is_on)
        if is_on == lowering.always:
            lowering.exactly(literals, 1 if node in ends else 2)
        elif len({abs(is_on), *map(abs, literals)}) > len(literals):  # so nothing has to be collected
            lowering.counts.append(Count([*literals, -is_on], 2, True, [1] * len(literals) + [2]))
        else:
            lowering.count([*literals, -is_on, -is_on], 2, exact=True)
    number = {node: at for at, node in enumerate(meeting, 1)}
    lowering.graphs.append(Graph(nodes, [(number[first], number[second], edge) for first, second, edge in edges]))
    lowering.clause([edge for _, _, edge in edges])


class Bounds:
    """Lets each variable of a sum feel how large the others are at least, which a count of values alone doesn't."""

    def __init__(self, lowering: Lowering) -> None:
        self.lowering = lowering
        self.terms = 0
        self.steps: dict[int, list[tuple[int, int]]] = {}  # by a variable's first literal

    def steps_of(self, literal_for: dict[int, int]) -> list[tuple[int, int]]:
        """For each value but the least: a helper that says that the variable reaches it, and how far up it is."""
        first = next(iter(literal_for.values()))
        if first not in self.steps:
            lowering, values = self.lowering, sorted(literal_for)
            reaches = [lowering.always, *lowering.new_variables(len(values) - 1), -lowering.always]
            for value, (this, above) in zip(values, pairwise(reaches)):
                has = literal_for[value]
                lowering.clauses += ([this, -above], [-has, this], [-has, -above], [has, -this, above])
            lowering.grow(9 * len(values))
            self.steps[first] = [(helper, high - low) for helper, (low, high) in zip(reaches[1:], pairwise(values))]
        return self.steps[first]

    def add(self, terms: list[tuple[int, dict[int, int]]], most: int) -> None:
        """The variables times their weights add up to at most so much."""
        size = len(terms) * sum(len(literal_for) for _, literal_for in terms)
        if len(terms) < 2 or size <= 2 * len(terms) ** 2 or self.terms + size > MOST_TERMS_BY_BOUNDS:
            return
        self.terms += size
        self.lowering.version = 3
        shares = []  # each variable's steps with positive weights, and the least that it adds
        for weight, literal_for in terms:
            steps, sign = self.steps_of(literal_for) * bool(weight), -1 if weight < 0 else 1
            least = min(weight * value for value in literal_for)
            shares.append(([sign * helper for helper, _ in steps], [abs(weight) * rise for _, rise in steps], least))
        slack = most - sum(least for _, _, least in shares)
        for own, (weight, literal_for) in enumerate(terms):
            beyond = {literal: weight * value - shares[own][2] for value, literal in literal_for.items()}
            literals, weights = [it for it in beyond if beyond[it]], list(filter(None, beyond.values()))
            for more_literals, more_weights, _ in shares[:own] + shares[own + 1 :]:
                literals += more_literals
                weights += more_weights
            self.lowering.collected_count(Count(literals, slack, False, weights))


@lru_cache(maxsize=1024)
def digit_sets(digits: int, size: int, total: int) -> list[tuple[int, ...]]:
    """The sets of so many of the digits from 1 on that have this sum."""
    return [chosen for chosen in combinations(range(1, digits + 1), size) if sum(chosen) == total]


@lru_cache(maxsize=1024)
def sets_by_digit(digits: int, size: int, total: int) -> list[tuple[list[bool], list[bool]]]:
    """For each digit: which of those sets have it, and which lack it."""
    sets = digit_sets(digits, size, total)
    return [([digit in it for it in sets], [digit not in it for it in sets]) for digit in range(1, digits + 1)]


def lower_cage(lowering: Lowering, cells: Sequence[Iterable[int]], total: int | None) -> None:
    """No digit comes twice, and they add up to any total. Each cell has a variable for each digit from 1 on."""
    lowering.version = 3
    places_of_digits = list(map(list, zip(*cells)))
    if total is None:
        lowering.counts += [Count(places, 1, False) for places in places_of_digits]
        return
    digits = len(places_of_digits)
    sets = digit_sets(digits, len(cells), total)
    is_used, is_chosen = lowering.new_variables(digits), list(lowering.new_variables(len(sets)))
    lowering.grow(digits * (len(cells) + len(sets) + 3))
    lowering.counts.append(Count(is_chosen, 1, True))
    for places, used, (having, lacking) in zip(places_of_digits, is_used, sets_by_digit(digits, len(cells), total)):
        lowering.counts += Count([*places, -used], 1, True), Count([*compress(is_chosen, having), -used], 1, True)
        lowering.clauses.append((used, *compress(is_chosen, lacking)))
