"""One small constraint model, from which every back end works.

Cells are numbered from 1, and a negative literal says that the cell is off. Units, then blocks, are
numbered from 1 as docs/certificates.md lays down, so that a counting step can cite them.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

Clause = Sequence[int]
Multipliers = dict[int, int]  # by rule number


class Unit(NamedTuple):
    cells: Sequence[int]
    total: int  # exactly this many are on
    kind: str  # row, column or region
    name: str
    board: int = 0


@dataclass
class Model:
    cells: int
    units: list[Unit]
    blocks: tuple[tuple[int, ...], ...] = ()  # at most one of each is on
    clauses: list[Clause] = field(default_factory=list)
    differing: list[tuple[int, int]] = field(default_factory=list)  # indexes of units that are not alike
    # Redundant clauses that shorten a long search, each with the counting step that proves it.
    implied: Callable[[], Iterable[tuple[Clause, Multipliers]]] = tuple

    @cached_property
    def solutions_are_equal_in_size(self) -> bool:
        """Whether units divide the cells between them, so that every solution has equally many on."""
        covered: set[int] = set()
        for unit in self.units:
            if covered.isdisjoint(unit.cells):
                covered.update(unit.cells)
            if len(covered) == self.cells:
                return True
        return False

    def clause_against(self, solution: Iterable[int]) -> list[int]:
        """The clause "not this solution", from the cells that are on in it."""
        on = set(solution)
        if self.solutions_are_equal_in_size:
            # No other solution can have all of these on, so the cells that are off need no mention.
            return [-cell for cell in sorted(on)]
        return [-cell if cell in on else cell for cell in range(1, self.cells + 1)]

    def accepts(self, on: set[int]) -> bool:
        return (
            all(len(on.intersection(unit.cells)) == unit.total for unit in self.units)
            and all(len(on.intersection(block)) <= 1 for block in self.blocks)
            and all(any((abs(lit) in on) == (lit > 0) for lit in clause) for clause in self.clauses)
            and not self.alike(on)
        )

    def alike(self, on: set[int]) -> list[tuple[int, int]]:
        """The pairs of units that should differ, and don't."""
        return [
            (a, b)
            for a, b in self.differing
            if all((x in on) == (y in on) for x, y in zip(self.units[a].cells, self.units[b].cells))
        ]


class Outcome(NamedTuple):
    """What a solver found. Anything that it found past its budget is left out."""

    solutions: list[list[int]]  # the cells that are on
    nodes: int
    exhausted: bool


def given_clauses(givens: str, on: str) -> list[Clause]:
    return [[cell if given == on else -cell] for cell, given in enumerate(givens, 1) if given != "?"]
