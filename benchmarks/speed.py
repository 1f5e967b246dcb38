"""check_many against every baseline: one core, the same text read and validated for each, verdicts compared."""

import time
from collections.abc import Sequence
from typing import Any, NamedTuple

from baselines import BASELINES, UNDECIDED, Contender, rows_in_c
from measuring import duration, figure, figures_heading, heading, one_core, percentile, row, seconds
from workloads import SPEED, as_book, turned, workload

import starcert

PATIENCE = 1.5  # seconds for a baseline on a workload, or 1.2 times the best baseline's if that is longer
LONGEST = 60
ROUNDS = 3  # machines have slow spells, so the closest race is run again and the median round counts
CERTIFIED = ("14x14, three stars", "hard 17x17", "hard 21x21")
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
    if total < 0.2:
        total = seconds(lambda: contender(starcert.parse(book), limit), 0.3)
    return Timing(total / len(puzzles), percentile(times, 99) + reading / len(puzzles), nodes / len(puzzles), True)


def certifying(puzzles: Sequence[Any], _: float) -> tuple[list[int], int]:
    results = starcert.certify_many(puzzles)
    return [COUNTS[result.verdict] for result in results], sum([result.nodes for result in results])


def _order(timing: Timing) -> tuple[bool, float]:
    return not timing.finished, timing.mean


def race(name: str) -> dict[str, Timing]:
    """Every form of every baseline runs once. The fastest then races starcert in turns."""
    book = as_book(workload(name))
    expected = ours(starcert.parse(book), 0)[0]
    if UNDECIDED in expected:
        raise SystemExit(f"starcert left a puzzle of {name} undecided")
    limit = PATIENCE if name == "counting traps" else LONGEST
    timings: dict[str, Timing] = {}
    best_forms: dict[str, Contender] = {}
    for baseline, forms in BASELINES.items():
        for form in forms:
            timing = measure(form, book, expected, limit)
            if baseline not in timings or _order(timing) < _order(timings[baseline]):
                timings[baseline], best_forms[baseline] = timing, form
            if timing.finished:
                limit = min(limit, max(PATIENCE, 1.2 * timing.mean * len(expected)))
    best = min(timings, key=lambda baseline: _order(timings[baseline]))
    finalists = {"starcert": ours, best: best_forms[best]} | ({"certificate": certifying} if name in CERTIFIED else {})
    rounds = [{who: measure(it, book, expected, LONGEST) for who, it in finalists.items()} for _ in range(ROUNDS)]
    return timings | {who: sorted((it[who] for it in rounds), key=_order)[ROUNDS // 2] for who in finalists}


def _cell(timing: Timing) -> str:
    return duration(timing.mean) if timing.finished else f"over {duration(timing.mean)}"


def main(plot: str | None = None, names: Sequence[str] = SPEED) -> None:
    with one_core():
        results = {}
        heading("Workload", "Puzzles", "starcert", "its p99", *BASELINES)
        for name in names:
            results[name] = timings = race(name)
            mine = timings["starcert"]
            row(name, len(workload(name)), _cell(mine), duration(mine.p99), *(_cell(timings[it]) for it in BASELINES))
        figures_heading()
        for name, timings in results.items():
            best = min(BASELINES, key=lambda it: _order(timings[it]))
            theirs = timings[best].mean
            figure(f"{name}: times as fast as {best}", theirs / timings["starcert"].mean)
            if whole := timings.get("certificate"):
                figure(f"{name}: a certificate, over {best}", whole.mean / theirs, _cell(whole))
        _listing()
        _orientations()
    if plot:
        from plotting import plot_speeds

        plot_speeds(
            {
                name: {who: (timings[who].mean, timings[who].finished) for who in ("starcert", *BASELINES)}
                for name, timings in results.items()
            },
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
    figure("listing 146,510 placements: times as fast as rows in C", theirs / mine, detail)


def _orientations() -> None:
    """A search may suit the way in which a board happens to be printed. Gluecard has the bounds on pairs of lines."""
    for name in CERTIFIED:
        book = as_book(turned(workload(name)[:40]))
        expected = ours(starcert.parse(book), 0)[0]
        mine, theirs = (measure(it, book, expected, 5 * LONGEST) for it in (ours, BASELINES["Gluecard"][0]))
        detail = f"{_cell(mine)} against {_cell(theirs)}"
        figure(f"{name}, in all eight orientations: times as fast as Gluecard", theirs.mean / mine.mean, detail)
