"""From a request's bytes to its response's, whichever server it came through.

The event loop only directs traffic. Decoding, and a first glance by the enumerator, happen on two
lanes of threads, one kept for small requests. Whatever a glance doesn't settle goes to the workers.
"""

import asyncio
import threading
import time
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, TypeVar

from google.protobuf.message import DecodeError

from starcert_puzzles.errors import InvalidArgument, StarcertError

from ..api.errors import DeadlineExceeded, EngineDisagreement, LimitExceeded, ServiceError
from ..certificates.store import Store
from ..execution.operations import unanswered, with_late_answers
from ..execution.workers import WorkerPool
from ..solve.check import quick_check
from ..wire.calls import Call, make_response, take_items, take_options
from ..wire.statuses import code_of
from .observing import Observer
from .settings import Settings

Answer = TypeVar("Answer")

SMALL_REQUEST = 8192  # bytes
GLANCE_NODES = 100
GLANCE_SECONDS = 0.02
WORKER_NICENESS = 10  # so that small checks get a core while every worker is busy


@dataclass
class _Job:
    call: Call
    items: list[Any]
    options: Any
    as_text: bool
    answers: list[Any]


class Dispatcher:
    def __init__(self, settings: Settings, observer: Observer) -> None:
        self.settings, self.observer = settings, observer
        self._store = Store(settings.store) if settings.store else None
        self._pool = WorkerPool(settings.workers, settings.worker_memory, WORKER_NICENESS, observer.worker_restarted)
        self._small_lane, self._bulk_lane = ThreadPoolExecutor(2), ThreadPoolExecutor(2)
        self._waiters = ThreadPoolExecutor(settings.workers)
        self._free_workers = asyncio.Semaphore(settings.workers)
        self._calls = self._jobs = 0
        self._small_options = lru_cache(maxsize=64)(self._options)
        observer.queue.set_function(lambda: max(0, self._jobs - settings.workers))

    def limit(self, name: str, what: str) -> LimitExceeded:
        return LimitExceeded(f"{what}: the server's limit {name} is {getattr(self.settings, name):,}", name)

    async def answer(self, call: Call, request: bytes, id: str) -> bytes:
        return await self.admit(call.name, id, lambda: self.process(call, request))

    async def admit(self, name: str, id: str, work: Callable[[], Awaitable[Answer]]) -> Answer:
        """Does one call's work within the limits, and records it. Raises only StarcertError."""
        start, code, facts = time.perf_counter(), "CANCELLED", {}
        self._calls += 1
        try:
            if self._calls > self.settings.max_calls:
                raise self.limit("max_calls", "too many calls are in hand")
            async with asyncio.timeout(self.settings.max_seconds):
                answer = await work()
            code = "OK"
            return answer
        except Exception as caught:
            error = self._explain(caught)
            code, facts = code_of(error), {"error": str(error)}
            raise error from None
        finally:
            self._calls -= 1
            self.observer.call_ended(name, id, code, time.perf_counter() - start, **facts)

    def _explain(self, error: Exception) -> StarcertError:
        if isinstance(error, TimeoutError):
            return DeadlineExceeded(str(self.limit("max_seconds", "the call took too long")))
        if isinstance(error, EngineDisagreement):
            self.observer.disagreements.inc()
        if isinstance(error, StarcertError):
            return error
        return ServiceError(f"starcert failed: {type(error).__name__}: {error}")

    def aside(self, small: bool, work: Callable[..., Answer], *arguments: Any) -> Awaitable[Answer]:
        """Runs on one of the lanes, off the event loop."""
        return asyncio.get_running_loop().run_in_executor(
            self._small_lane if small else self._bulk_lane, work, *arguments
        )

    async def process(self, call: Call, request: bytes) -> bytes:
        small = len(request) <= SMALL_REQUEST and call.operation == "check"
        job = await self.aside(small, self._begin, call, request)
        if isinstance(job, bytes):
            return job
        late = await self.on_workers(call.operation, unanswered(job.items, job.answers), job.options)
        return await self.aside(False, self._end, job, late)

    def _options(self, call: Call, serialised: bytes) -> Any:
        options = take_options(call, call.request().options.FromString(serialised))
        for name in ("budget", "work"):
            if getattr(options, name, 0) > self.settings.max_budget:
                raise InvalidArgument(str(self.limit("max_budget", f"the {name} is too large")), f"options.{name}")
        return options

    def _begin(self, call: Call, data: bytes) -> _Job | bytes:
        try:
            request = call.request.FromString(data)
        except DecodeError:
            raise InvalidArgument(f"the message is not a {call.name}Request") from None
        if not call.single and len(getattr(request, call.items)) > self.settings.max_batch:
            raise self.limit("max_batch", "the batch is too large")
        serialised = request.options.SerializeToString()
        options = (self._small_options if len(serialised) < 100 else self._options)(call, serialised)
        items = take_items(call, request)
        answers: list[Any] = []
        if call.operation == "check":
            answers = _glance(items, options)
        elif call.operation == "certify" and self._store:
            answers = self._store.recall(items, options)
        answers += [None] * (len(items) - len(answers))
        job = _Job(call, items, options, getattr(request.options, "as_text", False), answers)
        return job if any(answer is None for answer in answers) else self._end(job, [])

    def _end(self, job: _Job, late: list[Any]) -> bytes:
        if job.call.operation == "certify" and self._store:
            self._store.keep(late, job.options)
        answers = with_late_answers(job.answers, late) if late else job.answers
        response: bytes = make_response(job.call, answers, job.as_text).SerializeToString()
        if len(response) > self.settings.max_message:
            raise self.limit("max_message", "the response would be too large")
        self.observer.answered(job.call.operation, answers)
        return response

    async def on_workers(self, operation: str, items: Sequence[Any], options: Any) -> list[Any]:
        """A batch goes in pieces, each of which waits its turn, so that other calls get between them."""
        workers = self.settings.workers
        if self._jobs >= workers + self.settings.max_queue:
            raise self.limit("max_queue", "too many calls are waiting for a worker")
        size = max(1, min(32, len(items) // (4 * workers)))
        starts, answers = iter(range(0, len(items), size)), [None] * len(items)

        async def take_pieces() -> None:
            for at in starts:
                answers[at : at + size] = await self._on_one_worker(operation, items[at : at + size], options)

        self._jobs += 1
        tasks = [asyncio.ensure_future(take_pieces()) for _ in range(min(workers, len(items)))]
        try:
            await asyncio.gather(*tasks)
        finally:
            self._jobs -= 1
            for task in tasks:
                task.cancel()
        return answers

    async def _on_one_worker(self, operation: str, items: Sequence[Any], options: Any) -> list[Any]:
        def release(done: asyncio.Future[list[Any]]) -> None:
            done.exception()  # nobody may be left to read it
            self.observer.busy.dec()
            self._free_workers.release()

        await self._free_workers.acquire()
        self.observer.busy.inc()
        cancel, loop = threading.Event(), asyncio.get_running_loop()
        running = loop.run_in_executor(self._waiters, self._pool.run, operation, items, options, cancel)
        running.add_done_callback(release)
        try:
            return await asyncio.shield(running)
        finally:
            cancel.set()

    def close(self) -> None:
        self._pool.close()
        for threads in (self._small_lane, self._bulk_lane, self._waiters):
            threads.shutdown(cancel_futures=True)
        if self._store:
            self._store.close()


def _glance(items: list[Any], options: Any) -> list[Any]:
    """Results for as many of the first items as time allows, with None for those that need more."""
    largest = max([getattr(item, "answer_variables", 1) for item in items], default=1)
    step, until = max(1, 2**20 // largest**2 // (8 if options.needed else 1)), time.perf_counter() + GLANCE_SECONDS
    results: list[Any] = []
    while len(results) < len(items) and time.perf_counter() < until:
        results += quick_check(items[len(results) : len(results) + step], options, GLANCE_NODES)
    return results
