"""Sweep: runs a generator for each seed, and gates what it makes."""

import json
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import closing, nullcontext
from dataclasses import replace
from itertools import chain
from typing import Any

from starcert_puzzles.errors import InvalidArgument, ReadError
from starcert_puzzles.files import FilePath
from starcert_puzzles.formats.reading import read_text
from starcert_puzzles.overwriting import require_no_loss
from starcert_puzzles.puzzle import Entry, Invalid, Puzzle
from starcert_puzzles.source import Source
from starcert_puzzles.words import shown

from ..book.duplicates import DuplicateFinder, Identities
from ..book.findings import Finding
from ..book.inspecting import CONTROL_BUDGET, Inspector
from ..book.junit import suite_in
from ..book.own_files import require_room_for_report
from ..book.policy import BookOptions
from ..execution.runners import Run, in_batches
from .report import SeedOutcome, SweepReport
from .running import Command, Function, SeedFailed

_FOR_BOOKS_ALONE = (
    "out",
    "jsonl",
    "csv",
    "html",
    "row",
    "name",
    "on_row",
    "on_problem",
    "on_progress",
    "store",
    "until",
    "force",
)


def _figures_in(made: object) -> dict[str, Any] | None:
    """What a game that is proved by play says of itself: an object with `passed`."""
    if isinstance(made, bytes | str):
        try:
            made = json.loads(made, parse_constant=str)  # NaN would spoil the JSON of our own report
        except (ValueError, RecursionError):
            return None
    return dict(made) if isinstance(made, Mapping) and "passed" in made else None


def _ends_in_figures(made: object) -> bool:
    """Whether the last line that it printed is an object with `passed`."""
    return isinstance(made, bytes) and _figures_in(made.rstrip().rpartition(b"\n")[2]) is not None


class Sweep:
    """One generator and one gate."""

    def __init__(
        self, generator: Callable[[Any], object] | Sequence[str], options: BookOptions, seconds: float, run: Run
    ) -> None:
        if not 0 < seconds <= 10**6:
            raise InvalidArgument("seconds must be above 0, and at most 1,000,000", "seconds")
        if idle := [name for name in _FOR_BOOKS_ALONE if getattr(options, name)]:
            raise InvalidArgument(f"{idle[0]} is an option of books, and not of sweeps", idle[0])
        if options.wants("schedule-gap") or options.wants("schedule-double"):
            raise InvalidArgument("a sweep has one run for each day, so it looks for no gaps or doubles", "deny")
        self._generator = Function(generator, seconds) if callable(generator) else Command(generator, seconds)
        words = () if callable(generator) else generator
        self._generator_files = [part for word in words for part in {str(word), str(word).partition("=")[2]} - {"-"}]
        self._options = options
        self._inspector = Inspector(options, run)
        self._control_inspector = Inspector(replace(options, budget=CONTROL_BUDGET), run)
        self._controlled: set[type] = set()

    def over(
        self,
        seeds: Iterable[Any],
        at_least: float,
        workers: int,
        on_seed: Callable[[SeedOutcome], object] | None,
        junit: FilePath | None,
    ) -> SweepReport:
        """The seeds are reported in order, however many run at once."""
        if not 0 <= at_least <= 100:
            raise InvalidArgument("at_least is a percentage, from 0 to 100", "at_least")
        if junit:
            require_no_loss([*self._generator_files, *self._options.techniques], [junit])
            require_room_for_report(os.fspath(junit), "junit")
        report = SweepReport(at_least)
        duplicates = DuplicateFinder(self._options, is_one_book=True)
        batches = in_batches(lambda some: list(map(self._outcome, some)), seeds, workers)
        with closing(self._generator), suite_in(junit, "starcert sweep") if junit else nullcontext() as suite:
            for outcome in chain.from_iterable(batches):
                for at, finding in duplicates.add(Identities.of(outcome.rows, self._options)):
                    outcome.rows[at].findings.append(finding)
                for row in outcome.rows:
                    row.findings = [finding for finding in row.findings if finding.code not in self._options.ignore]
                report.add(outcome)
                if suite:
                    case = {"classname": "sweep", "name": f"seed {outcome.seed}"}
                    suite.add(case, outcome.errors, f"To repeat it: {outcome.command}")
                if on_seed:
                    on_seed(outcome)
            if not report.seeds:
                raise InvalidArgument("there are no seeds to sweep", "seeds")
        return report

    def _outcome(self, seed: object) -> SeedOutcome:
        outcome = SeedOutcome(seed, self._generator.how_to_repeat(seed))
        try:
            made = self._generator.run(seed)
        except SeedFailed as failure:
            outcome.own_findings.append(Finding(failure.code, "error", str(failure)))
            return outcome
        entries = self._entries(made, f"seed {seed}")
        kinds = {type(entry) for entry in entries if isinstance(entry, Puzzle)}
        outcome.figures = _figures_in(made)
        if outcome.figures is not None:
            if (passed := outcome.figures["passed"]) is not True:
                said = "it did not pass" if passed is False else f"passed is {shown(passed)}, and not true"
                outcome.own_findings.append(Finding("not-passed", "error", f"the generator says that {said}"))
            if not kinds and "family" not in outcome.figures:  # with a family, it is a puzzle that can't be read
                return outcome
        elif not kinds and _ends_in_figures(made):
            message = 'the object with "passed" must be all that it prints; other lines belong on standard error'
            outcome.own_findings.append(Finding("invalid", "error", message))
            return outcome
        for kind in kinds - self._controlled:
            self._control_inspector.require_controls(kind)
            self._controlled.add(kind)
        outcome.rows = self._inspector.rows(entries)
        return outcome

    def _entries(self, made: object, place: str) -> list[Entry]:
        """From puzzles, text in any format, or records. What holds none is one invalid row."""
        listed = made if isinstance(made, list | tuple) and not isinstance(made, Invalid) else [made]
        entries = [item for item in listed if isinstance(item, Puzzle | Invalid)]
        if entries and len(entries) == len(listed):
            return [_placed(entry, place, row) for row, entry in enumerate(entries, 1)]
        try:
            text = made if isinstance(made, bytes | str) else json.dumps(made)
            return list(read_text(text, self._options.settings, place))
        except (ReadError, TypeError, ValueError) as error:
            return [Invalid(str(error), "", place, Source(place, 0, 1))]


def _placed(entry: Entry, place: str, row: int) -> Entry:
    """A copy that says which seed it came from."""
    source = Source(place, 0, row, *entry.source[3:]) if entry.source else Source(place, 0, row)
    if isinstance(entry, Invalid):
        return entry._replace(source=source)
    puzzle = entry.with_answer(entry.answer)
    puzzle.name, puzzle.source = entry.name or f"puzzle {row}", source
    return puzzle
