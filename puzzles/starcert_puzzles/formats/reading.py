"""Recognises a file's format by its content, and streams its puzzles."""

import io
import os
import re
import sys
import zlib
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import islice
from math import isqrt
from typing import IO

from ..errors import InvalidArgument, ReadError
from ..limits import MAX_DOCUMENT, MAX_LINE
from ..overwriting import start_of
from ..puzzle import Entry, Invalid, Puzzle
from ..source import Source
from ..words import in_words, shown
from . import json_book, manifest, one_line, picture, script, table, text, whole_file, workbook, xml_books
from .codes import LINK, LINKS
from .context import Context, Listing, ReadSettings
from .decoding import Text
from .family import UNKNOWN_FORMAT, all_formats, family_called
from .suspicion import suspects_a_puzzle

Reader = Callable[[Text, Context], Iterator[Entry]]

FAILURES = (OSError, EOFError, zlib.error, UnicodeError, ReadError)  # of a file that can't be read to its end
_ROWS_TO_TRY = 100


def readers() -> dict[str, Reader]:
    """Every format's reader, by the name that --format takes."""
    formats = all_formats()
    return {
        "csv": table.read,
        **dict.fromkeys(["json", "jsonl"], json_book.read),
        **dict.fromkeys(["text", "janko"], text.read),
        **dict.fromkeys(["typescript", "javascript"], script.read),
        **dict.fromkeys(["legup", "opensudoku"], xml_books.read),
        **{format.name: one_line.read for format in (*(it for it, _ in formats.lines), *LINKS)},
        **{format.name: partial(whole_file.read, format, family) for format, family in formats.files},
    }


def reader_for(head: str, context: Context) -> Reader:
    """The reader of the format that the user named, or else of the one that a file's beginning shows."""
    if context.settings.format:
        return readers()[context.settings.format]
    is_json = json_book.STARTS.match(head)
    name = context.file.lower().removesuffix(".gz")
    for format, family in () if is_json else all_formats().files:
        if name.endswith(tuple(format.suffixes)) or format.recognises(head):
            return partial(whole_file.read, format, family)
    if xml_books.STARTS.match(head, 0, 4096):
        return xml_books.read
    if not head.lstrip().startswith('{"') and script.recognises(head):
        return script.read
    if is_json and head.lstrip().startswith(("{", "[", "#", "/")):
        return json_book.read
    if table.layout_of(head, context):
        return table.read
    if is_json:
        return json_book.read
    return one_line.read if one_line.recognises(head) else text.read


def context_for(file: str, settings: ReadSettings, listing: Listing) -> Context:
    """Raises InvalidArgument if a setting makes no sense."""
    if settings.format is not None and settings.format not in readers():
        raise InvalidArgument(f"the format must be one of: {', '.join(readers())}", "format")
    if settings.family:
        family_called(settings.family)
    context = Context(file, settings, listing)
    for role, _ in context.mapped:
        if role not in (roles := all_formats().roles | {"name", "solution", "size"}):
            raise InvalidArgument(f"there is no role {shown(role)}; there are {in_words(sorted(roles), 60)}", "map")
    return context


def read_stream(raw: IO[bytes], file: str, settings: ReadSettings, listing: Listing | None = None) -> Iterator[Entry]:
    """Raises ReadError if the stream is not a book, or breaks off."""
    return entries_in(raw, context_for(file, settings, listing or Listing()))


def entries_in(raw: IO[bytes], context: Context) -> Iterator[Entry]:
    """The puzzles of a stream, in whatever container."""
    with explaining_failure(context):
        start = raw.read(8)
        if picture.recognises(start):
            yield picture.read(start, raw, context)
        elif start.startswith(workbook.SIGNATURES):
            yield from _sheets_entries(start + raw.read(MAX_DOCUMENT), context)
        else:
            yield from text_entries(Text(raw, start), context)


@contextmanager
def explaining_failure(context: Context) -> Iterator[None]:
    """Around the reading of a file: raises ReadError, with the place, if it breaks off or has no puzzle."""
    try:
        yield
    except FAILURES as error:
        place = f" after puzzle {context.rows}" if context.rows else ""
        raise ReadError(f"{context.file}: can't be read{place}: {getattr(error, 'strerror', '') or error}") from None
    if not context.rows:
        raise ReadError(f"{context.file}: there is no puzzle in it")


def text_entries(source: Text, context: Context) -> Iterator[Entry]:
    """The puzzles of a text, in whatever format."""
    context.head = source.head
    return reader_for(source.head, context)(source, context)


def _sheets_entries(data: bytes, context: Context) -> Iterator[Entry]:
    """A sheet with nothing like a puzzle on it, such as a cover, is passed over."""
    file = context.file
    sheets = list(workbook.sheets(data))
    for name, content in sheets:
        context.file = f"{file}, sheet {name}" if len(sheets) > 1 else file
        for entry in text_entries(Text(io.BytesIO(content.encode())), context):
            if isinstance(entry, Invalid) and UNKNOWN_FORMAT in entry.error and not suspects_a_puzzle(content):
                context.rows -= 1
            else:
                yield entry
    context.file = file


def read_text(content: str | bytes, settings: ReadSettings, file: str = "text") -> Iterator[Entry]:
    """The puzzles in a file's contents."""
    data = content.encode(errors="replace") if isinstance(content, str) else content
    return read_stream(io.BytesIO(data), file, settings)


def is_typed(argument: str) -> bool:
    """Whether an argument is itself a puzzle, such as a grid, a link or an SBN string."""
    if os.path.exists(argument):
        return False
    is_text = "\n" in argument or json_book.STARTS.match(argument) or LINK.match(argument)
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
            yield from read_stream(raw, name, settings, manifest.listing_beside(name))


def open_book(path: str) -> IO[bytes]:
    """Opens a file to read, or raises ReadError with the cause."""
    try:
        return open(path, "rb")
    except IsADirectoryError:
        raise ReadError(f"{path}: this is a folder; name its files, or use `starcert book`") from None
    except (OSError, ValueError) as error:
        raise ReadError(f"{path[:200]}: {getattr(error, 'strerror', error)}") from None


def tolerantly(entries: Iterator[Entry], file: str, rows: int = 0) -> Iterator[Entry]:
    """An unreadable file becomes one last invalid row, so that other files are still answered. `rows` came before."""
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
    return suspects_a_puzzle(start.decode(errors="replace"))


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
