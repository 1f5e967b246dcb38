"""The SAT engine: Gluecard, whose cardinality constraints are native, so that its lemmas are about cells."""

from collections.abc import Iterable
from types import TracebackType
from typing import Self

import pysat
from pysat.solvers import Gluecard4

from .cnf import differences, touching
from .model import Clause, Model, Outcome

VERSION = f"Gluecard 4, python-sat {pysat.__version__}"
SLICE = 10_000  # conflicts in one call; Ctrl-C is noticed between calls
SMALL = 81  # cells; up to here, loading takes longer than solving, and blocks load faster than pairs
PLAIN_CONFLICTS = 2_000  # before the implied clauses are worth their cost


class Search:
    """Finds a model's solutions one after another. It can be run again with a larger budget.

    With `proof`, lines that must differ are not encoded, since that takes variables that are not
    cells. Each time that two come out alike, that one case is forbidden and noted in `cited`.
    """

    def __init__(self, model: Model, proof: bool = False) -> None:
        self.model = model
        self.solver = Gluecard4(with_proof=proof)
        self.solutions: list[list[int]] = []
        self.cited: list[list[int]] = []
        self.exhausted = False
        self._rejected = 0
        self.add([[model.cells, -model.cells], *model.clauses])
        if model.cells > SMALL:
            self.add(touching(model.blocks))
        for block in model.blocks if model.cells <= SMALL else ():
            self.solver.add_atmost(block, 1)
        for unit in model.units:
            if unit.total > len(unit.cells):
                self.add([[]])
            else:
                self.solver.add_atmost(unit.cells, unit.total)
                self.solver.add_atmost([-cell for cell in unit.cells], len(unit.cells) - unit.total)
        if not proof:
            self.add(differences(model, model.cells))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: object, traceback: TracebackType | None) -> None:
        self.solver.delete()

    @property
    def nodes(self) -> int:
        return int(self.solver.accum_stats()["conflicts"]) + self._rejected

    def add(self, clauses: Iterable[Clause]) -> None:
        add = self.solver.add_clause
        for clause in clauses:
            add(clause)

    def exclude(self, solution: list[int]) -> None:
        self.solutions.append(solution)
        self.add([self.model.clause_against(solution)])

    def run(self, cap: int, pause_at: int, budget: int) -> bool:
        """Whether the search is over: exhausted, at its cap, or out of budget."""
        while len(self.solutions) < cap and not self.exhausted and (nodes := self.nodes) < budget:
            if nodes >= pause_at:
                return False
            self.solver.conf_budget(min(SLICE, pause_at - nodes, budget - nodes))
            # Not solve(), which can't say "undecided". Expecting an interrupt frees the GIL.
            answer = self.solver.solve_limited(expect_interrupt=True)
            if self.nodes > budget:  # Gluecard looks at its budget only when it restarts
                break
            if answer is False:
                self.exhausted = True
            elif answer:
                self._take([lit for lit in self.solver.get_model()[: self.model.cells] if lit > 0])
        return True

    def _take(self, solution: list[int]) -> None:
        on = set(solution)
        alike = self.model.alike(on)
        for a, b in alike:
            first, second = self.model.units[a].cells, self.model.units[b].cells
            self.cited.append([a + 1, b + 1, *(at for at, cell in enumerate(first, 1) if cell in on)])
            self.add([[-cell for cell in (*first, *second) if cell in on]])
        if alike:
            self._rejected += 1
        else:
            self.exclude(solution)

    def outcome(self) -> Outcome:
        return Outcome(self.solutions, self.nodes, self.exhausted)


def solve(model: Model, cap: int, budget: int, found: Iterable[list[int]] = ()) -> Outcome:
    """Up to `cap` solutions, counting those already `found`."""
    with Search(model) as search:
        for solution in found:
            search.exclude(solution)
        if not search.run(cap, PLAIN_CONFLICTS, budget):
            search.add(clause for clause, _ in model.implied())
            search.run(cap, budget, budget)
        return search.outcome()
