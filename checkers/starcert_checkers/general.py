"""The general enumerator, which searches any puzzle from the verifier's reading of its rules.

In C++ it can backtrack plainly or learn clauses. The plain twin only backtracks, and writes longer proofs.
"""

from functools import lru_cache, partial
from typing import Any

from starcert_puzzles import native
from starcert_puzzles.bits import members_of, unpack
from starcert_puzzles.puzzle import Puzzle
from starcert_puzzles.searching import BUDGET, EXHAUSTED, Found
from starcert_puzzles.stopping import poll

from . import verifier
from .enumerator import search_plainly
from .plain import general as twin

_native = native.load("starcert_checkers._general")
VERSION = "1 (C++, learning)" if _native else "1 (Python)"


class Undecided(Exception):
    """The budget ran out."""


class Reading:
    """One puzzle as the checkers read it. It never changes, so searches that nest can share it."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.rules = verifier.rules_of(puzzle.shared_json())
        self._is_star_battle = puzzle.family == "star_battle"  # which has propagators of its own
        self._size = puzzle.packed_size
        self._loaded: Any = _native and _native.load(self.rules)
        if self.rules.shown != puzzle.answer_variables:
            raise RuntimeError("the checkers and the puzzle number its answer differently")

    def backtrack(self, cap: int, keep: int, budget: int, patience: int, seed: int) -> Found:
        """What an `Enumerator` gives for one puzzle."""
        if self._loaded:
            found: Found = self._loaded.backtrack(cap, keep, budget, patience, seed)
            return found
        return search_plainly(partial(twin.solutions, self.rules), self._size, cap, keep, budget, patience, seed)

    @property
    def can_learn(self) -> bool:
        """Without C++, the SAT engine writes far shorter proofs for rules that have no helpers."""
        return bool(self._loaded) or self.rules.variables > self.rules.shown

    def learn(self, cap: int, keep: int, budget: int, with_proof: bool) -> tuple[Found, bytes]:
        """Up to `cap` solutions. If there are fewer than two, `with_proof` also gives a proof of that."""
        if self._loaded:
            found, proof = self._loaded.learn(cap, keep, budget, with_proof, self._is_star_battle)
            return found, proof
        found = self.backtrack(cap, keep, budget, budget, 0)
        count, _, stop, packed = found
        if not with_proof or stop != EXHAUSTED or count > 1:
            return found, b""
        steps: list[str] = []
        refuting = partial(twin.solutions, self.without(packed), steps=steps)
        _, _, stop, _ = search_plainly(refuting, self._size, 1, 0, 2 * budget, 2 * budget, 0)
        return found, "".join(steps).encode() if stop == EXHAUSTED else b""

    def without(self, packed: bytes) -> verifier.Rules:
        """The rules, and a clause against each of these solutions."""
        solutions = ({variable + 1 for variable in members_of(bits)} for bits in unpack(packed, self._size))
        against = [verifier.clause_against(self.rules, solution) for solution in solutions]
        return self.rules._replace(clauses=self.rules.clauses + against)

    def witness(self, solution: int, budget: int) -> str | None:
        """A 0 or a 1 for every variable, helpers included, or None if this is no solution. Raises Undecided."""
        rules = self.rules
        if self._loaded:
            count, _, stop, packed = self._loaded.complete(solution.to_bytes(self._size, "little"), budget)
        else:
            units = [[at + 1] if solution >> at & 1 else [-at - 1] for at in range(rules.shown)]
            fixed = rules._replace(shown=rules.variables, clauses=rules.clauses + units)
            size = rules.variables // 8 + 1
            count, _, stop, packed = search_plainly(partial(twin.solutions, fixed), size, 1, 1, budget, budget, 0)
        if stop == BUDGET:
            raise Undecided
        return f"{int.from_bytes(packed, 'little'):0{rules.variables}b}"[::-1] if count else None


class _Edition:
    """A puzzle as it stands now, as the key of a cache. Comparing by value would cost as much as reading it."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self._key = (id(puzzle), puzzle.revision)

    def __hash__(self) -> int:
        return hash(self._key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Edition) and self._key == other._key


@lru_cache(maxsize=2)
def _reading_of(edition: _Edition) -> Reading:
    return Reading(edition.puzzle)


def reading_of(puzzle: Puzzle) -> Reading:
    """One call asks several times about the same puzzle, so the latest readings are kept."""
    return _reading_of(_Edition(puzzle))


def enumerate_all(puzzles: list[Any], cap: int, keep: int, budget: int, patience: int, seed: int, /) -> list[Found]:
    """The `Enumerator` of every family that has no tuned one."""
    found = []
    for puzzle in puzzles:
        poll()
        found.append(reading_of(puzzle).backtrack(cap, keep, budget, patience, seed))
    return found
