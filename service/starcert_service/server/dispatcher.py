"""From a request's bytes to its response's, whichever server it came through.

The event loop only directs traffic. Requests are decoded on two pools of threads, one of which is kept for
small requests. There, a check first runs for 100 nodes. If that doesn't decide it, a worker process takes over.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal, TypeVar

from starcert_checkers.enumerator import VERSION as ENUMERATOR_VERSION
from starcert_puzzles.errors import InvalidArgument, StarcertError
from starcert_puzzles.puzzle import Entry
from starcert_puzzles.searching import Found
from starcert_puzzles.stopping import Deadline, Stopped, poll, stopping_at

from ..api.errors import DeadlineExceeded, EngineDisagreement, LimitExceeded, ServiceError
from ..api.options import CheckOptions, GenerateOptions
from ..api.results import Result
from ..certificates.store import Store
from ..execution.operations import unanswered, with_late_answers
from ..execution.workers import TooLarge
from ..families import enumerator_for
from ..generate.attempt import generator_for
from ..solve.check import quick_check
from ..wire import columns
from ..wire.calls import Call, Options, decode_items, decode_options, decode_request, encode_response, least_size
from ..wire.statuses import code_of
from .lanes import Lanes
from .observing import Observer
from .settings import ServerSettings

Answer = TypeVar("Answer")
Limit = Literal[
    "max_batch",
    "max_budget",
    "max_calls",
    "max_message",
    "max_queue",
    "max_seconds",
    "max_streams",
    "max_uploads",
    "stream_idle",
]

SMALL_REQUEST = 8192  # bytes
QUICK_CHECK_NODES = 100
QUICK_CHECK_SECONDS = 0.02
_BRIEF = ("hint", "verify", "grade")  # operations whose answers to a small request are small too
_COLUMN_SECONDS = 0.1
_COLUMN_STEP = 250  # puzzles
_SMALL_OPTIONS = 100  # bytes; only options smaller than this are cached
_MOST_VARIABLES_WITH_PARTS = 100  # a larger puzzle may have a thousand parts, each of which is a check
_MOST_SETUP_COST = 500  # nodes; reading a larger puzzle can't be cut short
_FREE_UPLOAD = 1 << 16  # bytes; a smaller request is never refused for the sake of others
_PICKLE_SLACK = 1 << 20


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
        self._lanes = Lanes(settings, observer)
        self._small_request_threads = ThreadPoolExecutor(2)
        self._large_request_threads = ThreadPoolExecutor(2)
        self._upload_bytes = 0
        self._calls_in_hand = 0
        self._worker_jobs = 0  # calls that are using workers, or waiting for them
        self._cached_options: Callable[..., Options] = lru_cache(maxsize=64)(self._checked_options)
        observer.queue.set_function(lambda: max(0, self._worker_jobs - settings.workers))

    def limit_error(self, name: Limit, what: str) -> LimitExceeded:
        """The error for a call that has reached the setting of this name."""
        return LimitExceeded(f"{what}: the server's limit {name} is {getattr(self.settings, name):,}", name)

    async def answer(self, call: Call, request: bytes, id: str) -> bytes:
        """The serialised response to a serialised request. Raises only StarcertError."""

        async def work() -> bytes:
            with self.holding_upload() as hold:
                hold(len(request))
                return await self.process(call, request)

        return await self.admit(call.name, id, work)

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
        if call.options_type is None:
            return await self._answer_in_worker(call, request)
        small = len(request) <= SMALL_REQUEST and not (call.operation == "certify" and self._store)
        job = await self.on_thread(self._start_job, call, request, small=small)
        if isinstance(job, bytes):  # already the response
            return job
        late = await self.on_workers(call.operation, unanswered(job.items, job.answers), job.options)
        return await self.on_thread(self._finish_job, job, late, small=small and call.operation in _BRIEF)

    async def _answer_in_worker(self, call: Call, request: bytes) -> bytes:
        response: bytes = (await self.on_workers(call.operation, [request], self.settings))[0]
        if len(response) > self.settings.max_message:
            raise self.limit_error("max_message", "the response would be too large")
        return response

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
        request = decode_request(call, data)
        if not call.is_single and len(getattr(request, call.items_field)) > self.settings.max_batch:
            raise self.limit_error("max_batch", "the batch is too large")
        serialised = request.options.SerializeToString()
        options: Any  # its class depends on the operation
        if len(serialised) < _SMALL_OPTIONS:
            options = self._cached_options(call, serialised)
        else:
            options = self._checked_options(call, serialised)
        if call.name == "CheckBatch" and request.HasField("columns"):
            return self._answer_columns(request, options)
        if call.operation == "generate":
            _require_generator(options)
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

    def _answer_columns(self, request: Any, options: CheckOptions) -> bytes:
        """The quick check alone. What it leaves undecided, the client sends again in the usual way."""
        puzzles = columns.decode_puzzles(request, options, self.settings.max_batch + 1)
        if len(puzzles) > self.settings.max_batch:
            raise self.limit_error("max_batch", "the batch is too large")
        nodes = min(QUICK_CHECK_NODES, options.budget)
        found: list[Found] = []
        with suppress(Stopped), stopping_at(Deadline(_COLUMN_SECONDS)):
            for start in range(0, len(puzzles), _COLUMN_STEP):
                poll()
                found += enumerator_for(puzzles[0])(puzzles[start : start + _COLUMN_STEP], 2, 2, nodes, nodes, 0)
        response = columns.encode_results(found, ENUMERATOR_VERSION)
        self.observer.answered_in_columns(response.columns.counts, sum(response.columns.nodes))
        return bytes(response.SerializeToString())

    def _finish_job(self, job: _Job, late: list[Any]) -> bytes:
        """The serialised response. `late` holds the workers' answers, in order."""
        if job.call.operation == "certify" and self._store:
            self._store.keep(late, job.options)
        answers = with_late_answers(job.answers, late) if late else job.answers
        fits = least_size(answers, job.as_text) <= self.settings.max_message
        response: bytes = encode_response(job.call, answers, job.as_text).SerializeToString() if fits else b""
        if not fits or len(response) > self.settings.max_message:
            raise self.limit_error("max_message", "the response would be too large")
        self.observer.answered(job.call.operation, answers)
        return response

    async def on_workers(self, operation: str, items: Sequence[Any], options: Any) -> list[Any]:
        """An answer for each item, from the worker processes."""
        if self._worker_jobs >= self.settings.workers + self.settings.max_queue:
            raise self.limit_error("max_queue", "too many calls are waiting for a worker")
        self._worker_jobs += 1
        try:
            # The answers carry their puzzles back, and pickles are looser than messages.
            return await self._lanes.run(operation, items, options, 2 * self.settings.max_message + _PICKLE_SLACK)
        except TooLarge:
            raise self.limit_error("max_message", "the response would be too large") from None
        finally:
            self._worker_jobs -= 1

    @contextmanager
    def holding_upload(self) -> Iterator[Callable[[int], None]]:
        """Gives a function that counts a request's bytes so far against `max_uploads`, until the block ends."""
        held = 0

        def hold(size: int) -> None:
            nonlocal held
            if size <= _FREE_UPLOAD:
                return
            self._upload_bytes += size - held
            held = size
            if self._upload_bytes > max(self.settings.max_uploads, size):
                raise self.limit_error("max_uploads", "too many bytes of requests are in hand")

        try:
            yield hold
        finally:
            self._upload_bytes -= held

    def close(self) -> None:
        """Stops the workers and the threads, and closes the store."""
        self._lanes.close()
        for threads in (self._small_request_threads, self._large_request_threads):
            threads.shutdown(cancel_futures=True)
        if self._store:
            self._store.close()


