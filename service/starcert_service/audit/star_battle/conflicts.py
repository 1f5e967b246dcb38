"""The rows, columns and regions of an impossible Star Battle that can't hold together, in a setter's words."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from starcert_encoders.model import Model, Unit
from starcert_puzzles.families.star_battle.puzzle import StarBattle
from starcert_puzzles.grid import cell_name, counted, in_words
from starcert_puzzles.puzzle import OPEN
from starcert_service.families import model_of

from ..budget import Allowance
from ..conflicts import is_impossible, shrink
from ..report import Conflict

_PLAIN_ENOUGH = 5  # units


def conflict(puzzle: StarBattle, allowance: Allowance) -> Conflict:
    """Voids and the ban on touching always hold. A given counts as a unit of one cell."""
    model, voids = model_of(puzzle.with_givens("")), {cell + 1 for cell in puzzle.voids}
    budget = allowance.left
    givens = [
        Unit([cell + 1], int(given == "x"), "given", cell_name(cell, puzzle.size))
        for cell, given in enumerate(puzzle.givens)
        if given != OPEN
    ]

    def model_with(units: list[Unit]) -> Model:
        every_line = sum(unit.kind in ("row", "column") for unit in units) == 2 * puzzle.size
        return replace(model, units=units, implied=model.implied if every_line else tuple)

    small = (unit for unit in model.units if len(set(unit.cells) - voids) <= 4 * (puzzle.stars - 1))
    if cramped := next((unit for unit in small if is_impossible(model_with([unit]), allowance)), None):
        kept, minimal = [cramped], True
    elif crowd := min(_crowds(model.units, puzzle.size), key=len, default=None):
        kept, minimal = shrink(crowd, model_with, allowance)
    else:
        # Large units go first, since what remains is then local. Trying to do without each kind of
        # unit in turn often leaves far fewer.
        by_size = sorted(model.units + givens, key=lambda unit: (-len(unit.cells), unit.kind == "region"))
        kept, minimal = shrink(by_size, model_with, allowance)
        for kind in dict.fromkeys((unit.kind, unit.board) for unit in kept):
            if len(kept) > _PLAIN_ENOUGH and allowance.left > 0.99 * budget:
                order = sorted(by_size, key=lambda unit: (unit.kind, unit.board) != kind)
                other = shrink(order, model_with, allowance)
                kept, minimal = other if other[1] and len(other[0]) < len(kept) else (kept, minimal)
    units = [unit for unit in model.units + givens if unit in kept]
    units = [
        *sorted((unit for unit in units if unit.kind == "region"), key=lambda unit: (unit.board, unit.name)),
        *(unit for unit in units if unit.kind != "region"),
    ]
    cells = sorted({cell - 1 for unit in units for cell in unit.cells if cell not in voids})
    names = [_name(puzzle, [unit]) for unit in units]
    return Conflict(names, puzzle.cell_names(cells), _sentence(puzzle, units, voids), minimal)


def _crowds(units: list[Unit], n: int) -> Iterator[list[Unit]]:
    """Bands of lines that hold more regions than they have lines, or lie in fewer."""
    for lines, place in ((units[:n], lambda cell: (cell - 1) // n), (units[n : 2 * n], lambda cell: (cell - 1) % n)):
        for first in range(2 * n, len(units), n):
            spans = [(region, set(map(place, region.cells))) for region in units[first : first + n]]
            for low in range(n):
                for high in range(low + 1, n + 1):
                    band = set(range(low, high))
                    inside = [region for region, span in spans if span <= band]
                    meeting = [region for region, span in spans if span & band]
                    if len(inside) > len(band):
                        yield inside[: len(band) + 1] + lines[low:high]
                    elif len(meeting) < len(band):
                        yield meeting + lines[low:high]


def _name(puzzle: StarBattle, units: Sequence[Unit]) -> str:
    """Of one kind: 'rows 1-3 and 6', 'regions B and D of board 2'."""
    kind, names = units[0].kind, [unit.name for unit in units]
    if kind in ("row", "column"):
        places = [(unit.cells[0] - 1) // (puzzle.size if kind == "row" else 1) for unit in units]
        runs = [[names[at] for at in run] for _, run in groupby(range(len(units)), lambda at: places[at] - at)]
        names = [run[0] if len(run) == 1 else f"{run[0]}-{run[-1]}" for run in runs]
    of_board = f" of board {units[0].board}" if kind == "region" and len(puzzle.boards) > 1 else ""
    return f"{'the ' * (kind == 'given')}{kind}{'s' * (len(units) > 1)} {in_words(names, 40)}{of_board}"


def _sentence(puzzle: StarBattle, units: list[Unit], voids: set[int]) -> str:
    k = puzzle.stars
    groups = [list(group) for _, group in groupby(units, lambda unit: (unit.kind, unit.board))]
    if len(units) == 1 and units[0].kind == "given":
        return f"the given star at {units[0].name} is on a void"
    if len(units) == 1:
        return f"{_name(puzzle, units)} has no room for {counted(k, 'star')}" + " that don't touch" * (k > 1)
    if len(groups) == 2 and units[-1].kind != "given":
        outer, inner = sorted(groups, key=len)
        around = voids.union(*(unit.cells for unit in outer))
        if len(inner) > len(outer) and all(around.issuperset(unit.cells) for unit in inner):
            return (
                f"{_name(puzzle, inner)} lie within {_name(puzzle, outer)}: "
                f"they need {counted(len(inner) * k, 'star')}, where there can be only {len(outer) * k}"
            )
    named = [_name(puzzle, group) for group in groups if group[0].kind != "given"]
    givens = _name(puzzle, groups[-1]) if units[-1].kind == "given" else ""
    if not named:
        return f"{givens} touch"
    listed = "; ".join(named[:-1]) + "; and " + named[-1] if len(named) > 2 else ", and ".join(named)
    each = "each " * (len(units) - len(groups[-1]) * bool(givens) > 1)
    return (
        f"{listed} can't {each}hold just {counted(k, 'star')}, with no two stars touching"
        + f", beside {givens}" * bool(givens)
    )
