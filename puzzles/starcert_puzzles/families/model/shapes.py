"""Graphs whose nodes are Python values, as constraints of a record."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import chain
from typing import Any

from starcert_puzzles.errors import InvalidPuzzle
from starcert_puzzles.words import shown

from .terms import Condition, Literal, holding, texts_of
from .validation import is_word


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


def line(edges: Mapping[tuple[Any, Any], Literal], ends: Sequence[Hashable], through: Iterable[Hashable]) -> Condition:
    """A loop, or with ends a path. Nodes may be any values."""
    names = {node: str(node) for node in chain.from_iterable(edges)}  # by which hints speak of them
    if len(set(names.values())) < len(names) or not all(map(_is_plain, names)):
        names = {node: str(number) for number, node in enumerate(names, 1)}
    visited = list(through)
    if strangers := [node for node in (*visited, *ends) if node not in names]:
        raise InvalidPuzzle(f"the node {shown(strangers[0])} is on no edge", "rules")
    for a, b in edges:
        if a == b or (b, a) in edges:
            raise InvalidPuzzle(
                f"the edge {shown((a, b))} joins a node to itself, or is there both ways round", "rules"
            )
    listed = [[names[a], names[b], literal] for (a, b), literal in zip(edges, texts_of(edges.values()))]
    shape = {"path": listed, "ends": [names[end] for end in ends]} if ends else {"loop": listed}
    return holding(shape | {"through": [names[node] for node in visited]})


def _is_plain(node: object) -> bool:
    """Whether it is written briefly, and alike in every run."""
    parts = node if isinstance(node, tuple) else [node]
    return all(type(part) in (int, str) for part in parts) and is_word(str(node))
