"""Sudoku as a newspaper prints it: its givens are symmetric, and a Beginner gets more of them."""

from itertools import chain
from random import Random

from starcert_puzzles.errors import InvalidArgument
from starcert_puzzles.families.sudoku.puzzle import EMPTY, Sudoku
from starcert_puzzles.grid import Cell, images
from starcert_service.api.options import GenerateOptions, one_of
from starcert_service.generate.generator import Failed, Generator, random_solution
from starcert_service.generate.thinning import Thinning

_SYMMETRIES = {
    "half-turn": "half turn",
    "diagonal": "diagonal mirror",
    "antidiagonal": "antidiagonal mirror",
    "none": "",
}
_BEGINNERS_SHARE = 4 / 9  # of the cells


def _empty(options: GenerateOptions) -> Sudoku:
    one_of("symmetry", options.symmetry or "half-turn", tuple(_SYMMETRIES))
    if options.clues >= options.size**2:
        raise InvalidArgument(f"clues must be fewer than the {options.size**2} cells", "clues")
    return Sudoku(EMPTY * options.size**2)


def _make(options: GenerateOptions, chance: Random) -> Sudoku:
    empty = _empty(options)
    answer = empty.to_text(random_solution(empty, chance, options.budget))
    symmetry = _SYMMETRIES[options.symmetry or "half-turn"]
    image = images(symmetry, *empty.shape) if symmetry else range(empty.cells)
    pairs = sorted({tuple(sorted({cell, image[cell]})) for cell in range(empty.cells)})
    chance.shuffle(pairs)
    least = options.clues or round(_BEGINNERS_SHARE * empty.cells) * (options.tier == "Beginner")

    def puzzle_with(given: list[tuple[Cell, ...]]) -> Sudoku:
        symbols = [EMPTY] * empty.cells
        for cell in chain.from_iterable(given):
            symbols[cell] = answer[cell]
        return empty.with_valid_givens("".join(symbols))

    def has_enough(given: list[tuple[Cell, ...]]) -> bool:
        return not least or sum(map(len, given)) >= least

    puzzle = Thinning(puzzle_with, options, chance, has_enough=has_enough, tier_without_search="Medium").of(pairs)
    if options.clues and empty.cells - puzzle.givens.count(EMPTY) != options.clues:
        raise Failed(f"it could not be thinned to just {options.clues} givens")
    return puzzle.with_answer(answer)


GENERATOR = Generator(_make, sizes=range(4, 17), usual_size=9, takes=("symmetry", "clues"), validate=_empty)
