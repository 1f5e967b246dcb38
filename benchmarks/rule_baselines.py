"""Plain models of the other games, as a user of CP-SAT, python-sat or clingo would write them. Each counts up to 2."""

import ctypes
import subprocess
import tempfile
from functools import cache
from itertools import groupby, pairwise, product
from pathlib import Path
from typing import Any

import networkx
from ortools.sat.python import cp_model
from pysat.solvers import Solver

from starcert import Packing, Seating, Sudoku, Zip

Rows = list[list[str]]
SECONDS = 20  # for one solve


def up_to_two(model: cp_model.CpModel, shown: list[Any]) -> int:
    """Solve, forbid, solve again, on one worker. -1 if that takes too long."""
    for count in range(2):
        solver = cp_model.CpSolver()
        solver.parameters.num_workers = 1
        solver.parameters.max_time_in_seconds = SECONDS
        status = solver.solve(model)
        if status not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
            return count if status == cp_model.INFEASIBLE else -1
        values = [solver.value(variable) for variable in shown]
        if all(variable.is_boolean for variable in shown):
            model.add_bool_or([~variable if value else variable for variable, value in zip(shown, values)])
        else:
            model.add_forbidden_assignments(shown, [values])
    return 2


def slitherlink(rows: Rows) -> int:
    model = cp_model.CpModel()
    corners = {corner: at for at, corner in enumerate(product(range(len(rows) + 1), range(len(rows[0]) + 1)))}
    arcs: list[Any] = [(at, at, model.new_bool_var("")) for at in corners.values()]
    sides = {}
    for (r, c), at in corners.items():
        for other in filter(corners.__contains__, [(r, c + 1), (r + 1, c)]):
            forth, back, sides[(r, c), other] = (model.new_bool_var("") for _ in range(3))
            model.add(sides[(r, c), other] == forth + back)
            arcs += [(at, corners[other], forth), (corners[other], at, back)]
    model.add_circuit(arcs)
    for r, row in enumerate(rows):
        for c in (c for c, clue in enumerate(row) if clue.isdigit()):
            a, b, d, e = (r, c), (r, c + 1), (r + 1, c), (r + 1, c + 1)
            model.add(sides[a, b] + sides[a, d] + sides[b, e] + sides[d, e] == int(row[c]))
    return up_to_two(model, list(sides.values()))


SLITHERLINK_ASP = """
corner(0..h, 0..w).
{ on((R,C),(R,C+1)) } :- corner(R,C), corner(R,C+1).
{ on((R,C),(R+1,C)) } :- corner(R,C), corner(R+1,C).
linked(A,B) :- on(A,B).  linked(B,A) :- on(A,B).
visited(A) :- linked(A,_).
:- visited(A), not 2 { linked(A,B) } 2.
:- clue(R,C,N), not N { on((R,C),(R,C+1)); on((R,C),(R+1,C)); on((R,C+1),(R+1,C+1)); on((R+1,C),(R+1,C+1)) } N.
place((R,C), R*(w+1)+C) :- corner(R,C).
seen(I) :- visited(A), place(A,I).  seen(I+1) :- seen(I), place(_,I+1).
reached(A) :- visited(A), place(A,I), not seen(I-1).
reached(B) :- reached(A), linked(A,B).
:- visited(A), not reached(A).
"""


def slitherlink_by_clingo(rows: Rows) -> int:
    import clingo

    control = clingo.Control(["2", "-c", f"h={len(rows)}", "-c", f"w={len(rows[0])}"])
    clues = [f"clue({r},{c},{clue})." for r, row in enumerate(rows) for c, clue in enumerate(row) if clue.isdigit()]
    control.add("base", [], SLITHERLINK_ASP + "".join(clues))
    control.ground([("base", [])])
    found: list[object] = []
    with control.solve(on_model=found.append, async_=True) as handle:
        return len(found) if handle.wait(SECONDS) else -1


