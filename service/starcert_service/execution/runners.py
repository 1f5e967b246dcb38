"""Where operations run, and how a long stream of items is cut into batches for them."""

from __future__ import annotations

import os
import threading
import time
from collections import deque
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
Run = Callable[[str, Sequence[Any], Any], list[Any]]  # like `perform`

LARGEST_BATCH = 1000
_BATCH_SECONDS = 0.1
_HEAVIEST_BATCH = 1 << 22  # bytes, where items are weighed


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Runner:
    """Runs operations in this process. Others run them on a server or a cluster."""

    run: Run = staticmethod(perform)
    default_workers = 1

    @contextmanager
    def spread(self, workers: int) -> Iterator[Run]:
        """A `run` that this many threads may call at once, to some purpose."""
        if workers == 1:
            yield perform
            return
        cores = _Cores(workers)
        try:
            yield cores.run
        finally:
            cores.close()

    def close(self) -> None:
        pass


class _Cores:
    """Check frees the GIL, so threads do. The rest is Python, and moves to processes once that pays."""

    def __init__(self, workers: int) -> None:
        self._workers, self._spent, self._lock = workers, 0.0, threading.Lock()
        self._pool: WorkerPool | None = None

    def run(self, operation: str, items: Sequence[Any], options: Any) -> list[Any]:
        if operation == "check":
            return perform(operation, items, options)
        if self._spent < 0.2 or os.name != "posix":
            start = time.perf_counter()
            answers = perform(operation, items, options)
            self._spent += time.perf_counter() - start
            return answers
        from .workers import WorkerPool

        with self._lock:
            self._pool = self._pool or WorkerPool(self._workers)
        try:
            return self._pool.run(operation, items, options)
        except Unavailable:
            return self._pool.run(operation, items, options)

    def close(self) -> None:
        if self._pool:
            self._pool.close()


def storing(run: Run, store: Store) -> Run:
    """Certify looks in the store first, and adds to it."""

    def run_with_store(operation: str, items: Sequence[Any], options: Any) -> list[Any]:
        if operation != "certify":
            return run(operation, items, options)
        stored = store.recall(items, options)
        missing = unanswered(items, stored)
        made = run(operation, missing, options) if missing else []
        store.keep(made, options)
        return with_late_answers(stored, made)

    return run_with_store


def in_batches(
    work: Callable[[list[Item]], list[Answer]],
    items: Iterable[Item],
    workers: int = 1,
    size: int = 1,
    weigh: Callable[[Item], int] | None = None,
) -> Iterator[list[Answer]]:
    """The answers of each batch, in order. Batches grow or shrink to take about a tenth of a second."""
    source = iter(items)

    def timed(batch: list[Item]) -> list[Answer]:
        nonlocal size
        start = time.perf_counter()
        answers = work(batch)
        fitting = int(len(batch) * _BATCH_SECONDS / (time.perf_counter() - start + 1e-9))
        # Shrinking gently keeps a slow link, where time does not depend on size, from ending at 1.
        size = max(1, min(fitting, 4 * len(batch), LARGEST_BATCH), len(batch) // 2 if fitting else 1)
        return answers

    def take() -> list[Item]:
        if weigh is None:
            return list(islice(source, size))
        batch, weight = [], 0
        for item in islice(source, size):
            batch.append(item)
            if (weight := weight + weigh(item)) > _HEAVIEST_BATCH:
                break
        return batch

    batches = iter(take, [])
    first = list(islice(batches, 2 if workers > 1 else 0))
    if len(first) < 2:
        yield from map(timed, chain(first, batches))
        return
    from concurrent.futures import Future, ThreadPoolExecutor
    from contextvars import copy_context

    threads, waiting = ThreadPoolExecutor(workers), deque[Future[list[Answer]]]()
    try:
        for batch in chain(first, batches):
            waiting.append(threads.submit(copy_context().run, timed, batch))
            while waiting and (len(waiting) > 3 * workers or waiting[0].done()):
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
