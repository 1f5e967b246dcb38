"""The three engines behind one interface, and the test of their agreement."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple, Protocol

from starcert_checkers import enumerator
from starcert_puzzles.bits import bits_of, members_of, unpack
from starcert_puzzles.limits import MAX_LISTED
from starcert_puzzles.puzzle import Puzzle
from starcert_puzzles.searching import BUDGET, CAP, EXHAUSTED

from ..api.errors import EngineDisagreement
from ..api.results import EngineRun, Result, verdict_of
from ..families import enumerator_for, model_of

if TYPE_CHECKING:
    from starcert_encoders.model import Model, Outcome, Solution

_EVIDENCE_BUDGET = 100_000  # for the enumerator's opinion, in the report of a solver's wrong solution


class Solver(Protocol):
    """A back end of the encoders."""

    VERSION: str

    def solve(self, model: Model, cap: int, budget: int, found: Iterable[Solution] = ()) -> Outcome: ...


def _solver(engine: str) -> Solver:
    """Each is slow to import, and most calls need neither."""
    if engine == "sat":
        from starcert_encoders import sat

        return sat
    from starcert_encoders import cp

    return cp


class Answer(NamedTuple):
    """What one engine says of one puzzle."""

    name: str
    version: str
    found: int  # how many solutions
    nodes: int
    stop: int
    packed: bytes

    @property
    def run(self) -> EngineRun:
        return EngineRun(self.name, self.version, verdict_of(self.found, self.stop), self.nodes)

    @property
    def finished(self) -> bool:
        return self.stop != BUDGET


class Learnt(NamedTuple):
    """What the learning enumerator says."""

    answer: Answer
    proof: bytes  # empty unless it was asked for, and there are fewer than two solutions
    is_by_counting: bool  # the proof is one counting step, which a linear program found


def as_model_solutions(puzzle: Puzzle, packed: bytes) -> list[Solution]:
    """Solutions as the encoders write them, with variables numbered from 1."""
    return [[variable + 1 for variable in members_of(bits)] for bits in unpack(packed, puzzle.packed_size)]


def answer_from(puzzle: Puzzle, name: str, version: str, outcome: Outcome, cap: int) -> Answer:
    """A solver's outcome, once its solutions have been checked against the rules."""
    found = [bits_of(variable - 1 for variable in solution) for solution in outcome.solutions]
    stop = CAP if len(found) >= cap else BUDGET
    if outcome.exhausted:
        stop = EXHAUSTED
    answer = Answer(name, version, len(found), outcome.nodes, stop, puzzle.pack(found))
    if len(set(found)) < len(found) or not puzzle.are_solutions(answer.packed):
        raise disagreement(puzzle, [answer, ask("enumerator", puzzle, 2, _EVIDENCE_BUDGET)])
    return answer


def ask(
    engine: str,
    puzzle: Puzzle,
    cap: int,
    budget: int,
    found: bytes = b"",
    model: Model | None = None,
    patience: int = 0,
) -> Answer:
    """One engine's answer. A solver counts the solutions already `found` as its own, and looks for others.

    With `patience`, the enumerator also gives up after so many nodes without a new solution.
    """
    if engine == "enumerator":
        keep = min(cap, MAX_LISTED + 1)
        (outcome,) = enumerator_for(puzzle)([puzzle], cap, keep, budget, patience or budget, 0)
        return Answer(engine, enumerator.VERSION, *outcome)
    from starcert_encoders.model import Objection

    solver = _solver(engine)
    try:
        solved = solver.solve(model or model_of(puzzle), cap, budget, as_model_solutions(puzzle, found))
    except Objection:
        others = Answer("another engine", "", len(found) // puzzle.packed_size, 0, BUDGET, found)
        raise disagreement(puzzle, [others, ask(engine, puzzle, 2, _EVIDENCE_BUDGET)]) from None
    return answer_from(puzzle, engine, solver.VERSION, solved, cap)


def ask_learner(puzzle: Puzzle, budget: int, cap: int = 2, with_proof: bool = False) -> Learnt | None:
    """The learning enumerator's answer, with its proof. None where there is no such enumerator."""
    from starcert_checkers.general import VERSION, reading_of

    from .general import search

    if not reading_of(puzzle).can_learn:
        return None
    found, proof, is_by_counting = search(puzzle, cap, min(cap, MAX_LISTED + 1), budget, with_proof)
    return Learnt(Answer("enumerator", VERSION, *found), proof, is_by_counting)


def disagreement(puzzle: Puzzle, answers: list[Answer]) -> EngineDisagreement:
    """The error for answers that can't all be right, with what a report of it needs."""
    evidence = []
    for answer in answers:
        some = unpack(answer.packed, puzzle.packed_size)[:4]
        evidence.append(answer.run._asdict() | {"solutions": list(map(puzzle.to_text, some))})
    return EngineDisagreement(puzzle.to_json(), evidence)


def require_agreement(puzzle: Puzzle, answers: list[Answer]) -> None:
    """No engine, finished or not, may know of a solution that an exhausted one lacks."""
    listed = [set(unpack(answer.packed, puzzle.packed_size)) for answer in answers]
    for answer, its_own in zip(answers, listed):
        if answer.stop != EXHAUSTED:
            continue
        is_outnumbered = any(other.found > answer.found for other in answers)
        lists_them_all = len(its_own) == answer.found
        if is_outnumbered or (lists_them_all and any(others - its_own for others in listed)):
            raise disagreement(puzzle, answers)


def one_for_each_engine(answers: list[Answer]) -> list[Answer]:
    """An engine that ran several times is listed once: with its best answer, and all its nodes."""
    merged = []
    for name in dict.fromkeys(answer.name for answer in answers):
        its_own = [answer for answer in answers if answer.name == name]
        best = max(its_own, key=lambda answer: (answer.finished, answer.found))
        merged.append(best._replace(nodes=sum(answer.nodes for answer in its_own)))
    return merged


def result_from(puzzle: Puzzle, deciding: Answer, answers: list[Answer]) -> Result:
    """The deciding answer as a result, with the work of all of them."""
    nodes = sum(answer.nodes for answer in answers)
    result = Result(puzzle, (deciding.found, nodes, deciding.stop, deciding.packed))
    result.runs = tuple(answer.run for answer in answers)
    return result
