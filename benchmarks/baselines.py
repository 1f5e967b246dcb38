"""What a generator's author would otherwise use. They share nothing with starcert but its reader."""

import ctypes
import subprocess
import tempfile
import time
from array import array
from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import combinations, combinations_with_replacement
from math import comb
from pathlib import Path
from typing import Any

from ortools.sat.python import cp_model
from pysat.card import CardEnc, EncType
from pysat.solvers import Solver

from starcert import StarBattle, Takuzu

UNDECIDED = -1
# From puzzles and a limit in seconds, to each one's number of solutions (up to 2) and the nodes in all.
Contender = Callable[[Sequence[Any], float], tuple[list[int], int]]


def units(puzzle: StarBattle) -> list[list[int]]:
    n = puzzle.size
    found = [list(range(r * n, r * n + n)) for r in range(n)] + [list(range(c, n * n, n)) for c in range(n)]
    for board in puzzle.boards:
        regions: dict[str, list[int]] = {}
        for cell, label in enumerate(board):
            regions.setdefault(label, []).append(cell)
        regions.pop("*", None)
        found += regions.values() if len(regions) > 1 else []
    return found


@cache
def blocks(n: int) -> list[tuple[int, ...]]:
    return [(cell, cell + 1, cell + n, cell + n + 1) for cell in range(n * n - n) if (cell + 1) % n]


@cache
def touching(n: int) -> list[tuple[int, int]]:
    return sorted({(-a - 1, -b - 1) for block in blocks(n) for a, b in combinations(block, 2)})


