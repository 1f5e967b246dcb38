"""Loops, paths and runs, in terms of the six constraints that the checkers know."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Any

from starcert_puzzles.errors import InvalidPuzzle
from starcert_puzzles.general.statement import opposite
from starcert_puzzles.words import shown

from .terms import Bool, Condition, Literal, Part, holding, texts_of


def connected(nodes: Mapping[Any, Literal | bool], edges: Iterable[tuple[Any, Any]]) -> Condition:
    """Nodes may be any values. One that is False is never on."""
    present = {node: on for node, on in nodes.items() if on is not False}
    names = {node: str(number) for number, node in enumerate(present, 1)}
    owns = edges if isinstance(edges, Mapping) else {}
    listed = []
    for a, b in edges:
        if a in names and b in names:
            listed.append([names[a], names[b], *(texts_of([owns[a, b]]) if owns else ())])
        elif a not in nodes or b not in nodes:
            raise InvalidPuzzle(f"the edge {shown((a, b))} has an end that is no node", "rules")
    ons = {names[node]: on if isinstance(on, bool) else texts_of([on])[0] for node, on in present.items()}
    return holding({"connected": ons, "edges": listed})


def line(
    edges: Mapping[tuple[Any, Any], Literal],
    ends: Sequence[Hashable],
    through: Iterable[Hashable],
    helper: Callable[[], Bool],
) -> Condition:
    """An end has one true edge, and any other node two or none. The nodes that have some form one piece."""
    meeting: dict[Hashable, list[str]] = defaultdict(list)
    for (a, b), literal in zip(edges, texts_of(edges.values())):
        if a == b or (b, a) in edges:
            raise InvalidPuzzle(
                f"the edge {shown((a, b))} joins a node to itself, or is there both ways round", "rules"
            )
        meeting[a].append(literal)
        meeting[b].append(literal)
    degrees = dict.fromkeys(through, 2) | dict.fromkeys(ends, 1)
    if strangers := [node for node in degrees if node not in meeting]:
        raise InvalidPuzzle(f"the node {shown(strangers[0])} is on no edge", "rules")
    nodes: dict[Hashable, Literal | bool] = dict.fromkeys(degrees, True)
    parts: list[Part] = [([], {"count": meeting[node], "min": n, "max": n}) for node, n in degrees.items()]
    for node, literals in meeting.items():
        if node not in degrees:
            nodes[node] = is_on = helper()
            is_off = f"!{is_on.name}"
            parts.append(([], {"count": [*literals, is_off, is_off], "min": 2, "max": 2}))  # off counts as both edges
    return Condition(parts) & connected(nodes, edges)


def runs(cells: list[str], lengths: Sequence[int], helper: Callable[[], Bool]) -> Condition:
    """Each run is pushed to the right of its leftmost place by 0 to `spare` cells, and no less than the run before.

    A helper for each run and each k says that it is pushed by at least k.
    """
    if not all(type(length) is int and length > 0 for length in lengths):
        raise InvalidPuzzle(f"the lengths of runs are whole numbers above 0, not {shown(lengths)}", "rules")
    blanks = list(map(opposite, cells))
    spare = len(cells) - sum(lengths) - len(lengths) + 1
    if not lengths or spare < 0:
        return Condition([([], None)] if lengths else [([blank], None) for blank in blanks])
    pushed = [[helper().name for _ in range(spare)] for _ in lengths]
    not_pushed = [[f"!{name}" for name in names] for names in pushed]
    clauses: list[list[str]] = []
    for run in range(len(lengths)):
        clauses += ([less, more] for less, more in zip(pushed[run], not_pushed[run][1:]))
        if run:
            clauses += ([later, earlier] for later, earlier in zip(pushed[run], not_pushed[run - 1]))

    def pushed_by(run: int, k: int, table: list[list[str]]) -> list[str]:
        """The helper, or nothing where it is known without one, in which case it is false in the clause."""
        return [table[run][k - 1]] if 0 <= run < len(lengths) and 1 <= k <= spare else []

    start = 0  # the leftmost place of the run
    for run, length in enumerate(lengths):
        for offset in range(length + spare):  # unless the run starts after a cell or ends before it, the cell is true
            after, not_before = pushed_by(run, offset + 1, pushed), pushed_by(run, offset - length + 1, not_pushed)
            clauses.append([cells[start + offset], *after, *not_before])
        start += length + 1
    gap = -1  # the leftmost place of the gap before the run, where a gap before the first run is imagined
    for run, length in enumerate([*lengths, 0]):
        for offset in range(spare + 1):  # unless the run before reaches a cell or this one has begun, the cell is false
            if 0 <= gap + offset < len(cells):
                reaches, has_begun = pushed_by(run - 1, offset + 1, pushed), pushed_by(run, offset, not_pushed)
                clauses.append([blanks[gap + offset], *reaches, *has_begun])
        gap += length + 1
    return Condition([(clause, None) for clause in clauses], has_helpers=True)
