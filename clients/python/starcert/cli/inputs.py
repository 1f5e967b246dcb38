"""From the flags that commands share to puzzles and a client."""

import os
from argparse import Namespace
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any, TypeVar

from starcert_puzzles.errors import InvalidArgument
from starcert_puzzles.formats.context import ReadSettings
from starcert_puzzles.formats.reading import open_book, picked, read_path, tolerantly
from starcert_puzzles.puzzle import Entry, Puzzle
from starcert_service.execution.runners import all_cores

from ..client import Client, connect
from .console import STATUSES, Console

Answer = TypeVar("Answer")

_READ_AHEAD = 20_000  # so that the progress bar of all but a huge book knows its end


def settings(args: Namespace) -> dict[str, Any]:
    return {key: getattr(args, key) for key in ReadSettings._fields}


def entries(args: Namespace, files: Sequence[str] | None = None) -> Iterator[Entry]:
    how = ReadSettings(**settings(args))
    books = (tolerantly(read_path(file, how), file) for file in files or args.files)
    return picked(chain.from_iterable(books), args.row, args.name)


class Puzzles:
    """The puzzles of the command line, as a stream that knows its length if it is not too long."""

    def __init__(self, args: Namespace) -> None:
        rest = entries(args)
        first = list(islice(rest, _READ_AHEAD))
        self.total = len(first) if len(first) < _READ_AHEAD else None
        self.drawn = self.total == 1 if getattr(args, "draw", None) is None else args.draw
        self._all = chain(first, rest)
        self._several_files = len(args.files) > 1

    def __iter__(self) -> Iterator[Entry]:
        return self._all

    def label(self, entry: Entry) -> str:
        return f"{entry.source.file}: {entry.name}" if self._several_files and entry.source else entry.name

    def answered(self, console: Console, answers: Iterable[Any]) -> Iterator[Any]:
        """Notes each verdict, and tells of an invalid row."""
        for done, answer in enumerate(answers, 1):
            console.progress(done, self.total)
            console.meet(status := STATUSES[answer.verdict])
            if not isinstance(answer.puzzle, Puzzle):
                console.say(f"{answer.name}: ", "invalid", status, f": {answer.error}")
            yield answer


def client(args: Namespace) -> Client:
    if not args.server:
        return Client()
    token = os.environ.get("STARCERT_TOKEN", "").strip()
    if args.token_file:
        with open_book(args.token_file) as file:
            lines = file.read().decode("utf-8-sig", "replace").splitlines()
        token = next((line.strip() for line in lines if line.strip() and line[0] != "#"), "")
    flags = {key: getattr(args, key) for key in ("timeout", "tls", "ca", "cert", "key", "insecure")}
    return connect(args.server, token=token or None, **flags)


def workers(args: Namespace) -> int | None:
    return args.workers or (None if args.server or getattr(args, "dask", None) else all_cores())


def require_other_file(path: str, args: Namespace) -> None:
    if os.path.exists(path) and any(os.path.exists(file) and os.path.samefile(path, file) for file in args.files):
        raise InvalidArgument(f"{path} is an input, and those are never overwritten; name another file")
