"""Formats in which a whole file is one puzzle, so that a fault must be placed on its own line."""

import os
from collections.abc import Iterable, Iterator

from ..errors import InvalidPuzzle
from ..puzzle import Entry, Puzzle
from .context import Context, Record
from .decoding import Text
from .family import FileFormat
from .interpreting import entry_of


class _NumberedLines:
    """The lines that are not blank, without the space around them. `number` is that of the latest."""

    def __init__(self, lines: Iterable[str], first: int) -> None:
        self._lines = enumerate(lines, first)
        self.number = first

    def __iter__(self) -> Iterator[str]:
        for number, line in self._lines:
            if stripped := line.strip().strip("\x1a\0"):
                self.number = number
                yield stripped


def read(format: FileFormat, family: str, source: Text, context: Context) -> Iterator[Entry]:
    """The file's puzzle, named after it, or those of several files that were joined."""
    name = "" if format.signature else os.path.splitext(os.path.basename(context.file))[0]
    sections: Iterable[tuple[int, Iterable[str]]] = [(1, source.lines())]
    if format.signature:
        sections = ((line, text.split("\n")) for line, text in source.sections(format.signature))
    for first, section in sections:
        lines = _NumberedLines(section, first)
        try:
            decoded = format.read(lines, context)
        except InvalidPuzzle as error:
            yield context.refuse(lines.number, str(error), name, error.field)
        else:
            values = {"$puzzle": decoded} if isinstance(decoded, Puzzle) else decoded
            yield entry_of(Record({"family": family} | values, first, "part", name), context)
