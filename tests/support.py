"""Puzzles for the tests, a brute force that shares nothing with the product, and the command line."""

import contextlib
import io
import json
import os
import random
import string
import subprocess
import sys
from dataclasses import replace
from functools import cache
from itertools import combinations, islice, product
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import strategies as st
from planting import generate, grow_board

import starcert
from starcert import StarBattle, Takuzu
from starcert.cli import run
from starcert_puzzles.grid import cell_named
from starcert_service.families import FAMILIES

ROOT = Path(__file__).parents[1]
DATA = ROOT / "tests" / "data"
BOOK = ROOT / "examples" / "book.csv"
DEMO = ROOT / "examples" / "demo.csv"
TANGO = ROOT / "examples" / "tango.txt"
CORPUS = Path(os.environ.get("STARCERT_CORPUS", ROOT.parent / "shared" / "corpus"))
needs_corpus = pytest.mark.corpus
NODE_CLIENT = ROOT / "clients" / "node"
needs_node_client = pytest.mark.skipif(
    not (NODE_CLIENT / "dist").is_dir(), reason="the Node client is not built: run `npm install` in clients/node"
)

SQUARES = StarBattle("AABB AABB CCDD CCDD")
SQUARES_SOLUTIONS = {".x.....xx.....x.", "..x.x......x.x.."}
MENDED = StarBattle("AAAB AABB CCDD CCDD")  # SQUARES with one cell moved, which makes it unique
SOUND, AMBIGUOUS, IMPOSSIBLE = starcert.read(DEMO)


def empty(size, stars=1):
    """A Star Battle without regions."""
    return StarBattle("A" * size * size, stars)


def load_fault(name):
    """A legal puzzle that is large or slow."""
    return starcert.read(DATA / "load" / f"{name}.json")[0]


def costly_nodes():
    """Sixteen boards of 32x32, on which every node is slow and no engine ends."""
    return load_fault("costly_nodes")


