"""The CP engine: OR-Tools' CP-SAT with its linear relaxation on, which sees counting arguments."""

from collections.abc import Iterable
from functools import partial

import ortools
from ortools.sat.python import cp_model

from .cnf import difference_clauses
from .model import Clause, Model, Outcome, Solution
from .waiting import run_stoppably

VERSION = f"CP-SAT, OR-Tools {vars(ortools)['__version__']}"


class Program:
    """A model in CP-SAT's terms."""

    def __init__(self, model: Model) -> None:
        self.cp = cp_model.CpModel()
        self.variables = [self.cp.new_bool_var(f"cell_{number}") for number in range(1, model.variables + 1)]
        for unit in model.units:
            self.cp.add(cp_model.LinearExpr.sum(self._of(unit.variables)) == unit.total)
        for block in model.blocks:
            self.cp.add_at_most_one(self._of(block))
        for clause in [*model.clauses, *difference_clauses(model, model.variables)]:
            self.add(clause)

    def _of(self, numbers: Iterable[int]) -> list[cp_model.IntVar]:
        return [self.variables[number - 1] for number in numbers]

    def add(self, clause: Clause) -> None:
        """Adds a clause, and any variable that it is the first to name."""
        while len(self.variables) < max(map(abs, clause), default=0):
            self.variables.append(self.cp.new_bool_var(""))
        self.cp.add_bool_or([self.variables[lit - 1] if lit > 0 else ~self.variables[-lit - 1] for lit in clause])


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
        solutions.append([number for number in range(1, model.answer_variables + 1) if values[number - 1]])
        program.add(model.clause_against(solutions[-1]))
    return Outcome(solutions, nodes, False)
