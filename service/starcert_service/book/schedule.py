"""Finds the days that a dated schedule has twice, or lacks. All the books together are one schedule."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from itertools import pairwise

from starcert_puzzles.puzzle import Invalid, Puzzle
from starcert_puzzles.source import Source

from ..api.results import Result
from .findings import BookRow, Finding
from .policy import BookOptions

_DATE = re.compile(r"(?<![0-9])([0-9]{4})[-/.]?([0-9]{2})[-/.]?([0-9]{2})(?![0-9])")


def date_of(puzzle: Puzzle) -> date | None:
    """From its `date` key or column, or else from its name."""
    extras = puzzle.source.extras if puzzle.source else {}
    for text in [*(str(value) for key, value in extras.items() if key.lower() == "date"), puzzle.name]:
        if match := _DATE.search(text):
            with suppress(ValueError):
                return date(*map(int, match.groups()))
    return None


class Schedule:
    """The rows may come in any order."""

    def __init__(self, options: BookOptions) -> None:
        self._options = options
        self._codes = [code for code in ("schedule-double", "schedule-gap") if options.wants(code)]
        self._days: dict[str, dict[date, Source]] = defaultdict(dict)  # by family

    def _finding(self, code: str, message: str) -> Finding:
        return Finding(code, self._options.severity(code), message)

    def add_all(self, rows: list[BookRow]) -> None:
        """Remembers each row's day, and gives it a finding if that is taken, or if it has none."""
        for row in rows if self._codes else ():
            self._add(row)

    def _add(self, row: BookRow) -> None:
        puzzle = row.puzzle
        if not isinstance(puzzle, Puzzle) or not puzzle.source:
            return
        day = date_of(puzzle)
        if day is None:
            row.findings.append(self._finding(self._codes[-1], "it has no date, so it fills no day of the schedule"))
            return
        first = self._days[puzzle.family].setdefault(day, puzzle.source)
        if first is not puzzle.source and "schedule-double" in self._codes:
            row.findings.append(self._finding("schedule-double", f"{day} has a puzzle already: {first}"))

    def gaps(self) -> Iterator[BookRow]:
        """Once every row has come: a row for each run of days that a family lacks, within the span of them all."""
        every_day = [day.toordinal() for days in self._days.values() for day in days]
        if "schedule-gap" not in self._codes or not every_day:
            return
        until = self._options.last_day
        first, last = min(every_day), max(*every_day, until.toordinal() if until else 0)
        for family, days in self._days.items():
            for before, after in pairwise([first - 1, *sorted(day.toordinal() for day in days), last + 1]):
                if after - before > 1:
                    beside = days[date.fromordinal(after if after <= last else before)]
                    yield self._gap(family, date.fromordinal(before + 1), date.fromordinal(after - 1), beside.file)

    def _gap(self, family: str, first: date, last: date, file: str) -> BookRow:
        span = str(first) if first == last else f"{first} to {last}"
        message = f"the schedule has no {family} puzzle for {span}"
        absent = Invalid(message, "", span, Source(file, 0, 0))
        finding = self._finding("schedule-gap", message)
        return BookRow(absent, Result.invalid(absent), [finding], False if self._options.out else None)
