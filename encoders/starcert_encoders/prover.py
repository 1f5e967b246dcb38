"""Drafts a proof: the SAT engine's lemmas, and counting steps where search alone takes too long.

Search goes first, because a proof of lemmas alone can be exported to other checkers. The steps
found along the way rest on the rules alone, so they can all stand before the solver's lemmas.
"""

from collections.abc import Iterator
from dataclasses import replace

from .model import Model, Multipliers, Outcome
from .sat import Search

SEARCH_ALONE = 10_000  # conflicts before counting is tried
BEFORE_PROBING_WITH_COUNTS = 100_000  # conflicts before a linear program is solved for each cell


def _counting_step(multipliers: Multipliers) -> str:
    return "c " + " ".join(f"{rule} {multiplier}" for rule, multiplier in sorted(multipliers.items()))


class _Root:
    """Fixes cells by probing and by counting, in turn."""

    def __init__(self, model: Model, search: Search, steps: list[str]) -> None:
        self.model, self.search, self.steps = model, search, steps
        self.fixed: set[int] = set()

    def settle(self, probe_with_counts: bool) -> None:
        from .counting import find_count

        # A solver of its own, that has learnt nothing: what it propagates, a checker will too.
        with Search(replace(self.model, differing=[])) as self.prober:
            self.prober.add([lit] for lit in sorted(self.fixed))
            while self._probe() and self.model.blocks:
                count = find_count(self.model, self.fixed)
                if count:
                    self.steps.append(_counting_step(count.multipliers))
                    if count.impossible:
                        return self.search.add([[]])
                    for cell in count.dots:
                        self._fix(-cell)
                elif not (probe_with_counts and self._probe_with_counts()):
                    return None
        return None

    def _fix(self, lit: int) -> None:
        self.fixed.add(lit)
        self.steps.append(f"l {lit}")
        self.prober.add([[lit]])
        self.search.add([[lit]])

    def _free(self) -> Iterator[int]:
        return (cell for cell in range(1, self.model.cells + 1) if not self.fixed & {cell, -cell})

    def _probe(self) -> bool:
        """Whether the puzzle still looks possible."""
        while True:
            known = len(self.fixed)
            for cell in self._free():
                failing = [lit for lit in (cell, -cell) if not self.prober.solver.propagate([lit])[0]]
                for lit in failing:
                    self._fix(-lit)
                if len(failing) == 2:
                    return False
            if len(self.fixed) == known:
                return True

    def _probe_with_counts(self) -> bool:
        from .counting import find_count

        known = len(self.fixed)
        for cell in self._free():
            possible, following = self.prober.solver.propagate([cell])
            count = possible and find_count(self.model, {*self.fixed, *following, cell}, only_impossible=True)
            if count:
                self.steps.append(_counting_step(count.multipliers))
            if count or not possible:
                self._fix(-cell)
        return len(self.fixed) > known


def prove(model: Model, budget: int) -> tuple[Outcome, bytes]:
    """Up to two solutions and, if the search was exhausted, a draft that shows that there is no other."""
    steps: list[str] = []
    with Search(model, proof=True) as search:
        if not search.run(2, min(SEARCH_ALONE, budget // 2 + 1), budget):
            root = _Root(model, search, steps)
            root.settle(probe_with_counts=False)
            for clause, multipliers in model.implied():
                steps.append(_counting_step(multipliers))
                search.add([clause])
            if not search.run(2, BEFORE_PROBING_WITH_COUNTS, budget):
                root.settle(probe_with_counts=True)
                search.run(2, budget, budget)
        if not search.exhausted:
            return search.outcome(), b""
        steps += ["d " + " ".join(map(str, cited)) for cited in search.cited]
        _add_lemmas(steps, search.solver.get_proof())
        return search.outcome(), "".join(f"{step}\n" for step in steps).encode()


def _add_lemmas(steps: list[str], drup: list[str]) -> None:
    """Heeding the solver's deletions makes a long draft several times quicker to follow."""
    step_of: dict[str, int] = {}
    long = len(drup) > 1000
    for line in drup:
        if line[0] != "d":
            steps.append(f"l {line[:-1]}".rstrip())
            if long:
                step_of[" ".join(sorted(line.split()))] = len(steps)
        elif long and (step := step_of.pop(" ".join(sorted(line[2:].split())), 0)):
            steps.append(f"f {step}")
