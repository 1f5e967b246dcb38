"""The three engines behind one interface, and the test of their agreement."""

from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from starcert_checkers import enumerator
from starcert_puzzles.grid import cells_of, pack, unpack
from starcert_puzzles.puzzle import Puzzle

from ..api.errors import EngineDisagreement
from ..api.results import BUDGET, CAP, EXHAUSTED, EngineRun, Result, verdict_of
from ..families import ENUMERATORS, model_of

if TYPE_CHECKING:
    from starcert_encoders.model import Outcome


class Answer(NamedTuple):
    """What one engine says of one puzzle."""

    name: str
    version: str
    count: int  # type: ignore[assignment]
    nodes: int
    stop: int
    packed: bytes

    @property
    def run(self) -> EngineRun:
        return EngineRun(self.name, self.version, verdict_of(self.count, self.stop), self.nodes)

    @property
    def finished(self) -> bool:
        return self.stop != BUDGET


def cells_in(puzzle: Puzzle, packed: bytes) -> list[list[int]]:
    """Solutions as the encoders write them, with cells numbered from 1."""
    return [[cell + 1 for cell in cells_of(bits)] for bits in unpack(packed, puzzle.cells)]


def answer_from(puzzle: Puzzle, name: str, version: str, outcome: "Outcome", cap: int) -> Answer:
    """A solver's outcome, once its solutions have been checked against the rules."""
    found = [sum(1 << cell - 1 for cell in solution) for solution in outcome.solutions]
    stop = EXHAUSTED if outcome.exhausted else CAP if len(found) >= cap else BUDGET
    answer = Answer(name, version, len(found), outcome.nodes, stop, pack(found, puzzle.cells))
    if len(set(found)) < len(found) or not puzzle.are_solutions(answer.packed):
        raise disagreement(puzzle, [answer, ask("enumerator", puzzle, 2, 100_000)])
    return answer


def ask(engine: str, puzzle: Puzzle, cap: int, budget: int, found: bytes = b"") -> Answer:
    """A solver counts the solutions already `found` as its own, and looks for others."""
    if engine == "enumerator":
        keep = min(cap, 1_000_001)
        (outcome,) = ENUMERATORS[puzzle.family]([puzzle], cap, keep, budget, budget, 0)
        return Answer(engine, enumerator.VERSION, *outcome)
    solver = import_module(f"starcert_encoders.{engine}")
    solved = solver.solve(model_of(puzzle), cap, budget, cells_in(puzzle, found))
    return answer_from(puzzle, engine, solver.VERSION, solved, cap)


def disagreement(puzzle: Puzzle, answers: list[Answer]) -> EngineDisagreement:
    evidence = [
        answer.run._asdict() | {"solutions": [puzzle.to_text(bits) for bits in unpack(answer.packed, puzzle.cells)[:4]]}
        for answer in answers
    ]
    return EngineDisagreement(puzzle.to_json(), evidence)


def require_agreement(puzzle: Puzzle, answers: list[Answer]) -> None:
    """No engine, finished or not, may know of a solution that an exhausted one lacks."""
    sets = [set(unpack(answer.packed, puzzle.cells)) for answer in answers]
    for answer, its_own in zip(answers, sets):
        outnumbered = any(other.count > answer.count for other in answers)
        lacking = len(its_own) == answer.count and any(others - its_own for others in sets)
        if answer.stop == EXHAUSTED and (outnumbered or lacking):
            raise disagreement(puzzle, answers)


def result_from(puzzle: Puzzle, deciding: Answer, answers: list[Answer]) -> Result:
    nodes = sum(answer.nodes for answer in answers)
    result = Result(puzzle, (deciding.count, nodes, deciding.stop, deciding.packed))
    result.runs = tuple(answer.run for answer in answers)
    return result
