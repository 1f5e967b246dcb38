"""Runs, loops, paths and cages as clauses. The checkers take them apart in other ways."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from itertools import combinations

from .model import AtMost, Clause, Graph, Rule, Values


def pattern_of(lengths: Sequence[int]) -> list[int]:
    """An automaton's states, each as the value that leads to it: a gap, the cells of a run, a gap, and so on."""
    return [0, *(value for length in lengths for value in [*[1] * length, 0])]


def next_states(pattern: Sequence[int], state: int) -> list[int]:
    """A gap may go on."""
    return [state] * (not pattern[state]) + [state + 1] * (state + 1 < len(pattern))


def runs(cells: Sequence[int], lengths: Sequence[int], new_variable: Callable[[], int]) -> list[Clause]:
    """A helper for each cell and state says that the automaton is there. Propagation then misses nothing."""
    if sum(lengths) + len(lengths) - 1 > len(cells):
        return [[]]
    pattern = pattern_of(lengths)
    last = len(pattern) - 1
    layers = [
        {state: new_variable() for state in range(max(0, last - len(cells) + at), min(at + 1, last) + 1)}
        for at in range(len(cells))
    ]
    clauses: list[Clause] = []
    for at, (cell, layer) in enumerate(zip(cells, layers)):
        for value, literal in enumerate((-cell, cell)):
            helpers = [helper for state, helper in layer.items() if pattern[state] == value]
            clauses += [[-literal, *helpers], *([-helper, literal] for helper in helpers)]
        for state, helper in layer.items():
            if at + 1 < len(cells):
                after = layers[at + 1]
                clauses.append([-helper, *(after[it] for it in next_states(pattern, state) if it in after)])
            if at:
                before = layers[at - 1]
                sources = [it for it in (state - 1, state) if it in before and state in next_states(pattern, it)]
                clauses.append([-helper, *(before[it] for it in sources)])
    return clauses


def line(
    edges: Sequence[tuple[str, str, int]],
    through: Collection[str],
    ends: Collection[str],
    true: int,
    new_variable: Callable[[], int],
) -> dict[str | None, Rule]:
    """By node: an end has one edge, and any other at most two, but never just one. Under None: they hang together."""
    meeting: dict[str, list[int]] = defaultdict(list)
    for first, second, literal in edges:
        meeting[first].append(literal)
        meeting[second].append(literal)
    visited = {*through, *ends}
    is_on = {node: true if node in visited else new_variable() for node in meeting}
    rules: dict[str | None, Rule] = {}
    for node, literals in meeting.items():
        clauses = [[-is_on[node], *literals], *([-literal, is_on[node]] for literal in literals)]
        if node not in ends:
            clauses += ([-is_on[node], *literals[:at], *literals[at + 1 :]] for at in range(len(literals)))
        rules[node] = Rule((), clauses, [AtMost(literals, 1 if node in ends else 2)])
    index = {node: at for at, node in enumerate(meeting)}
    graph = Graph(list(is_on.values()), [(index[first], index[second], own, own) for first, second, own in edges])
    return rules | {None: Rule((), [[literal for _, _, literal in edges]], (), [graph])}


def cage(variables: Sequence[Values], total: int, new_variable: Callable[[], int]) -> list[Clause]:
    """Variables that differ have this total: they take just the values of one of the sets that add up to it."""
    numbers = sorted({int(value) for values in variables for value in values})
    sets = {new_variable(): it for it in combinations(numbers, len(variables)) if sum(it) == total}
    clauses: list[Clause] = [list(sets)]
    for number in numbers:
        is_needed, places = new_variable(), [values[number] for values in variables if number in values]
        having = [helper for helper, chosen in sets.items() if number in chosen]
        clauses += [[-is_needed, *places], [is_needed, *(helper for helper in sets if helper not in having)]]
        clauses += [*([-helper, is_needed] for helper in having), *([-place, *having] for place in places)]
    for helper, chosen in sets.items():
        clauses += ([-helper, *(values[it] for it in chosen if it in values)] for values in variables)
    return clauses
