"""Runs a solver so that Ctrl-C, or a deadline, is heard while it holds the loop."""

import threading
from collections.abc import Callable
from typing import TypeVar

from starcert_puzzles.stopping import poll

Outcome = TypeVar("Outcome")

_POLL_SECONDS = 0.01


def start(thread: threading.Thread) -> None:
    """Starts it. An interrupt just then can trip a lock in `threading`, whose complaint must not hide the interrupt."""
    try:
        thread.start()
    except RuntimeError as error:
        if isinstance(error.__context__, KeyboardInterrupt):
            raise error.__context__ from None
        raise


def run_stoppably(solve: Callable[[], Outcome], stop: Callable[[], object]) -> Outcome:
    """Solves on another thread while this one listens. If it is interrupted, it calls `stop` until the solver ends."""
    outcomes: list[Outcome] = []
    errors: list[Exception] = []
    # Bare locks, since an interrupt can leave an Event's own lock held.
    running = threading.Lock()
    running.acquire()

    def work() -> None:
        try:
            outcomes.append(solve())
        except Exception as error:
            errors.append(error)
        finally:
            running.release()

    thread = threading.Thread(target=work, daemon=True)
    try:
        start(thread)
        while not running.acquire(timeout=_POLL_SECONDS):
            poll()
    except BaseException:
        while thread.is_alive():  # a stop that comes before the search starts is lost
            stop()
            thread.join(_POLL_SECONDS)
        raise
    if errors:
        raise errors[0]
    return outcomes[0]