def nonogram(rows: list[list[int]], columns: list[list[int]]) -> int:
    model = cp_model.CpModel()
    grid = [[model.new_bool_var("") for _ in columns] for _ in rows]
    for line, lengths in zip([*grid, *zip(*grid)], rows + columns):
        pattern = "0" + "".join("1" * length + "0" for length in lengths)  # each 0 may repeat
        moves = [(at, 0, at) for at, symbol in enumerate(pattern) if symbol == "0"]
        moves += [(at, int(symbol), at + 1) for at, symbol in enumerate(pattern[1:])]
        model.add_automaton(line, 0, [len(pattern) - 1, max(0, len(pattern) - 2)], moves)
    return up_to_two(model, [cell for row in grid for cell in row])


def akari(rows: Rows) -> int:
    model = cp_model.CpModel()
    height, width = len(rows), len(rows[0])
    lamps = {(r, c): model.new_bool_var("") for r, c in product(range(height), range(width)) if rows[r][c] in ".-"}
    lit_by: dict[tuple[int, int], list[Any]] = {cell: [] for cell in lamps}
    lines = [[(r, c) for c in range(width)] for r in range(height)] + [
        [(r, c) for r in range(height)] for c in range(width)
    ]
    for corridor in (list(cells) for line in lines for is_open, cells in groupby(line, lamps.__contains__) if is_open):
        in_corridor = [lamps[cell] for cell in corridor]
        model.add_at_most_one(in_corridor)
        for cell in corridor:
            lit_by[cell] += in_corridor
    for sources in lit_by.values():
        model.add_bool_or(sources)
    for r, c in product(range(height), range(width)):
        if rows[r][c].isdigit():
            beside = [lamps[it] for it in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)) if it in lamps]
            model.add(cp_model.LinearExpr.sum(beside) == int(rows[r][c]))
    return up_to_two(model, list(lamps.values()))


def kakuro(rows: Rows) -> int:
    model = cp_model.CpModel()
    places = list(product(range(len(rows)), range(len(rows[0]))))
    digits = {(r, c): model.new_int_var(1, 9, "") for r, c in places if rows[r][c] == "0"}
    for r, c in places:
        for total, (dr, dc) in zip(rows[r][c].split(",") if "," in rows[r][c] else (), ((1, 0), (0, 1))):
            run: list[Any] = []
            while (place := (r + dr * (len(run) + 1), c + dc * (len(run) + 1))) in digits:
                run.append(digits[place])
            if total:
                model.add_all_different(run)
                model.add(sum(run) == int(total))
    return up_to_two(model, list(digits.values()))


def _arcs(puzzle: Zip) -> list[tuple[int, int]]:
    open_pairs = [pair for pair in puzzle.steps if pair not in puzzle.wall_edges]
    return open_pairs + [(b, a) for a, b in open_pairs]


def zip_by_cp(puzzle: Zip) -> int:
    """A circuit, and each cell's position along it."""
    model = cp_model.CpModel()
    numbers = puzzle.number_cells
    position = [model.new_int_var(0, puzzle.cells, "") for _ in range(puzzle.cells)]
    used = {arc: model.new_bool_var("") for arc in _arcs(puzzle)}
    model.add_circuit([*((a, b, it) for (a, b), it in used.items()), (numbers[-1], numbers[0], True)])
    for (a, b), literal in used.items():
        model.add(position[b] == position[a] + 1).only_enforce_if(literal)
    model.add(position[numbers[0]] == 0)
    for before, after in pairwise(numbers):
        model.add(position[before] < position[after])
    return up_to_two(model, list(used.values()))


