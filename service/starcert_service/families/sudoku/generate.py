"""Sudoku, by the general generator."""

from random import Random

from starcert_puzzles.families.sudoku.puzzle import EMPTY, Sudoku
from starcert_puzzles.grid import Cell
from starcert_service.api.options import GenerateOptions
from starcert_service.generate.generator import Generator, random_solution
from starcert_service.generate.thinning import thinned


def _empty(options: GenerateOptions) -> Sudoku:
    return Sudoku(EMPTY * options.size**2)


def _make(options: GenerateOptions, chance: Random) -> Sudoku:
    empty = _empty(options)
    answer = empty.to_text(random_solution(empty, chance, options.budget))

    def puzzle_with(cells: list[Cell]) -> Sudoku:
        kept = set(cells)
        return empty.with_givens("".join(symbol if cell in kept else EMPTY for cell, symbol in enumerate(answer)))

    return thinned(chance.sample(range(empty.cells), empty.cells), puzzle_with, options).with_answer(answer)


GENERATOR = Generator(_make, sizes=range(4, 17), usual_size=9, validate=_empty)
