"""Recognises a file's format by its content, and streams its puzzles."""

import io
import os
import re
import sys
import zlib
from collections.abc import Callable, Iterator
from typing import IO

from ..errors import InvalidArgument, ReadError
from ..puzzle import Entry, Invalid, Source
from . import json_book, manifest, one_line, script, text
from .context import Context, ReadSettings
from .decoding import Text
from .family import Reader, all_formats

_JSON = re.compile(r'\s*(?:(?:#|//).*\n\s*)*(?:\{\s*["}]|\[\s*[\[\]{"])')
_JSON_LINE = re.compile(r'\n\{\s*"')


def readers() -> dict[str, Reader]:
    """Every format's reader, by the name that --format takes."""
    formats = all_formats()
    return {
        **{format.name: format.read for format in formats.files},
        **dict.fromkeys(["json", "jsonl"], json_book.read),
        **dict.fromkeys(["text", "janko"], text.read),
        **{format.name: one_line.read for format in formats.lines},
        "typescript": script.read,
    }


def _detect(head: str) -> Reader:
    files = all_formats().files
    if script.recognises(head):
        return script.read
    if _JSON.match(head) or _JSON_LINE.search(head, 0, 4096):
        return json_book.read
    if one_line.starts_unmistakably(head):
        return one_line.read
    for format in files:
        if format.recognises(head):
            return format.read
    if one_line.recognises(head):
        return one_line.read
    for format in files:
        if format.refuse_near_miss:
            format.refuse_near_miss(head)
    return text.read


def read_stream(
    raw: IO[bytes], file: str, settings: ReadSettings, listed_stars: Callable[[], int | None] = lambda: None
) -> Iterator[Entry]:
    """Raises ReadError if the stream is not a book, or breaks off."""
    if settings.format is not None and settings.format not in readers():
        raise InvalidArgument(f"the format must be one of: {', '.join(readers())}", "format")
    context = Context(file, settings, listed_stars)
    try:
        source = Text(raw)
        read = readers()[settings.format] if settings.format else _detect(source.head)
        yield from read(source, context)
    except (OSError, EOFError, zlib.error, UnicodeError, ReadError) as error:
        place = f" after puzzle {context.rows}" if context.rows else ""
        raise ReadError(f"{file}: can't be read{place}: {getattr(error, 'strerror', '') or error}") from None
    if not context.rows:
        raise ReadError(f"{file}: there is no puzzle in it")


def read_text(content: str | bytes, settings: ReadSettings, file: str = "text") -> Iterator[Entry]:
    """The puzzles in a file's contents."""
    data = content.encode(errors="replace") if isinstance(content, str) else content
    return read_stream(io.BytesIO(data), file, settings)


def is_typed(argument: str) -> bool:
    """Whether an argument is itself a puzzle, such as a URL or an SBN string."""
    return not os.path.exists(argument) and ("\n" in argument or one_line.is_puzzle(argument))


def read_path(path: str | os.PathLike[str], settings: ReadSettings) -> Iterator[Entry]:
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
    """Opens a file to read, or raises ReadError with the cause."""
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
        source = entry.source or Source("", 1, 0)
        is_unreadable_file = source.line == 0
        if is_unreadable_file or (name in (None, entry.name) and row in (None, source.row)):
            found = True
            yield entry
    if not found:
        wanted = []
        if row is not None:
            wanted.append(f"in row {row}")
        if name is not None:
            wanted.append(f"called {name!r}")
        raise ReadError(f"there is no puzzle {' and '.join(wanted)}")
