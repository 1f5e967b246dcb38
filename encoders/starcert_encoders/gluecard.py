"""Gluecard, through python-sat's C module. Its own class for that is unsafe in three ways:

- It frees the solver before it forgets it, so an interrupt between the two frees it twice.
- On the main thread it installs a SIGINT handler, which jumps out of the solver and then stays.
- It opens a C stream for each proof, never closes it, and doesn't report a failed write.

The C module is no public interface, which is why python-sat's version is pinned exactly.
"""

import ctypes
import os
import tempfile
import threading
from collections import deque
from collections.abc import Iterable, Sequence
from functools import cache, partial
from itertools import repeat
from typing import Any

import pysolvers

from starcert_puzzles.errors import WriteError
from starcert_puzzles.stopping import poll

from .waiting import run_stoppably

_NO_SIGNAL_HANDLER = 0
_FREE_THE_GIL = 1
_SHORT_RUN = 300  # conflicts; that takes too little time to be worth a thread that listens for Ctrl-C


@cache
def _c_functions() -> tuple[Any, Any]:
    """Python's way to a capsule's pointer, and the C library."""
    pointer_in = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)
    return pointer_in(("PyCapsule_GetPointer", ctypes.pythonapi)), ctypes.CDLL(
        None if os.name == "posix" else "ucrtbase"
    )


class _ProofFile:
    """The temporary file to which a solver writes its lemmas."""

    def __init__(self, solver: object) -> None:
        self._file = tempfile.TemporaryFile()  # noqa: SIM115
        pointer_in, self._libc = _c_functions()
        capsule = pysolvers.gluecard41_tracepr(solver, os.dup(self._file.fileno()))
        self._stream = ctypes.c_void_p(pointer_in(capsule, None))

    def lines(self) -> list[str]:
        if self._libc.fflush(self._stream) or self._libc.ferror(self._stream):
            raise WriteError(f"a proof can't be written in {tempfile.gettempdir()}, which may be full; see TMPDIR")
        self._file.seek(0)
        return self._file.read().decode("ascii").splitlines()

    def close(self) -> None:
        self._libc.fclose(self._stream)
        self._file.close()


class Gluecard:
    """One solver, which must be closed. It has no finaliser, since Python drops a Ctrl-C that comes in one."""

    def __init__(self, proof: bool = False) -> None:
        self._solver: Any = pysolvers.gluecard41_new()
        self._proof = _ProofFile(self._solver) if proof else None
        self._in_use = threading.Lock()  # by a thread that solves

    def close(self) -> None:
        """Frees the solver. After two interrupts in a row it may still be running, and is then left alone."""
        if not self._in_use.acquire(blocking=False):  # never released, so it is freed once at most
            return
        solver, self._solver = self._solver, None
        pysolvers.gluecard41_del(solver)
        if self._proof:
            self._proof.close()

    @property
    def conflicts(self) -> int:
        return int(pysolvers.gluecard41_acc_stats(self._solver)["conflicts"])

    @property
    def variables(self) -> int:
        return int(pysolvers.gluecard41_nof_vars(self._solver))

    def add_clauses(self, clauses: Iterable[Sequence[int]]) -> None:
        deque(map(partial(pysolvers.gluecard41_add_cl, self._solver), clauses), maxlen=0)  # a loop in C

    def add_at_most(self, literals: Sequence[int], most: int) -> None:
        pysolvers.gluecard41_add_am(self._solver, literals, most)

    def add_at_most_one_of_each(self, blocks: Iterable[Sequence[int]]) -> None:
        deque(map(pysolvers.gluecard41_add_am, repeat(self._solver), blocks, repeat(1)), maxlen=0)

    def solve(self, conflicts: int, assumptions: Sequence[int] = ()) -> bool | None:
        """None if the conflicts run out. Gluecard looks at them only when it restarts, so it may spend more."""
        poll()
        start = self.conflicts
        pysolvers.gluecard41_cbudget(self._solver, min(conflicts, _SHORT_RUN))
        answer = self._solve(assumptions)
        left = conflicts - (self.conflicts - start)
        if answer is not None or left <= 0:
            return answer
        pysolvers.gluecard41_cbudget(self._solver, min(left, 2**31 - 1))
        return run_stoppably(partial(self._solve, assumptions), partial(pysolvers.gluecard41_interrupt, self._solver))

    def _solve(self, assumptions: Sequence[int]) -> bool | None:
        with self._in_use:
            answer: bool | None = pysolvers.gluecard41_solve_lim(
                self._solver, assumptions, _NO_SIGNAL_HANDLER, _FREE_THE_GIL
            )
        return answer

    def propagate(self, literal: int) -> list[int] | None:
        """The literals that follow from this one, or None if it leads to a conflict."""
        poll()
        possible, following = pysolvers.gluecard41_propagate(self._solver, [literal], 0, _NO_SIGNAL_HANDLER)
        return (following or []) if possible else None

    def model(self) -> list[int]:
        """After `solve` has said True: a literal for each variable."""
        return pysolvers.gluecard41_model(self._solver) or []

    def core(self) -> list[int]:
        """After `solve` has said False: the assumptions that it needed."""
        return pysolvers.gluecard41_core(self._solver) or []

    def proof(self) -> list[str]:
        """The lemmas and deletions so far, as lines of DRUP."""
        assert self._proof
        return self._proof.lines()
