"""The search for the fewest changes that make a puzzle unique."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from starcert_puzzles.puzzle import Puzzle

from ..api.options import AuditOptions
from ..api.results import UNIQUE, UNKNOWN, Result
from .budget import Allowance
from .report import Edit, Repair

_LISTED = 20  # solutions to learn from, for each puzzle on the way
_WORDS = {1: "one", 2: "two", 3: "three"}


class Move(NamedTuple):
    """One change. It ends the solutions that have a cell of `ends` on, and may allow new ones."""

    ends: int
    place: object  # no repair changes one place twice
    make: Callable[[], tuple[Edit, Puzzle] | None]  # None if it turns out not to be allowed


Moves = Callable[[Any], Iterable[Move]]


@dataclass
class Case:
    puzzle: Any
    result: Result
    options: AuditOptions
    searched: list[str] = field(default_factory=list)
    ran_out: bool = False
    keep_answer: bool = True

    @cached_property
    def answer(self) -> str | None:
        return self.puzzle.answer if self.keep_answer else None

    def note(self, what: str, complete: bool, enough: bool = False) -> None:
        ending = "complete" if complete else "stopped once enough were found" if enough else "the budget ran out"
        self.searched.append(f"{what}: {ending}")
        self.ran_out |= not (complete or enough)


class _Draft(NamedTuple):
    puzzle: Puzzle
    edits: tuple[Edit, ...]
    places: frozenset[object]
    found: list[int]  # some of its solutions


def search_moves(case: Case, moves: Moves, what: str, deepest: int = 3) -> list[Repair]:
    """The repairs of the fewest moves. `what` names a number of them, such as 'moving {} cell{}'."""
    drafts = [_Draft(case.puzzle, (), frozenset(), case.result.solution_bits[:_LISTED])]
    allowance, whole = Allowance(case.options.budget), True
    for depth in range(1, deepest + 1):
        if depth == 2:  # one-move repairs have had a budget to themselves
            allowance = Allowance(case.options.budget)
        if depth > 1:
            drafts, all_drafts = _extend(case, drafts, moves, allowance)
            whole &= all_drafts
        repairs: dict[frozenset[str], Repair] = {}
        complete, enough = whole, False
        for draft in drafts:
            enough = len(repairs) >= case.options.max_repairs
            if enough or not allowance.spend(case.puzzle.cells):
                complete = False
                break
            complete &= _finish(case, draft, moves, allowance, repairs)
        case.note(what.format(_WORDS[depth], "s" * (depth > 1)), complete, enough)
        if repairs or not drafts:
            return list(repairs.values())
        if allowance.left <= 0 and depth > 1:
            break
    return []


def _finish(case: Case, draft: _Draft, moves: Moves, allowance: Allowance, repairs: dict[Any, Repair]) -> bool:
    """Tries every last move. Returns whether each was decided."""
    answer = case.answer and draft.puzzle.to_bits(case.answer)
    rivals, decided = [bits for bits in draft.found if bits != answer], True
    for move in moves(draft.puzzle):
        if move.place in draft.places or sum(not bits & move.ends for bits in rivals) > (not case.answer):
            continue
        if not (made := move.make()) or (case.answer and not made[1].is_solution(case.answer)):
            continue
        if allowance.left <= 0:
            return False
        result = allowance.check(made[1], share=0.25)
        decided &= result.verdict is not UNKNOWN
        if result.verdict is UNIQUE:
            edits = [*draft.edits, made[0]]
            repairs[frozenset(edit.sentence for edit in edits)] = Repair(edits, made[1], result.solutions[0], False)
    return decided


def _extend(case: Case, drafts: list[_Draft], moves: Moves, allowance: Allowance) -> tuple[list[_Draft], bool]:
    """The drafts one move on, the most promising first, and whether they are all there."""
    reserve, longer = allowance.left // 2, dict[frozenset[str], _Draft]()

    def distance(draft: _Draft) -> tuple[int, int]:
        broken = len(draft.puzzle.broken_rules(case.answer)) if case.answer else 0
        return broken, len(draft.found) or _LISTED

    for draft in drafts:
        for move in moves(draft.puzzle):
            if allowance.left <= reserve:
                return sorted(longer.values(), key=distance), False
            allowance.spend(case.puzzle.width)
            if move.place not in draft.places and (made := move.make()):
                edits = (*draft.edits, made[0])
                if (key := frozenset(edit.sentence for edit in edits)) not in longer:
                    found = allowance.check(made[1], 0.02, _LISTED).solution_bits
                    longer[key] = _Draft(made[1], edits, draft.places | {move.place}, found)
    return sorted(longer.values(), key=distance), True
