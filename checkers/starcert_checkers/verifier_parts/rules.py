"""Rules, and what it is to obey them"""

from collections.abc import Callable, Sequence
from itertools import repeat
from typing import Any, NamedTuple

from .refusal import Refused, is_text, need


class Count(NamedTuple):
    """At most `most` of these literals are true; or, if `exact`, just so many. No variable comes twice."""

    literals: list[int]
    most: int
    exact: bool
    weights: list[int] | None = None  # how many times each counts, if not once


class Graph(NamedTuple):
    """The nodes that are on form one piece, or there is none. Nodes are numbered from 1."""

    nodes: list[int]  # for each, the literal that says that it is on
    edges: list[tuple[int, int, int]]  # two nodes, and the literal that says that the edge is in use


class Rules(NamedTuple):
    """A puzzle as constraints on variables."""

    variables: int
    shown: int  # two solutions are the same if they agree on so many of the first variables
    counts: list[Count]
    clauses: list[Sequence[int]]  # of these literals, at least one is true
    write: Callable[[set[int]], str]  # the solution that has these variables true, as a certificate states it
    version: int  # of the format
    graphs: Sequence[Graph] = ()
    distinct: tuple[int, int] = (0, 0)  # how many rows and columns must differ; they are the first counts
    digest_lines: Sequence[str] = ()  # in format 1


def terms_of(count: Count) -> list[tuple[int, int]]:
    """Each literal with its weight."""
    return list(zip(count.literals, count.weights or repeat(1)))


def pieces_of(graph: Graph, true: set[int]) -> list[list[int]]:
    """The pieces that the nodes which are on form, when these literals are true."""
    neighbours: dict[int, list[int]] = {node: [] for node, on in enumerate(graph.nodes, 1) if on in true}
    for a, b, in_use in graph.edges:
        if in_use in true:
            neighbours[a].append(b)
            neighbours[b].append(a)
    pieces = []
    while neighbours:
        piece = []
        waiting = [next(reversed(neighbours))]
        while waiting:
            node = waiting.pop()
            if node in neighbours:
                piece.append(node)
                waiting += neighbours.pop(node)
        pieces.append(piece)
    return pieces


def true_variables(rules: Rules, witness: Any) -> set[int]:
    """The variables that are true in a string of 0 and 1. Refuses one that breaks any rule."""
    need(is_text(witness, "[01]*") and len(witness) == rules.variables, "a solution does not fit the puzzle")
    true = {variable if value == "1" else -variable for variable, value in enumerate(witness, 1)}
    for number, count in enumerate(rules.counts, 1):
        if count.weights is None:
            held = len(true.intersection(count.literals))
        else:
            held = sum(weight for literal, weight in terms_of(count) if literal in true)
        if held > count.most or (count.exact and held < count.most):
            raise Refused(f"a solution breaks rule {number}")
    need(not any(map(true.isdisjoint, rules.clauses)), "a solution breaks a clue or a rule")
    need(all(len(pieces_of(graph, true)) <= 1 for graph in rules.graphs), "a solution is not in one piece")
    rows, columns = rules.distinct
    for parallel in rules.counts[:rows], rules.counts[rows : rows + columns]:
        patterns = {tuple(literal in true for literal in line.literals) for line in parallel}
        need(len(patterns) == len(parallel), "a solution has two equal lines")
    return {literal for literal in true if literal > 0}


def solutions_are_equal_in_size(rules: Rules) -> bool:
    """Whether exact counts divide the shown variables between them, so that every solution has equally many true."""
    uncovered = set(range(1, rules.shown + 1))
    for count in rules.counts:
        if count.exact and count.weights is None and uncovered.issuperset(count.literals):
            uncovered.difference_update(count.literals)
        if not uncovered:
            return True
    return False


def clause_against(rules: Rules, true: set[int]) -> list[int]:
    """The clause that every solution satisfies, except the one with just these shown variables true."""
    if rules.version == 1 and solutions_are_equal_in_size(rules):
        # Any other solution lacks one of these. Proofs in format 1 rest on this shorter clause.
        return [-variable for variable in sorted(true)]
    return [-variable if variable in true else variable for variable in range(1, rules.shown + 1)]
