"""Clauses against an assignment whose graph is in several pieces."""

from collections.abc import Container

import networkx

from .model import Clause, Graph


def cuts(graph: Graph, true_literals: Container[int]) -> list[Clause]:
    """For each piece but the largest: it is off, or the largest is, or an edge in use leaves it."""
    on: networkx.Graph[int] = networkx.Graph()
    on.add_nodes_from(node for node, literal in enumerate(graph.nodes) if literal in true_literals)
    on.add_edges_from((a, b) for a, b, own, _ in graph.edges if own in true_literals and a in on and b in on)
    pieces = sorted(map(sorted, networkx.connected_components(on)), key=len)
    if len(pieces) < 2:
        return []
    *strays, largest = pieces
    clauses = [[-graph.nodes[piece[0]], -graph.nodes[largest[0]]] for piece in strays]
    stray_of = {node: at for at, piece in enumerate(strays) for node in piece}
    for a, b, _, in_use in graph.edges:
        if stray_of.get(a) != stray_of.get(b):
            for at in {stray_of.get(a), stray_of.get(b)}:
                if at is not None:
                    clauses[at].append(in_use)
    return list(clauses)
