"""Generate: one attempt at a puzzle, which depends on nothing but its seed and its options."""

from dataclasses import dataclass, fields, replace
from random import Random

from starcert_puzzles.errors import InvalidArgument
from starcert_puzzles.puzzle import Puzzle

from ..api.options import UNSOLVED, GenerateOptions, GradeOptions, one_of
from ..api.results import MULTIPLE, UNIQUE, UNKNOWN, Verdict
from ..families import FAMILIES
from ..grade.grader import grade_checked
from ..solve.check import check_one
from .generator import Failed, Generator, grade_within_tier

_FOR_ALL = ("family", "size", "tier", "budget")


@dataclass
class Attempt:
    """A puzzle with its answer and its grade, or else the reason why there is none."""

    verdict: Verdict = UNKNOWN
    puzzle: Puzzle | None = None
    solution: str = ""
    tier: str = ""
    score: int = 0
    failure: str = ""


def generator_for(options: GenerateOptions) -> Generator:
    """Raises InvalidArgument unless the family's generator can heed every option."""
    if not (options.family in FAMILIES and FAMILIES[options.family].generator):
        one_of("family", options.family, tuple(name for name, family in FAMILIES.items() if family.generator))
    generator: Generator = FAMILIES[options.family].generator
    defaults = GenerateOptions()
    for name in (part.name for part in fields(options) if part.name not in (*_FOR_ALL, *generator.takes)):
        if getattr(options, name) != getattr(defaults, name):
            raise InvalidArgument(f"{name.replace('_', ' ')} is no option for {options.family.replace('_', ' ')}", name)
    if options.size and options.size not in generator.sizes:
        sizes = generator.sizes
        allowed = f"from {sizes[0]} to {sizes[-1]}{', and even' * (sizes.step == 2)}" if sizes else "left out"
        raise InvalidArgument(f"the size must be {allowed}, not {options.size}", "size")
    generator.validate(replace(options, size=options.size or generator.usual_size))
    return generator


def attempt(seed: int, options: GenerateOptions) -> Attempt:
    """Whatever the generator makes is checked afresh, and graded by the grader itself."""
    generator = generator_for(options)
    try:
        made = generator.make(replace(options, size=options.size or generator.usual_size), Random(seed))
    except Failed as failure:
        return Attempt(failure=str(failure))
    puzzle = made.bare()
    result = check_one(puzzle, options.budget)
    may_be_ambiguous = "unique" in generator.takes and not (options.unique or options.tier)
    if made.answer and result.verdict is MULTIPLE and may_be_ambiguous and puzzle.is_solution(made.answer):
        return Attempt(MULTIPLE, puzzle, made.answer, UNSOLVED)
    if result.verdict is not UNIQUE or result.solution != made.answer:
        return Attempt(failure="it was not unique")
    grade = grade_within_tier(puzzle, options)
    if not grade.solved:
        grade = grade_checked(puzzle, result, GradeOptions(options.budget, trace=False))
    if not grade.solved or not grade.tier:
        return Attempt(failure="it needed guessing")
    if options.tier not in ("", grade.tier):
        return Attempt(failure=f"it came out as {grade.tier}")
    return Attempt(UNIQUE, puzzle, result.solutions[0], grade.tier, grade.score)
