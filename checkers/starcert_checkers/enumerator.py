"""The enumerators behind one signature: in C++ where that is built."""

import importlib
from collections.abc import Callable
from functools import partial
from typing import Any

from starcert_puzzles import native
from starcert_puzzles.grid import bits_of, pack
from starcert_puzzles.puzzle import Puzzle

EXHAUSTED, CAP, BUDGET = range(3)
Found = tuple[int, int, int, bytes]  # solutions counted, nodes, why it stopped, the solutions kept

# (puzzles, cap, keep, budget, patience, seed). It stops at `cap` solutions and returns the first
# `keep`; it gives up after `budget` nodes, or `patience` nodes without a new solution. With a seed
# other than 0 it branches at random.
Enumerate = Callable[[list[Any], int, int, int, int, int], list[Found]]

_native = native.load("starcert_checkers._enumerator")
NATIVE = _native is not None
VERSION = "1 (C++)" if NATIVE else "1 (Python)"


class _OutOfBudget(Exception):
    pass


def _search(puzzle: Puzzle, cap: int, keep: int, budget: int, patience: int, seed: int) -> Found:
    import random

    twin = importlib.import_module(f"starcert_checkers.plain.{puzzle.family}")
    chance, kept = random.Random(seed), list[int]()
    count = nodes = last_found = 0

    def choose(options: list[Any]) -> Any:
        nonlocal nodes
        if nodes >= budget or nodes - last_found >= patience:
            raise _OutOfBudget
        nodes += 1
        return chance.choice(options) if seed else options[0]

    stop = EXHAUSTED
    try:
        for count, solution in enumerate(twin.solutions(puzzle, choose), 1):
            kept += [bits_of(solution)] if count <= keep else []
            last_found = nodes
            if count >= cap:
                stop = CAP
                break
    except _OutOfBudget:
        stop = BUDGET
    packed = pack(kept, puzzle.cells)
    if not puzzle.are_solutions(packed):
        raise RuntimeError("the enumerator found a placement that breaks the rules")
    return count, nodes, stop, packed


def plain(puzzles: list[Any], cap: int, keep: int, budget: int, patience: int, seed: int) -> list[Found]:
    search = partial(_search, cap=cap, keep=keep, budget=budget, patience=patience, seed=seed)
    return list(map(search, puzzles))


def for_family(family: str) -> Enumerate:
    return getattr(_native, family) if NATIVE else plain
