"""Takuzu and Tango, by the general generator."""

from random import Random

from starcert_puzzles.families.takuzu.puzzle import Link, Takuzu
from starcert_puzzles.grid import Cell, sides
from starcert_service.api.options import GenerateOptions
from starcert_service.generate.generator import Generator, random_solution
from starcert_service.generate.thinning import thinned


def _make(options: GenerateOptions, chance: Random) -> Takuzu:
    """The answer's lines always differ, so that a puzzle without that rule is unique with it too."""
    side = options.size
    empty = Takuzu("." * side * side, distinct_lines=True)
    answer = empty.to_text(random_solution(empty, chance, options.budget))
    pairs = [(a, b) for a, beside in enumerate(sides(side, side)) for b in beside if a < b]
    signs = [
        Link(a, b, answer[a] == answer[b]) for a, b in chance.sample(pairs, side * side // 3 if options.signs else 0)
    ]
    bare = empty.with_distinct_lines(options.distinct_lines).with_answer(answer)

    def puzzle_with(clues: list[Cell | Link]) -> Takuzu:
        kept = set(clues)
        givens = "".join(symbol if cell in kept else "?" for cell, symbol in enumerate(answer))
        return bare.with_givens(givens).with_links(clue for clue in clues if isinstance(clue, Link))

    clues: list[Cell | Link] = [*chance.sample(range(bare.cells), bare.cells), *signs]
    return thinned(clues, puzzle_with, options)


GENERATOR = Generator(_make, sizes=range(4, 21, 2), usual_size=6, takes=("signs", "distinct_lines"))
