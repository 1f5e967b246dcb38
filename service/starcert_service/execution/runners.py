"""Where operations run, and how a long stream of items is cut into batches for them."""

from __future__ import annotations

import os
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, TypeVar

from ..api.errors import Unavailable
from .operations import perform, unanswered, with_late_answers

if TYPE_CHECKING:
    from ..certificates.store import Store
    from .workers import WorkerPool

Item = TypeVar("Item")
Answer = TypeVar("Answer")
Run = Callable[[Any, Sequence[Any], Any], list[Any]]  # like `perform`

LARGEST_BATCH = 1000
_BATCH_SECONDS = 0.1
_HEAVIEST_BATCH = 1 << 22  # bytes, where items are weighed
_SECONDS_BEFORE_PROCESSES = 0.2  # less work than this is not worth starting them


def all_cores() -> int:
    """The number of cores that this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Runner:
    """Runs operations in this process. Others run them on a server or a cluster."""

    run: Run = staticmethod(perform)
    default_workers = 1
    runs_python = True  # so an operation may be any function

    @contextmanager
    def spread(self, workers: int) -> Iterator[Run]:
        """Gives a `run` that does the work in parallel when this many threads call it at once."""
        if workers == 1:
            yield perform
            return
        cores = _LocalCores(workers)
        try:
            yield cores.run
        finally:
            cores.close()

    def close(self) -> None:
        """Frees what the runner holds. This one holds nothing."""


class _LocalCores:
    """Uses several cores of this machine.

    Check frees the GIL, so it runs in the calling threads. The other operations are Python, and move to
    worker processes once there has been enough work to pay for starting them.
    """

    def __init__(self, workers: int) -> None:
        self._workers = workers
        self._seconds_spent = 0.0
        self._lock = threading.Lock()
        self._pool: WorkerPool | None = None

    def run(self, operation: str, items: Sequence[Any], options: Any) -> list[Any]:
        if operation == "check":
            return perform(operation, items, options)
        if self._seconds_spent < _SECONDS_BEFORE_PROCESSES:
            start = time.perf_counter()
            answers = perform(operation, items, options)
            self._seconds_spent += time.perf_counter() - start
            return answers
        from .workers import Job, WorkerPool

        with self._lock:
            if self._pool is None:
                self._pool = WorkerPool(self._workers)
        job = Job(perform, (operation, items, options))
        try:
            return list(self._pool.run(job))
        except Unavailable:  # a worker died and was replaced, so try once more
            return list(self._pool.run(job))

    def close(self) -> None:
        if self._pool:
            self._pool.close()


def storing(run: Run, store: Store) -> Run:
    """A `run` in which certify and grade look in the store first, and add to it."""
    tables: dict[str, tuple[Callable[..., list[Any]], Callable[..., None]]] = {
        "certify": (store.recall, store.keep),
        "grade": (store.recall_grades, store.keep_grades),
    }

    def run_with_store(operation: str, items: Sequence[Any], options: Any) -> list[Any]:
        if operation not in tables:
            return run(operation, items, options)
        recall, keep = tables[operation]
        stored = recall(items, options)
        missing = unanswered(items, stored)
        made = run(operation, missing, options) if missing else []
        keep(made, options)
        return with_late_answers(stored, made)

    return run_with_store


def in_batches(
    work: Callable[[list[Item]], list[Answer]],
    items: Iterable[Item],
    workers: int = 1,
    size: int = 1,
    weigh: Callable[[Item], int] | None = None,
    seconds: float = _BATCH_SECONDS,
) -> Iterator[list[Answer]]:
    """The answers of each batch, in order.

    The first batch has `size` items, and later ones grow or shrink to take about so many `seconds`.
    With `weigh`, which gives an item's bytes, a batch also ends once it is too heavy.
    """
    source = iter(items)

    def work_and_resize(batch: list[Item]) -> list[Answer]:
        nonlocal size
        start = time.perf_counter()
        answers = work(batch)
        size = _next_size(len(batch), (time.perf_counter() - start) / seconds)
        return answers

    def next_batch() -> list[Item]:
        candidates = islice(source, size)
        return list(candidates) if weigh is None else _until_heavy(candidates, weigh)

    batches: Iterator[list[Item]] = iter(next_batch, [])
    if workers > 1:
        first_two = list(islice(batches, 2))
        batches = chain(first_two, batches)
        if len(first_two) == 2:  # one batch alone is not worth any threads
            from .threads import map_on_threads

            yield from map_on_threads(work_and_resize, batches, workers)
            return
    yield from map(work_and_resize, batches)


def _next_size(size: int, share: float) -> int:
    """The size for the next batch, after one of this size took this share of the time that it should."""
    fitting = int(size / (share + 1e-9))
    if fitting == 0:
        return 1
    largest = min(4 * size, LARGEST_BATCH)
    # Shrinking gently keeps a slow link, where time does not depend on size, from ending at 1.
    smallest = max(1, size // 2)
    return max(smallest, min(fitting, largest))


def _until_heavy(items: Iterable[Item], weigh: Callable[[Item], int]) -> list[Item]:
    """The first items, up to and including the one that makes the batch too heavy."""
    batch = []
    weight = 0
    for item in items:
        batch.append(item)
        weight += weigh(item)
        if weight > _HEAVIEST_BATCH:
            break
    return batch
