"""The learning enumerator, which is slower to start than the others, but far quicker on a long search.

It exists only in C++. Where that is not built, the SAT engine does its jobs.
"""

from starcert_puzzles import native
from starcert_puzzles.puzzle import Puzzle
from starcert_puzzles.searching import Found

from . import verifier

_native = native.load("starcert_checkers._learning")
VERSION = "1 (C++, learning)"

# Their solutions all have equally many true variables, which the search relies on.
_FAMILIES = ("star_battle", "takuzu")


def can_search(puzzle: Puzzle) -> bool:
    """Whether it is built, and knows the puzzle's family."""
    return _native is not None and puzzle.family in _FAMILIES


def search(puzzle: Puzzle, cap: int, budget: int, with_proof: bool = False) -> tuple[Found, bytes]:
    """Up to `cap` solutions, within `budget` conflicts. If it finds them all, also a proof that there is no other."""
    assert _native
    record = puzzle.to_json()
    stars = record.get("stars", 0)
    side = puzzle.width if stars > 1 else 0  # with one star, bands and covers say little that the counts don't
    found, proof = _native.search(verifier.rules_of(record), side, stars, cap, budget, with_proof)
    if not puzzle.are_solutions(found[-1]):
        raise RuntimeError("the enumerator found a placement that breaks the rules")
    return found, proof
