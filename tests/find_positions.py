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
from planting import Candidate, generate, grow_board
from support import marks_of, random_star_battle, trap, with_cell

import starcert
from starcert_puzzles.grid import images, moved
from starcert_service.api.options import GradeOptions
from starcert_service.families import FAMILIES
from starcert_service.grade.grader import grade

POSITIONS = Path(__file__).parent / "data" / "positions.json"
# Size, stars and boards.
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
    every = starcert.check(starcert.StarBattle("A" * size * size, 1), max_solutions=6000).solutions
    plants = [it for it in every if moved(it, image) == it]
    for solution in chance.choices(plants, k=300) if plants else []:
        (board,) = Candidate(solution, [grow_board(solution, size, 1, chance)], size, 1).puzzle().boards
        yield starcert.StarBattle([board, moved(board, image)], 1)


def puzzles(seed):
    """Puzzles of every kind that some technique needs, without end."""
    client = starcert.Client()
    chance = random.Random(seed)
    for round in count(seed):
        for shape in [*SHAPES, (13, 1, 1), (13, 1, 2)]:
            yield from islice(generate(client, *shape, round, batch=8), 8)
        for _ in range(10):
            yield from (it for it in symmetric(chance) if starcert.check(it).verdict == "unique")
        yield from (random_star_battle(chance, *chance.choice([(7, 1), (9, 2)]), givens=False) for _ in range(60))
        (halves,) = trap(14, 1).boards
        bottom_cell = chance.randrange(len(halves) // 2, len(halves))
        yield starcert.StarBattle(with_cell(halves, bottom_cell, halves[0]), 1)
        signs = chance.choice([0, 6, 10])
        yield from islice(generate_tango.generate(client, 6, signs, distinct_lines=round % 2 == 1, seed=round), 3)


def complexity(puzzle, step):
    """How much there is to look at in a picture of the step."""
    marked = len(step.stars + step.dots + step.cells)
    boards = len(puzzle.boards) if isinstance(puzzle, starcert.StarBattle) else 1
    return puzzle.cells * boards + marked


def kept_positions():
    """For each technique whose kept position still shows it: the complexity, and the position."""
    if not POSITIONS.exists():
        return {}
    kept = {}
    for name, position in json.loads(POSITIONS.read_text()).items():
        (puzzle,) = starcert.parse(json.dumps(position["puzzle"]))
        step = starcert.hint(puzzle, position["marks"]).step
        if step and step.technique == name:
            kept[name] = (complexity(puzzle, step), position)
    return kept


def main(seconds):
    best = kept_positions()
    until = time.time() + seconds
    for puzzle in puzzles(int(until)):
        share = random.choice([0, 0.1, 0.3, 0.6])  # of a solution's dots, to start from
        solution = "".join(starcert.sample(puzzle, 1)) or "?" * puzzle.cells
        marks = [it if it == "." and random.random() < share else "?" for it in solution]
        for step in grade(puzzle, GradeOptions(work=300_000, marks="".join(marks))).steps:
            cost = complexity(puzzle, step)
            if step.technique not in best or cost < best[step.technique][0]:
                best[step.technique] = (cost, {"puzzle": puzzle.to_json(), "marks": "".join(marks)})
            for cell, symbol in marks_of(puzzle, step).items():
                marks[cell] = symbol
        if time.time() > until:
            break
    names = [it.name for family in ("star_battle", "takuzu") for it in FAMILIES[family].techniques.rows]
    lines = ",\n".join(f" {json.dumps(name)}: {json.dumps(best[name][1])}" for name in names if name in best)
    POSITIONS.write_text(f"{{\n{lines}\n}}\n")
    print("Not found:", [name for name in names if name not in best])


if __name__ == "__main__":
    main(float(sys.argv[1]))
