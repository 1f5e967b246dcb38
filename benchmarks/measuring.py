"""Timing, servers to time against, and the tables that are printed."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

STARCERT = os.path.join(os.path.dirname(sys.executable), "starcert")


def seconds(work: Callable[[], object], repeat_for: float = 0) -> float:
    """The median of as many runs as fit in `repeat_for` seconds; at least one."""
    times: list[float] = []
    while not times or sum(times) < repeat_for:
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return percentile(times, 50)


def each(work: Callable[[Any], object], items: Iterable[Any]) -> list[float]:
    times = []
    for item in items:
        start = time.perf_counter()
        work(item)
        times.append(time.perf_counter() - start)
    return times


def percentile(values: Sequence[float], percent: float) -> float:
    return sorted(values)[min(len(values) - 1, int(len(values) * percent / 100))]


def duration(time: float) -> str:
    unit, scale = ("µs", 1e6) if time < 1e-3 else ("ms", 1e3) if time < 1 else ("s", 1)
    return f"{time * scale:.3g} {unit}".replace("1e+03", "1000")


def number(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def heading(*cells: str) -> None:
    print()
    row(*cells)
    row(*["---"] * len(cells))


def figure(what: str, value: float, detail: str = "") -> None:
    row(what, number(value), detail)


def figures_heading() -> None:
    heading("What", "Figure", "From")


@contextmanager
def one_core() -> Iterator[None]:
    if not hasattr(os, "sched_setaffinity"):
        yield
        return
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


@contextmanager
def server(*flags: str) -> Iterator[tuple[str, int]]:
    """Its address and process id. It logs every call, as it does by default, to nowhere."""
    with _serving(*flags) as (announced, pid):
        yield announced[5].rstrip(","), pid


@contextmanager
def server_with_web(*flags: str) -> Iterator[tuple[str, str, int]]:
    """The same, with its URL between the two."""
    with _serving("--web", "127.0.0.1:0", *flags) as (announced, pid):
        yield announced[5].rstrip(","), announced[-1], pid


@contextmanager
def _serving(*flags: str) -> Iterator[tuple[list[str], int]]:
    command = [STARCERT, "serve", "--listen", "127.0.0.1:0", *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
        try:
            assert process.stdout
            yield process.stdout.readline().split(), process.pid
        finally:
            process.terminate()
