"""The command line. Each command's module is loaded only when it runs."""

import errno
import gc
import os
import sys
from argparse import Namespace
from collections.abc import Callable, Sequence
from importlib import import_module
from typing import NoReturn

from starcert_puzzles.errors import InvalidArgument, StarcertError, WriteError
from starcert_service.api.errors import StoreError

from .arguments import parse
from .console import FAILED, INTERRUPTED, UNUSABLE, complain
from .idle import warn_of_idle_flags
from .outputs import guard

_FAILED_WRITES = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EBADF)
_BROKEN_PIPE = 141  # the status that a shell gives a process killed by SIGPIPE


def _load_command(name: str) -> Callable[[Namespace], int]:
    """The function that runs a command. Only its own module is imported, which keeps start-up short."""
    return import_module(f"{__name__}.{name}").run  # type: ignore[no-any-return]


def run(arguments: Sequence[str]) -> int:
    """Runs a command line, and returns its exit status. Nothing that a user can cause ends in a traceback."""
    args = parse(arguments)
    warn_of_idle_flags(args)
    try:
        guard(args)
        command = _load_command(args.command)
        return command(args)
    except (InvalidArgument, StoreError, WriteError) as error:
        complain(str(error))
        return UNUSABLE
    except StarcertError as error:
        complain(str(error))
        return FAILED
    except BrokenPipeError:
        raise
    except OSError as error:
        cause = error.strerror or str(error)
        complain(f"{error.filename}: {cause}" if error.filename else cause)
        return UNUSABLE if error.filename or error.errno in _FAILED_WRITES else FAILED
    except Exception as error:
        if os.environ.get("STARCERT_DEBUG"):
            raise
        complain(f"this is a bug, which STARCERT_DEBUG=1 shows in full: {type(error).__name__}: {error}")
        return FAILED


def main() -> NoReturn:
    """The `starcert` program: runs this process's command line, and exits."""
    if sys.stderr is None:
        sys.stderr = open(os.devnull, "w")  # noqa: SIM115
    if sys.stdout is None:
        complain("standard output is closed; to drop the output, send it to /dev/null")
        sys.exit(UNUSABLE)
    if sys.stdin is None:
        sys.stdin = open(os.devnull)  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        # A file or a pipe gets UTF-8, since a Windows code page has no room for boards, or for most names.
        encoding = stream.encoding if stream.isatty() else "utf-8"
        stream.reconfigure(encoding=encoding, errors="backslashreplace")  # type: ignore[union-attr]
    os.environ.setdefault("GRPC_VERBOSITY", "NONE")  # its errors reach the user in our own words
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(50_000)  # a batch's objects are then gone before any collection sees them
    try:
        status = run(sys.argv[1:])
        sys.stdout.flush()
    except KeyboardInterrupt:
        complain("interrupted")
        status = INTERRUPTED
    except BrokenPipeError:
        os._exit(_BROKEN_PIPE)
    except OSError as error:
        complain(f"standard output can't be written: {error.strerror}")
        status = UNUSABLE
    if status in (INTERRUPTED, FAILED, UNUSABLE):  # don't wait for threads that are still searching
        try:
            sys.stdout.flush()
        finally:
            os._exit(status)
    sys.exit(status)
