"""Zip's part in an audit: walls and numbers to add."""

from functools import partial

from starcert_puzzles.families.zip.puzzle import Zip
from starcert_puzzles.grid import Cell
from starcert_service.audit import general
from starcert_service.audit.auditor import Auditor
from starcert_service.audit.clues import NewClue, differing_in
from starcert_service.audit.report import Edit


def _new_clues(puzzle: Zip, target: int) -> list[NewClue[Zip]]:
    """A wall wherever the target doesn't step, and a number on any of its cells."""
    names, path = puzzle.names, puzzle.path_of(target)
    clues = []
    for (a, b), variable in puzzle.steps.items():
        if not target >> variable & 1 and (a, b) not in puzzle.wall_edges:
            wall, place = f"{names[a]}|{names[b]}", f"{names[a]}-{names[b]}"
            edit = Edit("wall", place, 0, "", wall, f"add a wall between {names[a]} and {names[b]}")
            clues.append(NewClue(differing_in(1 << variable), edit, partial(_with_wall, wall)))
    stretches = _stretches(puzzle, target)
    known: dict[int, dict[Cell, int]] = {}

    def is_on_another_stretch(cell: Cell, difference: int) -> bool:
        if difference not in known:
            known[difference] = _stretches(puzzle, target ^ difference)
        return known[difference][cell] != stretches[cell]

    for cell in path:
        if cell not in puzzle.number_cells:
            edit = Edit("number", "", 0, "", names[cell], f"add a number at {names[cell]}, after the {stretches[cell]}")
            clues.append(NewClue(partial(is_on_another_stretch, cell), edit, partial(_with_number, path, cell)))
    return clues


def _stretches(puzzle: Zip, solution: int) -> dict[Cell, int]:
    """For each cell, how many numbers the path has met by then."""
    met, numbered, stretches = 0, set(puzzle.number_cells), {}
    for cell in puzzle.path_of(solution):
        met += cell in numbered
        stretches[cell] = met
    return stretches


def _with_wall(wall: str, puzzle: Zip) -> Zip:
    return puzzle.with_clues(puzzle.numbers, [*puzzle.walls, wall])


def _with_number(path: list[Cell], new: Cell, puzzle: Zip) -> Zip:
    numbered = {new, *puzzle.number_cells}
    return puzzle.with_clues([puzzle.names[cell] for cell in path if cell in numbered], puzzle.walls)


AUDITOR = Auditor[Zip](general.conflict, partial(general.repairs, offer=_new_clues, what="walls or numbers"))
