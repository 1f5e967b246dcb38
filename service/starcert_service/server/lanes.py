"""Shares the worker processes among calls, so that a cheap call never waits for a costly one.

Besides the regular workers there are two *lanes*: one more process each, in which a job may run only for a
short time. A piece of work takes whichever it may use that is free first. If it runs out of time in a lane,
its call is barred from that lane, and the piece starts again elsewhere.

Regular workers go to the piece that has waited longest, so nothing starves. A lane goes to the newest, so
that a crowd of costly calls, each of which must fail there once, doesn't hold up the next cheap one.
"""

import asyncio
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from math import inf
from typing import Any, NamedTuple

from ..execution.workers import Job, TooSlow, WorkerPool
from .observing import Observer
from .settings import ServerSettings

_WORKER_NICENESS = 12  # so that the server's own threads, and the lanes, get a core while every worker is busy
_LANES = ((0.02, 0), (0.5, 6))  # the seconds that a job may take there, and the process's niceness
_PRELOAD = f"{__package__}.answering:preload"


@dataclass(eq=False)
class _Lane:
    pool: WorkerPool
    free: int
    seconds: float = inf


@dataclass
class _Call:
    """What the pieces of one call share."""

    too_slow_for: float = 0  # seconds


class _Waiter(NamedTuple):
    call: _Call
    given: asyncio.Future[_Lane]


class Lanes:
    """Owns the worker processes. All but `close` is for the event loop."""

    def __init__(self, settings: ServerSettings, observer: Observer) -> None:
        def pool(size: int, niceness: int, preload: str) -> WorkerPool:
            return WorkerPool(size, settings.worker_memory, niceness, observer.worker_restarted, preload)

        self._workers = settings.workers
        self._regular = _Lane(pool(settings.workers, _WORKER_NICENESS, ""), settings.workers)
        self._lanes = [self._regular]
        self._lanes += (_Lane(pool(1, niceness, _PRELOAD), 1, seconds) for seconds, niceness in _LANES)
        self._waiters: list[_Waiter] = []  # oldest first
        self._threads = ThreadPoolExecutor(settings.workers + len(_LANES))  # each waits for one busy process
        observer.busy.set_function(lambda: settings.workers - self._regular.free)

    async def run(self, jobs: Sequence[Job], on_answer: Callable[[Any], None]) -> list[Any]:
        """What each of a call's jobs returns. Each waits its turn, and `on_answer` may end the call by raising."""
        numbers = iter(range(len(jobs)))  # the tasks share it, so each job is run once
        answers = [None] * len(jobs)
        call = _Call()

        async def run_some() -> None:
            for number in numbers:
                answers[number] = await self._run_piece(call, jobs[number])
                on_answer(answers[number])

        tasks = [asyncio.ensure_future(run_some()) for _ in range(min(self._workers, len(jobs)))]
        try:
            await asyncio.gather(*tasks)
        finally:
            for task in tasks:
                task.cancel()
        return answers

    async def _run_piece(self, call: _Call, job: Job) -> Any:
        while True:
            lane = await self._take(call)
            try:
                return await self._run_in(lane, job._replace(seconds=lane.seconds))
            except TooSlow:
                call.too_slow_for = max(call.too_slow_for, lane.seconds)

    def _may_use(self, call: _Call, lane: _Lane) -> bool:
        """A call tries the lanes in order, so that a costly one is found out in the shortest."""
        next_limit = min(other.seconds for other in self._lanes if other.seconds > call.too_slow_for)
        return lane is self._regular or lane.seconds == next_limit

    async def _take(self, call: _Call) -> _Lane:
        for lane in self._lanes:
            if lane.free and self._may_use(call, lane):
                lane.free -= 1
                return lane
        waiter = _Waiter(call, asyncio.get_running_loop().create_future())
        self._waiters.append(waiter)
        try:
            return await waiter.given
        except asyncio.CancelledError:
            if not waiter.given.cancelled():  # it was given a lane in the same moment
                self._give_back(waiter.given.result())
            raise
        finally:
            self._waiters = [other for other in self._waiters if other is not waiter]

    def _give_back(self, lane: _Lane) -> None:
        for waiter in self._waiters if lane is self._regular else reversed(self._waiters):
            if not waiter.given.done() and self._may_use(waiter.call, lane):
                waiter.given.set_result(lane)
                return
        lane.free += 1

    async def _run_in(self, lane: _Lane, job: Job) -> Any:
        """If the call is cancelled, the process counts as busy until it has really stopped."""

        def release(done: asyncio.Future[Any]) -> None:
            done.exception()  # marks it as read, or asyncio would log it when the caller has gone
            self._give_back(lane)

        cancel = threading.Event()
        # A lane's job ends soon by itself, which is quicker than a new process.
        running = asyncio.get_running_loop().run_in_executor(
            self._threads, lane.pool.run, job, cancel if lane is self._regular else None
        )
        running.add_done_callback(release)
        try:
            return await asyncio.shield(running)
        finally:
            cancel.set()

    def close(self) -> None:
        """Kills every process, busy or not."""
        for lane in self._lanes:
            lane.pool.close()
        self._threads.shutdown(cancel_futures=True)
