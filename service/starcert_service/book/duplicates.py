"""Finds a puzzle that is repeated in any book, and a name or an answer that is repeated within one."""

from array import array
from bisect import bisect_right
from collections import defaultdict
from typing import Any

from starcert_puzzles.puzzle import Puzzle
from starcert_puzzles.source import Source

from .findings import BookRow, Finding
from .policy import BookOptions


class DuplicateFinder:
    """Remembers every puzzle so far, in about 230 bytes each. Puzzles are numbered from 0 as they come."""

    def __init__(self, options: BookOptions, is_one_book: bool = False) -> None:
        self._is_one_book = is_one_book  # whatever files its rows come from
        self._severity = options.severity
        self._first_with_key: dict[int, int] = {}
        self._first_with_name: dict[str, dict[str, int]] = defaultdict(dict)  # by family, in the current file
        self._first_with_answer: dict[tuple[str, int, str], int] = {}  # likewise
        self._wants_answers = options.wants("repeated-answer")
        # For each puzzle. An object for each would take far more memory.
        self._names: list[str] = []
        self._lines = array("Q")
        # For each file.
        self._files: list[str] = []
        self._file_starts: list[int] = []  # the number of its first puzzle

    def add_all(self, rows: list[BookRow]) -> None:
        """The same as `add` for each. A batch that goes on with one book and repeats nothing is taken at once."""
        puzzles: list[Any] = [row.puzzle for row in rows]
        sources = [puzzle.source for puzzle in puzzles]
        is_plain = len(set(map(type, puzzles))) == 1 and all(sources) and rows[0].key and not self._wants_answers
        if is_plain and {source.file for source in sources} == set(self._files[-1:]):
            names = [puzzle.name for puzzle in puzzles]
            numbers = list(range(len(self._names), len(self._names) + len(rows)))
            with_key, with_name = dict(zip([int(row.key, 16) for row in rows], numbers)), dict(zip(names, numbers))
            known_keys, known_names = self._first_with_key, self._first_with_name[puzzles[0].family]
            are_different = len(with_key) == len(with_name) == len(rows)
            if are_different and known_keys.keys().isdisjoint(with_key) and known_names.keys().isdisjoint(with_name):
                known_keys |= with_key
                known_names |= with_name
                self._names += names
                self._lines.extend([source.line for source in sources])
                return
        for row in rows:
            self.add(row)

    def add(self, row: BookRow) -> None:
        """Remembers the row, and gives it a finding if its puzzle or its name has come before."""
        puzzle = row.puzzle
        if not isinstance(puzzle, Puzzle):
            return
        file, line, _ = row.place
        number = len(self._names)
        if not self._files or self._files[-1] != file:
            self._files.append(file)
            self._file_starts.append(number)
            self._first_with_name.clear()
            if not self._is_one_book:
                self._first_with_answer = {}
        self._names.append(puzzle.name)
        self._lines.append(line)

        first = self._first_with_key.setdefault(int(row.key, 16), number)
        if first != number:
            message = f"{self._describe(number)} is the same puzzle as {self._describe(first)}"
            row.findings.append(Finding("duplicate", self._severity("duplicate"), message))

        first = self._first_with_name[puzzle.family].setdefault(puzzle.name, number)
        if first != number:
            message = f"its name is also that of the puzzle on line {self._lines[first]}"
            row.findings.append(Finding("duplicate-name", self._severity("duplicate-name"), message))

        if self._wants_answers and (answer := row.result.solution):
            first = self._first_with_answer.setdefault((puzzle.family, puzzle.width, answer), number)
            if first != number:
                message = f"it has the same answer as {self._describe(first)}"
                row.findings.append(Finding("repeated-answer", self._severity("repeated-answer"), message))

    def _describe(self, number: int) -> str:
        file = self._files[bisect_right(self._file_starts, number) - 1]
        return f"{self._names[number]} ({Source(file, self._lines[number], 0)})"