def _cp_model(puzzle: StarBattle | Takuzu) -> cp_model.CpModel:
    model = cp_model.CpModel()
    cells = [model.new_bool_var("") for _ in range(puzzle.cells)]
    total = cp_model.LinearExpr.sum
    if isinstance(puzzle, StarBattle):
        for unit in units(puzzle):
            model.add(total([cells[cell] for cell in unit]) == puzzle.stars)
        for block in blocks(puzzle.size):
            model.add_at_most_one([cells[cell] for cell in block])
        for cell in puzzle.voids:
            model.add(cells[cell] == 0)
        return model
    width = puzzle.width
    for line in [
        *(cells[at : at + width] for at in range(0, len(cells), width)),
        *(cells[at::width] for at in range(width)),
    ]:
        model.add(total(line) == len(line) // 2)
        for at in range(len(line) - 2):
            model.add_linear_constraint(total(line[at : at + 3]), 1, 2)
    for cell, given in enumerate(puzzle.givens):
        if given != "?":
            model.add(cells[cell] == int(given))
    for first, second, same in puzzle.links:
        model.add(cells[first] == cells[second] if same else cells[first] != cells[second])
    return model


class _UpToTwo(cp_model.CpSolverSolutionCallback):
    count = 0

    def on_solution_callback(self) -> None:
        self.count += 1
        if self.count == 2:
            self.stop_search()


def cp_sat(puzzle: StarBattle | Takuzu, seconds: float = 600, **settings: Any) -> tuple[int, int]:
    solver, found = cp_model.CpSolver(), _UpToTwo()
    for name, value in {
        "num_workers": 1,
        "enumerate_all_solutions": True,
        "max_time_in_seconds": seconds,
        **settings,
    }.items():
        setattr(solver.parameters, name, value)
    finished = solver.solve(_cp_model(puzzle), found) in (cp_model.OPTIMAL, cp_model.INFEASIBLE)
    return found.count if finished or found.count > 1 else UNDECIDED, solver.num_conflicts


@cache
def bands(n: int, stars: int) -> list[list[int]]:
    """Two adjacent lines hold 2k stars, and 2k - 1 blocks along them hold fewer, so the cells left over hold one."""
    spare = n - 2 * (2 * stars - 1)
    if spare < 0 or comb(n - (2 * stars - 1), spare) > 500:
        return []
    gaps = [
        [2 * blocks + at for at, blocks in enumerate(it)]
        for it in combinations_with_replacement(range(2 * stars), spare)
    ]
    return [
        [(line + side) * across + place * along + 1 for place in places for side in (0, 1)]
        for places in gaps
        for line in range(n - 1)
        for across, along in ((n, 1), (1, n))
    ]


def _loaded(puzzle: StarBattle, name: str, with_bands: bool) -> Solver:
    solver = Solver(name, [*touching(puzzle.size), *([-cell - 1] for cell in puzzle.voids)])
    top = puzzle.cells
    for unit in ([cell + 1 for cell in unit] for unit in units(puzzle)):
        if name == "gluecard4":
            solver.add_atmost(unit, puzzle.stars)
            solver.add_atmost([-cell for cell in unit], len(unit) - puzzle.stars)
        else:
            counter = CardEnc.equals(unit, puzzle.stars, top_id=top, encoding=EncType.seqcounter)
            top = max(top, counter.nv)
            solver.append_formula(counter.clauses)
    if with_bands:
        solver.append_formula(bands(puzzle.size, puzzle.stars))
    return solver


def sat(puzzle: StarBattle, seconds: float, name: str, with_bands: bool) -> tuple[int, int]:
    if min(map(len, units(puzzle))) < puzzle.stars:
        return 0, 0
    is_incremental = not name.startswith("kissat")  # Kissat solves once, and reports no conflicts
    until, against = time.perf_counter() + seconds, list[list[int]]()
    solver, answer = _loaded(puzzle, name, with_bands), None
    while answer is not False and len(against) < 2 and time.perf_counter() < until:
        solver.conf_budget(20_000 if is_incremental else max(20_000, int(seconds * 20_000)))
        answer = solver.solve_limited()
        if answer:
            against.append([-lit for lit in solver.get_model()[: puzzle.cells] if lit > 0])
            solver = solver if is_incremental else _loaded(puzzle, name, with_bands)
            solver.add_clause(against[-1])
        elif not is_incremental:
            break
    count = len(against) if answer is False or len(against) == 2 else UNDECIDED
    return count, solver.accum_stats()["conflicts"] if is_incremental else 0


def one_by_one(solve: Callable[..., tuple[int, int]], **settings: Any) -> Contender:
    def contender(puzzles: Sequence[Any], seconds: float) -> tuple[list[int], int]:
        outcomes = [solve(puzzle, seconds, **settings) for puzzle in puzzles]
        return [count for count, _ in outcomes], sum(nodes for _, nodes in outcomes)

    return contender


@cache
def _rows_library() -> Any:
    with tempfile.TemporaryDirectory() as folder:
        source = Path(__file__).with_name("rows.c")
        subprocess.run(
            ["cc", "-O3", "-march=native", "-shared", "-fPIC", source, "-o", f"{folder}/rows.so"], check=True
        )
        solve = ctypes.CDLL(f"{folder}/rows.so").solve_all
    solve.restype = ctypes.c_long
    solve.argtypes = [
        ctypes.c_int,
        ctypes.c_void_p,
        ctypes.c_char_p,
        ctypes.c_long,
        ctypes.c_long,
        *[ctypes.c_void_p] * 2,
    ]
    return solve


def rows_in_c(puzzles: Sequence[StarBattle], seconds: float, cap: int = 2) -> tuple[list[int], int]:
    shapes = array("i", [number for it in puzzles for number in (it.size, it.stars, len(it.boards))])
    text = "".join([board for it in puzzles for board in it.boards]).encode()
    counts, out = array("l", [0]) * len(puzzles), array("I", [0]) * (cap * max(shapes))
    shapes_at, counts_at, out_at = (it.buffer_info()[0] for it in (shapes, counts, out))
    nodes = _rows_library()(len(puzzles), shapes_at, text, cap, int(seconds * 5e7), counts_at, out_at)
    return counts.tolist(), nodes


PLAIN = "CP-SAT, plain"
WITH_LP = "CP-SAT, LP"


def _both_forms(name: str) -> list[Contender]:
    return [one_by_one(partial(sat, name=name, with_bands=with_bands)) for with_bands in (True, False)]


# Each baseline's forms, of which the quicker counts.
BASELINES: dict[str, list[Contender]] = {
    "Gluecard": _both_forms("gluecard4"),
    "CaDiCaL 1.9": _both_forms("cadical195"),
    "CaDiCaL 3": _both_forms("cadical300"),
    "Kissat": _both_forms("kissat404"),
    "rows in C": [rows_in_c],
    "CP-SAT, fast": [
        one_by_one(cp_sat, linearization_level=0, cp_model_presolve=False, cp_model_probing_level=0, symmetry_level=0)
    ],
    WITH_LP: [one_by_one(cp_sat, linearization_level=2)],
    PLAIN: [one_by_one(cp_sat)],
}
