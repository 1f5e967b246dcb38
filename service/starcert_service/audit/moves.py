"""The search for the fewest changes that make a puzzle unique: all single moves, then pairs, then threes."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

from starcert_puzzles.puzzle import Puzzle
from starcert_puzzles.words import plural

from ..api.results import UNIQUE, UNKNOWN
from .auditor import RepairJob
from .budget import NodeBudget
from .report import Edit, Repair

Kind = TypeVar("Kind", bound=Puzzle)

ANY_SOLUTION = -1  # as a move's `rules_out`: every bit is set
_LISTED = 20  # solutions to learn from, for each puzzle on the way
_NUMBERS = {1: "one", 2: "two", 3: "three"}


@dataclass(slots=True)
class Move(Generic[Kind]):
    """One change. Making it is costly, so it is described first."""

    rules_out: int  # it can end only the solutions in which one of these variables is true
    place: Hashable  # no repair changes one place twice
    make: Callable[[], tuple[Edit, Kind] | None]  # None if it turns out not to be allowed


@dataclass(frozen=True)
class _Draft(Generic[Kind]):
    """The puzzle after some moves."""

    puzzle: Kind
    edits: tuple[Edit, ...]
    places: frozenset[Hashable]
    solutions: list[int]  # some of them


def _key(edits: Iterable[Edit]) -> frozenset[str]:
    """The same for the same moves in any order."""
    return frozenset(edit.sentence for edit in edits)


def search_moves(
    job: RepairJob[Kind], moves: Callable[[Kind], Iterable[Move[Kind]]], wording: str, noun: str, most_moves: int = 3
) -> list[Repair]:
    """The repairs of the fewest moves. `wording` names a search, with {} where 'two cells' or the like goes."""
    search = _Search(job, moves)
    for depth in range(1, most_moves + 1):
        if depth == 2:  # repairs of one move have had a budget to themselves
            search.budget = NodeBudget(job.options.budget)
        if depth > 1:
            search.extend_drafts()
        complete, found_enough = search.finish_drafts()
        job.record(wording.format(f"{_NUMBERS[depth]} {plural(noun, depth)}"), complete, found_enough)
        if search.repairs or not search.drafts or (depth > 1 and search.budget.is_spent):
            break
    return list(search.repairs.values())


class _Search(Generic[Kind]):
    def __init__(self, job: RepairJob[Kind], moves: Callable[[Kind], Iterable[Move[Kind]]]) -> None:
        self.job = job
        self.moves = moves
        self.budget = NodeBudget(job.options.budget)
        self.drafts = [_Draft(job.puzzle, (), frozenset(), job.result.solution_bits[:_LISTED])]
        self.has_every_draft = True
        self.repairs: dict[frozenset[str], Repair] = {}

    def finish_drafts(self) -> tuple[bool, bool]:
        """Tries one more move on each draft. Returns whether that was complete, and whether it had found enough."""
        complete = self.has_every_draft
        for draft in self.drafts:
            if len(self.repairs) >= self.job.options.max_repairs:
                return False, True
            self.budget.spend(self.job.puzzle.answer_variables)
            if self.budget.is_spent:
                return False, False
            if not self._finish(draft):
                complete = False
        return complete, False

    def _finish(self, draft: _Draft[Kind]) -> bool:
        """Keeps each move that makes the draft unique. Returns whether all were decided."""
        answer = self.job.answer
        kept = draft.puzzle.to_bits(answer) if answer else None
        unwanted = [solution for solution in draft.solutions if solution != kept]
        may_survive = 0 if answer else 1  # without a stored answer, any one may become the answer
        all_decided = True
        for move in self.moves(draft.puzzle):
            survivors = sum(1 for solution in unwanted if not solution & move.rules_out)
            made = None if move.place in draft.places or survivors > may_survive else move.make()
            if made is None:
                continue
            edit, mended = made
            if answer and not mended.is_solution(answer):
                continue
            if self.budget.is_spent:
                return False
            result = self.budget.check(mended, share=0.25)
            if result.verdict is UNKNOWN:
                all_decided = False
            elif result.verdict is UNIQUE:
                edits = [*draft.edits, edit]
                self.repairs[_key(edits)] = Repair(edits, mended, result.solutions[0], all_needed=False)
        return all_decided

    def extend_drafts(self) -> None:
        """Replaces the drafts by those one move on, the most promising first. It spends at most half of the budget."""
        reserve = self.budget.left // 2
        longer: dict[frozenset[str], _Draft[Kind]] = {}
        choices = ((draft, move) for draft in self.drafts for move in self.moves(draft.puzzle))
        for draft, move in choices:
            if self.budget.left <= reserve:
                self.has_every_draft = False
                break
            self.budget.spend(max(1, self.job.puzzle.width))
            made = None if move.place in draft.places else move.make()
            if made is None:
                continue
            edit, changed = made
            edits = (*draft.edits, edit)
            if _key(edits) not in longer:
                solutions = self.budget.check(changed, share=0.02, max_solutions=_LISTED).solution_bits
                longer[_key(edits)] = _Draft(changed, edits, draft.places | {move.place}, solutions)
        self.drafts = sorted(longer.values(), key=self._distance)

    def _distance(self, draft: _Draft[Kind]) -> tuple[int, int]:
        """A guess at how far a draft is from being mended. One with no solution counts as far."""
        broken = len(draft.puzzle.broken_rules(self.job.answer)) if self.job.answer else 0
        return broken, len(draft.solutions) or _LISTED
