"""Streams every row of every book through the inspector, and hands each to the reports."""

import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing

from starcert_puzzles.files import FilePath, locked_folder
from starcert_puzzles.overwriting import require_no_loss
from starcert_puzzles.puzzle import Invalid
from starcert_puzzles.source import Source

from ..api.results import Result
from ..execution.runners import Run, storing
from .batches import Batch, Batches, mismatches
from .discovery import DiscoveredBooks, UploadedBook
from .duplicates import DuplicateFinder
from .findings import BookFile, BookReport, BookRow, Finding, RowHandler, book_path
from .own_files import RELEASE_FILES, require_room_for_report
from .policy import BookOptions
from .schedule import Schedule
from .tables import TABLES


def run_gate(
    paths: Sequence[str | UploadedBook], options: BookOptions, run: Run, workers: int, is_shared: bool = False
) -> BookReport:
    """Inspects the books at these paths, and writes the reports and certificates that the options ask for.

    With `is_shared`, `run` takes functions too, and has other processes for them.
    """
    outputs = _report_paths(options)
    found = DiscoveredBooks(paths)
    books = found.books
    _require_no_loss(found, outputs, options)
    files = {book.path: BookFile(book.path) for book in books}
    report = BookReport(list(files.values()), found.skipped, tiers=options.ladder)

    with ExitStack() as stack:
        if options.store is not None:
            from ..certificates.store import Store

            run = storing(run, stack.enter_context(closing(Store(options.store))))
        if options.out:
            stack.enter_context(locked_folder(options.out))
        # Each report finishes its file when the block ends well. The last entered ends first.
        handlers = _open_reports(stack, outputs, options, report, run)
        if options.out:
            from .archive import certifying

            add_to_archive, run = stack.enter_context(certifying(options, report, run))
            handlers.append(add_to_archive)

        def hand_out(rows: list[BookRow]) -> None:
            report.counts.update([(finding.severity, finding.code) for row in rows for finding in row.findings])
            for row in rows:
                for handle in handlers:
                    handle(row)
                if row.findings and options.on_problem:
                    options.on_problem(row)

        if options.wants("missing-book"):
            hand_out(list(_missing_books(found, options)))
        duplicates = DuplicateFinder(options)
        schedule = Schedule(options)
        listed_stars = {book.path: book.listed_stars for book in books}
        total_bytes = sum(book.size for book in books)
        batches = Batches(options, run, workers, is_shared)
        for batch in batches.of(books):
            repeats = duplicates.add(batch.identities)
            batches.complete(batch, [at for at, _ in repeats])
            for at, finding in repeats:
                batch.rows[at].findings.append(finding)
            rows = list(batch.rows.values())
            schedule.add_all(rows)
            file = files[book_path(batch.identities.file, files)]
            _settle_findings(rows, listed_stars[file.path], options)
            _add_to_totals(batch, file, report)
            hand_out(rows)
            if options.on_progress:
                options.on_progress(sum(book.bytes_read for book in books), total_bytes)
        hand_out(list(schedule.gaps()))
        for book in books:
            files[book.path].sha256 = book.sha256
    return report


def _report_paths(options: BookOptions) -> dict[str, str]:
    """The path of each kind of report that was asked for."""
    paths = {"jsonl": options.jsonl, "csv": options.csv, "junit": options.junit, "html": options.html}
    return {kind: os.fspath(path) for kind, path in paths.items() if path}


def _require_no_loss(found: DiscoveredBooks, reports: dict[str, str], options: BookOptions) -> None:
    outputs: list[FilePath] = list(reports.values())
    if options.out:
        outputs += [options.out, *(os.path.join(options.out, name) for name in RELEASE_FILES)]
    require_no_loss([*found.files, options.sign_key, *options.techniques], outputs, options.store)
    for kind, path in reports.items() if not options.force else ():
        require_room_for_report(path, kind)


def _open_reports(
    stack: ExitStack, outputs: dict[str, str], options: BookOptions, report: BookReport, run: Run
) -> list[RowHandler]:
    """A handler for each report, and for the caller if they want the rows."""
    handlers: list[RowHandler] = []
    if options.keep_rows:
        handlers.append(report.rows.append)
    if options.on_row:
        handlers.append(options.on_row)
    for kind, open_table in TABLES.items():
        if kind in outputs:
            handlers.append(stack.enter_context(open_table(outputs[kind])))
    if options.html:
        from .html_report import html_report

        handlers.append(stack.enter_context(html_report(options, report, run)))
    return handlers


def _missing_books(found: DiscoveredBooks, options: BookOptions) -> Iterator[BookRow]:
    """A row for each book that a manifest lists, but that is not there."""
    certified = False if options.out else None
    for manifest, book_id in found.missing:
        stem = "daily_*" if book_id == "daily" else book_id
        message = f"the manifest lists {book_id}, but there is no {stem}.csv beside it"
        absent = Invalid(message, "", book_id, Source(manifest, 0, 0))
        finding = Finding("missing-book", options.severity("missing-book"), message)
        yield BookRow(absent, Result.invalid(absent), [finding], certified)


def _settle_findings(rows: list[BookRow], listed_stars: int | None, options: BookOptions) -> None:
    """Compares the rows with their manifest, and drops what is to be ignored."""
    for row in rows if listed_stars or options.ignore else ():
        for code, message in mismatches(row, listed_stars) if listed_stars else ():
            row.findings.append(Finding(code, options.severity(code), message))
        row.findings = [finding for finding in row.findings if finding.code not in options.ignore]


def _add_to_totals(batch: Batch, file: BookFile, report: BookReport) -> None:
    file.verdicts += batch.verdicts
    file.failed += sum([row.failed for row in batch.rows.values() if row.findings])
    report.certified += batch.certified
    report.scores += batch.scores
    report.rules += batch.rules
    report.examples |= {puzzle.family: puzzle for puzzle in batch.examples}
