"""Streams every row of every book through the inspector, and hands each to the reports."""

import os
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace
from itertools import chain
from typing import Any

from starcert_puzzles.errors import InvalidArgument
from starcert_puzzles.formats.reading import picked
from starcert_puzzles.puzzle import Entry, Invalid, Puzzle, Source

from ..api.results import Result
from ..execution.runners import Run, in_batches
from .discovery import Shelf
from .findings import BookFile, BookReport, BookRow, Finding
from .inspecting import CONTROL_BUDGET, Inspector, Register
from .policy import BookOptions
from .tables import TABLES


def run_gate(paths: list[str], options: BookOptions, run: Run, workers: int) -> BookReport:
    outputs = {kind: os.fspath(path) for kind in (*TABLES, "html") if (path := getattr(options, kind))}
    shelf = Shelf(paths)
    for path in [*paths, *(book.path for book in shelf.books)]:
        if os.path.realpath(path) in map(os.path.realpath, outputs.values()):
            raise InvalidArgument(f"{path} is one of the books, and can't be a report as well")
    files = {book.path: BookFile(book.path) for book in shelf.books}
    listed_stars = {book.path: book.listed_stars for book in shelf.books}
    report, register = BookReport(list(files.values()), shelf.skipped), Register(options)
    total_bytes = sum(book.size for book in shelf.books)

    with ExitStack() as stack:
        # Each takes rows, and finishes its file when the block ends well. The last entered ends first.
        takers: list[Any] = [report.rows.append] * options.keep_rows + [options.on_row] * bool(options.on_row)
        takers += [stack.enter_context(TABLES[kind](outputs[kind], report)) for kind in TABLES if kind in outputs]
        if options.html:
            from .html_report import html_report

            takers.append(stack.enter_context(html_report(options, report, run)))
        if options.out:
            from .archive import certifying

            take, run = stack.enter_context(certifying(options, report, run))
            takers.append(take)
        inspector = Inspector(options, run)
        controller = Inspector(replace(options, budget=CONTROL_BUDGET), run)

        def hand_out(row: BookRow) -> None:
            for finding in row.findings:
                report.counts[finding.severity, finding.code] += 1
            for take in takers:
                take(row)

        for row in _missing(shelf, options):
            hand_out(row)
        entries: Iterator[Entry] = chain.from_iterable(book.entries(options.settings) for book in shelf.books)
        entries = _after_controls(picked(entries, options.row, options.name), controller)
        for rows in in_batches(inspector.rows, entries, workers):
            for row in rows:
                path = row.place[0]
                register.add(row, listed_stars[path])
                _tally(report, files[path], row)
                hand_out(row)
            if options.on_progress:
                options.on_progress(sum(book.bytes_read for book in shelf.books), total_bytes)
        for book in shelf.books:
            files[book.path].sha256 = book.sha256
    return report


def _after_controls(entries: Iterator[Entry], controller: Inspector) -> Iterator[Entry]:
    """The entries. Before the first of each family, that family's control puzzles must be caught."""
    tried: set[type] = {Invalid}
    for entry in entries:
        if type(entry) not in tried and isinstance(entry, Puzzle):
            controller.require_controls(type(entry))
            tried.add(type(entry))
        yield entry


def _missing(shelf: Shelf, options: BookOptions) -> Iterator[BookRow]:
    for manifest, id in shelf.missing:
        message = f"the manifest lists {id}, but there is no {'daily_*' if id == 'daily' else id}.csv beside it"
        absent = Invalid(message, "", id, Source(manifest, 0, 0))
        finding = Finding("missing-book", options.severity("missing-book"), message)
        yield BookRow(absent, Result.invalid(absent), [finding], False if options.out else None)


def _tally(report: BookReport, file: BookFile, row: BookRow) -> None:
    file.verdicts[row.verdict] += 1
    if row.findings:
        file.failed += row.failed
    if row.certified:
        report.certified += 1
    if row.grade and row.grade.tier:
        report.scores[row.grade.tier, row.grade.score] += 1
    if isinstance(row.puzzle, Puzzle):
        for rule, setting in row.puzzle.stated_rules().items():
            report.rules[f"{rule.replace('_', ' ')} {'on' if setting else 'off'}"] += 1