def trap(size, stars):
    """The top half holds one region too many. Search alone takes exponential time to see it."""
    half = size // 2
    # Each half's cells are numbered down its columns, and then cut into regions of about equal size.
    places = [column * half + row for row in range(half) for column in range(size)]
    top_regions = half + 1
    bottom_regions = half - 1
    top = [place * top_regions // len(places) for place in places]
    bottom = [top_regions + place * bottom_regions // len(places) for place in places]
    return StarBattle(top + bottom, stars)


@cache
def generated(count, size, stars, boards, seed=1):
    """Unique Star Battles from the example generator. The list is shared, so don't change it."""
    return list(islice(generate(starcert.Client(), size, stars, boards, seed, batch=min(count, 32)), count))


def with_cell(text, cell, symbol):
    return text[:cell] + symbol + text[cell + 1 :]


@cache
def placements(n, k):
    """Every way to put k stars in each row and column, none touching."""
    # A row is the columns of its stars, and a grid is the rows so far.
    rows = [row for row in combinations(range(n), k) if all(column + 1 not in row for column in row)]

    def fits_below(grid, row):
        if grid and any(abs(a - b) < 2 for a in row for b in grid[-1]):
            return False
        room_below = (n - len(grid)) // 2  # the most stars that a column can still get
        for column in range(n):
            stars = sum(column in it for it in (*grid, row))
            if not k - room_below <= stars <= k:
                return False
        return True

    def as_text(grid):
        return "".join("x" if column in row else "." for row in grid for column in range(n))

    grids = [()]
    for _ in range(n):
        grids = [(*grid, row) for grid in grids for row in rows if fits_below(grid, row)]
    return [as_text(grid) for grid in grids]


@cache
def fillings(width, height):
    """Every Takuzu grid whose lines are balanced and have no three alike in a row."""

    def can_start_a_line(start, length):
        if "000" in start or "111" in start:
            return False
        return max(start.count("0"), start.count("1")) <= length // 2

    def columns_fit(grid):
        return all(can_start_a_line(grid[column::width], height) for column in range(width))

    rows = [row for row in map("".join, product("01", repeat=width)) if can_start_a_line(row, width)]
    grids = [""]
    for _ in range(height):
        grids = [grid + row for grid in grids for row in rows if columns_fit(grid + row)]
    return grids


def _fits_signs_and_distinct_lines(puzzle, grid):
    if not all((grid[a] == grid[b]) == same for a, b, same in puzzle.links):
        return False
    if not puzzle.distinct_lines:
        return True
    width = puzzle.width
    rows = {grid[at : at + width] for at in range(0, len(grid), width)}
    columns = {grid[at::width] for at in range(width)}
    return len(rows) == puzzle.height and len(columns) == width


def _fits_boards(puzzle, grid):
    for board in puzzle.boards:
        starred = [label for label, symbol in zip(board, grid) if symbol == "x"]
        if "*" in starred:  # a star on a void
            return False
        regions = set(board) - {"*"}
        if len(regions) > 1 and any(starred.count(label) != puzzle.stars for label in regions):
            return False
    return True


def brute_force(puzzle):
    """The set of the puzzle's solutions, as text."""
    if isinstance(puzzle, Takuzu):
        grids = fillings(puzzle.width, puzzle.height)
        fits = _fits_signs_and_distinct_lines
    else:
        grids = placements(puzzle.size, puzzle.stars)
        fits = _fits_boards
    givens = [(cell, given) for cell, given in enumerate(puzzle.givens) if given != "?"]
    return {grid for grid in grids if all(grid[cell] == given for cell, given in givens) and fits(puzzle, grid)}


def random_star_battle(chance, size, stars, givens=True):
    """Grown around a solution, then maybe damaged: so unique, ambiguous and impossible ones all come up."""
    cells = range(size * size)
    planted = chance.choice(placements(size, stars) or [None])  # None where no stars fit
    boards = []
    for _ in range(chance.choice([1, 1, 2, 2, 3])):
        board = grow_board(planted, size, stars, chance) if planted else [cell // size for cell in cells]
        # Maybe miscopy a few cells, but leave no region empty.
        for cell in chance.sample(cells, min(size, chance.choice([0, 0, 1, 3]))):
            if board.count(board[cell]) > 1:
                board[cell] = chance.randrange(size)
        labels = chance.sample(string.ascii_letters + string.digits, size)
        boards.append([labels[region] for region in board])
    if chance.random() < 0.15:
        boards[0] = ["A"] * size * size  # a board without regions
    # Maybe make some voids, but not on a planted star or in a region's last cell.
    for cell in chance.sample(cells, chance.choice([0, 0, size])):
        if all(board.count(board[cell]) > 1 for board in boards) and not (planted and planted[cell] == "x"):
            for board in boards:
                board[cell] = "*"
    fixed = ["?"] * size * size
    given_count = min(size, chance.choice([0, 0, 1, 3]))
    if givens:
        for cell in chance.sample(cells, given_count):
            truthful = planted and chance.random() < 0.8
            fixed[cell] = planted[cell] if truthful else chance.choice("x.")
    return StarBattle([_rows(board, size) for board in boards], stars, "".join(fixed))


def _rows(cells, width):
    return [cells[at : at + width] for at in range(0, len(cells), width)]


def random_takuzu(chance, width, height):
    """Some givens and signs from a planted solution. Now and then a given is wrong."""
    planted = chance.choice(fillings(width, height))
    cells = range(width * height)
    shown = chance.sample(cells, chance.randint(len(cells) // 6, len(cells) // 3 + 1))
    grid = ["."] * len(cells)
    for cell in sorted(shown):
        truthful = chance.random() < 0.95
        grid[cell] = planted[cell] if truthful else chance.choice("01")
    across = [(cell, cell + 1) for cell in cells if (cell + 1) % width]
    down = [(cell, cell + width) for cell in cells[:-width]]
    names = [f"{string.ascii_uppercase[cell % width]}{cell // width + 1}" for cell in cells]
    signs = []
    for a, b in chance.sample(across + down, chance.randint(0, width)):
        sign = "=" if planted[a] == planted[b] else "x"
        signs.append(names[a] + sign + names[b])
    return Takuzu(_rows("".join(grid), width), signs, distinct_lines=chance.random() < 0.4)


chances = st.integers(0, 2**32).map(random.Random)
# Sizes and star counts. Those that are listed twice come up twice as often.
SHAPES = [(5, 1), (6, 1), (7, 1), (9, 2), (6, 1), (7, 1), (9, 2), (4, 1), (8, 2), (1, 1), (2, 1), (3, 1), (5, 2)]
star_battles = chances.map(lambda chance: random_star_battle(chance, *chance.choice(SHAPES)))
takuzus = chances.map(
    lambda chance: random_takuzu(chance, *chance.choice([(6, 6), (4, 4), (6, 4), (4, 6), (2, 2), (2, 4)]))
)
puzzles = st.one_of(star_battles, star_battles, takuzus)


def marks_of(puzzle, step):
    """The symbol that a step puts in each cell that it marks."""
    marks = {}
    for symbol, names in zip(puzzle.symbols, (step.dots, step.stars)):
        for name in names:
            marks[cell_named(name, puzzle.width, puzzle.height)] = symbol
    return marks


def replace_enumerator(monkeypatch, family, enumerator):
    monkeypatch.setitem(FAMILIES, family, replace(FAMILIES[family], find_enumerator=lambda _: enumerator))


def verdict_for(solutions):
    if not solutions:
        return "none"
    return "unique" if len(solutions) == 1 else "multiple"


class Ran(NamedTuple):
    """What a command did."""

    status: int
    out: str
    err: str

    @property
    def records(self):
        return [json.loads(line) for line in self.out.splitlines()]


def cli(*arguments):
    """Runs the command line in this process."""
    out = io.StringIO()
    err = io.StringIO()
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        try:
            status = run([str(argument) for argument in arguments])
        except SystemExit as exit:
            status = exit.code
    return Ran(status, out.getvalue(), err.getvalue())


def shell(command, folder=None):
    """Runs a line as a user would type it, with this starcert on the PATH. Both streams come in `stdout`."""
    path = f"{os.path.dirname(sys.executable)}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | {"PATH": path, "no_proxy": "127.0.0.1", "COLUMNS": "110", "PYTHONUNBUFFERED": "1"}
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    return subprocess.run(command, shell=True, cwd=folder, env=environment, text=True, timeout=300, **streams)
