"""Recognises a file's format by its content, and streams its puzzles."""

import io
import os
import re
import sys
import zlib
from collections.abc import Callable, Iterator
from typing import IO

from ..errors import InvalidArgument, ReadError
from ..families.star_battle import csv_book, walls
from ..puzzle import Entry, Invalid, Source
from . import json_book, manifest, one_line, text
from .context import Context, Settings
from .decoding import Text

READERS: dict[str, Callable[[Text, Context], Iterator[Entry]]] = {
    "csv": csv_book.read,
    "json": json_book.read,
    "jsonl": json_book.read,
    "text": text.read,
    "janko": text.read,
    "sbn": one_line.read,
    "puzzlink": one_line.read,
    "task": one_line.read,
    "krazydad": one_line.read,
    "unruly": one_line.read,
    "binairo": one_line.read,
    "savefile": one_line.read_saved_game,
    "pzprv3": text.read_pzpr,
    "typescript": json_book.read_typescript,
}
_JSON = re.compile(r'\s*(?:(?:#|//).*\n\s*)*(?:\{\s*["}]|\[\s*[\[\]{"])')
_JSON_LINE = re.compile(r'\n\{\s*"')


def detect(head: str) -> str:
    if "colorRegions" in head and json_book.TYPESCRIPT.search(head):
        return "typescript"
    if _JSON.match(head) or _JSON_LINE.search(head, 0, 4096):
        return "json"
    if head.lstrip().startswith("pzprv3"):
        return "pzprv3"
    if head.startswith("SAVEFILE"):
        return "savefile"
    if walls.SBN.match(head[:300].partition("\n")[0]):
        return "sbn"
    if csv_book.find_delimiter(head):
        return "csv"
    if one_line.recognises(head):
        return "sbn"
    csv_book.refuse_boardless_header(head)
    return "text"


def read_stream(
    raw: IO[bytes], file: str, settings: Settings, listed_stars: Callable[[], int | None] = lambda: None
) -> Iterator[Entry]:
    """Raises ReadError if the stream is not a book, or breaks off."""
    if settings.format not in (None, *READERS):
        raise InvalidArgument(f"the format must be one of: {', '.join(READERS)}", "format")
    context = Context(file, settings, listed_stars)
    try:
        source = Text(raw)
        yield from READERS[settings.format or detect(source.head)](source, context)
    except (OSError, EOFError, zlib.error, UnicodeError, ReadError) as error:
        place = f" after puzzle {context.rows}" if context.rows else ""
        raise ReadError(f"{file}: can't be read{place}: {getattr(error, 'strerror', '') or error}") from None
    if not context.rows:
        raise ReadError(f"{file}: there is no puzzle in it")


def read_text(content: str | bytes, settings: Settings, file: str = "text") -> Iterator[Entry]:
    data = content.encode(errors="replace") if isinstance(content, str) else content
    return read_stream(io.BytesIO(data), file, settings)


def is_typed(argument: str) -> bool:
    """Whether an argument is itself a puzzle, such as a URL or an SBN string."""
    return not os.path.exists(argument) and ("\n" in argument or one_line.is_puzzle(argument))


def read_path(path: str | os.PathLike[str], settings: Settings) -> Iterator[Entry]:
    """A file, `-` for standard input, or a puzzle typed in its place."""
    name = os.fspath(path)
    if name == "-":
        yield from read_stream(sys.stdin.buffer, "standard input", settings)
    elif is_typed(name):
        yield from read_text(name, settings, "the argument")
    else:
        with open_book(name) as raw:
            yield from read_stream(raw, name, settings, lambda: manifest.stars_beside(name))


def open_book(path: str) -> IO[bytes]:
    try:
        return open(path, "rb")
    except IsADirectoryError:
        raise ReadError(f"{path}: this is a folder; name its files, or use `starcert book`") from None
    except (OSError, ValueError) as error:
        raise ReadError(f"{path[:200]}: {getattr(error, 'strerror', error)}") from None


def tolerantly(entries: Iterator[Entry], file: str) -> Iterator[Entry]:
    """An unreadable file becomes one last invalid row, so that other files are still answered."""
    rows = 0
    try:
        for entry in entries:
            rows += 1
            yield entry
    except ReadError as error:
        yield Invalid(str(error), "", os.path.basename(file)[:200] or file, Source(file, 0, rows + 1))


def picked(entries: Iterator[Entry], row: int | None, name: str | None) -> Iterator[Entry]:
    """Those in this row of their file, or of this name. A file that can't be read is never passed over."""
    if row is None and name is None:
        yield from entries
        return
    found = False
    for entry in entries:
        unreadable = entry.source and not entry.source.line
        if unreadable or (name in (None, entry.name) and row in (None, entry.source and entry.source.row)):
            found = True
            yield entry
    if not found:
        wanted = [f"in row {row}"] * (row is not None) + [f"called {name!r}"] * (name is not None)
        raise ReadError(f"there is no puzzle {' and '.join(wanted)}")
