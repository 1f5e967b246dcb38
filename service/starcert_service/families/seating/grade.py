"""A table is graded by its depth: the number of passes that it takes to seat everyone."""

from bisect import bisect_right
from dataclasses import replace

from starcert_puzzles.families.seating.puzzle import Seating
from starcert_puzzles.stopping import poll
from starcert_service.api.options import GradeOptions
from starcert_service.api.results import NONE, Result
from starcert_service.grade import general
from starcert_service.grade.grader import by_techniques, with_tier
from starcert_service.grade.report import Grade

Seats = dict[str, set[str]]  # those that each guest can still have

_TIERS = ("Beginner", "Medium", "Hard", "Expert", "Grandmaster")
_LEAST_DEPTHS = (4, 6, 8, 11)  # of each tier after the first


def one_pass(puzzle: Seating, before: Seats) -> Seats:
    """Narrows every guest's seats at once, using only what the pass before left."""
    after = {guest: set(seats) for guest, seats in before.items()}
    for wish in puzzle.wishes:
        others = before[wish.target] if wish.has_two_guests else {""}
        ways = [(a, b) for a, b in puzzle.ways_to_seat(wish) if a in before[wish.guest] and b in others]
        ways = [way for way in ways if puzzle.is_met(wish, *way)]
        after[wish.guest] &= {a for a, _ in ways}
        if wish.has_two_guests:
            after[wish.target] &= {b for _, b in ways}
    for guests in puzzle.guests:
        for seated in (guest for guest in guests if len(before[guest]) == 1):
            for other in guests:
                after[other] -= set() if other == seated else before[seated]
        for seat in puzzle.seats:
            takers = [guest for guest in guests if seat in before[guest]]
            if len(takers) == 1:
                after[takers[0]] &= {seat}
    return after


def passes(puzzle: Seating) -> tuple[int, bool]:
    """How many passes change anything, and whether everyone then has just one seat."""
    seats = {guest: set(puzzle.seats) for guest in puzzle.list_of}
    depth = 0
    while (narrowed := one_pass(puzzle, seats)) != seats:
        poll()
        seats = narrowed
        depth += 1
    return depth, all(len(own) == 1 for own in seats.values())


def tier_of(depth: int) -> str:
    """For a table that passes solve."""
    return _TIERS[bisect_right(_LEAST_DEPTHS, depth)]


def _grade(puzzle: Seating, result: Result, options: GradeOptions) -> Grade:
    """One that needs what-ifs is a Grandmaster. The steps and the score are those of the general techniques."""
    depth, is_solved = passes(puzzle)
    grade = by_techniques(puzzle, result, replace(options, max_tier=""))
    grade = replace(grade, depth=depth, solved_by_passes=is_solved and result.verdict is not NONE)
    return with_tier(grade, tier_of(depth) if is_solved else _TIERS[-1], options) if grade.solved else grade


TABLE = replace(general.TABLE, grade=_grade)
