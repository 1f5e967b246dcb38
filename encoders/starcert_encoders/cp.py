"""The CP engine: OR-Tools' CP-SAT with its linear relaxation on, which sees counting arguments."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from itertools import chain
from typing import Any

import ortools
from ortools.sat.python import cp_model

from starcert_puzzles.limits import MAX_TOTAL

from .cnf import difference_clauses
from .model import Clause, Model, Native, Outcome, Solution, Values
from .shapes import next_states, pattern_of
from .waiting import run_stoppably

VERSION = f"CP-SAT, OR-Tools {vars(ortools)['__version__']}"

_FEW = 8  # solutions, for which to solve afresh each time


class Program:
    """A model in CP-SAT's terms."""

    def __init__(self, model: Model) -> None:
        self.model = model = model.for_cp() if model.for_cp else model
        self.cp = cp_model.CpModel()
        self.variables = [self.cp.new_bool_var(f"cell_{number}") for number in range(1, model.variables + 1)]
        self._integers: dict[tuple[int, tuple[int, ...]], cp_model.IntVar] = {}
        for unit in model.units:
            self.cp.add(cp_model.LinearExpr.sum(self._of(unit.variables)) == unit.total)
        for block in model.blocks:
            self.cp.add_at_most_one(self._of(block))
        for literals, most in model.limits:
            self.cp.add_linear_constraint(cp_model.LinearExpr.sum(self._of(literals)), min(most, 0), most)
        for native in model.natives:
            self._add_native(native)
        for clause in [*model.clauses, *difference_clauses(model, model.variables)]:
            self.add(clause)

    def _of(self, literals: Iterable[int]) -> list[Any]:
        return [self.variables[lit - 1] if lit > 0 else ~self.variables[-lit - 1] for lit in literals]

    def add(self, clause: Clause) -> None:
        """Adds a clause, and any variable that it is the first to name."""
        while len(self.variables) < max(map(abs, clause), default=0):
            self.variables.append(self.cp.new_bool_var(""))
        self.cp.add_bool_or(self._of(clause))

    def _integer(self, values: Values, codes: list[int]) -> cp_model.IntVar:
        """A variable as one integer, which has a code for each of its values."""
        key = (id(values), tuple(codes))
        if key not in self._integers:
            integer = self._integers[key] = self.cp.new_int_var_from_domain(cp_model.Domain.from_values(codes), "")
            for code, literal in zip(codes, self._of(values.values())):
                self.cp.add(integer == code).only_enforce_if(literal)
                self.cp.add(integer != code).only_enforce_if(~literal)
        return self._integers[key]

    def _add_native(self, native: Native) -> None:
        constraint, variables = native
        if "runs" in constraint:
            pattern = pattern_of(constraint["lengths"])
            moves = [(state, pattern[to], to) for state in range(len(pattern)) for to in next_states(pattern, state)]
            cells = [self._integer(values, [0, 1]) for values in variables]
            self.cp.add_automaton(cells, 0, list(range(len(pattern)))[-2:], moves)
            return
        if "through" in constraint:
            self._add_circuit(constraint, self._of(values[1] for values in variables))
            return
        if "sum" in constraint:
            integers = [self._integer(values, list(map(int, values))) for values in variables]
            total = cp_model.LinearExpr.weighted_sum(integers, list(constraint["sum"].values()))
            self.cp.add(total >= constraint.get("min", -MAX_TOTAL))
            self.cp.add(total <= constraint.get("max", MAX_TOTAL))
            return
        # Values become small numbers: CP-SAT loses rows of a table whose values pass 32 bits.
        code_of = {value: code for code, value in enumerate(dict.fromkeys(chain.from_iterable(variables)))}
        integers = [self._integer(values, [code_of[value] for value in values]) for values in variables]
        if "different" in constraint:
            self.cp.add_all_different(integers)
            return
        rows = [[code_of[value] for value in row] for row in constraint.get("allowed", constraint.get("forbidden"))]
        (self.cp.add_allowed_assignments if "allowed" in constraint else self.cp.add_forbidden_assignments)(
            integers, rows
        )

    def _add_circuit(self, constraint: Mapping[str, Any], taken: list[Any]) -> None:
        """An edge is taken one way or the other. A path is a circuit that goes back from its end to its start."""
        edges = constraint.get("loop") or constraint["path"]
        index = {node: at for at, node in enumerate(dict.fromkeys(node for edge in edges for node in edge[:2]))}
        ends = [index[node] for node in constraint.get("ends", ())]
        visited = {*ends, *(index[node] for node in constraint["through"])}
        arcs = [(node, node, self.cp.new_bool_var("")) for node in index.values() if node not in visited]
        for (first, second, _), literal in zip(edges, taken):
            forth, back = self.cp.new_bool_var(""), self.cp.new_bool_var("")
            self.cp.add_exactly_one([forth, back, ~literal])
            arcs += [(index[first], index[second], forth), (index[second], index[first], back)]
        if ends:
            arcs.append((ends[1], ends[0], self.cp.new_constant(1)))
        self.cp.add_circuit(arcs)
        self.cp.add_bool_or(taken)

    def solution_in(self, values: Sequence[int]) -> Solution:
        """The answer variables that are true, from the values of all."""
        return [number for number in range(1, self.model.answer_variables + 1) if values[number - 1]]

    def cuts_against(self, values: Sequence[int]) -> list[Clause]:
        """Clauses against each graph that these values leave in pieces."""
        if not self.model.graphs:
            return []
        from .cuts import cuts

        true = {number if value else -number for number, value in zip(range(1, self.model.variables + 1), values)}
        return [cut for graph in self.model.graphs for cut in cuts(graph, true)]


