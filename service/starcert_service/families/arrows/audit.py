"""The part of arrows in an audit: the ring that locks the board."""

import networkx

from starcert_puzzles.families.arrows.puzzle import Arrows
from starcert_puzzles.words import in_words
from starcert_service.audit.auditor import Auditor, RepairJob
from starcert_service.audit.budget import NodeBudget
from starcert_service.audit.report import Conflict, Edit, Repair


def _shortest_ring(puzzle: Arrows) -> list[int]:
    """Each of its arrows is blocked by the next, and the last by the first. There is one if the board locks."""
    gone = {at for wave in puzzle.waves for at in wave}
    graph: networkx.DiGraph[int] = networkx.DiGraph()
    graph.add_edges_from((at, other) for at, blockers in enumerate(puzzle.blockers) for other in blockers - gone)
    rings = []
    for start in graph:
        paths = networkx.single_source_shortest_path(graph, start)
        rings += [paths[last] for last in graph.predecessors(start) if last in paths]
    return min(rings, key=lambda ring: (len(ring), ring), default=[])


def conflict(puzzle: Arrows, budget: NodeBudget) -> Conflict:
    """No shorter ring exists."""
    heads = puzzle.variable_names(_shortest_ring(puzzle))
    if len(heads) == 1:
        return Conflict(heads, heads, f"the arrow at {heads[0]} points at its own body", True)
    return Conflict(heads, heads, f"the arrows at {in_words(heads, 40)} block each other in a ring", True)


def repairs(job: RepairJob[Arrows]) -> list[Repair]:
    """Each arrow without which the board clears. It has to be on every ring."""
    puzzle = job.puzzle
    if job.result.count or len(puzzle.bodies) == 1:
        return []
    found = []
    for head in puzzle.variable_names(_shortest_ring(puzzle)):
        mended = puzzle.without([head])
        if sum(map(len, mended.waves)) == len(mended.bodies):
            edit = Edit("strike", "", 0, head, "", f"take out the arrow at {head}")
            found.append(Repair([edit], mended, mended.to_text((1 << len(mended.bodies)) - 1), all_needed=False))
    job.record("taking out one arrow", complete=True)
    return found


AUDITOR = Auditor[Arrows](conflict, repairs)
