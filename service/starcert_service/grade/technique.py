"""What a technique is, for any family."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from starcert_puzzles.bits import members_of
from starcert_puzzles.puzzle import Assignment, Puzzle
from starcert_puzzles.stopping import poll
from starcert_puzzles.words import in_full, plural

from ..api.options import GradeOptions
from ..api.results import Result
from .report import Grade, Hint, Link, Step

Kind = TypeVar("Kind", bound=Puzzle)


class Consequence(NamedTuple):
    """One link of a what-if. The first is what is supposed, and has no reason."""

    stars: int
    dots: int
    reason: str


class Deduction(NamedTuple):
    """One step. Its sets have bit i for answer variable i, and it decides at least one that was open."""

    stars: int  # made true
    dots: int  # made false
    cells: int  # what it rests on
    units: Sequence[int]
    reason: str
    chain: Sequence[Consequence] = ()


class Technique(NamedTuple):
    """One row of a family's table. Its functions take that family's kind of position."""

    name: str
    tier: str
    weight: int
    find: Callable[[Any], Iterator[Deduction]]
    applies: Callable[[Any], object] = lambda position: True  # to the puzzle of this position
    leans_on_uniqueness: bool = False
    enabled: bool = True


_WORK_PER_POLL = 5_000  # a few milliseconds


class OutOfWork(Exception):
    """The techniques have used up their bound on work."""


class Position:
    """A puzzle part-way solved. Every technique is sound in any position that a solution agrees with."""

    unit_names: list[str]  # such as 'row 3' or 'region A of board 2'
    board_of: list[int]  # for each unit; 0 for a line

    def __init__(self, puzzle: Puzzle, marks: str, work: int) -> None:
        self.work = work
        self._next_poll = work
        self.width = puzzle.width
        self._variable_names = puzzle.variable_names
        self._say_step, self._say_values = puzzle.say_step, puzzle.say_values
        given, marked = puzzle.values_in(puzzle.givens), puzzle.values_in(marks)
        every_variable = (1 << puzzle.answer_variables) - 1
        self.stars = given.true | marked.true
        self.open = every_variable & ~given.decided & ~marked.decided

    def mark(self, stars: int, dots: int) -> None:
        """Takes a step."""
        self.stars |= stars
        self.open &= ~(stars | dots)

    def contradiction(self) -> Deduction | None:
        """A rule that plainly can't be met any more, as a step that marks nothing."""
        return None

    def tell(self, technique: str, deduction: Deduction) -> Step:
        """A step in words, with its cells by name."""
        values = Assignment(deduction.stars, deduction.dots)
        return Step(
            technique,
            stars=self.names(deduction.stars),
            dots=self.names(deduction.dots),
            reason=self._sentence(deduction.reason, values),
            cells=self.names(deduction.cells),
            units=[self.unit_names[unit] for unit in deduction.units],
            boards=self.boards_of(deduction),
            chain=[Link(self.names(link.stars), self.names(link.dots), link.reason) for link in deduction.chain],
        )

    def _sentence(self, reason: str, values: Assignment) -> str:
        """A step without a reason opens a case, and one without values is a contradiction."""
        if not reason:
            return f"Suppose that {self._say_values(values)}."
        return self._say_step(reason, values) if values.decided else f"But now {reason}."

    def boards_of(self, deduction: Deduction) -> list[int]:
        """The boards whose regions a deduction uses."""
        return sorted({self.board_of[unit] for unit in deduction.units} - {0})

    def pay(self, work: int) -> None:
        """Counts work that is about to be done. Raises OutOfWork past the bound."""
        self.work -= work
        if self.work < self._next_poll:
            if self.work < 0:
                raise OutOfWork
            poll()
            self._next_poll = max(0, self.work - _WORK_PER_POLL)

    def names(self, cells: int) -> list[str]:
        return self._variable_names(members_of(cells))

    def say(self, cells: int) -> str:
        """'A1, B2 and C3'."""
        return in_full(self.names(cells))

    def say_units(self, units: Sequence[int]) -> str:
        """Units of a kind go together: 'rows 1, 2 and 5, and regions A and C of board 2'."""
        groups: dict[tuple[str, ...], list[str]] = {}
        for unit in units:
            kind, name, *board = self.unit_names[unit].split(" ", 2)
            groups.setdefault((kind, *board), []).append(name)
        return in_full(
            " ".join([plural(kind, len(names)), in_full(names), *board]) for (kind, *board), names in groups.items()
        )


@dataclass(frozen=True)
class Techniques(Generic[Kind]):
    """How people solve one family's puzzles."""

    start: Callable[[Kind, str, int], Position]  # from a puzzle, a player's marks and the bound on work
    rows: Sequence[Technique]
    # For a family whose grades or hints are not just walks through the rows.
    grade: "Callable[[Kind, Result, GradeOptions], Grade] | None" = None
    hint: "Callable[[Kind, Result, GradeOptions], Hint] | None" = None  # once no mark has been found wrong
    refute: "Callable[[Kind, Sequence[str], int], list[Step]] | None" = None  # from clashing clues, and a bound on work
