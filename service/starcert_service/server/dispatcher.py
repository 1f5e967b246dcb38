"""Admits calls within the server's limits, and directs their work, whichever server they came through.

The rule that keeps one caller from harming the others: this process does no work whose cost a request decides.
Beyond what allowance.py permits, puzzles are made and replies are built in workers, which can be killed.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any, TypeVar

from starcert_puzzles.errors import StarcertError

from ..api.errors import DeadlineExceeded, EngineDisagreement, ServiceError
from ..certificates.store import Store
from ..execution.workers import Job
from ..wire.calls import Call
from ..wire.statuses import code_of
from . import allowance, answering
from .answering import Asked, Pieces, Reply
from .lanes import Lanes
from .observing import Observer
from .settings import ServerSettings
from .workbench_jobs.uploads import Upload

Answer = TypeVar("Answer")

_FREE_UPLOAD = 1 << 16  # bytes; a smaller request is never refused for the sake of others


class Dispatcher:
    """Answers calls within the server's limits. It owns the threads and the workers."""

    def __init__(self, settings: ServerSettings, observer: Observer) -> None:
        self.settings = settings
        self.observer = observer
        self.limit_error = settings.limit_error
        if settings.store:
            Store(settings.store).close()  # the workers use it, but a damaged one should stop the start
        self._lanes = Lanes(settings, observer)
        self._small_request_threads = ThreadPoolExecutor(2)  # so that a small one never waits behind a batch
        self._large_request_threads = ThreadPoolExecutor(1)
        self._upload_bytes = 0
        self._calls_in_hand = 0
        self._worker_jobs = 0  # calls that are using workers, or waiting for them
        observer.queue.set_function(lambda: max(0, self._worker_jobs - settings.workers))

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

    async def process(self, call: Call, request: bytes, is_json: bool = False) -> bytes:
        """The work of one call, for a caller that `admit` has already let in."""
        asked = Asked(call.name, is_json, self.settings)
        begun: Reply | Pieces
        if allowance.may_look_at(asked, request):
            is_small = len(request) <= allowance.SMALL_REQUEST
            threads = self._small_request_threads if is_small else self._large_request_threads
            begun = await asyncio.get_running_loop().run_in_executor(threads, allowance.begin, asked, request)
        else:
            (begun,) = await self._on_workers([Job(answering.split, (asked, request))])
        if isinstance(begun, Reply):
            replies = [begun]
        else:
            replies = await self._on_workers([Job(answering.answer, (asked, begun.options, it)) for it in begun.items])
        for reply in replies:
            self.observer.answered(call.operation, reply.verdicts, reply.nodes)
        return answering.joined(replies)

    async def process_upload(self, route: str, upload: Upload) -> bytes:
        """The same, for one of the workbench's own requests."""
        return answering.joined(
            await self._on_workers([Job(answering.answer_the_page, (route, upload, self.settings))])
        )

    async def _on_workers(self, jobs: Sequence[Job]) -> list[Any]:
        """What each of one call's jobs returns. It gives up as soon as their replies are too large together."""
        if self._worker_jobs >= self.settings.workers + self.settings.max_queue:
            raise self.limit_error("max_queue", "too many calls are waiting for a worker")
        size = 0

        def measure(answer: object) -> None:
            nonlocal size
            size += len(answer.data) if isinstance(answer, Reply) else 0
            if size > self.settings.max_message:
                raise self.limit_error("max_message", "the response would be too large")

        self._worker_jobs += 1
        try:
            return await self._lanes.run(jobs, measure)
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
        """Stops the workers and the threads."""
        self._lanes.close()
        for threads in (self._small_request_threads, self._large_request_threads):
            threads.shutdown(cancel_futures=True)
