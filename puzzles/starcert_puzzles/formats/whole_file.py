"""Formats in which a whole file is one puzzle, so that a fault must be placed on its own line."""

import os
from collections.abc import Callable, Iterator

from ..errors import InvalidPuzzle
from ..puzzle import Entry, Puzzle
from .context import Context
from .decoding import Text


class NumberedLines:
    """The lines that are not blank, without the space around them. `number` is that of the latest."""

    def __init__(self, source: Text) -> None:
        self._source = source
        self.number = 1

    def __iter__(self) -> Iterator[str]:
        for number, line in enumerate(self._source.lines(), 1):
            if stripped := line.strip().strip("\x1a\0"):
                self.number = number
                yield stripped


def read_whole(
    source: Text, context: Context, family: str, make: Callable[[NumberedLines, Context], Puzzle]
) -> Iterator[Entry]:
    """The file's puzzle, named after it, or the reason why it is none."""
    lines = NumberedLines(source)
    name = os.path.splitext(os.path.basename(context.file))[0]
    try:
        context.require_family(family)
        puzzle = make(lines, context)
    except InvalidPuzzle as error:
        yield context.refuse(lines.number, str(error), name)
    else:
        yield context.entry(1, lambda made, _: made, puzzle, name)
