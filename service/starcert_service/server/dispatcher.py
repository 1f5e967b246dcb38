"""From a request's bytes to its response's, whichever server it came through.

The event loop only directs traffic. Requests are decoded on two pools of threads, one of which is kept for
small requests. There, a check first runs for 100 nodes. If that doesn't decide it, a worker process takes over.
"""

import asyncio
import threading
import time
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal, TypeVar

from google.protobuf.message import DecodeError

from starcert_puzzles.errors import InvalidArgument, StarcertError
from starcert_puzzles.puzzle import Entry

from ..api.errors import DeadlineExceeded, EngineDisagreement, LimitExceeded, ServiceError
from ..api.options import CheckOptions
from ..api.results import Result
from ..certificates.store import Store
from ..execution.operations import unanswered, with_late_answers
from ..execution.workers import WorkerPool
from ..solve.check import quick_check
from ..wire.calls import Call, Options, decode_items, decode_options, encode_response
from ..wire.statuses import code_of
from .observing import Observer
from .settings import ServerSettings

Answer = TypeVar("Answer")
Limit = Literal[
    "max_batch", "max_budget", "max_calls", "max_message", "max_queue", "max_seconds", "max_streams", "stream_idle"
]

SMALL_REQUEST = 8192  # bytes
QUICK_CHECK_NODES = 100
QUICK_CHECK_SECONDS = 0.02
WORKER_NICENESS = 10  # so that small checks get a core while every worker is busy
_SMALL_OPTIONS = 100  # bytes; only options smaller than this are cached
_LARGEST_PIECE = 32  # items given to a worker at once


@dataclass
class _Job:
    """A decoded request, and its answers so far."""

    call: Call
    items: list[Any]
    options: Any
    as_text: bool
    answers: list[Any]  # one for each item; None where a worker must answer


