"""Reports with a record for each row: JSON Lines, CSV and JUnit XML. None holds an answer."""

import csv
import json
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from html import escape

from starcert_puzzles.files import replacing
from starcert_puzzles.formats.table import protect
from starcert_puzzles.words import printable

from .findings import BookRow, RowHandler

_COLUMNS = ("file", "line", "row", "name", "verdict", "certified", "tier", "score", "distinct_lines")


@contextmanager
def jsonl_report(path: str) -> Iterator[RowHandler]:
    """Writes one JSON object for each row."""
    with replacing(path) as out:
        yield lambda row: out.write(json.dumps(row.to_json()) + "\n")


@contextmanager
def csv_report(path: str) -> Iterator[RowHandler]:
    """Writes a spreadsheet with one line for each row."""
    with replacing(path) as out:
        out.write("\ufeff")  # or a spreadsheet takes UTF-8 for something else
        writer = csv.writer(out)
        writer.writerow([*_COLUMNS, "errors", "warnings", "messages"])
        yield lambda row: writer.writerow(_csv_cells(row))


def _csv_cells(row: BookRow) -> list[str]:
    record = row.to_json()
    cells = [record.get(column) for column in _COLUMNS]
    for severity in ("error", "warning"):
        cells.append(" ".join(finding.code for finding in row.findings if finding.severity == severity))
    cells.append(" | ".join(finding.message for finding in row.findings))
    return ["" if cell is None else protect(str(cell)) for cell in cells]


def _xml(text: str) -> str:
    return escape(printable(text))  # XML has no way to write most control characters


def _junit_case(row: BookRow, name: str) -> str:
    file, line, _ = row.place
    case = f'<testcase classname="{_xml(file)}" name="{_xml(name)}" file="{_xml(file)}" line="{line}">'
    errors = [finding for finding in row.findings if finding.severity == "error"]
    if errors:
        messages = _xml("; ".join(error.message for error in errors))
        place = _xml(str(row.puzzle.source))
        case += f'<failure type="{errors[0].code}" message="{messages}">{place}: {messages}</failure>'
    if row.findings:
        lines = "\n".join(_xml(f"{severity} {code}: {message}") for code, severity, message in row.findings)
        case += f"<system-out>{lines}</system-out>"
    return case + "</testcase>\n"


@contextmanager
def junit_report(path: str) -> Iterator[RowHandler]:
    """Writes JUnit XML, in which each row is a test case."""
    tests = 0
    failures = 0
    taken: set[int] = set()  # hashes, which take less memory than names

    def add_case(row: BookRow) -> None:
        nonlocal tests, failures
        tests += 1
        if row.failed:
            failures += 1
        # GitLab keeps only one of the cases that have the same name.
        file, _, position = row.place
        name = row.name
        while hash((file, printable(name))) in taken:
            name = f"{name} (row {position})"
        taken.add(hash((file, printable(name))))
        cases.write(_junit_case(row, name))

    # The totals come first in the file, so the cases wait on disk.
    with replacing(path) as out, tempfile.TemporaryFile("w+", encoding="utf-8") as cases:
        yield add_case
        totals = f'name="starcert book" tests="{tests}" failures="{failures}" errors="0"'
        out.write(f'<?xml version="1.0" encoding="UTF-8"?>\n<testsuites {totals}>\n<testsuite {totals}>\n')
        cases.seek(0)
        shutil.copyfileobj(cases, out)
        out.write("</testsuite>\n</testsuites>\n")


TABLES = {"jsonl": jsonl_report, "csv": csv_report, "junit": junit_report}
