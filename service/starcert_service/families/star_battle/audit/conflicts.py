"""The rows, columns, regions and givens of an impossible Star Battle that can't hold together.

Voids and the ban on touching always hold. A given counts as a unit of one cell.
"""

from collections.abc import Iterator
from contextlib import closing

from starcert_encoders.cores import OptionalRules
from starcert_encoders.model import Rule, Unit
from starcert_puzzles.families.star_battle.puzzle import StarBattle
from starcert_puzzles.grid import cell_name
from starcert_service.audit.budget import NodeBudget
from starcert_service.audit.conflicts import minimal_conflict, probe
from starcert_service.audit.report import Conflict
from starcert_service.families import model_of
from starcert_service.solve.conflicts import Conflict as Subset

from .conflict_text import cells_of, name_units, sentence

_PLAIN_ENOUGH = 5  # units
_SHARE_FOR_SECOND_TRIES = 0.01  # of the budget


def conflict(puzzle: StarBattle, budget: NodeBudget) -> Conflict:
    """A minimal conflict, and of those one that is easy to see."""
    model = model_of(puzzle.with_givens(""))
    givens = [
        Unit([cell + 1], 1 if puzzle.givens[cell] == "x" else 0, "given", cell_name(cell, puzzle.size))
        for cell in puzzle.given_cells
    ]
    units = model.units + givens
    with closing(OptionalRules(model, [Rule(units=[unit]) for unit in units])) as rules:
        members, minimal = _find(puzzle, units, rules, budget)

    kept = [units[at] for at in sorted(members)]
    regions = sorted((unit for unit in kept if unit.kind == "region"), key=lambda unit: (unit.board, unit.name))
    kept = regions + [unit for unit in kept if unit.kind != "region"]
    cells = sorted(cells_of(kept) - set(puzzle.voids))
    names = [name_units(puzzle, [unit]) for unit in kept]
    return Conflict(names, puzzle.cell_names(cells), sentence(puzzle, kept), minimal)


def _find(puzzle: StarBattle, units: list[Unit], rules: OptionalRules, budget: NodeBudget) -> Subset:
    """The plainest causes are looked for first: a unit with no room, and then too many regions in some lines."""
    voids = set(puzzle.voids)
    for at, unit in enumerate(units):
        # Any five cells hold two stars that don't touch, and so on.
        may_be_cramped = unit.kind != "given" and len(cells_of([unit]) - voids) <= 4 * (puzzle.stars - 1)
        if may_be_cramped and probe(rules, {at}, budget).core is not None:
            return Subset([at], minimal=True)
    if crowded := min(_crowded_bands(puzzle, units), key=len, default=None):
        return minimal_conflict(rules, crowded, budget)
    return _search(units, rules, budget)


def _crowded_bands(puzzle: StarBattle, units: list[Unit]) -> Iterator[list[int]]:
    """Adjacent lines that hold more regions than they have lines, or that lie in fewer; with those regions."""
    size = puzzle.size
    for kind, line_of in (("row", lambda cell: cell // size), ("column", lambda cell: cell % size)):
        lines = [at for at, unit in enumerate(units) if unit.kind == kind]
        for board in range(1, len(puzzle.boards) + 1):
            spans = {at: set(map(line_of, cells_of([unit]))) for at, unit in enumerate(units) if unit.board == board}
            if spans:
                yield from _crowded(lines, spans)


def _crowded(lines: list[int], spans: dict[int, set[int]]) -> Iterator[list[int]]:
    """`spans` has the places of the lines that each of one board's regions meets."""
    for low in range(len(lines)):
        for high in range(low + 1, len(lines) + 1):
            band = set(range(low, high))
            inside = [region for region, span in spans.items() if span <= band]
            meeting = [region for region, span in spans.items() if span & band]
            if len(inside) > len(band):
                yield inside[: len(band) + 1] + lines[low:high]
            elif len(meeting) < len(band):
                yield meeting + lines[low:high]


def _search(units: list[Unit], rules: OptionalRules, budget: NodeBudget) -> Subset:
    """Large units are dropped first, since what remains is then local."""
    reserve = (1 - _SHARE_FOR_SECOND_TRIES) * budget.left
    by_size = sorted(range(len(units)), key=lambda at: (-len(units[at].variables), units[at].kind == "region"))
    best = minimal_conflict(rules, by_size, budget)
    # Trying to do without each kind of unit in turn often leaves far fewer.
    kinds = [(unit.kind, unit.board) for unit in units]
    for unwanted in dict.fromkeys(kinds[at] for at in best.members):
        if len(best.members) <= _PLAIN_ENOUGH or budget.left <= reserve:
            break
        order = [at for at in by_size if kinds[at] == unwanted] + [at for at in by_size if kinds[at] != unwanted]
        other = minimal_conflict(rules, order, budget)
        if other.minimal and len(other.members) < len(best.members):
            best = other
    return best
