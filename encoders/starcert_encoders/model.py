"""One small constraint model, from which every back end works.

Variables are numbered from 1, and a negative literal says that the variable is false. The puzzle's answer
variables come first, and any helpers after them. Units, then blocks, are numbered from 1 as
docs/certificate-format-1.md lays down, so that a counting step can cite them.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

Clause = Sequence[int]
Multipliers = dict[int, int]  # by rule number
Solution = list[int]  # the answer variables that are true


class Unit(NamedTuple):
    """Exactly `total` of these variables are true."""

    variables: Sequence[int]
    total: int
    kind: str  # such as row, column or region
    name: str
    board: int = 0


class AtMost(NamedTuple):
    """At most so many of these literals are true. One that is repeated counts each time."""

    literals: Sequence[int]
    most: int


class Graph(NamedTuple):
    """The nodes that are on form one piece. The solvers meet this rule one broken case at a time: see cuts.py."""

    nodes: Sequence[int]  # for each, the literal that says that it is on
    edges: Sequence[tuple[int, int, int, int]]  # two nodes' indexes, its own literal, and one that implies all three


Values = dict[int | str, int]  # a variable of several values, with the literal for each


class Native(NamedTuple):
    """A constraint that CP-SAT takes as it is: any of a model's record but `any`, `count` and `connected`."""

    constraint: Mapping[str, Any]
    variables: Sequence[Values]


class Rule(NamedTuple):
    """Something that can be left out as a whole."""

    units: Sequence[Unit] = ()
    clauses: Sequence[Clause] = ()
    limits: Sequence[AtMost] = ()
    graphs: Sequence[Graph] = ()


@dataclass
class Model:
    """Two solutions are the same if they agree on the answer variables."""

    answer_variables: int
    units: list[Unit]
    blocks: tuple[tuple[int, ...], ...] = ()  # at most one of each is true
    clauses: list[Clause] = field(default_factory=list)
    differing: list[tuple[int, int]] = field(default_factory=list)  # indexes of units, of equal totals, that are unlike
    # Redundant clauses that shorten a long search, each with the counting step that proves it.
    implied: Callable[[], Iterable[tuple[Clause, Multipliers]]] = tuple
    helpers: int = 0
    limits: list[AtMost] = field(default_factory=list)
    graphs: list[Graph] = field(default_factory=list)
    natives: list[Native] = field(default_factory=list)  # only in a model for CP-SAT
    for_cp: "Callable[[], Model] | None" = None  # the same puzzle with `natives` in the place of their clauses

    @property
    def variables(self) -> int:
        """How many the rules speak of. A back end may add more of its own."""
        return self.answer_variables + self.helpers

    @cached_property
    def solutions_are_equal_in_size(self) -> bool:
        """Whether units divide the answer variables between them, so that every solution has equally many true."""
        uncovered = set(range(1, self.answer_variables + 1))
        for unit in self.units:
            if uncovered.issuperset(unit.variables):
                uncovered.difference_update(unit.variables)
            if not uncovered:
                return True
        return False

    def clause_against(self, solution: Iterable[int]) -> list[int]:
        """The clause "not this solution"."""
        true = set(solution)
        if self.solutions_are_equal_in_size:
            # No other solution can have all of these true, so those that are false need no mention.
            return [-variable for variable in sorted(true)]
        return [-variable if variable in true else variable for variable in range(1, self.answer_variables + 1)]

    def accepts(self, true: set[int]) -> bool:
        """Whether every rule holds when just these variables are true. The model must have no helpers."""
        assert not (self.helpers or self.limits or self.graphs)
        return (
            all(len(true.intersection(unit.variables)) == unit.total for unit in self.units)
            and max(map(len, map(true.intersection, self.blocks)), default=0) <= 1
            and all(any((abs(literal) in true) == (literal > 0) for literal in clause) for clause in self.clauses)
            and not self.alike(true)
        )

    def alike(self, true: set[int]) -> list[tuple[int, int]]:
        """The pairs of units that should differ, and don't."""
        return [
            (a, b)
            for a, b in self.differing
            if all((x in true) == (y in true) for x, y in zip(self.units[a].variables, self.units[b].variables))
        ]


class Outcome(NamedTuple):
    """What a solver found. Anything that it found past its budget is left out."""

    solutions: list[Solution]
    nodes: int
    exhausted: bool


class Objection(Exception):
    """The model does not allow a solution that another engine has found."""


def given_clauses(givens: str, true_symbol: str) -> list[Clause]:
    """A clause of one literal for each cell of a row-major string that is not open."""
    return [[cell if given == true_symbol else -cell] for cell, given in enumerate(givens, 1) if given != "?"]
