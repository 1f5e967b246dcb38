"""Worker processes. One can be killed at any moment, which is the only sure way to stop a solver."""

import os
import queue
import signal
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Sequence
from multiprocessing.connection import Connection
from typing import Any

from starcert_puzzles.errors import StarcertError

from ..api.errors import Cancelled, LimitExceeded, ServiceError, Unavailable
from .operations import perform

_POLL = 0.05
_GRACE = 0.25  # a cancelled job may finish in this time, which saves starting a process


class _Worker:
    def __init__(self, niceness: int) -> None:
        mine, theirs = socket.socketpair()
        # A fresh interpreter: forking is unsafe beside gRPC, and multiprocessing would rerun the caller's script.
        command = [sys.executable, "-P", "-m", __name__, *map(str, (theirs.fileno(), os.getpid(), niceness))]
        environment = os.environ | {"OPENBLAS_NUM_THREADS": "1", "PYTHONWARNINGS": "ignore"}
        with theirs:
            self.process = subprocess.Popen(
                command,
                pass_fds=[theirs.fileno()],
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
            )
        self.pipe = Connection(mine.detach())

    def megabytes(self) -> float:
        import psutil

        try:
            return float(psutil.Process(self.process.pid).memory_info().rss) / 2**20
        except psutil.Error:
            return 0

    def end(self) -> None:
        self.process.kill()
        self.process.wait()
        self.pipe.close()


class WorkerPool:
    def __init__(
        self, size: int, most_megabytes: int = 0, niceness: int = 0, on_restart: Callable[[str], object] = len
    ) -> None:
        self._most_megabytes, self._niceness, self._on_restart = most_megabytes, niceness, on_restart
        self._lock, self._closed = threading.Lock(), False
        self._workers = [_Worker(niceness) for _ in range(size)]
        self._idle = queue.LifoQueue[int]()
        for at in range(size):
            self._idle.put(at)

    def run(
        self, operation: str, items: Sequence[Any], options: Any, cancel: threading.Event | None = None
    ) -> list[Any]:
        """Blocks until a worker has answered. A worker that dies fails this request alone."""
        at = self._idle.get()
        try:
            if self._workers[at].process.poll() is not None:
                self._replace(at, "crash")
            outcome = self._ask(at, (operation, items, options), cancel)
        finally:
            self._idle.put(at)
        if isinstance(outcome, Exception):
            raise outcome
        return list(outcome)

    def _ask(self, at: int, job: tuple[Any, ...], cancel: threading.Event | None) -> Any:
        worker, patience = self._workers[at], _GRACE
        try:
            worker.pipe.send(job)
            while not worker.pipe.poll(_POLL):
                if cancel and cancel.is_set() and (patience := patience - _POLL) < 0:
                    self._replace(at, "cancelled")
                    return Cancelled("the call was cancelled")
                if self._most_megabytes and worker.megabytes() > self._most_megabytes:
                    self._replace(at, "memory")
                    limit = f"worker_memory ({self._most_megabytes} MB)"
                    return LimitExceeded(f"the request needed more than the limit {limit}", "worker_memory")
            return worker.pipe.recv()
        except (EOFError, OSError):
            self._replace(at, "crash")
            return Unavailable("a worker process died, and has been replaced")

    def _replace(self, at: int, cause: str) -> None:
        with self._lock:
            self._workers[at].end()
            if self._closed:
                raise Cancelled("the workers have been stopped")
            self._workers[at] = _Worker(self._niceness)
        self._on_restart(cause)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for worker in self._workers:
                worker.process.kill()
                worker.process.wait()


def _serve(descriptor: int, parent: int, niceness: int) -> None:
    def watch_parent() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(0)

    # The parent decides when work ends; a signal to the whole process group must not cut a drain short.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    threading.Thread(target=watch_parent, daemon=True).start()
    os.nice(niceness)
    pipe = Connection(descriptor)
    try:
        while True:
            job = pipe.recv()
            outcome: object
            try:
                outcome = perform(*job)
            except StarcertError as error:
                outcome = error
            except Exception as error:
                outcome = ServiceError(f"starcert failed: {type(error).__name__}: {error}")
            pipe.send(outcome)
    except (EOFError, OSError):
        os._exit(0)


if __name__ == "__main__":
    _serve(*map(int, sys.argv[1:]))
