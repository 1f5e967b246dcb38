"""What an audit needs to know about a family, and what it tells the family about one puzzle."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from starcert_puzzles.puzzle import Puzzle

from ..api.options import AuditOptions
from ..api.results import Result
from .budget import NodeBudget
from .report import Conflict, Repair

Kind = TypeVar("Kind", bound=Puzzle)


@dataclass
class RepairJob(Generic[Kind]):
    """A puzzle to mend, and a record of the searches that were made."""

    puzzle: Kind
    result: Result
    options: AuditOptions
    answer: str | None  # the solution that a repair must keep
    searched: list[str] = field(default_factory=list)
    ran_out: bool = False

    def give_up_answer(self, broken: str) -> None:
        """For a stored answer that breaks a rule that no repair can change."""
        self.answer = None
        self.searched.append(f"the stored answer breaks a rule of {broken}, so no repair keeps it")

    def record(self, search: str, complete: bool, found_enough: bool = False) -> None:
        """Notes how one search ended."""
        if complete:
            self.searched.append(f"{search}: complete")
        elif found_enough:
            self.searched.append(f"{search}: stopped once enough were found")
        else:
            self.searched.append(f"{search}: the budget ran out")
            self.ran_out = True


@dataclass(frozen=True)
class Auditor(Generic[Kind]):
    """A family's part in an audit."""

    conflict: Callable[[Kind, NodeBudget], Conflict]  # why an impossible puzzle is so
    repairs: Callable[[RepairJob[Kind]], list[Repair]]
    other_settings: Callable[[Kind], list[tuple[str, Kind]]] = (
        lambda puzzle: []
    )  # that the setter may have meant, each in words
    parts_alone: Callable[[Kind], list[Kind]] = lambda puzzle: []  # each of `parts` as a puzzle, if that makes sense
    par: Callable[[Kind, Result], int | None] = lambda puzzle, result: None  # the fewest moves from its start
