"""Cuts a long book that has a puzzle on each line into parts, which other processes can read by themselves.

The cutter only guesses that each line is one row. Reading a part tests that guess, on its own lines and on the next.
From the first part that fails, say at a second header or a quoted line break, the book is read in the usual way.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import IO, NamedTuple

from ..puzzle import Entry
from . import json_book, one_line, picture, reading, table, workbook
from .context import Context, Listing, ReadSettings
from .decoding import Excerpt, Text


class Origin(NamedTuple):
    """What all the parts of a book share."""

    file: str
    settings: ReadSettings
    listing: Listing
    head: str
    header_line: int  # 0 if there is none
    delimiter: str  # of a table

    def context(self, rows_before: int) -> Context:
        context = reading.context_for(self.file, self.settings, self.listing)
        context.rows = rows_before
        return context

    def row_lines(self, first_line: int, text: str) -> list[int]:
        """The numbers of all lines but those that can't matter. A # by itself is a table's field, and no comment."""
        no_comment = "#" + self.delimiter if self.delimiter else ()
        return [
            number
            for number, line in enumerate(text.split("\n"), first_line)
            if line and (line[0] != "#" or line.startswith(no_comment)) and number > self.header_line
        ]


class Part(NamedTuple):
    """Some whole lines of a book."""

    origin: Origin
    first_line: int
    rows_before: int
    text: str
    following: str  # what comes next, through the next row, which might turn out to belong to the last one

    @classmethod
    def joined(cls, parts: Sequence["Part"]) -> "Part":
        """From some that follow each other."""
        return parts[0]._replace(text="".join(part.text for part in parts), following=parts[-1].following)

    def entries(self) -> list[Entry] | None:
        """Just what reading the whole book gives for these lines. None unless each is a row by itself."""
        text = self.text + self.following
        excerpt = Excerpt(self.origin.head, self.first_line, [text])
        try:
            entries = list(reading.text_entries(excerpt, self.origin.context(self.rows_before)))
        except reading.FAILURES:
            return None
        lines = [entry.source and entry.source.line for entry in entries]
        return entries[:-1] if lines == self.origin.row_lines(self.first_line, text) else None


def can_be_cut(raw: IO[bytes], context: Context) -> bool:
    """Whether a stream is in a format that may have a puzzle on each line. It uses up the stream."""
    try:
        start = raw.read(8)
        if picture.recognises(start) or start.startswith(workbook.SIGNATURES):
            return False
        return _has_rows_on_lines(Text(raw, start).head, context)
    except reading.FAILURES:
        return False


def _has_rows_on_lines(head: str, context: Context) -> bool:
    reader = reading.reader_for(head, context)
    return reader in (table.read, one_line.read) or (
        reader is json_book.read and json_book.has_value_on_each_line(head)
    )


class Cutter:
    """Hands out a book's parts, and keeps each until it is told that it has been read."""

    def __init__(self, raw: IO[bytes], file: str, settings: ReadSettings, listing: Listing) -> None:
        context = reading.context_for(file, settings, listing)
        text = Text(raw)
        layout = table.layout_of(text.head, context) if reading.reader_for(text.head, context) is table.read else None
        header_line = layout.first_line - bool(layout.headings) if layout else 0
        self._origin = Origin(file, settings, listing, text.head, header_line, layout.delimiter if layout else "")
        self._blocks = text.blocks
        self._unread = deque[Part]()
        self._uncut = ""  # what has been taken from the blocks, but is in no part yet
        self._line = 1  # with which that begins
        self._rows = 0  # before it
        self._failure: Exception | None = None

    def parts(self) -> Iterator[Part]:
        """One for each block of the file, as long as that has rows. The last row is always left for `rest`."""
        try:
            for block in self._blocks:
                self._uncut += block
                whole_lines = self._uncut[: self._uncut.rfind("\n") + 1]
                rows = self._origin.row_lines(self._line, whole_lines)
                if len(rows) < 2:
                    return
                yield self._cut(whole_lines, rows)
        except reading.FAILURES as failure:
            self._failure = failure

    def _cut(self, whole_lines: str, rows: list[int]) -> Part:
        """A part that ends before the last of these rows."""
        lines_after = whole_lines.count("\n") - (rows[-1] - self._line)
        text = whole_lines.rsplit("\n", lines_after + 1)[0] + "\n"
        self._unread.append(Part(self._origin, self._line, self._rows, text, whole_lines[len(text) :]))
        self._uncut = self._uncut[len(text) :]
        self._line = rows[-1]
        self._rows += len(rows) - 1
        return self._unread[-1]

    def settle(self, count: int) -> None:
        """The first so many of the parts that are out have been read."""
        for _ in range(count):
            self._unread.popleft()

    @property
    def rows_read(self) -> int:
        """In the parts that have been settled."""
        return self._unread[0].rows_before if self._unread else self._rows

    def rest(self) -> Iterator[Entry]:
        """The entries after the settled parts. Raises ReadError if the book breaks off."""
        context = self._origin.context(self.rows_read)
        first_line = self._unread[0].first_line if self._unread else self._line
        with reading.explaining_failure(context):
            yield from reading.text_entries(Excerpt(self._origin.head, first_line, self._blocks_left()), context)

    def _blocks_left(self) -> Iterator[str]:
        while self._unread:
            yield self._unread.popleft().text
        yield self._uncut
        if self._failure:
            raise self._failure
        yield from self._blocks