def _require_generator(options: GenerateOptions) -> None:
    try:
        generator_for(options)
    except InvalidArgument as error:
        raise InvalidArgument(str(error), f"options.{error.field}") from None


def _quick_check_batch(entries: list[Entry], options: CheckOptions) -> list[Result | None]:
    """Results for as many of the first entries as time allows, with None for those that need more nodes."""
    # The clock is read only between steps, so a step has fewer puzzles when each costs more.
    most_variables = max([1, *(getattr(entry, "answer_variables", 1) for entry in entries)])
    step = max(1, 2**20 // most_variables**2)
    results: list[Result | None] = []
    if max([getattr(entry, "setup_cost", 0) for entry in entries], default=0) > _MOST_SETUP_COST:
        return results
    if options.needed:
        if most_variables > _MOST_VARIABLES_WITH_PARTS:
            return results
        step = max(1, step // 8)
    # A step that has begun may take as long again, so that its work is seldom lost.
    last_start = Deadline(QUICK_CHECK_SECONDS)
    with suppress(Stopped), stopping_at(Deadline(2 * QUICK_CHECK_SECONDS)):
        while len(results) < len(entries) and not last_start.has_passed:
            start = len(results)
            results += quick_check(entries[start : start + step], options, QUICK_CHECK_NODES)
    return results
