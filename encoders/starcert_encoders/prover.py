"""Drafts a proof: the SAT engine's lemmas, and counting steps where search alone takes too long.

It is for the puzzles that the learning enumerator can't prove, and for exports. The steps that are
found along the way rest on the rules alone, so they can all stand before the solver's lemmas.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from typing import TYPE_CHECKING

from .model import Model, Multipliers, Outcome, Solution
from .sat import Search

if TYPE_CHECKING:
    from .counting import CountingStep

SEARCH_ALONE = 2_000  # conflicts before counting is tried
BEFORE_PROBING_WITH_COUNTS = 100_000  # conflicts before a linear program is solved for each cell


def _counting_step(multipliers: Multipliers) -> str:
    return "c " + " ".join(f"{rule} {multiplier}" for rule, multiplier in sorted(multipliers.items()))


class _RootDeductions:
    """Fixes variables by probing and by counting, in turn, and writes each deduction as a step."""

    def __init__(self, model: Model, search: Search, steps: list[str]) -> None:
        self._model = model
        self._search = search
        self._steps = steps
        self._fixed: set[int] = set()

    def run(self, probe_with_counts: bool) -> None:
        """Goes on until nothing more follows."""
        # A solver of its own, that has learnt nothing: what it propagates, a checker will too.
        with closing(Search(replace(self._model, differing=[]))) as self._prober:
            self._prober.add([literal] for literal in sorted(self._fixed))
            while self._probe() and self._model.blocks:
                count = self._find_count(self._fixed)
                if count is None:
                    if probe_with_counts and self._probe_with_counts():
                        continue
                    return
                self._steps.append(_counting_step(count.multipliers))
                if count.impossible:
                    self._search.add([[]])
                    return
                for variable in count.ruled_out:
                    self._fix(-variable)

    def _find_count(self, fixed: set[int], only_impossible: bool = False) -> CountingStep | None:
        from .counting import Inequality, find_count  # which is slow to load, and seldom needed

        rules = [Inequality([(it, 1) for it in unit.variables], unit.total, True) for unit in self._model.units]
        rules += [Inequality([(it, 1) for it in block], 1, False) for block in self._model.blocks]
        return find_count(rules, fixed, only_impossible)

    def _fix(self, literal: int) -> None:
        self._fixed.add(literal)
        self._steps.append(f"l {literal}")
        self._prober.add([[literal]])
        self._search.add([[literal]])

    def _free(self) -> Iterator[int]:
        variables = range(1, self._model.variables + 1)
        return (variable for variable in variables if not self._fixed & {variable, -variable})

    def _fails(self, literal: int) -> bool:
        return self._prober.solver.propagate(literal) is None

    def _probe(self) -> bool:
        """Fixes the opposite of each literal that propagates to a conflict. Returns whether any hope is left."""
        while True:
            fixed_before = len(self._fixed)
            for variable in self._free():
                failing = [literal for literal in (variable, -variable) if self._fails(literal)]
                for literal in failing:
                    self._fix(-literal)
                if len(failing) == 2:
                    return False
            if len(self._fixed) == fixed_before:
                return True

    def _probe_with_counts(self) -> bool:
        """Rules out each variable whose truth would make some count impossible. Returns whether there was one."""
        fixed_before = len(self._fixed)
        for variable in self._free():
            following = self._prober.solver.propagate(variable)
            if following is None:
                self._fix(-variable)
            elif count := self._find_count({*self._fixed, *following, variable}, only_impossible=True):
                self._steps.append(_counting_step(count.multipliers))
                self._fix(-variable)
        return len(self._fixed) > fixed_before


def prove(model: Model, budget: int) -> tuple[Outcome, bytes]:
    """Up to two solutions and, if the search was exhausted, a draft that shows that there is no other."""
    steps: list[str] = []
    with closing(Search(model, proof=True)) as search:
        if not search.run(2, min(SEARCH_ALONE, budget // 2 + 1), budget):
            deductions = _RootDeductions(model, search, steps)
            deductions.run(probe_with_counts=False)
            for clause, multipliers in model.implied():
                steps.append(_counting_step(multipliers))
                search.add([clause])
            if not search.run(2, BEFORE_PROBING_WITH_COUNTS, budget):
                deductions.run(probe_with_counts=True)
                search.run(2, budget, budget)
        if not search.exhausted:
            return search.outcome(), b""
        return search.outcome(), _with_lemmas(steps, search)


def prove_by_search(model: Model, solutions: list[Solution], budget: int) -> bytes | None:
    """A draft without counting steps that shows that there is no other solution, if the budget allows one."""
    with closing(Search(model, proof=True)) as search:
        for solution in solutions:
            search.exclude(solution)
        search.run(len(solutions) + 1, budget, budget)
        return _with_lemmas([], search) if search.exhausted else None


def _with_lemmas(steps: list[str], search: Search) -> bytes:
    steps += ["d " + " ".join(map(str, cited)) for cited in search.cited]
    _add_lemmas(steps, search.solver.proof())
    return "".join(f"{step}\n" for step in steps).encode()


def _add_lemmas(steps: list[str], drup: list[str]) -> None:
    """Heeding the solver's deletions makes a long draft several times quicker to follow."""
    step_of_clause: dict[str, int] = {}
    heeds_deletions = len(drup) > 1000
    for line in drup:
        if not line.startswith("d"):
            steps.append(f"l {line.removesuffix('0')}".rstrip())
            if heeds_deletions:
                step_of_clause[_in_order(line)] = len(steps)
        elif heeds_deletions and (step := step_of_clause.pop(_in_order(line.removeprefix("d")), 0)):
            steps.append(f"f {step}")


def _in_order(clause: str) -> str:
    return " ".join(sorted(clause.split()))
