"""Reports with a record for each row: JSON Lines, CSV and JUnit XML. None holds an answer."""

import csv
import json
from collections.abc import Iterator
from contextlib import contextmanager

from starcert_puzzles.files import replacing
from starcert_puzzles.formats.table import protect
from starcert_puzzles.words import printable

from .findings import BookRow, RowHandler
from .junit import suite_in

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


@contextmanager
def junit_report(path: str) -> Iterator[RowHandler]:
    """Writes JUnit XML, in which each row is a test case."""
    taken: set[int] = set()  # hashes, which take less memory than names

    def add_case(row: BookRow) -> None:
        # GitLab keeps only one of the cases that have the same name.
        file, line, position = row.place
        name = row.name
        while hash((file, printable(name))) in taken:
            name = f"{name} (row {position})"
        taken.add(hash((file, printable(name))))
        errors = "; ".join(finding.message for finding in row.findings if finding.severity == "error")
        attributes = {"classname": file, "name": name, "file": file, "line": str(line)}
        suite.add(attributes, row.findings, f"{row.puzzle.source}: {errors}")

    with suite_in(path, "starcert book") as suite:
        yield add_case


TABLES = {"jsonl": jsonl_report, "csv": csv_report, "junit": junit_report}
