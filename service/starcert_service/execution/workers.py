"""Worker processes. One can be killed at any moment, which is the only sure way to stop a solver."""

import os
import pickle
import queue
import signal
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Sequence
from functools import partial
from math import inf
from multiprocessing.connection import Connection
from typing import Any, Literal, NamedTuple

from starcert_puzzles.errors import StarcertError
from starcert_puzzles.stopping import Deadline, Stopped, poll, stopping_at

from ..api.errors import Cancelled, LimitExceeded, ServiceError, Unavailable
from .operations import perform, preload

_POLL_SECONDS = 0.05
_OVERRUN_SECONDS = 2.0  # for a job with a time limit, which should have stopped by itself
_GRACE_SECONDS = 0.25  # a cancelled job may finish in this time, which saves starting a process

RestartCause = Literal["crash", "memory", "cancelled"]


class Job(NamedTuple):
    """The arguments of `perform`, and the bounds on it."""

    operation: str
    items: Sequence[Any]
    options: Any
    seconds: float = inf  # after which it is given up as TooSlow
    most_bytes: float = inf  # of its answers, pickled


class Done(NamedTuple):
    """A job's answers."""

    answers: list[Any]
    size: int  # in bytes


class TooSlow(Exception):
    """The job did not end within its seconds."""


class TooLarge(Exception):
    """The job's answers are above its bytes."""


_TOO_SLOW, _TOO_LARGE = b"slow", b"large"  # sent in the place of a pickle
_REFUSALS = {_TOO_SLOW: TooSlow, _TOO_LARGE: TooLarge}


class _Worker:
    """The parent's handle on one worker process, and the pipe to it."""

    def __init__(self, niceness: int, is_preloaded: bool) -> None:
        our_end, their_end = socket.socketpair()
        # A fresh interpreter: forking is unsafe beside gRPC, and multiprocessing would rerun the caller's script.
        arguments = [str(their_end.fileno()), str(os.getpid()), str(niceness), str(int(is_preloaded))]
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
        is_preloaded: bool = False,
    ) -> None:
        self._most_megabytes = most_megabytes
        self._new_worker = partial(_Worker, niceness, is_preloaded)
        self._on_restart = on_restart
        self._lock = threading.Lock()
        self._closed = False
        self._workers = [self._new_worker() for _ in range(size)]
        self._idle_indexes = queue.LifoQueue[int]()
        for index in range(size):
            self._idle_indexes.put(index)

    def run(self, job: Job, cancel: threading.Event | None = None) -> Done:
        """Blocks until a worker has answered. A worker that dies fails this request alone."""
        index = self._idle_indexes.get()
        try:
            if self._workers[index].process.poll() is not None:
                self._replace(index, "crash")
            outcome = self._ask(index, job, cancel)
        finally:
            self._idle_indexes.put(index)
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    def _ask(self, index: int, job: Job, cancel: threading.Event | None) -> Done | Exception:
        """Gives the job to one worker and watches over it. Returns the answers, or the error to raise."""
        worker = self._workers[index]
        grace_left = _GRACE_SECONDS
        overrun = Deadline(job.seconds + _OVERRUN_SECONDS)
        try:
            worker.pipe.send(tuple(job))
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
            data = worker.pipe.recv_bytes()
            if data in (_TOO_SLOW, _TOO_LARGE):
                return _REFUSALS[data]()
            outcome = pickle.loads(data)
            return outcome if isinstance(outcome, Exception) else Done(outcome, len(data))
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


def _exit_with_parent(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(0)


def _outcome_of(job: Job) -> bytes:
    """The pickled answers, or an error that is safe to send through the pipe."""
    try:
        with stopping_at(Deadline(job.seconds)):
            data = pickle.dumps(perform(job.operation, job.items, job.options))
        return data if len(data) <= job.most_bytes else _TOO_LARGE
    except Stopped:
        return _TOO_SLOW
    except StarcertError as error:
        return pickle.dumps(error)
    except Exception as error:
        return pickle.dumps(ServiceError(f"starcert failed: {type(error).__name__}: {error}"))


def _worker_main(descriptor: int, parent: int, niceness: int, is_preloaded: int) -> None:
    """What a worker process runs: it answers jobs from the pipe until the parent goes."""
    # The parent decides when work ends; a signal to the whole process group must not cut a drain short.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, args=(parent,), daemon=True).start()
    os.nice(niceness)
    if is_preloaded:
        preload()
    pipe = Connection(descriptor)
    try:
        while True:
            pipe.send_bytes(_outcome_of(Job(*pipe.recv())))
    except (EOFError, OSError):
        os._exit(0)


if __name__ == "__main__":
    _worker_main(*map(int, sys.argv[1:]))
