"""check_many against every baseline: one core, the same text read and validated for each, verdicts compared."""

import time
from collections.abc import Sequence
from typing import Any, NamedTuple

from baselines import BASELINES, PLAIN, UNDECIDED, WITH_LP, Contender, rows_in_c
from measuring import duration, heading, number, one_core, percentile, row, seconds, target, targets_heading
from workloads import SPEED, as_book, workload

import starcert

PATIENCE = 10  # seconds for a baseline on a workload, or 1.2 times the best baseline's if that is longer
LONGEST = 90
ROUNDS_FOR = 40  # seconds. Machines have slow spells, so quick races are run again and each one's best round counts.
# Against the fastest baseline, and against plain CP-SAT.
TARGETS = {
    "8x8, one board": (2, 500),
    "8x8, two boards": (2, 500),
    "10x10, two stars": (5, 200),
    "14x14, three stars": (4, 0),
    "multiverse 12x12 to 21x21": (10, 0),
    "hard 17x17 to 25x25": (1.5, 0),
}
COUNTS = {"none": 0, "unique": 1, "multiple": 2, "unknown": UNDECIDED}


class Timing(NamedTuple):
    mean: float  # a lower bound, unless finished
    p99: float
    nodes: float
    finished: bool


def ours(puzzles: Sequence[Any], _: float) -> tuple[list[int], int]:
    results = starcert.check_many(puzzles)
    return [COUNTS[result.verdict] for result in results], sum([result.nodes for result in results])


def measure(contender: Contender, book: bytes, expected: list[int], limit: float) -> Timing:
    """One by one for the slowest cases; then, if that was quick, as a whole book for the mean."""
    reading = seconds(lambda: starcert.parse(book), 0.05)
    puzzles, times, nodes = starcert.parse(book), list[float](), 0
    contender([starcert.StarBattle("AABB AABB CCDD CCDD")], 1)  # loads whatever it needs
    for puzzle, right in zip(puzzles, expected):
        start = time.perf_counter()
        (count,), spent = contender([puzzle], max(0.01, limit - sum(times)))
        times.append(time.perf_counter() - start)
        nodes += spent
        if count == UNDECIDED or sum(times) > limit:
            return Timing(sum(times) / len(puzzles), max(times), nodes / len(puzzles), False)
        if count != right:
            raise SystemExit(f"the verdicts on {puzzle!r} differ: {count} solutions against starcert's {right}")
    total = reading + sum(times)
    if total < 1:
        total = seconds(lambda: contender(starcert.parse(book), limit), 0.5)
    return Timing(total / len(puzzles), percentile(times, 99) + reading / len(puzzles), nodes / len(puzzles), True)


def race(name: str) -> dict[str, Timing]:
    book = as_book(workload(name))
    expected = ours(starcert.parse(book), 0)[0]
    if UNDECIDED in expected:
        raise SystemExit(f"starcert left a puzzle of {name} undecided")
    rounds, until = list[dict[str, Timing]](), time.perf_counter() + ROUNDS_FOR
    while time.perf_counter() < until:
        rounds.append(_round(book, expected, PATIENCE if name == "counting traps" else LONGEST))
    return {who: min((it[who] for it in rounds), key=lambda it: (not it.finished, it.mean)) for who in rounds[0]}


def _round(book: bytes, expected: list[int], limit: float) -> dict[str, Timing]:
    timings = {"starcert": measure(ours, book, expected, LONGEST)}
    for baseline, contender in BASELINES.items():
        timings[baseline] = timing = measure(contender, book, expected, limit)
        if timing.finished:
            limit = min(limit, max(PATIENCE, 1.2 * timing.mean * len(expected)))
    return timings


def main(plot: str | None = None, names: Sequence[str] = SPEED) -> None:
    with one_core():
        results = {}
        heading("Workload", "Puzzles", "starcert", *BASELINES)
        for name in names:
            results[name] = timings = race(name)
            cells = [
                f"{duration(it.mean)}<br>{duration(it.p99)}<br>{number(it.nodes)}"
                if it.finished
                else f"over {duration(it.mean)}"
                for it in timings.values()
            ]
            row(name, len(workload(name)), *cells)
        targets_heading()
        for name, timings in results.items():
            mine = timings["starcert"].mean
            best = WITH_LP if name == "counting traps" else min(BASELINES, key=lambda it: timings[it].mean)
            against_best, against_plain = TARGETS.get(name, (10, 0) if best == WITH_LP else (0, 0))
            for rival, goal in ((best, against_best), (PLAIN, against_plain)):
                if goal:
                    detail = "" if timings[rival].finished else "a lower bound: it was stopped unfinished"
                    target(f"{name}: times as fast as {rival}", timings[rival].mean / mine, goal, detail=detail)
        _listing()
    if plot:
        from plotting import plot_speeds

        plot_speeds(
            {name: {who: (it.mean, it.finished) for who, it in timings.items()} for name, timings in results.items()},
            plot,
        )


def _listing() -> None:
    empty, cap = starcert.StarBattle("A" * 100, 2), 150_000
    if not starcert.check(empty, max_solutions=cap).count == rows_in_c([empty], 60, cap)[0][0] == 146_510:
        raise SystemExit("the counts of two-star 10x10 placements differ")
    mine, theirs = (
        seconds(lambda: starcert.check(empty, max_solutions=cap), 1),
        seconds(lambda: rows_in_c([empty], 60, cap), 1),
    )
    detail = f"{duration(mine)} against {duration(theirs)}"
    target("listing 146,510 placements: times as fast as rows in C", theirs / mine, 1, detail=detail)
