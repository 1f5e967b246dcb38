"""How long work is told to stop where Ctrl-C can't reach it: on another thread, or once its time is up.

Every long loop calls `poll` now and then, those in C++ included. Stopping never yields a result.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar


class Stopped(BaseException):
    """Raised by `poll`. Like KeyboardInterrupt it is no Exception, so that nothing swallows it on the way."""


class Deadline:
    """When work must stop. Any thread may bring that forward."""

    def __init__(self, seconds: float = float("inf")) -> None:
        self._at = time.monotonic() + seconds

    def expire(self) -> None:
        """Stops the work at its next poll."""
        self._at = 0.0

    @property
    def has_passed(self) -> bool:
        return time.monotonic() >= self._at


_deadlines: ContextVar[tuple[Deadline, ...]] = ContextVar("starcert_deadlines", default=())


@contextmanager
def stopping_at(deadline: Deadline) -> Iterator[None]:
    """Within the block, `poll` on this thread heeds the deadline."""
    token = _deadlines.set((*_deadlines.get(), deadline))
    try:
        yield
    finally:
        _deadlines.reset(token)


def poll() -> None:
    """Raises Stopped if this thread's work is no longer wanted."""
    for deadline in _deadlines.get():
        if deadline.has_passed:
            raise Stopped
