"""What a generator is, and what all of them ask about their puzzles."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from random import Random

from starcert_puzzles.puzzle import Puzzle
from starcert_puzzles.searching import BUDGET, EXHAUSTED, Found

from ..api.options import TIERS, GenerateOptions, GradeOptions
from ..api.results import UNIQUE, verdict_of
from ..families import enumerator_for
from ..grade.grader import grade
from ..grade.report import Grade
from ..solve.check import check_one

_FIRST_PATIENCE = 200  # nodes
_QUICK_NODES = 100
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


def quick_look(puzzle: Puzzle, options: GenerateOptions) -> Found:
    """A short plain search, which lists no solution. It settles most of the checks that a generator makes."""
    nodes = min(options.budget, _QUICK_NODES)
    return enumerator_for(puzzle)([puzzle], 2, 0, nodes, nodes, 0)[0]


def is_unique(puzzle: Puzzle, options: GenerateOptions) -> bool:
    """Not if the budget runs out."""
    count, _, stop, _ = quick_look(puzzle, options)
    return (check_one(puzzle, options.budget).verdict if stop == BUDGET else verdict_of(count, stop)) is UNIQUE


def grade_within_tier(puzzle: Puzzle, options: GenerateOptions) -> Grade:
    """By the techniques up to the tier alone. If they solve the puzzle, this is its true grade."""
    return _grade(puzzle, options.budget, options.tier or TIERS[-1])


@lru_cache(maxsize=64)  # the puzzle that a generator ends with has often been graded on the way
def _grade(puzzle: Puzzle, budget: int, tier: str) -> Grade:
    return grade(puzzle, GradeOptions(budget, WORK, max_tier=tier, trace=False))


def is_within_tier(puzzle: Puzzle, options: GenerateOptions) -> bool:
    """Whether it is unique, and can be finished without guessing or any technique above the tier."""
    return is_unique(puzzle, options) and grade_within_tier(puzzle, options).solved
