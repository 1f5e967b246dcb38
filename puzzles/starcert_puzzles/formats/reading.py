"""Recognises a file's format by its content, and streams its puzzles."""

import io
import os
import re
import sys
import zlib
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from math import isqrt
from typing import IO

from ..errors import InvalidArgument, ReadError
from ..limits import MAX_LINE
from ..overwriting import start_of
from ..puzzle import Entry, Invalid, Puzzle, Source
from . import csv_records, json_book, legup, manifest, one_line, picture, script, text
from .context import Context, ReadSettings
from .decoding import Text
from .family import Reader, all_formats
from .suspicion import suspects_a_grid
from .unknown import LINK

_JSON = re.compile(r'\s*(?:(?:#|//).*\n\s*)*(?:\{\s*["}]|\[\s*[\[\]{"])')
_ROWS_TO_TRY = 100
_JSON_LINE = re.compile(r'\n\{\s*"')


def readers() -> dict[str, Reader]:
    """Every format's reader, by the name that --format takes."""
    formats = all_formats()
    return {
        **{format.name: format.read for format in formats.files},
        **dict.fromkeys(["json", "jsonl"], json_book.read),
        **dict.fromkeys(["text", "janko"], text.read),
        **{format.name: one_line.read for format in formats.lines},
        **dict.fromkeys(["typescript", "javascript"], script.read),
        "legup": legup.read,
    }


def _detect(head: str, file: str) -> Reader:
    files = all_formats().files
    if csv_records.recognises(head):
        return csv_records.read
    for format in files:
        is_named_so = file.lower().removesuffix(".gz").endswith(tuple(format.suffixes)) and not _JSON.match(head)
        if is_named_so or (format.is_unmistakable and format.recognises(head)):
            return format.read
    if legup.recognises(head):
        return legup.read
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
        start = raw.read(8)
        if picture.recognises(start):
            yield picture.read(start, raw, context)
            return
        source = Text(raw, start)
        read = readers()[settings.format] if settings.format else _detect(source.head, file)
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
    """Whether an argument is itself a puzzle, such as a grid, a link or an SBN string."""
    if os.path.exists(argument):
        return False
    is_text = "\n" in argument or _JSON.match(argument) or LINK.match(argument)
    return bool(is_text) or one_line.is_puzzle(argument) or _is_grid_on_one_line(argument)


def _is_grid_on_one_line(argument: str) -> bool:
    """Rows between spaces or slashes, or a square of few labels. A mistyped file name is neither."""
    if re.search(r"[A-Za-z]\.[a-z]{2,5}$", argument):
        return False
    rows = re.split(r"[ /,]+", argument.strip())
    if len(rows) == 1:
        side = isqrt(len(argument))
        return side >= 4 and side * side == len(argument) and len(set(argument)) <= side + 1
    usual_width, rows_with_it = Counter(map(len, rows)).most_common(1)[0]
    return (
        len(rows) >= 4 and rows_with_it >= len(rows) - 1 and len(set("".join(rows))) <= max(usual_width, len(rows)) + 1
    )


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


def holds_puzzles(path: str) -> bool:
    """Whether a file has a puzzle in it, or something that may be a damaged or an unreadable one."""
    entries = list(islice(tolerantly(read_path(path, ReadSettings()), path), _ROWS_TO_TRY))
    if any(isinstance(entry, Puzzle) for entry in entries):
        return True
    start = start_of(path, MAX_LINE)
    if picture.recognises(start):
        return picture.NO_BOARD not in str(entries[0])
    return suspects_a_grid(start.decode(errors="replace"))


def picked(
    entries: Iterator[Entry], row: int | Sequence[int] | None, name: str | Sequence[str] | None
) -> Iterator[Entry]:
    """Those in these rows of their file, and of these names. A file that can't be read is never passed over."""
    rows = [row] if isinstance(row, int) else list(row or ())
    names = [name] if isinstance(name, str) else list(name or ())
    if not rows and not names:
        yield from entries
        return
    found_rows, found_names = set(), set()
    any_unreadable = False
    for entry in entries:
        source = entry.source or Source("", 1, 0)
        if source.line == 0:
            any_unreadable = True
            yield entry
        elif (not names or entry.name in names) and (not rows or source.row in rows):
            found_rows.add(source.row)
            found_names.add(entry.name)
            yield entry
    wanted = [f"in row {row}" for row in rows if row not in found_rows]
    wanted += [f"called {name!r}" for name in names if name not in found_names]
    if wanted and not any_unreadable:
        raise ReadError(f"there is no puzzle {' and '.join(wanted)}")
