"""Asks one SAT solver, again and again, whether some of a model's rules can hold together.

Each optional rule has a *selector*: a variable that switches it on. A question assumes some selectors,
so what the solver learns serves the next question too. When the answer is no, the solver names the
selectors that it needed: an unsatisfiable core.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from .model import Model, Rule
from .sat import Search

PLAIN_CONFLICTS = 2_000  # before the implied clauses are worth their cost; here each also needs selectors


class Answer(NamedTuple):
    """If it is neither possible nor has a core, the budget ran out."""

    possible: bool
    core: set[int] | None  # the indexes of some of the rules, which can't hold together either
    nodes: int


class OptionalRules:
    """The rules of `model` always hold, except for those of its units that one of `rules` holds."""

    def __init__(self, model: Model, rules: Sequence[Rule]) -> None:
        self._model = model
        self._rules = rules
        self._rule_of_unit = {id(unit): at for at, rule in enumerate(rules) for unit in rule.units}
        self._fixed_units = [unit for unit in model.units if id(unit) not in self._rule_of_unit]
        if model.differing and len(self._fixed_units) < len(model.units):
            raise ValueError("units can't be optional where some must differ")
        self._search = Search(replace(model, units=self._fixed_units))
        self._selectors = self._search.new_variables(len(rules))
        self._has_implied_clauses = False
        for selector, rule in zip(self._selectors, rules):
            self._search.add([-selector, *clause] for clause in rule.clauses)
            for limit in rule.limits:
                self._add_at_most(selector, *limit)
            for unit in rule.units:
                self._add_at_most(selector, unit.variables, unit.total)
                negated = [-variable for variable in unit.variables]
                self._add_at_most(selector, negated, len(negated) - unit.total)

    def close(self) -> None:
        """Frees the solver."""
        self._search.close()

    def _add_at_most(self, selector: int, literals: Sequence[int], most: int) -> None:
        """A cardinality constraint takes no selector, so it counts copies, which the selector ties to the literals."""
        if most < 0:
            self._search.add([[-selector]])
        elif most < len(literals):
            copies = self._search.new_variables(len(literals))
            self._search.add([-selector, -literal, copy] for literal, copy in zip(literals, copies))
            self._search.solver.add_at_most(copies, most)

    def _add_implied_clauses(self) -> None:
        """Each holds only while the units that its counting step cites are switched on."""
        self._has_implied_clauses = True
        units = self._model.units
        for clause, multipliers in self._model.implied():
            cited = [id(units[number - 1]) for number in multipliers if number <= len(units)]
            needed = [self._rule_of_unit[unit] for unit in cited if unit in self._rule_of_unit]
            self._search.add([[*(-self._selectors[at] for at in needed), *clause]])

    def _cut_off_pieces(self, chosen: Collection[int]) -> bool:
        """Whether the solver's assignment has a graph in pieces, which is then forbidden while its rule is on."""
        guarded = [([], self._model.graphs), *(([-self._selectors[at]], self._rules[at].graphs) for at in chosen)]
        clauses = [[*off, *cut] for off, graphs in guarded if graphs for cut in self._search.cuts_against_model(graphs)]
        self._search.add(clauses)
        return bool(clauses)

    def ask(self, chosen: Collection[int], budget: int) -> Answer:
        """Whether the rules with these indexes can hold together."""
        solver, start = self._search.solver, self._search.nodes
        assumptions = [selector if at in chosen else -selector for at, selector in enumerate(self._selectors)]
        possible = None
        while possible is None and (spent := self._search.nodes - start) < budget:
            if spent >= PLAIN_CONFLICTS and not self._has_implied_clauses:
                self._add_implied_clauses()
            possible = solver.solve(budget - spent if spent else min(PLAIN_CONFLICTS, budget), assumptions)
            if possible and self._cut_off_pieces(chosen):
                possible = None
        nodes = self._search.nodes - start
        if possible is False:
            core = set(solver.core())
            return Answer(False, {at for at in chosen if self._selectors[at] in core}, nodes)
        return Answer(bool(possible), None, nodes)

    def model_with(self, chosen: Collection[int]) -> Model:
        """The same question as a model of its own, for another solver."""
        rules = [self._rules[at] for at in sorted(chosen)]
        units = [*self._fixed_units, *(unit for rule in rules for unit in rule.units)]
        clauses = [*self._model.clauses, *(clause for rule in rules for clause in rule.clauses)]
        limits = [*self._model.limits, *(limit for rule in rules for limit in rule.limits)]
        graphs = [*self._model.graphs, *(graph for rule in rules for graph in rule.graphs)]
        return replace(self._model, units=units, clauses=clauses, limits=limits, graphs=graphs, implied=tuple)