def as_text(model: Model) -> str:
    """A CpModelProto in protobuf's text format."""
    return str(Program(model).cp.proto)


def _solver(conflicts: int, seconds: float) -> cp_model.CpSolver:
    solver = cp_model.CpSolver()
    settings = solver.parameters
    settings.num_workers = 1
    settings.linearization_level = 2
    settings.cp_model_presolve = False  # it has called feasible models infeasible
    settings.symmetry_level = 0
    settings.table_compression_level = 0  # it has lost rows
    settings.catch_sigint_signal = False  # it would destroy Python's handler
    settings.max_number_of_conflicts = conflicts
    settings.max_deterministic_time = seconds
    return solver


def solve(model: Model, cap: int, budget: int, found: Iterable[Solution] = ()) -> Outcome:
    """Solve, forbid, solve again: CP-SAT's own enumeration heeds no limit on conflicts."""
    program = Program(model)
    solutions = list(found)
    nodes = 0
    seconds = 1 + budget / 10_000  # deterministic ones; with the LP on, few conflicts can take long
    for solution in solutions:
        program.add(model.clause_against(solution))
    has_one_helper = program.model.helpers == 1  # which is always true
    if model.for_cp and cap > _FEW and has_one_helper and not model.graphs:
        return _list_all(program, solutions, cap, budget, seconds)
    while len(solutions) < cap and nodes < budget and seconds > 0:
        solver = _solver(budget - nodes, seconds)
        status = run_stoppably(partial(solver.solve, program.cp), solver.stop_search)
        nodes += solver.num_conflicts
        seconds -= solver.response_proto.deterministic_time
        if status == cp_model.MODEL_INVALID:
            raise RuntimeError(f"CP-SAT rejects the model: {program.cp.validate()}")
        if nodes > budget or status == cp_model.UNKNOWN:
            break
        if status == cp_model.INFEASIBLE:
            return Outcome(solutions, nodes, True)
        values = list(solver.response_proto.solution)
        if cuts := program.cuts_against(values):
            nodes += 1
        else:
            solutions.append(program.solution_in(values))
        for clause in cuts or [model.clause_against(solutions[-1])]:
            program.add(clause)
    return Outcome(solutions, nodes, False)


class _Collector(cp_model.CpSolverSolutionCallback):
    """Keeps different solutions, until there are enough or the conflicts are spent."""

    def __init__(self, program: Program, found: list[Solution], cap: int, budget: int) -> None:
        super().__init__()
        self.solutions = dict.fromkeys(map(tuple, found))
        self.has_stopped = False
        self._program, self._cap, self._budget = program, cap, budget

    def on_solution_callback(self) -> None:
        if self.num_conflicts <= self._budget and len(self.solutions) < self._cap:
            self.solutions[tuple(self._program.solution_in(list(self.response_proto.solution)))] = None
        if self.num_conflicts > self._budget or len(self.solutions) >= self._cap:
            self.has_stopped = True
            self.stop_search()


def _list_all(program: Program, found: list[Solution], cap: int, budget: int, seconds: float) -> Outcome:
    """CP-SAT's own enumeration, which is far quicker for many solutions, but would list each again for its helpers."""
    solver = _solver(budget, seconds)
    solver.parameters.enumerate_all_solutions = True
    solver.parameters.linearization_level = 0
    collector = _Collector(program, found, cap, budget)
    status = run_stoppably(partial(solver.solve, program.cp, collector), solver.stop_search)
    if status == cp_model.MODEL_INVALID:
        raise RuntimeError(f"CP-SAT rejects the model: {program.cp.validate()}")
    has_ended = status in (cp_model.OPTIMAL, cp_model.INFEASIBLE) and not collector.has_stopped
    return Outcome(
        list(map(list, collector.solutions)), solver.num_conflicts, has_ended and solver.num_conflicts <= budget
    )