class Dispatcher:
    """Answers calls within the server's limits. It owns the threads, the workers and the store."""

    def __init__(self, settings: ServerSettings, observer: Observer) -> None:
        self.settings = settings
        self.observer = observer
        self._store = Store(settings.store) if settings.store else None
        self._pool = WorkerPool(settings.workers, settings.worker_memory, WORKER_NICENESS, observer.worker_restarted)
        self._small_request_threads = ThreadPoolExecutor(2)
        self._large_request_threads = ThreadPoolExecutor(2)
        self._waiting_threads = ThreadPoolExecutor(settings.workers)  # each waits for one busy worker
        self._free_workers = asyncio.Semaphore(settings.workers)
        self._calls_in_hand = 0
        self._worker_jobs = 0  # calls that are using workers, or waiting for them
        self._cached_options: Callable[..., Options] = lru_cache(maxsize=64)(self._checked_options)
        observer.queue.set_function(lambda: max(0, self._worker_jobs - settings.workers))

    def limit_error(self, name: Limit, what: str) -> LimitExceeded:
        """The error for a call that has reached the setting of this name."""
        return LimitExceeded(f"{what}: the server's limit {name} is {getattr(self.settings, name):,}", name)

    async def answer(self, call: Call, request: bytes, id: str) -> bytes:
        """The serialised response to a serialised request. Raises only StarcertError."""
        return await self.admit(call.name, id, lambda: self.process(call, request))

    async def admit(self, name: str, id: str, work: Callable[[], Awaitable[Answer]]) -> Answer:
        """Does one call's work within the limits, and records it. Raises only StarcertError."""
        start = time.perf_counter()
        code = "CANCELLED"  # stays so if the task is cancelled, which `except Exception` does not catch
        facts = {}
        self._calls_in_hand += 1
        try:
            if self._calls_in_hand > self.settings.max_calls:
                raise self.limit_error("max_calls", "too many calls are in hand")
            async with asyncio.timeout(self.settings.max_seconds):
                answer = await work()
            code = "OK"
            return answer
        except Exception as caught:
            error = self._as_starcert_error(caught)
            code = code_of(error)
            facts = {"error": str(error)}
            raise error from None
        finally:
            self._calls_in_hand -= 1
            self.observer.call_ended(name, id, code, time.perf_counter() - start, **facts)

    def _as_starcert_error(self, error: Exception) -> StarcertError:
        """The error to tell the caller. A disagreement between engines is also counted."""
        if isinstance(error, TimeoutError):
            return DeadlineExceeded(str(self.limit_error("max_seconds", "the call took too long")))
        if isinstance(error, EngineDisagreement):
            self.observer.disagreements.inc()
        if isinstance(error, StarcertError):
            return error
        return ServiceError(f"starcert failed: {type(error).__name__}: {error}")

    def on_thread(self, work: Callable[..., Answer], *arguments: object, small: bool = False) -> Awaitable[Answer]:
        """Runs `work` off the event loop. Small work has threads of its own, so it never waits behind a batch."""
        threads = self._small_request_threads if small else self._large_request_threads
        return asyncio.get_running_loop().run_in_executor(threads, work, *arguments)

    async def process(self, call: Call, request: bytes) -> bytes:
        """The work of one call, for a caller that `admit` has already let in."""
        small = len(request) <= SMALL_REQUEST and call.operation == "check"
        job = await self.on_thread(self._start_job, call, request, small=small)
        if isinstance(job, bytes):  # already the response
            return job
        late = await self.on_workers(call.operation, unanswered(job.items, job.answers), job.options)
        return await self.on_thread(self._finish_job, job, late)

    def _checked_options(self, call: Call, serialised: bytes) -> Options:
        """Decodes the options, and refuses any that ask for more work than the server allows."""
        options = decode_options(call, call.request().options.FromString(serialised))
        for name in ("budget", "work"):
            if getattr(options, name, 0) > self.settings.max_budget:
                error = self.limit_error("max_budget", f"the {name} is too large")
                raise InvalidArgument(str(error), f"options.{name}")
        return options

    def _start_job(self, call: Call, data: bytes) -> _Job | bytes:
        """Decodes a request and answers what needs no worker. If that is everything, returns the response."""
        try:
            request = call.request.FromString(data)
        except DecodeError:
            raise InvalidArgument(f"the message is not a {call.name}Request") from None
        if not call.is_single and len(getattr(request, call.items_field)) > self.settings.max_batch:
            raise self.limit_error("max_batch", "the batch is too large")
        serialised = request.options.SerializeToString()
        options: Any  # its class depends on the operation
        if len(serialised) < _SMALL_OPTIONS:
            options = self._cached_options(call, serialised)
        else:
            options = self._checked_options(call, serialised)
        items = decode_items(call, request)
        answers: list[Any] = []
        if call.operation == "check":
            answers = _quick_check_batch(items, options)
        elif call.operation == "certify" and self._store:
            answers = self._store.recall(items, options)
        answers += [None] * (len(items) - len(answers))
        job = _Job(call, items, options, getattr(request.options, "as_text", False), answers)
        if any(answer is None for answer in answers):
            return job
        return self._finish_job(job, [])

    def _finish_job(self, job: _Job, late: list[Any]) -> bytes:
        """The serialised response. `late` holds the workers' answers, in order."""
        if job.call.operation == "certify" and self._store:
            self._store.keep(late, job.options)
        answers = with_late_answers(job.answers, late) if late else job.answers
        response: bytes = encode_response(job.call, answers, job.as_text).SerializeToString()
        if len(response) > self.settings.max_message:
            raise self.limit_error("max_message", "the response would be too large")
        self.observer.answered(job.call.operation, answers)
        return response

    async def on_workers(self, operation: str, items: Sequence[Any], options: Any) -> list[Any]:
        """An answer for each item. A batch goes in pieces that each wait their turn, so other calls get between."""
        workers = self.settings.workers
        if self._worker_jobs >= workers + self.settings.max_queue:
            raise self.limit_error("max_queue", "too many calls are waiting for a worker")
        size = max(1, min(_LARGEST_PIECE, len(items) // (4 * workers)))
        starts = iter(range(0, len(items), size))  # the tasks share it, so each piece is run once
        answers = [None] * len(items)

        async def run_pieces() -> None:
            for start in starts:
                piece = slice(start, start + size)
                answers[piece] = await self._on_one_worker(operation, items[piece], options)

        self._worker_jobs += 1
        tasks = [asyncio.ensure_future(run_pieces()) for _ in range(min(workers, len(items)))]
        try:
            await asyncio.gather(*tasks)
        finally:
            self._worker_jobs -= 1
            for task in tasks:
                task.cancel()
        return answers

    async def _on_one_worker(self, operation: str, items: Sequence[Any], options: Any) -> list[Any]:
        """Runs one piece. If the call is cancelled, the worker counts as busy until it has really stopped."""

        def release(done: asyncio.Future[list[Any]]) -> None:
            done.exception()  # marks it as read, or asyncio would log it when the caller has gone
            self.observer.busy.dec()
            self._free_workers.release()

        await self._free_workers.acquire()
        self.observer.busy.inc()
        cancel = threading.Event()
        loop = asyncio.get_running_loop()
        running = loop.run_in_executor(self._waiting_threads, self._pool.run, operation, items, options, cancel)
        running.add_done_callback(release)
        try:
            return await asyncio.shield(running)
        finally:
            cancel.set()

    def close(self) -> None:
        """Stops the workers and the threads, and closes the store."""
        self._pool.close()
        for threads in (self._small_request_threads, self._large_request_threads, self._waiting_threads):
            threads.shutdown(cancel_futures=True)
        if self._store:
            self._store.close()


def _quick_check_batch(entries: list[Entry], options: CheckOptions) -> list[Result | None]:
    """Results for as many of the first entries as time allows, with None for those that need more nodes."""
    # The clock is read only between steps, so a step has fewer puzzles when each costs more.
    most_variables = max([getattr(entry, "answer_variables", 1) for entry in entries], default=1)
    step = 2**20 // most_variables**2
    if options.needed:
        step //= 8
    step = max(1, step)
    deadline = time.perf_counter() + QUICK_CHECK_SECONDS
    results: list[Result | None] = []
    while len(results) < len(entries) and time.perf_counter() < deadline:
        start = len(results)
        results += quick_check(entries[start : start + step], options, QUICK_CHECK_NODES)
    return results
