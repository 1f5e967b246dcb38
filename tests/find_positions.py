"""Finds, for each technique, a small position in which it is the step chosen: python tests/find_positions.py SECONDS

The positions are kept in data/positions.json, for the tests and for the pictures in the docs. One that
still shows its technique is replaced only by a simpler one.
"""

import json
import random
import sys
import time
from itertools import count, islice
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "clients" / "examples"))

import generate_tango
from generate import Candidate, generate, grow_board
from support import random_star_battle, trap, with_cell

import starcert
from starcert_puzzles.grid import cell_named, images, moved
from starcert_service.api.options import GradeOptions
from starcert_service.families import FAMILIES
from starcert_service.grade.grader import grade

POSITIONS = Path(__file__).parent / "data" / "positions.json"
SHAPES = [
    (5, 1, 1),
    (6, 1, 1),
    (6, 1, 2),
    (7, 1, 2),
    (8, 1, 1),
    (8, 1, 2),
    (9, 2, 1),
    (9, 2, 2),
    (10, 2, 1),
    (10, 2, 2),
]


def symmetric(chance):
    """A board and its own image, around a symmetric solution."""
    size = chance.choice([6, 7, 8, 9])
    name = chance.choice(["half turn", "diagonal mirror", "diagonal mirror"])
    image = images(name, size, size)
    every = starcert.check(starcert.StarBattle("A" * size * size), max_solutions=6000).solutions
    plants = [it for it in every if moved(it, image) == it]
    for solution in chance.choices(plants, k=300) if plants else []:
        (board,) = Candidate(solution, [grow_board(solution, size, 1, chance)], size, 1).puzzle().boards
        yield starcert.StarBattle([board, moved(board, image)])


def puzzles(seed):
    client = starcert.Client()
    chance = random.Random(seed)
    for round in count(seed):
        for shape in [*SHAPES, (13, 1, 1), (13, 1, 2)]:
            yield from islice(generate(client, *shape, round, batch=8), 8)
        for _ in range(10):
            yield from (it for it in symmetric(chance) if starcert.check(it).verdict == "unique")
        yield from (random_star_battle(chance, *chance.choice([(7, 1), (9, 2)]), givens=False) for _ in range(60))
        (halves,) = trap(14, 1).boards
        yield starcert.StarBattle(with_cell(halves, chance.randrange(98, 196), halves[0]))
        yield from islice(generate_tango.generate(client, 6, chance.choice([0, 6, 10]), round % 2, round), 3)


def complexity(puzzle, step):
    marked = len(step.stars + step.dots + step.cells)
    return puzzle.cells * len(puzzle.to_json().get("boards", [0])) + marked


def main(seconds):
    best = {}
    for name, it in json.loads(POSITIONS.read_text()).items() if POSITIONS.exists() else []:
        (puzzle,) = starcert.parse(json.dumps(it["puzzle"]))
        step = starcert.hint(puzzle, it["marks"]).step
        if step and step.technique == name:
            best[name] = (complexity(puzzle, step), it)
    until = time.time() + seconds
    for puzzle in puzzles(int(until)):
        share = random.choice([0, 0.1, 0.3, 0.6])  # of a solution's dots, to start from
        solution = "".join(starcert.sample(puzzle, 1)) or "?" * puzzle.cells
        marks = [it if it == "." and random.random() < share else "?" for it in solution]
        for step in grade(puzzle, GradeOptions(work=300_000, marks="".join(marks))).steps:
            if complexity(puzzle, step) < best.get(step.technique, [10**9])[0]:
                best[step.technique] = (complexity(puzzle, step), {"puzzle": puzzle.to_json(), "marks": "".join(marks)})
            for symbol, names in zip(puzzle.symbols, (step.dots, step.stars)):
                for name in names:
                    marks[cell_named(name, puzzle.width, puzzle.height)] = symbol
        if time.time() > until:
            break
    names = [it.name for family in FAMILIES for it in FAMILIES[family].techniques().rows]
    lines = ",\n".join(f" {json.dumps(name)}: {json.dumps(best[name][1])}" for name in names if name in best)
    POSITIONS.write_text(f"{{\n{lines}\n}}\n")
    print("Not found:", [name for name in names if name not in best])


if __name__ == "__main__":
    main(float(sys.argv[1]))
