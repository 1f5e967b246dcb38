"""Whether a constraint holds, for telling people which rules an answer breaks."""

from collections.abc import Mapping
from itertools import groupby

from .statement import Constraint, Value, split_literal


def variables_in(constraint: Constraint) -> list[str]:
    """Those that it speaks of, maybe with repeats."""
    for kind in ("sum", "different", "table"):
        if kind in constraint:
            return list(constraint[kind])
    if "connected" in constraint:
        literals = [*constraint["connected"].values(), *(own for edge in constraint["edges"] for own in edge[2:])]
    elif "through" in constraint:
        literals = [own for _, _, own in constraint.get("loop") or constraint.get("path", ())]
    else:
        literals = next(constraint[kind] for kind in ("any", "count", "runs") if kind in constraint)
    return [split_literal(literal)[0] for literal in literals if literal is not True]


def holds(constraint: Constraint, values: Mapping[str, Value]) -> bool:
    """Each of its variables must have a value."""

    def is_true(literal: str | bool) -> bool:
        if isinstance(literal, bool):
            return True
        name, value, is_equal = split_literal(literal)
        return (str(values[name]) == value) == is_equal

    def is_within(total: int) -> bool:
        return bool(constraint.get("min", total) <= total <= constraint.get("max", total))

    if "any" in constraint:
        return any(map(is_true, constraint["any"]))
    if "count" in constraint:
        return is_within(sum(map(is_true, constraint["count"])))
    if "sum" in constraint:
        return is_within(sum(weight * values[name] for name, weight in constraint["sum"].items()))
    if "different" in constraint:
        return len({values[name] for name in constraint["different"]}) == len(constraint["different"])
    if "table" in constraint:
        row = [values[name] for name in constraint["table"]]
        return row in constraint["allowed"] if "allowed" in constraint else row not in constraint["forbidden"]
    if "runs" in constraint:
        runs = [len(list(run)) for is_on, run in groupby(map(is_true, constraint["runs"])) if is_on]
        return bool(runs == constraint["lengths"])
    import networkx

    graph: networkx.Graph[str] = networkx.Graph()
    if "through" in constraint:
        ends = constraint.get("ends", ())
        graph.add_nodes_from([*constraint["through"], *ends])
        graph.add_edges_from(
            (a, b) for a, b, own in constraint.get("loop") or constraint.get("path", ()) if is_true(own)
        )
        is_a_line = all(graph.degree(node) == (1 if node in ends else 2) for node in graph)
        return is_a_line and networkx.number_connected_components(graph) == 1
    graph.add_nodes_from(node for node, literal in constraint["connected"].items() if is_true(literal))
    edges = [(a, b) for a, b, *own in constraint["edges"] if a in graph and b in graph and all(map(is_true, own))]
    graph.add_edges_from(edges)
    return networkx.number_connected_components(graph) <= 1
