"""The puzzles that are timed: from a corpus of published ones where there is one, else seeded stand-ins."""

import os
import random
import sys
from collections.abc import Callable
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any

import starcert

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT / "clients" / "examples"))

import generate_tango  # noqa: E402
from planting import Candidate, generate, grow_board  # noqa: E402

CORPUS = Path(os.environ.get("STARCERT_CORPUS", ROOT.parent / "shared" / "corpus"))
Puzzles = list[Any]


def published(*patterns: str) -> Puzzles:
    return [it for pattern in patterns for path in sorted(CORPUS.glob(pattern)) for it in starcert.read(path)]


def generated(count: int, size: int, stars: int, boards: int) -> Puzzles:
    return list(islice(generate(starcert.Client(), size, stars, boards, seed=1, batch=min(count, 32)), count))


def candidates(count: int, size: int, stars: int, boards: int) -> Puzzles:
    """What a generator asks about. Every other one has a board grown around another solution."""
    chance, plants = random.Random(1), starcert.sample(starcert.StarBattle("A" * size * size, stars), 200, seed=1)
    made = []
    for at in range(count):
        planted = chance.choice(plants)
        around = [planted] * (boards - 1) + [chance.choice(plants) if at % 2 else planted]
        made.append(Candidate(planted, [grow_board(it, size, stars, chance) for it in around], size, stars).puzzle())
    return made


def hard_candidates(name: str) -> Puzzles:
    """A generator's last steps: hard boards with a cell moved to the next region. Ambiguous and impossible in turn."""
    chance, made = random.Random(1), []
    for at, puzzle in enumerate(workload(name)[:100]):
        board = puzzle.boards[0]
        borders = [(cell, cell + step) for step in (1, puzzle.size) for cell in range(len(board) - step)]
        moves = [(a, b) for a, b in borders if board[a] != board[b] and (b - a > 1 or b % puzzle.size)]
        stars = starcert.check(puzzle).solution_cells[0]
        moves = [(a, b) for a, b in moves if (a in stars) == bool(at % 2)]  # moving a star spoils the solution
        for cell, neighbour in chance.sample(moves, min(10, len(moves))):
            moved = puzzle.with_boards([board[:cell] + board[neighbour] + board[cell + 1 :], *puzzle.boards[1:]])
            if starcert.check(moved).verdict == ("none" if at % 2 else "multiple"):
                made.append(moved)
                break
    return made


def trap(size: int, stars: int) -> starcert.StarBattle:
    """The top half holds one region too many, in stripes that make every local view look fine."""
    half = size // 2
    top = [(column * half + row) * (half + 1) // (size * half) for row in range(half) for column in range(size)]
    bottom = [
        half + 1 + (column * half + row) * (half - 1) // (size * half) for row in range(half) for column in range(size)
    ]
    return starcert.StarBattle(top + bottom, stars)


def _multiverse(low: int, high: int) -> Puzzles:
    return [it for it in published("multiverse/*.csv") if low <= it.size <= high]


def turned(puzzles: Puzzles) -> Puzzles:
    """In all eight orientations."""
    return [puzzle.transformed(symmetry) for symmetry in starcert.SYMMETRIES for puzzle in puzzles]


def _binary(count: int, size: int, signs: int) -> Puzzles:
    return list(islice(generate_tango.generate(starcert.Client(), size, signs, False, 1), count))


def _near_misses() -> Puzzles:
    from make_examples import miscopied

    return [miscopied(it, "multiple", it.name) for it in generated(20, 8, 1, 2)]


_SOURCES: dict[str, tuple[Callable[[], Puzzles], Callable[[], Puzzles]]] = {
    "8x8, one board": (lambda: published("classic/sbl_08x08*"), lambda: generated(300, 8, 1, 1)),
    "8x8, two boards": (
        lambda: turned([it for it in _multiverse(8, 8) if len(it.boards) == 2 and it.stars == 1]),
        lambda: generated(300, 8, 1, 2),
    ),
    "8x8 candidates": (list, lambda: candidates(600, 8, 1, 2)),
    "10x10, two stars": (lambda: published("classic/sbl_10x10*hard*"), lambda: generated(100, 10, 2, 1)),
    "10x10 candidates": (list, lambda: candidates(200, 10, 2, 2)),
    "14x14, three stars": (lambda: published("classic/sbl_14x14*hard*"), lambda: generated(12, 14, 3, 1)),
    "multiverse 12x12 to 21x21": (lambda: _multiverse(12, 21), lambda: generated(8, 14, 3, 2) + generated(8, 12, 1, 2)),
    "14x14 candidates": (list, lambda: hard_candidates("14x14, three stars")),
    "hard 17x17": (lambda: published("classic/sbl_17x17*"), lambda: generated(2, 17, 4, 2)),
    "17x17 candidates": (list, lambda: hard_candidates("hard 17x17")),
    "hard 21x21": (lambda: published("classic/sbl_21x21*"), lambda: generated(2, 17, 4, 2)),
    "multiverse 25x25": (lambda: _multiverse(25, 25), lambda: generated(2, 17, 4, 3)),
    "counting traps": (lambda: published("made/counting_traps.csv"), lambda: [trap(16, 1), trap(20, 1), trap(18, 2)]),
    "near misses": (lambda: published("made/near_misses.csv"), _near_misses),
    "graded 8x8": (
        lambda: [
            it
            for it in _multiverse(8, 8)
            if it.source.extras.get("tier") in ("Beginner", "Medium", "Hard", "Expert", "Grandmaster")
        ],
        lambda: generated(100, 8, 1, 2),
    ),
    "graded 10x10": (lambda: published("classic/krazydad_10x10*"), lambda: generated(100, 10, 2, 1)),
    "Tango 6x6": (lambda: published("binary/tango*"), lambda: _binary(200, 6, 8)),
    "Binairo": (lambda: published("binary/janko*"), lambda: _binary(60, 10, 0)),
}
SPEED = list(_SOURCES)[:13]


@cache
def workload(name: str) -> Puzzles:
    real, stand_in = _SOURCES[name]
    return real() or stand_in()


def as_book(puzzles: Puzzles) -> bytes:
    """The text that every contender starts from. It holds no answers."""
    bare = [type(it).from_rules(it) for it in puzzles]
    for number, puzzle in enumerate(bare, 1):
        puzzle.name = f"p{number}"
    return starcert.convert(bare, "csv" if isinstance(bare[0], starcert.StarBattle) else "jsonl").encode()
