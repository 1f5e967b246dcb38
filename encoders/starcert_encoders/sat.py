"""The SAT engine: Gluecard, whose cardinality constraints are native, so that its lemmas need no new variables."""

from collections.abc import Iterable, Sequence
from contextlib import closing
from operator import itemgetter

import pysat

from .cnf import difference_clauses, pair_clauses
from .gluecard import Gluecard
from .model import AtMost, Clause, Graph, Model, Objection, Outcome, Solution

VERSION = f"Gluecard 4, python-sat {pysat.__version__}"
SMALL = 81  # variables; up to here, loading takes longer than solving, and blocks load faster than pairs
PLAIN_CONFLICTS = 200  # before the implied clauses are worth their cost


class Search:
    """Finds a model's solutions one after another. It can be run again with a larger budget.

    With `proof`, units that must differ are not encoded, since that takes variables that a checker doesn't
    know. Each time that two come out alike, that one case is forbidden and noted in `cited`.
    """

    def __init__(self, model: Model, proof: bool = False) -> None:
        self.model = model
        self.solver = Gluecard(proof)
        self.solutions: list[Solution] = []
        self.cited: list[list[int]] = []  # the numbers of each proof step for distinct lines
        self.cuts: list[Clause] = []  # the cases of graphs in pieces that have been forbidden
        self.exhausted = False
        self._rejected = 0
        try:
            self._load(model, proof)
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        """Frees the solver."""
        self.solver.close()

    def _load(self, model: Model, proof: bool) -> None:
        self.add([[model.variables, -model.variables]])  # or the solver would omit any that nothing mentions
        self.add(model.clauses)
        if model.variables > SMALL:
            self.add(pair_clauses(model.blocks))
        else:
            self.solver.add_at_most_one_of_each(model.blocks)
        with_one = [unit.variables for unit in model.units if unit.total == 1]
        self.solver.add_at_most_one_of_each(with_one)
        self.add(with_one)
        for unit in model.units:
            if unit.total != 1:
                self._add_exactly(unit.variables, unit.total)
        if not proof:
            self.add(difference_clauses(model, model.variables))
        for limit in model.limits:
            self._add_limit(limit)

    def new_variables(self, count: int) -> range:
        """Variables that nothing mentions yet."""
        first = self.solver.variables + 1
        if count:
            self.add([[first + count - 1, -(first + count - 1)]])
        return range(first, first + count)

    def _add_limit(self, limit: AtMost) -> None:
        """Gluecard's own constraint takes each variable once, so a repeat is counted through a copy."""
        if limit.most < 0:
            self.add([[]])
            return
        literals = list(limit.literals)
        if len(set(map(abs, literals))) < len(literals):
            seen: set[int] = set()
            for at, literal in enumerate(literals):
                if abs(literal) in seen:
                    (literals[at],) = self.new_variables(1)
                    self.add([[-literal, literals[at]], [literal, -literals[at]]])
                seen.add(abs(literal))
        self.solver.add_at_most(literals, limit.most)

    def cuts_against_model(self, graphs: Iterable[Graph]) -> list[Clause]:
        """After the solver has said yes: clauses against each graph that is in pieces. Any count as a node."""
        from .cuts import cuts

        true = set(self.solver.model())
        found = [cut for graph in graphs for cut in cuts(graph, true)]
        self._rejected += bool(found)
        return found

    @property
    def nodes(self) -> int:
        """The conflicts so far, and the assignments that were rejected for two units alike or a graph in pieces."""
        return self.solver.conflicts + self._rejected

    def add(self, clauses: Iterable[Clause]) -> None:
        self.solver.add_clauses(clauses)

    def _add_exactly(self, variables: Sequence[int], total: int) -> None:
        if total > len(variables):
            self.add([[]])
            return
        self.solver.add_at_most(variables, total)
        self.solver.add_at_most([-variable for variable in variables], len(variables) - total)

    def exclude(self, solution: Solution) -> None:
        """Counts a solution as found, and forbids it."""
        self.solutions.append(solution)
        self.add([self.model.clause_against(solution)])

    def refuses(self, solution: Solution, budget: int) -> bool:
        """Whether no values of the helpers make this a solution."""
        true = set(solution)
        values = [variable if variable in true else -variable for variable in range(1, self.model.answer_variables + 1)]
        while (answer := self.solver.solve(budget, values)) and self.model.graphs:
            if not (cuts := self.cuts_against_model(self.model.graphs)):
                break
            self.cuts += cuts
            self.add(cuts)
        return answer is False

    def run(self, cap: int, pause_at: int, budget: int) -> bool:
        """Whether the search is over: exhausted, at its cap, or out of budget. If not, it has paused."""
        while len(self.solutions) < cap and not self.exhausted:
            nodes = self.nodes
            if nodes >= budget:
                break
            if nodes >= pause_at:
                return False
            answer = self.solver.solve(min(pause_at, budget) - nodes)
            if self.nodes > budget:  # Gluecard looks at its budget only when it restarts
                break
            if answer is False:
                self.exhausted = True
            elif answer and self.model.graphs and (cuts := self.cuts_against_model(self.model.graphs)):
                self.cuts += cuts
                self.add(cuts)
            elif answer:
                self._take({literal for literal in self.solver.model() if literal > 0})
        return True

    def _take(self, true: set[int]) -> None:
        alike = self.model.alike(true)
        for a, b in alike:
            first, second = self.model.units[a].variables, self.model.units[b].variables
            positions = [position for position, variable in enumerate(first, 1) if variable in true]
            self.cited.append([a + 1, b + 1, *positions])
            self.add([[-variable for variable in (*first, *second) if variable in true]])
        if alike:
            self._rejected += 1
        else:
            self.exclude(sorted(variable for variable in true if variable <= self.model.answer_variables))

    def outcome(self) -> Outcome:
        return Outcome(self.solutions, self.nodes, self.exhausted)


def solve(model: Model, cap: int, budget: int, found: Iterable[Solution] = ()) -> Outcome:
    """Up to `cap` solutions, counting those already `found`. With helpers, raises Objection if one is none."""
    with closing(Search(model)) as search:
        for solution in found:
            if model.helpers and search.refuses(solution, budget):
                raise Objection
            search.exclude(solution)
        if not search.run(cap, PLAIN_CONFLICTS, budget):
            search.add(map(itemgetter(0), model.implied()))
            search.run(cap, budget, budget)
        return search.outcome()
