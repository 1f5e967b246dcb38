"""Puzzles for the tests, a brute force that shares nothing with the product, and the command line."""

import contextlib
import io
import json
import os
import random
import string
from dataclasses import replace
from functools import cache
from itertools import combinations, islice, product
from pathlib import Path
from typing import NamedTuple

import pytest
from generate import generate, grow_board
from hypothesis import strategies as st

import starcert
from starcert import StarBattle, Takuzu
from starcert.cli import run
from starcert_puzzles.grid import cell_named
from starcert_service.families import FAMILIES

ROOT = Path(__file__).parents[1]
DATA = ROOT / "tests" / "data"
BOOK, DEMO, TANGO = (ROOT / "examples" / name for name in ("book.csv", "demo.csv", "tango.txt"))
CORPUS = Path(os.environ.get("STARCERT_CORPUS", ROOT.parent / "shared" / "corpus"))
needs_corpus = pytest.mark.skipif(not CORPUS.is_dir(), reason="the corpus of published puzzles is absent")

SQUARES = StarBattle("AABB AABB CCDD CCDD")
SQUARES_SOLUTIONS = {".x.....xx.....x.", "..x.x......x.x.."}
MENDED = StarBattle("AAAB AABB CCDD CCDD")
SOUND, AMBIGUOUS, IMPOSSIBLE = starcert.read(DEMO)


def empty(size, stars=1):
    return StarBattle("A" * size * size, stars)