def zip_by_gluecard(puzzle: Zip) -> int:
    """A variable for each arc, and for each cell and number that it has been met. Stray loops are cut as they come."""
    arcs = {arc: variable for variable, arc in enumerate(_arcs(puzzle), 1)}
    numbers = puzzle.number_cells

    def met(cell: int, number: int) -> int:
        return len(arcs) + 1 + cell * len(numbers) + number

    with Solver(name="gluecard4") as solver:
        leaving: list[list[int]] = [[] for _ in range(puzzle.cells)]
        entering: list[list[int]] = [[] for _ in range(puzzle.cells)]
        for (a, b), arc in arcs.items():
            leaving[a].append(arc)
            entering[b].append(arc)
            solver.add_clause([-arc, -arcs[b, a]])
            for number, cell in enumerate(numbers):
                solver.add_clause([-arc, -met(a, number), met(b, number)])
                solver.add_clause([-arc, -met(a, number)] if b == cell else [-arc, met(a, number), -met(b, number)])
        for cell in range(puzzle.cells):
            for own, total in ((leaving[cell], cell != numbers[-1]), (entering[cell], cell != numbers[0])):
                solver.add_atmost(own, int(total))
                solver.append_formula([own] * total)
        for (at, cell), number in product(enumerate(numbers), range(len(numbers))):
            solver.add_clause([met(cell, number) if number <= at else -met(cell, number)])
        count = 0
        while count < 2 and solver.solve():
            values = solver.get_model()
            used = [pair for pair, arc in arcs.items() if values[arc - 1] > 0]
            loops = [piece for piece in networkx.connected_components(networkx.Graph(used)) if numbers[0] not in piece]
            solver.append_formula([[arc for (a, b), arc in arcs.items() if a in it and b not in it] for it in loops])
            if not loops:
                count += 1
                solver.add_clause([-arcs[pair] for pair in used])
        return count


def sudoku_by_gluecard(puzzle: Sudoku) -> int:
    with Solver(name="gluecard4") as solver:
        for group in _sudoku_groups():
            solver.add_clause(group)
            solver.add_atmost(group, 1)
        solver.append_formula([[9 * cell + int(given)] for cell, given in enumerate(puzzle.givens) if given != "."])
        count = 0
        while count < 2 and solver.solve():
            count += 1
            solver.add_clause([-literal for literal in solver.get_model() if literal > 0])
        return count


@cache
def _sudoku_groups() -> list[list[int]]:
    in_units = [
        [9 * cell + digit for cell in unit] for unit in Sudoku("." * 81).units.values() for digit in range(1, 10)
    ]
    return in_units + [list(range(9 * cell + 1, 9 * cell + 10)) for cell in range(81)]


def sudoku_by_cp(puzzle: Sudoku) -> int:
    model = cp_model.CpModel()
    cells = [model.new_int_var(int(it.replace(".", "1")), int(it.replace(".", "9")), "") for it in puzzle.givens]
    for unit in puzzle.units.values():
        model.add_all_different([cells[cell] for cell in unit])
    return up_to_two(model, cells)


def seating_by_cp(puzzle: Seating) -> int:
    model = cp_model.CpModel()
    index = {seat: at for at, seat in enumerate(puzzle.seats)}
    seat_of = {guest: model.new_int_var(0, len(index) - 1, "") for guest in puzzle.list_of}
    for guests in puzzle.guests:
        model.add_all_different([seat_of[guest] for guest in guests])
    for wish in puzzle.wishes:
        ways = [[index[seat] for seat in way if seat] for way in puzzle.ways_to_seat(wish) if puzzle.is_met(wish, *way)]
        model.add_allowed_assignments(
            [seat_of[wish.guest], *([seat_of[wish.target]] if wish.has_two_guests else [])], ways
        )
    return up_to_two(model, list(seat_of.values()))


@cache
def _in_c() -> Any:
    with tempfile.TemporaryDirectory() as folder:
        source = Path(__file__).with_name("games.c")
        subprocess.run(
            ["cc", "-O3", "-march=native", "-shared", "-fPIC", source, "-o", f"{folder}/games.so"], check=True
        )
        return ctypes.CDLL(f"{folder}/games.so")


def _ints(numbers: list[int]) -> Any:
    return (ctypes.c_int * len(numbers))(*numbers)


def zip_by_search_in_c(puzzle: Zip) -> int:
    walls = [cell for pair in puzzle.wall_edges for cell in pair]
    numbers = puzzle.number_cells
    return int(_in_c().count_paths(*puzzle.shape, _ints(numbers), len(numbers), _ints(walls), len(walls) // 2))


def tilings_by_dancing_links(puzzle: Packing) -> int:
    """All of them. Each piece must be of its own kind."""
    kinds = list(puzzle.kinds)
    rows = [
        item for cells, kind in puzzle.placements.items() for item in (*cells, puzzle.cells + kinds.index(kind), -1)
    ]
    return int(_in_c().count_covers(puzzle.cells + len(kinds), _ints(rows), len(rows)))
