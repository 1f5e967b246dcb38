"""Packing's part in an audit: why the pieces can't fill the page."""

import networkx

from starcert_puzzles.families.packing.puzzle import Packing
from starcert_puzzles.families.packing.shapes import as_rows
from starcert_puzzles.grid import Cell, sides
from starcert_puzzles.known import from_json
from starcert_puzzles.words import counted, in_words
from starcert_service.api.results import NONE, UNKNOWN
from starcert_service.audit.auditor import Auditor
from starcert_service.audit.budget import NodeBudget
from starcert_service.audit.report import Conflict


def _pockets(puzzle: Packing) -> list[list[Cell]]:
    """The connected areas of open cells, smallest first."""
    graph: networkx.Graph[Cell] = networkx.Graph()
    graph.add_nodes_from(puzzle.open_cells)
    graph.add_edges_from([(a, b) for a in graph for b in sides(*puzzle.shape)[a] if b in graph])
    return sorted(map(sorted, networkx.connected_components(graph)), key=lambda cells: (len(cells), cells))


def _can_be_filled(puzzle: Packing, pocket: list[Cell], budget: NodeBudget) -> bool | None:
    """With any of the pieces, whatever becomes of the rest of the page. None if the budget ran out."""
    statement, inside = puzzle.statement, set(pocket)
    must_hold = [cell in inside for cell in puzzle.open_cells] + [False] * len(puzzle.kinds)
    touching = [name for name, cells in zip(statement.show, puzzle.placements) if not inside.isdisjoint(cells)]
    usable = set(touching)
    rules = [
        {"count": [name for name in rule["count"] if name in usable], "max": rule["max"], "min": rule["min"] * must}
        for rule, must in zip(statement.rules, must_hold)
    ]
    record = {"variables": dict.fromkeys(touching, "bool"), "show": [], "rules": rules, "clues": {}}
    verdict = budget.check(from_json({"family": "model", **record}), share=0.5).verdict
    return None if verdict is UNKNOWN else verdict is not NONE


def conflict(puzzle: Packing, budget: NodeBudget) -> Conflict:
    """The plainest cause that there is."""
    needed, area = sum(len(kind) * count for kind, count in puzzle.kinds.items()), len(puzzle.open_cells)
    if needed != area:
        return Conflict([], [], f"the pieces cover {counted(needed, 'cell')}, but {area:,} are open", True)
    if idle := [kind for kind in puzzle.kinds if kind not in puzzle.placements.values()]:
        return Conflict([], [], f"the piece {'/'.join(as_rows(idle[0]))} fits nowhere", True)
    covered = {cell for cells in puzzle.placements for cell in cells}
    if bare := puzzle.cell_names(cell for cell in puzzle.open_cells if cell not in covered):
        return Conflict([], bare, f"no piece can cover {in_words(bare, last='or')}", True)
    pockets = _pockets(puzzle)
    is_minimal = True
    for pocket in pockets if len(pockets) > 1 else ():
        can_be_filled = _can_be_filled(puzzle, pocket, budget)
        is_minimal &= can_be_filled is not None
        if can_be_filled is False:
            cells = puzzle.cell_names(pocket)
            return Conflict([], cells, f"no choice of pieces fills the pocket at {in_words(cells, 8)}", True)
    if len(pockets) > 1 and is_minimal:
        return Conflict(
            [], [], f"each of its {len(pockets)} pockets can be filled, but not all with these pieces", True
        )
    return Conflict([], [], "the pieces can't fill the open cells in any way", is_minimal)


AUDITOR = Auditor[Packing](conflict, repairs=lambda job: [])
