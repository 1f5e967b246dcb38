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

    def some(count: int, size: int, stars: int, boards: int, seed: int) -> list[starcert.StarBattle]:
        return list(islice(generate(client, size, stars, boards, seed), count))

    starcert.write(
        folder / "book.csv", some(6, 8, 1, 2, 1) + some(2, 6, 1, 3, 2) + some(2, 10, 2, 1, 3) + some(2, 10, 2, 2, 4)
    )
    sound, second, third = some(3, 7, 1, 2, 5)
    sound.name = "sound"
    starcert.write(
        folder / "demo.csv", [sound, miscopied(second, "multiple", "ambiguous"), miscopied(third, "none", "impossible")]
    )
    tango = [
        *islice(generate_tango.generate(client, 6, 8, False, 1), 3),
        next(generate_tango.generate(client, 8, 0, True, 2)),
    ]
    starcert.write(folder / "tango.txt", tango)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
