"""Runs someone's generator for one seed. No shell is involved, and no server ever does this."""

import os
import shlex
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import IO, Any

from starcert_encoders.waiting import run_stoppably
from starcert_puzzles.errors import InvalidArgument
from starcert_puzzles.limits import MAX_BYTES

_TAIL = 300  # bytes of its standard error


class SeedFailed(Exception):
    """The generator crashed or hung."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


class Command:
    """A program and its arguments, in which {seed} stands for the seed."""

    def __init__(self, words: Sequence[str], seconds: float) -> None:
        if isinstance(words, str) or not any("{seed}" in str(word) for word in words):
            raise InvalidArgument("a generator is a function, or a command's words with {seed} among them", "generator")
        self._words = list(map(str, words))
        self._seconds = seconds

    def _for(self, seed: object) -> list[str]:
        return [word.replace("{seed}", str(seed)) for word in self._words]

    def how_to_repeat(self, seed: object) -> str:
        return shlex.join(self._for(seed))

    def run(self, seed: object) -> object:
        """What it prints. Files take that, so a child that outlives it can't hold this up."""
        with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err:
            status = self._status(self._for(seed), out, err)
            if status:
                err.seek(max(0, err.seek(0, os.SEEK_END) - _TAIL))
                last_words = " ".join(err.read().decode(errors="replace").split())
                ending = f"was ended by signal {-status}" if status < 0 else f"ended with status {status}"
                raise SeedFailed("crashed", f"the generator {ending}: {last_words}".removesuffix(": "))
            if out.seek(0, os.SEEK_END) > MAX_BYTES:
                raise SeedFailed("crashed", "the generator printed more than 64 MiB")
            out.seek(0)
            return out.read()

    def _status(self, words: list[str], out: IO[bytes], err: IO[bytes]) -> int:
        try:
            process = subprocess.Popen(words, stdin=subprocess.DEVNULL, stdout=out, stderr=err, start_new_session=True)
        except OSError as error:
            raise InvalidArgument(f"{words[0]} can't be run: {error.strerror}", "generator") from None
        is_late = threading.Event()

        def end_it() -> None:
            if sys.platform == "win32":
                process.kill()
            elif process.returncode is None:
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)  # with any children of its own

        def end_it_late() -> None:
            is_late.set()
            end_it()

        timer = threading.Timer(self._seconds, end_it_late)
        timer.start()
        try:
            status = run_stoppably(process.wait, end_it)
        finally:
            timer.cancel()
        if is_late.is_set():
            raise SeedFailed("timed-out", f"the generator was stopped after {self._seconds:g} seconds")
        return status


class Function:
    """A Python function of the seed. One that hangs can't be stopped, and is left to run on its thread."""

    def __init__(self, function: Callable[[Any], object], seconds: float) -> None:
        self._function = function
        self._seconds = seconds

    def how_to_repeat(self, seed: object) -> str:
        return f"{getattr(self._function, '__name__', 'generator')}({seed!r})"

    def run(self, seed: object) -> object:
        """What it returns."""
        outcomes: list[object] = []

        def call() -> None:
            try:
                made = self._function(seed)
                outcomes.append(list(made) if hasattr(made, "__next__") else made)  # type: ignore[call-overload]
            except BaseException as error:  # SystemExit too; Ctrl-C never comes on this thread
                outcomes.append(SeedFailed("crashed", f"the generator raised {type(error).__name__}: {error}"))

        thread = threading.Thread(target=call, daemon=True)
        thread.start()
        thread.join(self._seconds)
        if not outcomes:
            raise SeedFailed("timed-out", f"the generator had not returned after {self._seconds:g} seconds")
        if isinstance(outcomes[0], SeedFailed):
            raise outcomes[0]
        return outcomes[0]
