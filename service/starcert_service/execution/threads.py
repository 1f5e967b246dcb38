"""A `map` on threads that Ctrl-C can interrupt at any moment.

An interrupt can leave the locks of a future, or of its executor, held or released twice. So the caller's thread touches
only simple queues, and a thread of its own feeds the executor.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextvars import Context, copy_context
from queue import SimpleQueue
from threading import Thread
from typing import Generic, TypeVar

from starcert_encoders.waiting import start
from starcert_puzzles.stopping import Deadline, stopping_at

Item = TypeVar("Item")
Answer = TypeVar("Answer")


class _Job(Generic[Item, Answer]):
    """One item, and then its answer or its error."""

    def __init__(self, item: Item) -> None:
        self.item = item
        self.context: Context = copy_context()  # it carries the scope through which an asyncio task cancels its calls
        self.outcome = SimpleQueue[tuple[Answer] | BaseException]()

    def run(self, work: Callable[[Item], Answer], deadline: Deadline) -> None:
        try:
            with stopping_at(deadline):
                self.outcome.put((work(self.item),))
        except BaseException as error:
            self.outcome.put(error)

    def wait(self) -> Answer:
        outcome = self.outcome.get()
        if isinstance(outcome, BaseException):
            raise outcome
        return outcome[0]


def map_on_threads(work: Callable[[Item], Answer], items: Iterable[Item], workers: int) -> Iterator[Answer]:
    """Like `map`. It reads only a little ahead, so a long stream is never all in memory."""
    jobs = SimpleQueue[_Job[Item, Answer] | None]()
    waiting = deque[_Job[Item, Answer]]()
    deadline = Deadline()

    def feed() -> None:
        threads = ThreadPoolExecutor(workers)
        while job := jobs.get():
            try:
                threads.submit(job.context.run, job.run, work, deadline)
            except RuntimeError as error:  # there is no thread to be had, or Python is ending
                job.outcome.put(error)
        threads.shutdown(wait=False, cancel_futures=True)

    try:
        start(Thread(target=feed, daemon=True))
        for item in items:
            waiting.append(_Job(item))
            jobs.put(waiting[-1])
            while waiting and (len(waiting) > 3 * workers or not waiting[0].outcome.empty()):
                yield waiting.popleft().wait()
        while waiting:
            yield waiting.popleft().wait()
    finally:
        jobs.put(None)
        deadline.expire()
