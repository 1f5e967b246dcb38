"""The command line. Each command's module is loaded only when it runs."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from starcert_puzzles.errors import InvalidArgument, StarcertError
from starcert_service.api.errors import StoreError

from .arguments import parse
from .console import FAILED, INTERRUPTED, UNUSABLE, complain


def run(arguments: Sequence[str]) -> int:
    """The exit status. Nothing that a user can cause ends in a traceback."""
    args = parse(arguments)
    try:
        return int(import_module(f"starcert.cli.{args.command}").run(args))
    except (InvalidArgument, StoreError) as error:
        complain(str(error))
        return UNUSABLE
    except StarcertError as error:
        complain(str(error))
        return FAILED
    except BrokenPipeError:
        raise
    except OSError as error:
        complain(": ".join(str(part) for part in (error.filename, error.strerror or error) if part))
        return UNUSABLE if error.filename else FAILED
    except Exception as error:
        if os.environ.get("STARCERT_DEBUG"):
            raise
        complain(f"this is a bug, which STARCERT_DEBUG=1 shows in full: {type(error).__name__}: {error}")
        return FAILED


def main() -> NoReturn:
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="replace")  # type: ignore[union-attr]
    os.environ.setdefault("GRPC_VERBOSITY", "NONE")  # its errors reach the user in our own words
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        status = run(sys.argv[1:])
        sys.stdout.flush()
    except KeyboardInterrupt:
        complain("interrupted")
        status = INTERRUPTED
    except BrokenPipeError:
        os._exit(141)
    if status in (INTERRUPTED, FAILED, UNUSABLE):  # don't wait for threads that are still searching
        try:
            sys.stdout.flush()
        finally:
            os._exit(status)
    sys.exit(status)
