"""Makes books like those in examples/: python clients/examples/make_examples.py examples"""

import random
import sys
from pathlib import Path
from typing import Any

import starcert


def _beside(cell: int, size: int) -> list[int]:
    row, column = divmod(cell, size)
    places = [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)]
    return [r * size + c for r, c in places if 0 <= r < size and 0 <= c < size]


def miscopied(puzzle: starcert.StarBattle, verdict: str, name: str) -> starcert.StarBattle:
    """The puzzle with one cell of its last board in the wrong region, as a slip of the pen would leave it."""
    chance = random.Random(1)
    board = puzzle.boards[-1]
    for _ in range(2000):
        cell = chance.randrange(puzzle.cells)
        slip = board[:cell] + board[chance.choice(_beside(cell, puzzle.size))] + board[cell + 1 :]
        if len(set(slip)) == puzzle.size:
            broken = starcert.StarBattle([*puzzle.boards[:-1], slip], puzzle.stars, name=name, answer=puzzle.answer)
            result = starcert.check(broken, max_solutions=3)
            if result.verdict == verdict and result.count < 3 and not result.warnings:
                return broken
    raise LookupError(f"no slip makes {puzzle.name} {verdict}")


def _generated(name: str, family: str, count: int, seed: int, **options: Any) -> list[Any]:
    """With short names, and without the grades that `generate` notes beside them."""
    book = starcert.generate(family, count, seed=seed, **options)
    for number, puzzle in enumerate(book, 1):
        puzzle.name, puzzle.source = f"{name}-{seed}-{number}", None
    return book


def main(folder: Path) -> None:
    book = [
        *_generated("8x8", "star-battle", 2, seed=1, boards=2, tier=["Beginner", "Medium", "Hard"]),
        *_generated("6x6", "star-battle", 2, seed=2, size=6, boards=3),
        *_generated("10x10", "star-battle", 2, seed=3, size=10, stars=2),
        *_generated("10x10", "star-battle", 2, seed=4, size=10, stars=2, boards=2),
    ]
    starcert.write(folder / "book.csv", book)

    sound, second, third = _generated("7x7", "star-battle", 3, seed=5, size=7, boards=2, tier="Medium")
    sound.name = "sound"
    ambiguous = miscopied(second, verdict="multiple", name="ambiguous")
    impossible = miscopied(third, verdict="none", name="impossible")
    starcert.write(folder / "demo.csv", [sound, ambiguous, impossible])

    with_signs = _generated("6x6", "tango", 3, seed=1, tier="Hard")
    with_distinct_lines = _generated("8x8", "takuzu", 1, seed=2, size=8, distinct_lines=True)
    starcert.write(folder / "tango.txt", [*with_signs, *with_distinct_lines])

    race = starcert.Model()
    place = {name: race.integer(name, 1, 3) for name in ("Ann", "Bob", "Cy")}
    race.rule(race.different(place.values()))
    race.clue("Ann beat Bob", place["Ann"] < place["Bob"])
    race.clue("Cy won", place["Cy"] == 1)
    race.name = "race"
    starcert.write(folder / "rules.json", race)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
