"""Turns a batch of entries into rows: checks each, and certifies and grades it if that was asked for."""

from collections.abc import Iterator, Sequence
from typing import Any

from starcert_puzzles.puzzle import Entry, Puzzle

from ..api.errors import ServiceError
from ..api.options import CertifyOptions, CheckOptions, GradeOptions
from ..api.results import MULTIPLE, UNIQUE, UNKNOWN, Result
from ..execution.operations import perform
from ..execution.runners import Run
from ..families import FAMILIES
from .findings import BookRow, Finding
from .policy import BookOptions
from .row_findings import own_findings
from .stated import stated_count

CONTROL_BUDGET = 100  # enough for the control puzzles, however small the book's budget is


class Inspector:
    """Runs the operations that the gate needs. It keeps no state, so several threads can use one."""

    def __init__(self, options: BookOptions, run: Run, is_shared: bool = False) -> None:
        """With `is_shared`, `run` takes functions too, and has other processes for them."""
        self._options = options
        self._is_shared = is_shared
        self._portable_options = options.portable()
        self._run = run
        self._certify_options = CertifyOptions(options.engine, options.budget) if options.out else None
        self._plain_check_options = CheckOptions(options.engine, options.budget)
        self._redundancy_check_options = CheckOptions(options.engine, options.budget, needed=True)
        self._grade_options = GradeOptions(
            options.budget, no_symmetry=not options.symmetry, trace=False, ratings=options.ratings, tiers=options.tiers
        )

    def require_controls(self, kind: type[Puzzle]) -> None:
        """Tries a family's control puzzles. A gate that passes these would pass anything."""
        ambiguous, impossible = self.rows(list(kind.controls()))
        if not kind.can_be_ambiguous:
            _require_caught(ambiguous, "impossible", code="no-solution")
        elif self._options.expect == "unique" or ambiguous.verdict is not MULTIPLE:
            _require_caught(ambiguous, "ambiguous", code="ambiguous")
        _require_caught(impossible, "impossible", code="no-solution")

    def rows(self, entries: list[Entry]) -> list[BookRow]:
        """A row for each entry, with the findings that don't depend on other rows."""
        if self._is_shared and not (self._certify_options or self._options.grade):
            return list(map(_row_from, entries, self._run(_inspect_elsewhere, entries, self._portable_options)))
        rows = [BookRow(entry, result, []) for entry, result in zip(entries, self._check(entries))]
        if self._certify_options:
            for row, result in zip(rows, self._run("certify", entries, self._certify_options)):
                _take_certified_result(row, result)
        if self._options.grade:
            self._grade([row for row in rows if row.verdict is UNIQUE])
        severity = self._options.severity
        for row in rows:
            if row.result.count > 1:
                self._count(row)
            if problems := own_findings(row, self._options):
                row.findings = [Finding(code, severity(code), message) for code, message in problems]
            if isinstance(row.puzzle, Puzzle):
                row.key = row.puzzle.canonical_key
        return rows

    def _count(self, row: BookRow) -> None:
        """Counts far enough to test the number of solutions that the row states."""
        stated = stated_count(row.puzzle)
        if stated is not None and stated > 1:
            options = CheckOptions(self._options.engine, self._options.budget, stated + 1, count_only=True)
            (row.counted,) = self._run("check", [row.puzzle], options)

    def _check(self, entries: Sequence[Entry]) -> list[Result]:
        """A result for each entry, in order. Tests of redundancy are costly, so they run only where wanted."""
        wanted = {name for name, family in FAMILIES.items() if self._options.wants(family.redundancy_code)}
        is_tested = [isinstance(entry, Puzzle) and entry.family in wanted and entry.has_parts for entry in entries]
        plain = [entry for entry, test in zip(entries, is_tested) if not test]
        tested = [entry for entry, test in zip(entries, is_tested) if test]
        plain_results = self._check_group(plain, self._plain_check_options)
        tested_results = self._check_group(tested, self._redundancy_check_options)
        return [next(tested_results if test else plain_results) for test in is_tested]

    def _check_group(self, entries: list[Entry], options: CheckOptions) -> Iterator[Result]:
        if not entries:
            return iter([])
        return iter(self._run("check", entries, options))

    def _grade(self, rows: list[BookRow]) -> None:
        if not rows:
            return
        grades = self._run("grade", [row.puzzle for row in rows], self._grade_options)
        for row, grade in zip(rows, grades):
            row.grade = grade


def _inspect_elsewhere(entries: list[Entry], options: BookOptions) -> list[tuple[Any, ...]]:
    """The parts of each row but its puzzle, which the caller has, and which would take longer to send than to check."""
    rows = Inspector(options, perform).rows(entries)
    for row in rows:
        del row.result.puzzle
    return [(vars(row.result), row.findings, row.counted, row.key) for row in rows]


def _row_from(entry: Entry, parts: tuple[Any, ...]) -> BookRow:
    result = Result.__new__(Result)
    result.__dict__, findings, counted, key = parts
    result.puzzle = entry
    return BookRow(entry, result, findings, None, None, counted, key)


def _require_caught(control: BookRow, name: str, code: str) -> None:
    if not any(finding.code == code and finding.severity == "error" for finding in control.findings):
        raise ServiceError(f"the {name} control puzzle came out as {control.verdict}, so no result can be trusted")


def _take_certified_result(row: BookRow, result: Result) -> None:
    """Puts certify's result in the place of check's. The two must not contradict each other."""
    both_decided = UNKNOWN not in (result.verdict, row.verdict)
    if both_decided and result.verdict is not row.verdict:
        raise ServiceError(f"{row.name} was checked as {row.verdict}, but certified as {result.verdict}")
    result.needed = row.result.needed
    row.certified = result.certificate is not None
    if result.verdict is UNKNOWN and row.verdict is MULTIPLE:
        return  # two solutions show that it is ambiguous, even without a certificate
    row.result = result
