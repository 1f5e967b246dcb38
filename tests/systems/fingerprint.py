"""Prints the counts, nodes and solutions of seeded puzzles. Every compiler and processor must give the same."""

import hashlib
import random
import warnings
from pathlib import Path

import numpy as np

import starcert
from starcert_checkers.enumerator import NATIVE
from starcert_service.families import FAMILIES

EXAMPLES = Path(__file__).parents[2] / "examples"


def show(what, values):
    print(what, len(values), hashlib.sha256(repr(values).encode()).hexdigest()[:16])


def show_checks(what, puzzles):
    results = starcert.check_many(puzzles)
    assert all(result.verdict in ("none", "unique", "multiple") for result in results)
    show(what, [(result.count, result.nodes, result.solution_bits) for result in results])


def boards(chance, side):
    """Each cell belongs to the nearest of some random ones."""
    centres = [divmod(cell, side) for cell in chance.sample(range(side * side), side)]
    distances = [[abs(row - y) + abs(column - x) for y, x in centres] for row in range(side) for column in range(side)]
    return [it.index(min(it)) for it in distances]


def sudoku(chance):
    digits = chance.sample(range(1, 10), 9)
    return [
        digits[(column + row * 3 + row // 3) % 9] * (chance.random() < 0.4) for row in range(9) for column in range(9)
    ]


assert NATIVE
warnings.simplefilter("ignore")
chance = random.Random(1)
for side, stars, count in ((8, 1, 2000), (10, 2, 2000), (14, 3, 20), (17, 4, 5)):
    made = [boards(chance, side) for _ in range(count)]
    show_checks(f"{side}x{side}", [starcert.StarBattle(it, stars) for it in made])
    show("as an array", starcert.check_array(np.reshape(made, (-1, side, side)), stars=stars).tolist())
grids = [sudoku(chance) for _ in range(1000)]
show_checks("Sudoku", [starcert.Sudoku("".join(map(str, it))) for it in grids])
show("as an array", starcert.check_array(np.reshape(grids, (-1, 9, 9)), "sudoku").tolist())
for name, family in FAMILIES.items():
    show_checks(name, list(family.puzzle.controls()))
for name in ("book.csv", "tango.txt", "games.jsonl", "rules.json"):
    show_checks(name, starcert.read(EXAMPLES / name))
