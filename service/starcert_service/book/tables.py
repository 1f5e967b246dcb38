"""Reports with a record for each row: JSON Lines, CSV and JUnit XML. None holds an answer."""

import csv
import json
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from html import escape

from starcert_puzzles.files import replacing
from starcert_puzzles.formats.csv_rows import protect
from starcert_puzzles.words import printable

from .findings import BookReport, BookRow

Take = Callable[[BookRow], object]
_COLUMNS = ("file", "line", "row", "name", "verdict", "certified", "tier", "score", "distinct_lines")


@contextmanager
def jsonl_report(path: str, report: BookReport) -> Iterator[Take]:
    with replacing(path) as out:
        yield lambda row: out.write(json.dumps(row.to_json()) + "\n")


@contextmanager
def csv_report(path: str, report: BookReport) -> Iterator[Take]:
    with replacing(path) as out:
        out.write("\ufeff")  # or a spreadsheet takes UTF-8 for something else
        writer = csv.writer(out)
        writer.writerow([*_COLUMNS, "errors", "warnings", "messages"])

        def take(row: BookRow) -> None:
            record = row.to_json()
            cells = ["" if record.get(column) is None else record[column] for column in _COLUMNS]
            cells += [" ".join(it.code for it in row.findings if it.severity == kind) for kind in ("error", "warning")]
            cells.append(" | ".join(finding.message for finding in row.findings))
            writer.writerow([protect(str(cell)) for cell in cells])

        yield take


def _xml(text: str) -> str:
    return escape(printable(text))  # XML has no way to write most control characters


@contextmanager
def junit_report(path: str, report: BookReport) -> Iterator[Take]:
    tests = failures = 0

    def take(row: BookRow) -> None:
        nonlocal tests, failures
        tests, failures, (file, line, _) = tests + 1, failures + row.failed, row.place
        cases.write(f'<testcase classname="{_xml(file)}" name="{_xml(row.name)}" file="{_xml(file)}" line="{line}">')
        if errors := [it for it in row.findings if it.severity == "error"]:
            message = _xml("; ".join(it.message for it in errors))
            cases.write(f'<failure type="{errors[0].code}" message="{message}"/>')
        if row.findings:
            lines = "\n".join(_xml(f"{it.severity} {it.code}: {it.message}") for it in row.findings)
            cases.write(f"<system-out>{lines}</system-out>")
        cases.write("</testcase>\n")

    # The totals come first in the file, so the cases wait on disk.
    with replacing(path) as out, tempfile.TemporaryFile("w+", encoding="utf-8") as cases:
        yield take
        totals = f'name="starcert book" tests="{tests}" failures="{failures}" errors="0"'
        out.write(f'<?xml version="1.0" encoding="UTF-8"?>\n<testsuites {totals}>\n<testsuite {totals}>\n')
        cases.seek(0)
        shutil.copyfileobj(cases, out)
        out.write("</testsuite>\n</testsuites>\n")


TABLES = {"jsonl": jsonl_report, "csv": csv_report, "junit": junit_report}
