"""Finds a puzzle that is repeated in any book, and a name or an answer that is repeated within one."""

from array import array
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from starcert_puzzles.puzzle import Puzzle
from starcert_puzzles.source import Source

from .findings import BookRow, Finding
from .policy import BookOptions


class Identities(NamedTuple):
    """What tells the puzzles among some rows of one file apart. It is in columns, which are cheap to send."""

    file: str
    positions: list[int]  # among those rows
    lines: list[int]
    families: list[str]
    keys: list[int]
    names: list[str]
    answers: list[tuple[int, str | None]]  # with their widths; empty unless repeated ones are looked for

    @classmethod
    def of(cls, rows: list[BookRow], options: BookOptions) -> "Identities":
        positions = [at for at, row in enumerate(rows) if isinstance(row.puzzle, Puzzle)]
        valid: list[Any] = [rows[at] for at in positions]
        wants_answers = options.wants("repeated-answer")
        return cls(
            rows[0].place[0] if rows else "",
            positions,
            [row.puzzle.source.line for row in valid],
            [row.puzzle.family for row in valid],
            [int(row.key, 16) for row in valid],
            [row.puzzle.name for row in valid],
            [(row.puzzle.width, row.result.solution) for row in valid] if wants_answers else [],
        )


class DuplicateFinder:
    """Remembers every puzzle so far, in about 230 bytes each. Puzzles are numbered from 0 as they come."""

    def __init__(self, options: BookOptions, is_one_book: bool = False) -> None:
        self._is_one_book = is_one_book  # whatever files its rows come from
        self._severity = options.severity
        self._first_with_key: dict[int, int] = {}
        self._first_with_name: dict[str, dict[str, int]] = defaultdict(dict)  # by family, in the current file
        self._first_with_answer: dict[tuple[object, ...], int] = {}  # likewise
        # For each puzzle. An object for each would take far more memory.
        self._names: list[str] = []
        self._lines = array("Q")
        # For each file.
        self._files: list[str] = []
        self._file_starts: list[int] = []  # the number of its first puzzle

    def add(self, new: Identities) -> list[tuple[int, Finding]]:
        """Remembers the puzzles. Returns a finding, with its row's position, for whatever has come before."""
        if self._files[-1:] != [new.file]:
            self._begin_file(new.file)
        numbers = list(range(len(self._names), len(self._names) + len(new.names)))
        self._names += new.names
        self._lines.extend(new.lines)
        found = []
        for at, first in _repeats(self._first_with_key, new.keys, numbers):
            message = f"{self._describe(numbers[at])} is the same puzzle as {self._describe(first)}"
            found.append((at, "duplicate", message))
        for at, (family, name, number) in enumerate(zip(new.families, new.names, numbers)):
            if (first := self._first_with_name[family].setdefault(name, number)) != number:
                found.append(
                    (at, "duplicate-name", f"its name is also that of the puzzle on line {self._lines[first]}")
                )
        for at, (family, (width, answer), number) in enumerate(zip(new.families, new.answers, numbers)):
            if answer and (first := self._first_with_answer.setdefault((family, width, answer), number)) != number:
                found.append((at, "repeated-answer", f"it has the same answer as {self._describe(first)}"))
        return [(new.positions[at], Finding(code, self._severity(code), message)) for at, code, message in found]

    def _begin_file(self, file: str) -> None:
        self._files.append(file)
        self._file_starts.append(len(self._names))
        self._first_with_name.clear()
        if not self._is_one_book:
            self._first_with_answer.clear()

    def _describe(self, number: int) -> str:
        file = self._files[bisect_right(self._file_starts, number) - 1]
        return f"{self._names[number]} ({Source(file, self._lines[number], 0)})"


def _repeats(first_with: dict[int, int], keys: list[int], numbers: list[int]) -> Iterator[tuple[int, int]]:
    """Notes each new key's number. Gives the place of each other key, and the number with which it first came."""
    firsts = list(map(first_with.setdefault, keys, numbers))
    if firsts != numbers:
        yield from ((at, first) for at, first in enumerate(firsts) if first != numbers[at])
