"""The enumerators behind one signature: in C++ where that is built."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, TypeVar

from starcert_puzzles import native
from starcert_puzzles.bits import bits_of, pack
from starcert_puzzles.puzzle import Puzzle
from starcert_puzzles.searching import BUDGET, CAP, EXHAUSTED, Enumerator, Found
from starcert_puzzles.stopping import poll

Option = TypeVar("Option")

# A plain enumerator. It yields each solution's true variables, and calls its second argument to pick
# among the options of each branching decision.
Solutions = Callable[[Any, Callable[[list[Any]], Any]], Iterator[Iterable[int]]]

_native = native.load("starcert_checkers._enumerator")
NATIVE = _native is not None
VERSION = "1 (C++)" if NATIVE else "1 (Python)"


class _OutOfBudget(Exception):
    pass


def search_plainly(
    solutions: Callable[[Any], Iterator[Iterable[int]]],
    size: int,
    cap: int,
    keep: int,
    budget: int,
    patience: int,
    seed: int,
) -> Found:
    """Runs one plain search within its limits. Each solution is packed into `size` bytes."""
    import random

    chance = random.Random(seed)
    kept: list[int] = []
    count = nodes = nodes_at_last_solution = 0

    def choose(options: list[Option]) -> Option:
        nonlocal nodes
        if nodes >= budget or nodes - nodes_at_last_solution >= patience:
            raise _OutOfBudget
        nodes += 1
        poll()
        return chance.choice(options) if seed else options[0]

    stop = EXHAUSTED
    try:
        for count, solution in enumerate(solutions(choose), 1):
            if count <= keep:
                kept.append(bits_of(solution))
            nodes_at_last_solution = nodes
            if count >= cap:
                stop = CAP
                break
    except _OutOfBudget:
        stop = BUDGET
    return count, nodes, stop, pack(kept, size)


def _search(solutions: Solutions, puzzle: Puzzle, *limits: int) -> Found:
    found = search_plainly(partial(solutions, puzzle), puzzle.packed_size, *limits)
    if not puzzle.are_solutions(found[-1]):
        raise RuntimeError("the enumerator found a placement that breaks the rules")
    return found


def _search_all(solutions: Solutions, puzzles: list[Any], *limits: int) -> list[Found]:
    return [_search(solutions, puzzle, *limits) for puzzle in puzzles]


def plain(solutions: Solutions) -> Enumerator:
    """A plain enumerator, with the batches and the limits that those in C++ have."""
    return partial(_search_all, solutions)


def fastest(family: str, twin: Solutions) -> Enumerator:
    """The family's enumerator in C++, or its plain twin where that is not built."""
    return getattr(_native, family) if NATIVE else plain(twin)
