"""What a generator is, and what all of them ask about their puzzles."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from starcert_puzzles.puzzle import Puzzle
from starcert_puzzles.searching import EXHAUSTED

from ..api.options import TIERS, GenerateOptions, GradeOptions
from ..api.results import UNIQUE
from ..families import enumerator_for
from ..grade.grader import grade_checked
from ..solve.check import check_one

_FIRST_PATIENCE = 200  # nodes
WORK = 3_000_000  # for one grade; a puzzle that needs more is not worth the wait


class Failed(Exception):
    """This attempt has come to nothing. The message says why, so that many such can be summed up."""


@dataclass(frozen=True)
class Generator:
    """How one family's puzzles are made."""

    make: Callable[[GenerateOptions, Random], Puzzle]  # one attempt; the puzzle has its answer. Raises Failed
    sizes: range
    usual_size: int
    takes: tuple[str, ...] = ()  # the options that it heeds, besides size, tier and budget
    validate: Callable[[GenerateOptions], object] = lambda options: None  # raises InvalidArgument


def random_solution(puzzle: Puzzle, chance: Random, budget: int) -> int:
    """From searches that branch at random, each more patient than the last."""
    patience = _FIRST_PATIENCE
    while budget > 0:
        ((count, nodes, stop, packed),) = enumerator_for(puzzle)(
            [puzzle], 1, 1, budget, patience, chance.getrandbits(63) + 1
        )
        if count:
            return int.from_bytes(packed, "little")
        if stop == EXHAUSTED:
            raise Failed("the rules have no solution at this size")
        budget -= nodes
        patience += patience // 4
    raise Failed("the budget ran out before an answer was found")


def is_unique(puzzle: Puzzle, options: GenerateOptions) -> bool:
    """Not if the budget runs out."""
    return check_one(puzzle, options.budget).verdict is UNIQUE


def is_within_tier(puzzle: Puzzle, options: GenerateOptions) -> bool:
    """Whether it is unique, and can be finished without guessing or any technique above the tier."""
    result = check_one(puzzle, options.budget)
    grading = GradeOptions(options.budget, WORK, max_tier=options.tier or TIERS[-1], trace=False)
    return result.verdict is UNIQUE and grade_checked(puzzle, result, grading).solved
