"""Zip's rules, stated for the encoders."""

from __future__ import annotations

from typing import TYPE_CHECKING

from starcert_puzzles.general.statement import BOOL, Constraint, Statement

if TYPE_CHECKING:
    from .puzzle import Zip


def statement(puzzle: Zip) -> Statement:
    """Helpers give each step its direction, and say of each cell and each number that the path has met it by then."""
    names, first, last = puzzle.names, puzzle.numbers[0], puzzle.numbers[-1]
    cells = [name for cell, name in enumerate(names) if cell not in puzzle.void_cells]
    steps = dict(zip(((names[a], names[b]) for a, b in puzzle.steps), puzzle.shown_variables()))
    arcs = [*steps, *((b, a) for a, b in steps)]
    later_numbers = range(3, len(puzzle.numbers))  # no order needs more, since the two ends are fixed
    helpers = [f"{a}>{b}" for a, b in arcs] + [f"{number} by {cell}" for number in later_numbers for cell in cells]

    rules: list[Constraint] = []
    touching: dict[str, list[str]] = {cell: [] for cell in cells}
    leaving: dict[str, list[str]] = {cell: [] for cell in cells}
    entering: dict[str, list[str]] = {cell: [] for cell in cells}
    for (a, b), step in steps.items():
        rules.append({"count": [f"!{step}", f"{a}>{b}", f"{b}>{a}"], "min": 1, "max": 1})
        touching[a].append(step)
        touching[b].append(step)
    met_by = {cell: [f"{number} by {cell}" for number in later_numbers] for cell in cells}
    not_met_by = {cell: [f"!{literal}" for literal in met_by[cell]] for cell in cells}
    numbered = set(puzzle.numbers)
    for a, b in arcs:
        leaving[a].append(f"{a}>{b}")
        entering[b].append(f"{a}>{b}")
        unused = f"!{a}>{b}"
        rules += [{"any": [unused, before, after]} for before, after in zip(not_met_by[a], met_by[b])]
        if b not in numbered:  # nothing new is met there
            rules += [{"any": [unused, before, after]} for before, after in zip(met_by[a], not_met_by[b])]
    for cell in cells:
        ins, outs = int(cell != first), int(cell != last)
        for literals, total in ((entering[cell], ins), (leaving[cell], outs), (touching[cell], ins + outs)):
            rules.append({"count": literals, "min": total, "max": total})
    rules.append({"connected": dict.fromkeys(cells, True), "edges": [[*pair, step] for pair, step in steps.items()]})

    clues: dict[str, list[Constraint]] = {}
    for clue, wall in puzzle.wall_clues.items():
        clues[clue] = [{"any": [f"!{steps[names[wall[0]], names[wall[1]]]}"]}] if wall in puzzle.steps else []
    for clue, own in puzzle.number_clues.items():
        cell = puzzle.numbers[own - 1]
        clues[clue] = [{"any": [f"{'' if number <= own else '!'}{number} by {cell}"]} for number in later_numbers]
    return Statement(dict.fromkeys([*steps.values(), *helpers], BOOL), list(steps.values()), rules, clues)
