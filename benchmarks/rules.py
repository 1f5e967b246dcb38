"""The models in examples/rules, building included, against plain CP-SAT and clingo; and how they grow."""

import sys
import time
import tracemalloc
from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from statistics import median
from typing import Any

import rule_baselines as plain
from measuring import duration, figure, figures_heading, number, one_core, seconds
from own_rules_corpus import GAMES, published
from workloads import CORPUS, ROOT

import starcert

sys.path.insert(0, str(ROOT / "examples" / "rules"))


def _timed(count: Callable[..., int], puzzles: list[tuple[Any, ...]]) -> tuple[list[int], list[float]]:
    counts, times = [], []
    for arguments in puzzles:
        start = time.perf_counter()
        counts.append(count(*arguments))
        times.append(time.perf_counter() - start)
    return counts, times


def _race(game: str, rival: str, count: Callable[..., int]) -> None:
    """A rival that gives up is charged only the time that it took."""
    build, puzzles = getattr(import_module(game), game), list(published(CORPUS, game).values())
    expected, ours = _timed(lambda *arguments: starcert.check(build(*arguments)).count, puzzles)
    counts, theirs = _timed(count, puzzles)
    assert all(their_count in (-1, right) for their_count, right in zip(counts, expected))
    typical = number(median(their_time / our_time for their_time, our_time in zip(theirs, ours)))
    detail = f"{duration(sum(ours))} against {duration(sum(theirs))} for {len(puzzles)}; the median ratio is {typical}"
    detail += f"; {rival} gave up on {counts.count(-1)}" if -1 in counts else ""
    figure(f"{game}: times as fast as {rival}", sum(theirs) / sum(ours), detail)


def _growth() -> None:
    """One Akari, and ten of it below each other with walls between."""
    build = import_module("akari").akari
    (rows,) = next(arguments for arguments in published(CORPUS, "akari").values() if len(arguments[0]) == 20)
    figures = []
    for copies in (1, 10):
        grid = [row for _ in range(copies) for row in [*rows, ["x"] * len(rows[0]), ["x"] * len(rows[0])]]
        figures.append([seconds(lambda grid=grid: starcert.check(build(grid)), 2)])  # type: ignore[misc]
        tracemalloc.start()
        assert starcert.check(build(grid)).verdict == "unique"
        figures[-1].append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    (small_time, small_memory), (large_time, large_memory) = figures
    figure("ten times the Akari: times the time", large_time / small_time, duration(large_time))
    figure("and times the memory that Python holds", large_memory / small_memory)


def main() -> None:
    if not CORPUS.is_dir():
        print("Own rules are timed only on published puzzles.")
        return
    figures_heading()
    with one_core():
        for game in GAMES:
            _race(game, "plain CP-SAT", getattr(plain, game))
        if find_spec("clingo"):
            _race("slitherlink", "clingo", plain.slitherlink_by_clingo)
        _growth()
