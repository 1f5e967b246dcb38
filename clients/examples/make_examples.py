"""Makes the books in examples/ again: python clients/examples/make_examples.py examples"""

import random
import sys
from itertools import islice
from pathlib import Path

import generate_tango
from generate import beside, generate

import starcert


def miscopied(puzzle: starcert.StarBattle, verdict: str, name: str) -> starcert.StarBattle:
    """The puzzle with one cell of its last board in the wrong region, as a slip of the pen would leave it."""
    chance = random.Random(1)
    board = puzzle.boards[-1]
    for _ in range(2000):
        cell = chance.randrange(puzzle.cells)
        slip = board[:cell] + board[chance.choice(beside(cell, puzzle.size))] + board[cell + 1 :]
        if len(set(slip)) == puzzle.size:
            broken = starcert.StarBattle([*puzzle.boards[:-1], slip], puzzle.stars, name=name, answer=puzzle.answer)
            result = starcert.check(broken, max_solutions=3)
            if result.verdict == verdict and result.count < 3 and not result.warnings:
                return broken
    raise LookupError(f"no slip makes {puzzle.name} {verdict}")


def main(folder: Path) -> None:
    client = starcert.Client()

    def star_battles(count: int, size: int, stars: int, boards: int, seed: int) -> list[starcert.StarBattle]:
        return list(islice(generate(client, size, stars, boards, seed), count))

    book = [
        *star_battles(6, size=8, stars=1, boards=2, seed=1),
        *star_battles(2, size=6, stars=1, boards=3, seed=2),
        *star_battles(2, size=10, stars=2, boards=1, seed=3),
        *star_battles(2, size=10, stars=2, boards=2, seed=4),
    ]
    starcert.write(folder / "book.csv", book)

    sound, second, third = star_battles(3, size=7, stars=1, boards=2, seed=5)
    sound.name = "sound"
    ambiguous = miscopied(second, verdict="multiple", name="ambiguous")
    impossible = miscopied(third, verdict="none", name="impossible")
    starcert.write(folder / "demo.csv", [sound, ambiguous, impossible])

    with_signs = generate_tango.generate(client, size=6, signs=8, distinct_lines=False, seed=1)
    with_distinct_lines = generate_tango.generate(client, size=8, signs=0, distinct_lines=True, seed=2)
    starcert.write(folder / "tango.txt", [*islice(with_signs, 3), next(with_distinct_lines)])


if __name__ == "__main__":
    main(Path(sys.argv[1]))