def trap(size, stars):
    """The top half holds one region too many. Search alone takes exponential time to see it."""
    half = size // 2
    places = [column * half + row for row in range(half) for column in range(size)]
    top = [place * (half + 1) // (size * half) for place in places]
    return StarBattle(top + [half + 1 + place * (half - 1) // (size * half) for place in places], stars)


@cache
def generated(count, size, stars, boards, seed=1):
    return list(islice(generate(starcert.Client(), size, stars, boards, seed, batch=min(count, 32)), count))


def with_cell(text, cell, symbol):
    return text[:cell] + symbol + text[cell + 1 :]


@cache
def placements(n, k):
    """Every way to put k stars in each row and column, none touching."""
    patterns = [row for row in combinations(range(n), k) if all(a + 1 not in row for a in row)]
    grids = [()]
    for row in range(n):
        grids = [
            (*grid, pattern)
            for grid in grids
            for pattern in patterns
            if not (grid and any(abs(a - b) < 2 for a in pattern for b in grid[-1]))
            and all(
                k - (n - row) // 2 <= sum(column in it for it in grid) + (column in pattern) <= k for column in range(n)
            )
        ]
    return ["".join(".x"[column in row] for row in grid for column in range(n)) for grid in grids]


@cache
def fillings(width, height):
    def fine(line, length):
        return "000" not in line and "111" not in line and max(map(line.count, "01")) <= length // 2

    rows = [row for row in map("".join, product("01", repeat=width)) if fine(row, width)]
    grids = [""]
    for _ in range(height):
        grids = [
            grid + row
            for grid in grids
            for row in rows
            if all(fine((grid + row)[at::width], height) for at in range(width))
        ]
    return grids


def brute_force(puzzle):
    givens = [(cell, given) for cell, given in enumerate(puzzle.givens) if given != "?"]
    if isinstance(puzzle, Takuzu):
        w = puzzle.width
        h = puzzle.height

        def allowed(grid):
            lines = len({grid[at : at + w] for at in range(0, w * h, w)}) + len({grid[at::w] for at in range(w)})
            signs = all((grid[a] == grid[b]) == same for a, b, same in puzzle.links)
            return signs and (lines == w + h or not puzzle.distinct_lines)

        every = fillings(w, h)
    else:

        def allowed(grid):
            for board in puzzle.boards:
                held = [label for label, it in zip(board, grid) if it == "x"]
                labels = set(board) - {"*"}
                if "*" in held or (len(labels) > 1 and any(held.count(label) != puzzle.stars for label in labels)):
                    return False
            return True

        every = placements(puzzle.size, puzzle.stars)
    return {grid for grid in every if all(grid[cell] == given for cell, given in givens) and allowed(grid)}


def random_star_battle(chance, size, stars, givens=True):
    """Grown around a solution, then maybe damaged: so unique, ambiguous and impossible ones all come up."""
    cells = range(size * size)
    planted = chance.choice(placements(size, stars) or [None])
    boards = []
    for _ in range(chance.choice([1, 1, 2, 2, 3])):
        board = grow_board(planted, size, stars, chance) if planted else [cell // size for cell in cells]
        for cell in chance.sample(cells, min(size, chance.choice([0, 0, 1, 3]))):
            if board.count(board[cell]) > 1:
                board[cell] = chance.randrange(size)
        labels = chance.sample(string.ascii_letters + string.digits, size)
        boards.append([labels[region] for region in board])
    if chance.random() < 0.15:
        boards[0] = ["A"] * size * size
    for cell in chance.sample(cells, chance.choice([0, 0, size])):
        if all(board.count(board[cell]) > 1 for board in boards) and not (planted and planted[cell] == "x"):
            for board in boards:
                board[cell] = "*"
    fixed = ["?"] * size * size
    for cell in chance.sample(cells, min(size, chance.choice([0, 0, 1, 3])) * givens):
        fixed[cell] = planted[cell] if planted and chance.random() < 0.8 else chance.choice("x.")
    return StarBattle([[board[at : at + size] for at in cells[::size]] for board in boards], stars, "".join(fixed))


def random_takuzu(chance, width, height):
    planted = chance.choice(fillings(width, height))
    cells = range(width * height)
    shown = chance.sample(cells, chance.randint(len(cells) // 6, len(cells) // 3 + 1))
    grid = "".join(
        "." if cell not in shown else planted[cell] if chance.random() < 0.95 else chance.choice("01") for cell in cells
    )
    pairs = [(a, a + 1) for a in cells if (a + 1) % width] + [(a, a + width) for a in cells[:-width]]
    names = [f"{chr(65 + cell % width)}{cell // width + 1}" for cell in cells]
    signs = [
        names[a] + "x="[planted[a] == planted[b]] + names[b] for a, b in chance.sample(pairs, chance.randint(0, width))
    ]
    return Takuzu([grid[at : at + width] for at in cells[::width]], signs, chance.random() < 0.4)


chances = st.integers(0, 2**32).map(random.Random)
SHAPES = [(5, 1), (6, 1), (7, 1), (9, 2), (6, 1), (7, 1), (9, 2), (4, 1), (8, 2), (1, 1), (2, 1), (3, 1), (5, 2)]
star_battles = chances.map(lambda chance: random_star_battle(chance, *chance.choice(SHAPES)))
takuzus = chances.map(
    lambda chance: random_takuzu(chance, *chance.choice([(6, 6), (4, 4), (6, 4), (4, 6), (2, 2), (2, 4)]))
)
puzzles = st.one_of(star_battles, star_battles, takuzus)


def marks_of(puzzle, step):
    pairs = zip(puzzle.symbols, (step.dots, step.stars))
    return {cell_named(name, puzzle.width, puzzle.height): symbol for symbol, names in pairs for name in names}


def replace_enumerator(monkeypatch, family, enumerator):
    monkeypatch.setitem(FAMILIES, family, replace(FAMILIES[family], enumerator=lambda: enumerator))


def verdict_for(solutions):
    return ["none", "unique", "multiple"][min(len(solutions), 2)]


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def records(self):
        return [json.loads(line) for line in self.out.splitlines()]


def cli(*arguments):
    out = io.StringIO()
    err = io.StringIO()
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        try:
            status = run([str(argument) for argument in arguments])
        except SystemExit as exit:
            status = exit.code
    return Ran(status, out.getvalue(), err.getvalue())
