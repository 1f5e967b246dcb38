"""Hint: the simplest next step from a player's marks, or the marks that are wrong."""

from dataclasses import replace

from starcert_puzzles.bits import bits_of, members_of
from starcert_puzzles.puzzle import Assignment, Puzzle
from starcert_puzzles.words import in_words, plural

from ..api.options import GradeOptions
from ..api.results import NONE, UNIQUE, Result
from ..families import FAMILIES
from ..solve.check import check_one
from ..solve.conflicts import Probe, shrink
from .report import Hint, Step
from .technique import Techniques
from .walk import Walk


def hint(puzzle: Puzzle, options: GradeOptions) -> Hint:
    """A wrong mark is pointed out before any step."""
    marks = options.marks and puzzle.parse_assignment(options.marks, "marks", partial=True)
    result = check_one(puzzle, options.budget)
    if result.verdict is NONE:
        return Hint(puzzle, result.verdict, "contradiction")
    wrong = _wrong_marks(puzzle, puzzle.values_in(marks), result, options.budget)
    if wrong is None:
        return Hint(puzzle, result.verdict, "work")
    if wrong:
        return Hint(puzzle, result.verdict, "mistake", _mistake(puzzle.variable_names(wrong), result))
    table: Techniques[Puzzle] = FAMILIES[puzzle.family].techniques
    if own_hint := table.hint:
        return own_hint(puzzle, result, replace(options, marks=marks))
    return Walk(puzzle, result.verdict, replace(options, marks=marks)).first_hint()


def _mistake(names: list[str], result: Result) -> Step:
    reason = f"No solution has the {plural('mark', len(names))} at {in_words(names)}"
    if len(names) > 1 and result.count > 1:
        reason += " together"
    return Step("wrong mark", reason=f"{reason}.", cells=names)


def _wrong_marks(puzzle: Puzzle, marks: Assignment, result: Result, budget: int) -> list[int] | None:
    """None if the budget ran out. With several solutions: marks that can't all stand."""
    if not marks.decided:
        return []
    if result.verdict is UNIQUE:
        (solution,) = result.solution_bits
        return list(members_of(marks.clashes(Assignment(solution, ~solution))))
    if against_givens := marks.clashes(puzzle.values_in(puzzle.givens)):
        return list(members_of(against_givens))
    with_all = check_one(puzzle.assuming(marks), budget)
    if with_all.verdict is not NONE:
        return [] if with_all.count else None
    marked = list(members_of(marks.decided))

    def probe(some: set[int]) -> Probe:
        if not some:
            return Probe(possible=True)
        outcome = check_one(puzzle.assuming(marks.only(bits_of(some))), max(1, budget // len(marked)))
        return Probe(outcome.count > 0, some if outcome.verdict is NONE else None)

    return shrink(marked, probe).members
