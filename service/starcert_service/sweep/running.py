"""Runs someone's generator for one seed. No shell is involved, and no server ever does this."""

import os
import re
import shlex
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import IO, Any

from starcert_puzzles.errors import InvalidArgument
from starcert_puzzles.limits import MAX_BYTES
from starcert_puzzles.stopping import Deadline, Stopped, poll

_GLANCE_SECONDS = 0.05  # between looks at a generator that is still running
_TAIL_BYTES = 8192  # of its standard error, which is enough to reach above a stack trace
_LONGEST_QUOTE = 300
_NAMES_AN_ERROR = re.compile(r"^(?:\S*(?:Error|Exception)|error|panic)\b.*", re.MULTILINE)


class SeedFailed(Exception):
    """The generator crashed or hung."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


class Command:
    """A program and its arguments, in which {seed} stands for the seed. Several threads may run it at once."""

    def __init__(self, words: Sequence[str], seconds: float) -> None:
        if not isinstance(words, list | tuple) or not any("{seed}" in str(word) for word in words):
            message = "the generator must be a command with {seed} in it, after -- or as a list of words, or a function"
            raise InvalidArgument(message, "generator")
        self._words = list(map(str, words))
        self._seconds = seconds
        self._lock = threading.Lock()  # so that no process starts unseen while `close` ends the others
        self._running: set[subprocess.Popen[bytes]] = set()
        self._is_closed = False

    def how_to_repeat(self, seed: object) -> str:
        """The command as it would be typed."""
        return shlex.join(self._words_for(seed))

    def run(self, seed: object) -> object:
        """What it prints. Files take that, so a child that outlives it can't hold this up."""
        with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err:
            process = self._start(self._words_for(seed), out, err)
            try:
                status = self._wait_for(process, out, err)
            finally:
                self._end(process)
            if status:
                ending = f"was ended by signal {-status}" if status < 0 else f"ended with status {status}"
                raise SeedFailed("crashed", f"the generator {ending}: {_last_words(err)}".removesuffix(": "))
            out.seek(0)
            return out.read()

    def close(self) -> None:
        """Ends every run. They have sessions of their own, so Ctrl-C does not reach them."""
        with self._lock:
            self._is_closed = True
            running = list(self._running)
        for process in running:
            self._end(process)

    def _words_for(self, seed: object) -> list[str]:
        return [word.replace("{seed}", str(seed)) for word in self._words]

    def _start(self, words: list[str], out: IO[bytes], err: IO[bytes]) -> subprocess.Popen[bytes]:
        with self._lock:
            if self._is_closed:
                raise Stopped
            try:
                process = subprocess.Popen(
                    words, stdin=subprocess.DEVNULL, stdout=out, stderr=err, start_new_session=True
                )
            except OSError as error:
                advice = ". No shell is used, so give each word by itself" if " " in words[0] else ""
                raise InvalidArgument(f"{words[0]} can't be run: {error.strerror}{advice}", "generator") from None
            self._running.add(process)
        return process

    def _wait_for(self, process: subprocess.Popen[bytes], *outputs: IO[bytes]) -> int:
        """Its exit status."""
        # A wait with a timeout sleeps between its looks, and so would notice the end late.
        waiter = threading.Thread(target=process.wait, daemon=True)
        waiter.start()
        deadline = Deadline(self._seconds)
        while True:
            has_ended = _ends_soon(waiter)
            if any(os.fstat(output.fileno()).st_size > MAX_BYTES for output in outputs):
                raise SeedFailed("crashed", f"the generator printed more than {MAX_BYTES >> 20} MiB")
            if has_ended:
                return process.wait()
            if deadline.has_passed:
                raise SeedFailed("timed-out", f"the generator was stopped after {self._seconds:g} s")

    def _end(self, process: subprocess.Popen[bytes]) -> None:
        """Kills it if it is still running, with any children of its own."""
        if sys.platform == "win32":
            process.kill()
        elif process.returncode is None:
            with suppress(ProcessLookupError, PermissionError):  # it has just ended by itself
                os.killpg(process.pid, signal.SIGKILL)
        process.wait()
        with self._lock:
            self._running.discard(process)


class Function:
    """A Python function of the seed. One that hangs can't be stopped, and is left to run on its thread."""

    def __init__(self, function: Callable[[Any], object], seconds: float) -> None:
        self._function = function
        self._seconds = seconds
        # Calls take turns. Otherwise one that starts with `random.seed(seed)` would make what can't be repeated.
        self._turn = threading.Lock()
        self._is_closed = False

    def how_to_repeat(self, seed: object) -> str:
        """The call as it would be typed."""
        return f"{getattr(self._function, '__name__', 'generator')}({seed!r})"

    def run(self, seed: object) -> object:
        """What it returns."""
        outcomes: list[object] = []
        caller = threading.Thread(target=lambda: outcomes.append(self._call(seed)), daemon=True)
        with self._turn:
            if self._is_closed:
                raise Stopped
            deadline = Deadline(self._seconds)
            caller.start()
            while not _ends_soon(caller):
                if deadline.has_passed:
                    raise SeedFailed("timed-out", f"the generator had not returned after {self._seconds:g} s")
        if isinstance(outcomes[0], SeedFailed):
            raise outcomes[0]
        return outcomes[0]

    def close(self) -> None:
        """Lets no more calls start."""
        self._is_closed = True

    def _call(self, seed: object) -> object:
        try:
            made = self._function(seed)
            return list(made) if isinstance(made, Iterator) else made
        except BaseException as error:  # SystemExit too; Ctrl-C never comes on this thread
            return SeedFailed("crashed", f"the generator raised {type(error).__name__}: {error}".removesuffix(": "))


def _ends_soon(thread: threading.Thread) -> bool:
    """Waits a moment for the thread. It raises Stopped if the sweep is no longer wanted."""
    thread.join(_GLANCE_SECONDS)
    poll()
    return not thread.is_alive()


def _last_words(err: IO[bytes]) -> str:
    """The last line that names an error, since Node and Java print a long stack after it. Failing that, the end."""
    size = err.seek(0, os.SEEK_END)
    err.seek(max(0, size - _TAIL_BYTES))
    tail = err.read().decode(errors="replace")
    if errors := _NAMES_AN_ERROR.findall(tail):
        return str(errors[-1]).strip()[:_LONGEST_QUOTE]
    return " ".join(tail.split())[-_LONGEST_QUOTE:]
