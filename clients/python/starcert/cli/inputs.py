"""From the flags that commands share to puzzles and a client."""

import os
from argparse import Namespace
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, TypeVar

from starcert_puzzles.errors import InvalidArgument
from starcert_puzzles.formats.context import ReadSettings
from starcert_puzzles.formats.reading import open_book, picked, read_path, tolerantly
from starcert_puzzles.puzzle import Entry, Puzzle
from starcert_service.execution.runners import all_cores

from ..client import Client, connect
from .console import STATUSES, Console, complain, show_reading
from .idle import RuleFlags

if TYPE_CHECKING:
    from starcert_service.api.reports import Report
    from starcert_service.api.results import Result

Answer = TypeVar("Answer", bound="Result | Report")

_READ_AHEAD = 20_000  # so that the progress bar of all but a huge book knows its end


def flags(args: Namespace, *names: str) -> dict[str, Any]:
    """The values of these flags, to pass on as keyword arguments of the same names."""
    return {name: getattr(args, name) for name in names}


def settings(args: Namespace) -> dict[str, Any]:
    """The flags that say how to read a file."""
    return flags(args, *ReadSettings._fields)


def should_draw(args: Namespace, total: int | None) -> bool:
    """Boards are drawn for a single puzzle, unless --draw or --no-draw says otherwise."""
    asked: bool | None = getattr(args, "draw", None)
    if asked is None:
        return total == 1
    return asked


def entries(args: Namespace, files: Sequence[str] | None = None) -> Iterator[Entry]:
    """Streams the rows of the command's files, or of `files`, that --row and --name pick."""
    read_settings = ReadSettings(**settings(args))
    books = (tolerantly(read_path(file, read_settings), file) for file in files or args.files)
    rule_flags = RuleFlags(args)
    for entry in picked(chain.from_iterable(books), args.row, args.name):
        rule_flags.note(entry)
        if isinstance(entry, Puzzle) and entry.source and entry.source.picture:
            show_reading(entry.source.file, entry.scenes())
        yield entry
    rule_flags.warn()


class Puzzles:
    """The puzzles of the command line, as a stream that knows its length if it is not too long."""

    def __init__(self, args: Namespace) -> None:
        rest = entries(args)
        first = list(islice(rest, _READ_AHEAD))
        self.total = len(first) if len(first) < _READ_AHEAD else None
        self.drawn = should_draw(args, self.total)
        self._all = chain(first, rest)
        self._several_files = len(args.files) > 1

    def __iter__(self) -> Iterator[Entry]:
        return self._all

    def label(self, entry: Entry) -> str:
        """The puzzle's name, after its file's if there are several files. A lone, nameless one has its file's."""
        if not entry.source:
            return entry.name
        if entry.source.picture:
            return entry.source.file
        if self._several_files:
            return f"{entry.source.file}: {entry.name}"
        if self.total == 1 and entry.name == "puzzle 1" and os.path.isfile(entry.source.file):
            return entry.source.file
        return entry.name

    def answered(self, console: Console, answers: Iterable[Answer]) -> Iterator[Answer]:
        """Passes the answers on. For each it moves the progress bar, notes the status, and reports an invalid row."""
        console.progress(0, self.total)
        for done, answer in enumerate(answers, 1):
            console.progress(done, self.total)
            status = STATUSES[answer.verdict]
            console.note_status(status)
            if not isinstance(answer.puzzle, Puzzle):
                place = place_of(answer.puzzle)
                cause = (answer.error or "").removeprefix(f"{answer.puzzle.source}: ").removeprefix(f"{place}: ")
                console.say(f"{place}: ", "invalid", status, f": {cause}")
            yield answer


def place_of(entry: Entry) -> str:
    """Its file and line, and its name if it has one of its own."""
    source = entry.source
    if not source:
        return entry.name
    if source.file == "-":
        return "standard input"
    is_nameless = entry.name in (f"puzzle {source.row}", os.path.basename(source.file), source.file)
    return str(source) if is_nameless else f"{source} ({entry.name})"


def warn_of_reading(entry: Entry) -> None:
    """Says on standard error what was assumed about an entry, for commands whose output has no place for it."""
    if isinstance(entry, Puzzle):
        for note in entry.reading_notes():
            complain(f"{entry.source}: warning: {note}")


def client(args: Namespace) -> Client:
    """A client of --server or of --dask, or else one that works in this process."""
    if getattr(args, "dask", None):
        if args.server:
            raise InvalidArgument("give --dask or --server, not both")
        from starcert_service.execution.cluster import DaskRunner

        return Client(DaskRunner(args.dask))
    if not args.server:
        return Client()
    connection = flags(args, "timeout", "tls", "ca", "cert", "key", "insecure")
    return connect(args.server, token=_token(args) or None, **connection)


def _token(args: Namespace) -> str:
    """The first token in --token-file, or without that flag the one in the environment."""
    if not args.token_file:
        return os.environ.get("STARCERT_TOKEN", "").strip()
    with open_book(args.token_file) as file:
        lines = file.read().decode("utf-8-sig", "replace").splitlines()
    for line in lines:
        if line.strip() and not line.startswith("#"):
            return line.strip()
    return ""


def workers(args: Namespace) -> int | None:
    """How many batches to run at once. None leaves that to the client of a server or a cluster."""
    asked: int | None = args.workers
    if asked:
        return asked
    if args.server or getattr(args, "dask", None):
        return None
    return all_cores()
