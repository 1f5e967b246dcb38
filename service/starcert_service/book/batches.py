"""Inspects the books a batch at a time. Other processes read a long book's parts themselves, and send back little."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, groupby
from operator import attrgetter

from starcert_puzzles.formats.parts import Part
from starcert_puzzles.formats.reading import picked
from starcert_puzzles.puzzle import Entry, Invalid, Puzzle
from starcert_puzzles.source import Caution

from ..execution.operations import perform
from ..execution.runners import Run, in_batches
from .discovery import Book
from .duplicates import Identities
from .findings import BookRow
from .inspecting import CONTROL_BUDGET, Inspector
from .policy import BookOptions

_LEAST_BYTES_A_WORKER = 1 << 19  # so that each gets several parts
_SECONDS_A_PART = 0.3  # with its wait for a worker; long, since a reader takes milliseconds to start
_file_of = attrgetter("puzzle.source.file")


@dataclass
class Batch:
    """Rows that follow each other in one file. The totals cover them all, even those left out of `rows`."""

    rows: dict[int, BookRow]  # by position
    identities: Identities
    verdicts: Counter[str]
    certified: int
    scores: Counter[tuple[str, int]]
    rules: Counter[str]
    examples: list[Puzzle]  # one of each family
    part: Part | None = None  # from which the rows that were left out can be read again

    @classmethod
    def of(cls, rows: list[BookRow], options: BookOptions) -> "Batch":
        puzzles = [row.puzzle for row in rows if isinstance(row.puzzle, Puzzle)]
        stated = [rule for puzzle in puzzles for rule in puzzle.stated_rules().items()]
        return cls(
            dict(enumerate(rows)),
            Identities.of(rows, options),
            Counter([row.result.verdict for row in rows]),
            sum([1 for row in rows if row.certified]),
            Counter([(row.grade.tier, row.grade.score) for row in rows if row.grade and row.grade.tier]),
            Counter([f"{rule.replace('_', ' ')} {'on' if is_on else 'off'}" for rule, is_on in stated]),
            list(dict(zip(map(type, puzzles), puzzles)).values()),
        )


class Batches:
    """The batches of some books, in order. With `is_shared`, `run` takes functions too, and has other processes."""

    def __init__(self, options: BookOptions, run: Run, workers: int, is_shared: bool) -> None:
        self._options = options
        self._run = run
        self._workers = workers
        self._threads = 2 * workers if is_shared else workers  # so that a worker's next batch is ready when it is
        self._inspector = Inspector(options, run, is_shared)
        self._control_inspector = Inspector(replace(options, budget=CONTROL_BUDGET), run)
        self._controlled: set[type] = {Invalid}
        # Beside certifying or grading, reading costs nothing.
        self._may_cut = is_shared and not (options.out or options.grade or options.row or options.name)

    def of(self, books: list[Book]) -> Iterator[Batch]:
        """Nothing is read until the first is asked for."""
        options = self._options
        for is_cut, alike in groupby(books, self._is_worth_cutting):
            if is_cut:
                yield from chain.from_iterable(map(self._of_long_book, alike))
            else:
                entries = chain.from_iterable(book.entries(options.settings) for book in alike)
                yield from self._of_entries(picked(entries, options.row, options.name))

    def complete(self, batch: Batch, positions: Iterable[int]) -> None:
        """Sees to it that the batch has the rows at these positions."""
        if batch.part and (lacking := set(positions) - batch.rows.keys()):
            entries = batch.part.entries() or []
            rows = Inspector(self._options, perform).rows([entries[at] for at in lacking])
            batch.rows = dict(sorted([*batch.rows.items(), *zip(lacking, rows)]))

    def _is_worth_cutting(self, book: Book) -> bool:
        is_long = book.size >= self._workers * _LEAST_BYTES_A_WORKER
        return self._may_cut and is_long and book.can_be_cut(self._options.settings)

    def _of_entries(self, entries: Iterable[Entry]) -> Iterator[Batch]:
        for rows in in_batches(self._inspector.rows, self._after_controls(entries), self._threads):
            for _, of_one_file in groupby(rows, _file_of):
                yield Batch.of(list(of_one_file), self._options)

    def _of_long_book(self, book: Book) -> Iterator[Batch]:
        with book.cutter(self._options.settings) as cutter:
            answers = in_batches(self._send, cutter.parts(), self._threads, seconds=_SECONDS_A_PART)
            for parts, batch in chain.from_iterable(answers):
                if batch is None:
                    break
                list(self._after_controls(batch.examples))
                cutter.settle(parts)
                yield batch
            yield from self._of_entries(book.entries_left_by(cutter))

    def _send(self, parts: list[Part]) -> list[tuple[int, Batch | None]]:
        part = Part.joined(parts)
        (batch,) = self._run(_inspect_parts, [part], (self._options.portable(), self._options.needs_every_row))
        return [(len(parts), batch and replace(batch, part=part))]

    def _after_controls(self, entries: Iterable[Entry]) -> Iterator[Entry]:
        """The entries. Before the first of each family, that family's control puzzles must be caught."""
        for entry in entries:
            if type(entry) not in self._controlled and isinstance(entry, Puzzle):
                self._control_inspector.require_controls(type(entry))
                self._controlled.add(type(entry))
            yield entry


def _inspect_parts(parts: list[Part], wishes: tuple[BookOptions, bool]) -> list[Batch | None]:
    """What a worker does. It gives None for a part that can't be read by itself."""
    (part,), (options, needs_every_row) = parts, wishes
    entries = part.entries()
    if entries is None:
        return [None]
    batch = Batch.of(Inspector(options, perform).rows(entries), options)
    if not needs_every_row:
        stars = part.origin.listing.stars
        batch.rows = {at: row for at, row in batch.rows.items() if row.findings or (stars and mismatches(row, stars))}
    return [batch]


def mismatches(row: BookRow, listed_stars: int) -> list[Caution]:
    """How the row differs from what a manifest says of its book."""
    return row.puzzle.differences_from_manifest(listed_stars) if isinstance(row.puzzle, Puzzle) else []
