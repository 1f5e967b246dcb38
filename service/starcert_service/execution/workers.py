"""Worker processes. One can be killed at any moment, which is the only sure way to stop a solver."""

import gc
import multiprocessing
import os
import pickle
import queue
import signal
import sys
import threading
from collections.abc import Callable
from functools import partial
from math import inf
from pkgutil import resolve_name
from typing import Any, Literal, NamedTuple

from starcert_puzzles.errors import StarcertError
from starcert_puzzles.stopping import Deadline, Stopped, poll, stopping_at

from ..api.errors import Cancelled, LimitExceeded, ServiceError, Unavailable
from .systems import exit_with, inherited_pipe, lower_priority, start_python

_POLL_SECONDS = 0.05
_OVERRUN_SECONDS = 2.0  # for a job with a time limit, which should have stopped by itself
_GRACE_SECONDS = 0.25  # a cancelled job may finish in this time, which saves starting a process

RestartCause = Literal["crash", "memory", "cancelled"]


class Job(NamedTuple):
    """A function at the top of some module, its arguments, and the bounds on it."""

    function: Callable[..., Any]
    arguments: tuple[Any, ...]
    seconds: float = inf  # after which it is given up as TooSlow


class TooSlow(Exception):
    """The job did not end within its seconds."""


class _Worker:
    """The parent's handle on one worker process, and the pipe to it."""

    def __init__(self, niceness: int, preload: str) -> None:
        self.pipe, their_end = multiprocessing.Pipe()
        # A fresh interpreter: forking is unsafe beside gRPC, and multiprocessing would rerun the caller's script.
        arguments = ["-P", "-m", __name__, str(their_end.fileno()), str(os.getpid()), str(niceness), preload]
        environment = os.environ | {"OPENBLAS_NUM_THREADS": "1", "PYTHONWARNINGS": "ignore"}
        with their_end:
            self.process = start_python(arguments, environment, their_end.fileno())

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
    `preload` names a function, as module:name, that each worker calls before its first job.
    """

    def __init__(
        self,
        size: int,
        most_megabytes: int = 0,
        niceness: int = 0,
        on_restart: Callable[[RestartCause], None] = lambda cause: None,
        preload: str = "",
    ) -> None:
        self._most_megabytes = most_megabytes
        self._new_worker = partial(_Worker, niceness, preload)
        self._on_restart = on_restart
        self._lock = threading.Lock()
        self._closed = False
        self._workers = [self._new_worker() for _ in range(size)]
        self._idle_indexes = queue.LifoQueue[int]()
        for index in range(size):
            self._idle_indexes.put(index)

    def run(self, job: Job, cancel: threading.Event | None = None) -> Any:
        """Blocks until a worker has answered. A worker that dies fails this request alone."""
        request = pickle.dumps(tuple(job))  # no worker is kept waiting for this, or for the way back
        index = self._idle_indexes.get()
        try:
            if self._workers[index].process.poll() is not None:
                self._replace(index, "crash")
            outcome = self._ask(index, request, job.seconds, cancel)
        finally:
            self._idle_indexes.put(index)
        if isinstance(outcome, bytes):
            outcome = pickle.loads(outcome)
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    def _ask(self, index: int, request: bytes, seconds: float, cancel: threading.Event | None) -> Any:
        """Gives the job to one worker and watches over it. Returns its pickled outcome, or the error to raise."""
        worker = self._workers[index]
        grace_left = _GRACE_SECONDS
        overrun = Deadline(seconds + _OVERRUN_SECONDS)
        try:
            worker.pipe.send_bytes(request)
            while not worker.pipe.poll(_POLL_SECONDS):
                poll()
                if cancel and cancel.is_set():
                    grace_left -= _POLL_SECONDS
                if grace_left < 0 or overrun.has_passed:
                    self._replace(index, "cancelled")
                    return Cancelled("the call was cancelled") if grace_left < 0 else TooSlow()
                if self._most_megabytes and worker.megabytes() > self._most_megabytes:
                    self._replace(index, "memory")
                    limit = f"worker_memory ({self._most_megabytes} MB)"
                    return LimitExceeded(f"the request needed more than the limit {limit}", "worker_memory")
            return worker.pipe.recv_bytes() or TooSlow()
        except (KeyboardInterrupt, Stopped):
            worker.end()  # or the next job would get this one's answers
            raise
        except (EOFError, OSError):
            self._replace(index, "crash")
            return Unavailable("a worker process died, and has been replaced")

    def _replace(self, index: int, cause: RestartCause) -> None:
        with self._lock:
            self._workers[index].end()
            if self._closed:
                raise Cancelled("the workers have been stopped")
            self._workers[index] = self._new_worker()
        self._on_restart(cause)

    def close(self) -> None:
        """Kills every worker, busy or not."""
        with self._lock:
            self._closed = True
            for worker in self._workers:
                worker.process.kill()
                worker.process.wait()


def _outcome_of(job: Job) -> bytes:
    """Pickled: what it returns, or an error that is safe to send through the pipe. It is empty if time ran out."""
    try:
        with stopping_at(Deadline(job.seconds)):
            return pickle.dumps(job.function(*job.arguments))
    except Stopped:
        return b""
    except StarcertError as error:
        return pickle.dumps(error)
    except Exception as error:
        return pickle.dumps(ServiceError(f"starcert failed: {type(error).__name__}: {error}"))


def _worker_main(descriptor: int, parent: int, niceness: int, preload: str) -> None:
    """What a worker process runs: it answers jobs from the pipe until the parent goes."""
    # The parent decides when work ends; a signal to the whole process group must not cut a drain short.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    threading.Thread(target=exit_with, args=(parent,), daemon=True).start()
    lower_priority(niceness)
    if preload:
        resolve_name(preload)()
    pipe = inherited_pipe(descriptor)
    try:
        while True:
            pipe.send_bytes(_outcome_of(Job(*pipe.recv())))
    except (EOFError, OSError):
        os._exit(0)


if __name__ == "__main__":
    gc.set_threshold(50_000)  # a batch's objects are then gone before any collection sees them
    _worker_main(int(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3]), sys.argv[4])
