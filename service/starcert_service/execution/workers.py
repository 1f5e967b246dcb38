"""Worker processes. One can be killed index any moment, which is the only sure way to stop a solver."""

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
from typing import Any, Literal

from starcert_puzzles.errors import StarcertError

from ..api.errors import Cancelled, LimitExceeded, ServiceError, Unavailable
from .operations import perform

_POLL_SECONDS = 0.05
_GRACE_SECONDS = 0.25  # a cancelled job may finish in this time, which saves starting a process

RestartCause = Literal["crash", "memory", "cancelled"]
_Job = tuple[str, Sequence[Any], Any]  # the arguments of `perform`


class _Worker:
    """The parent's handle on one worker process, and the pipe to it."""

    def __init__(self, niceness: int) -> None:
        our_end, their_end = socket.socketpair()
        # A fresh interpreter: forking is unsafe beside gRPC, and multiprocessing would rerun the caller's script.
        arguments = [str(their_end.fileno()), str(os.getpid()), str(niceness)]
        command = [sys.executable, "-P", "-m", __name__, *arguments]
        environment = os.environ | {"OPENBLAS_NUM_THREADS": "1", "PYTHONWARNINGS": "ignore"}
        with their_end:
            self.process = subprocess.Popen(
                command,
                pass_fds=[their_end.fileno()],
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
            )
        self.pipe = Connection(our_end.detach())

    def megabytes(self) -> float:
        """Its resident memory, or 0 if it has gone."""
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
    """A fixed number of worker processes, which threads may share.

    A worker is replaced if it dies, if its job is cancelled, or if it grows past `most_megabytes` (0 for no limit).
    """

    def __init__(
        self,
        size: int,
        most_megabytes: int = 0,
        niceness: int = 0,
        on_restart: Callable[[RestartCause], None] = lambda cause: None,
    ) -> None:
        self._most_megabytes = most_megabytes
        self._niceness = niceness
        self._on_restart = on_restart
        self._lock = threading.Lock()
        self._closed = False
        self._workers = [_Worker(niceness) for _ in range(size)]
        self._idle_indexes = queue.LifoQueue[int]()
        for index in range(size):
            self._idle_indexes.put(index)

    def run(
        self, operation: str, items: Sequence[Any], options: Any, cancel: threading.Event | None = None
    ) -> list[Any]:
        """Blocks until a worker has answered. A worker that dies fails this request alone."""
        index = self._idle_indexes.get()
        try:
            if self._workers[index].process.poll() is not None:
                self._replace(index, "crash")
            outcome = self._ask(index, (operation, items, options), cancel)
        finally:
            self._idle_indexes.put(index)
        if isinstance(outcome, Exception):
            raise outcome
        return list(outcome)

    def _ask(self, index: int, job: _Job, cancel: threading.Event | None) -> list[Any] | Exception:
        """Gives the job to one worker and watches over it. Returns the answers, or the error to raise."""
        worker = self._workers[index]
        grace_left = _GRACE_SECONDS
        try:
            worker.pipe.send(job)
            while not worker.pipe.poll(_POLL_SECONDS):
                if cancel and cancel.is_set():
                    grace_left -= _POLL_SECONDS
                if grace_left < 0:
                    self._replace(index, "cancelled")
                    return Cancelled("the call was cancelled")
                if self._most_megabytes and worker.megabytes() > self._most_megabytes:
                    self._replace(index, "memory")
                    limit = f"worker_memory ({self._most_megabytes} MB)"
                    return LimitExceeded(f"the request needed more than the limit {limit}", "worker_memory")
            outcome: list[Any] | Exception = worker.pipe.recv()
            return outcome
        except (EOFError, OSError):
            self._replace(index, "crash")
            return Unavailable("a worker process died, and has been replaced")

    def _replace(self, index: int, cause: RestartCause) -> None:
        with self._lock:
            self._workers[index].end()
            if self._closed:
                raise Cancelled("the workers have been stopped")
            self._workers[index] = _Worker(self._niceness)
        self._on_restart(cause)

    def close(self) -> None:
        """Kills every worker, busy or not."""
        with self._lock:
            self._closed = True
            for worker in self._workers:
                worker.process.kill()
                worker.process.wait()


def _exit_with_parent(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(0)


def _outcome_of(job: _Job) -> list[Any] | StarcertError:
    """The answers, or an error that is safe to send through the pipe."""
    try:
        return perform(*job)
    except StarcertError as error:
        return error
    except Exception as error:
        return ServiceError(f"starcert failed: {type(error).__name__}: {error}")


def _worker_main(descriptor: int, parent: int, niceness: int) -> None:
    """What a worker process runs: it answers jobs from the pipe until the parent goes."""
    # The parent decides when work ends; a signal to the whole process group must not cut a drain short.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, args=(parent,), daemon=True).start()
    os.nice(niceness)
    pipe = Connection(descriptor)
    try:
        while True:
            job = pipe.recv()
            pipe.send(_outcome_of(job))
    except (EOFError, OSError):
        os._exit(0)


if __name__ == "__main__":
    _worker_main(*map(int, sys.argv[1:]))
