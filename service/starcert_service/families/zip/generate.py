"""Zip: a random path, a number or a wall against each other solution, and then the general thinning."""

from dataclasses import replace
from itertools import pairwise
from random import Random

from starcert_puzzles.families.zip.puzzle import MOST_NUMBERS, Zip
from starcert_puzzles.grid import Cell, sides
from starcert_service.api.options import GenerateOptions
from starcert_service.generate.generator import Failed, Generator, is_unique, is_within_tier
from starcert_service.generate.thinning import Thinning
from starcert_service.solve.check import check_one

_BITES_PER_CELL = 30
_SHARE_OF_WALLS = 0.3

Clue = Cell | str  # a number's cell, or a wall


def random_path(side: int, chance: Random) -> list[Cell]:
    """From a snake, by "backbite" moves: an end joins a neighbour, and the loop that this closes is opened again."""
    path = [row * side + (side - 1 - column if row % 2 else column) for row in range(side) for column in range(side)]
    beside = sides(side, side)
    for _ in range(_BITES_PER_CELL * len(path)):
        if chance.random() < 0.5:
            path.reverse()
        bitten = path.index(chance.choice(beside[path[0]]))
        path[:bitten] = reversed(path[:bitten])
    return path


def _against(puzzle: Zip, path: list[Cell], other: list[Cell], chance: Random) -> Clue:
    """A number on a cell that the other path meets between other numbers, or a wall across one of its steps."""

    def stretches(cells: list[Cell]) -> dict[Cell, int]:
        met = 0
        return {cell: (met := met + (cell in puzzle.number_cells)) for cell in cells}

    own, others = stretches(path), stretches(other)
    moved = [cell for cell in path if own[cell] != others[cell]]
    if moved and len(puzzle.number_cells) < MOST_NUMBERS and chance.random() > _SHARE_OF_WALLS:
        return chance.choice(moved)
    steps = set(map(frozenset, pairwise(path)))
    strays = [pair for pair in pairwise(other) if frozenset(pair) not in steps]
    return "|".join(puzzle.cell_names(sorted(chance.choice(strays))))


def _middle_of_longest_stretch(puzzle: Zip, path: list[Cell]) -> Cell:
    start, end = max(pairwise(map(path.index, puzzle.number_cells)), key=lambda ends: ends[1] - ends[0])
    if end - start < 2 or len(puzzle.number_cells) == MOST_NUMBERS:
        raise Failed("even with every clue it was too hard")
    return path[(start + end) // 2]


def _is_fair(puzzle: Zip, options: GenerateOptions) -> bool:
    """Only one who asks for a Grandmaster gets trial and error."""
    if options.tier == "Grandmaster":
        return is_unique(puzzle, options)
    return is_within_tier(puzzle, replace(options, tier=options.tier or "Expert"))


def _make(options: GenerateOptions, chance: Random) -> Zip:
    path = random_path(options.size, chance)
    bare = Zip(options.size, options.size, "A1 B1")

    def puzzle_with(clues: list[Clue]) -> Zip:
        numbered = {path[0], *clues, path[-1]}
        numbers = [bare.names[cell] for cell in path if cell in numbered]
        return bare.with_clues(numbers, [clue for clue in clues if isinstance(clue, str)])

    clues: list[Clue] = [*chance.sample(path[1:-1], options.size - 2)]  # or the first searches would be very long
    while not _is_fair(puzzle := puzzle_with(clues), options):
        paths = map(puzzle.path_of, check_one(puzzle, options.budget).solution_bits)
        other = next((other for other in paths if other != path), None)
        clues.append(_against(puzzle, path, other, chance) if other else _middle_of_longest_stretch(puzzle, path))
    return Thinning(puzzle_with, options, chance, _is_fair).of(chance.sample(clues, len(clues))).with_answer(path)


GENERATOR = Generator(_make, sizes=range(3, 13), usual_size=6)
