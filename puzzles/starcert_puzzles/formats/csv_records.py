"""CSV for any family: a row for each puzzle, with its rules as JSON in the column `record`."""

import csv
import json
import re
import tempfile
from collections.abc import Iterable, Iterator
from typing import IO
from unicodedata import normalize

from ..errors import ConvertError, InvalidPuzzle
from ..puzzle import Entry, Puzzle
from . import unread
from .context import Context
from .csv_rows import DELIMITERS, protect, split, split_or_nothing, unprotect
from .decoding import Text
from .json_record import puzzle_from
from .json_values import parse_json
from .records import Record

_OWN_COLUMNS = ("name", "family", "record", "solution")
_SCIENTIFIC = re.compile(r"[0-9]([.,][0-9]+)?[eE]\+?[0-9]+")


def _delimiter(header: str) -> str | None:
    return next((it for it in DELIMITERS if {"family", "record"} <= set(split_or_nothing(header.lower(), it))), None)


def recognises(head: str) -> bool:
    """By its first line."""
    return _delimiter(head[:4096].partition("\n")[0]) is not None


def _is_garbled_copy(column: str, in_record: object) -> bool:
    """Whether the column holds the record's answer, changed only by the way through a spreadsheet and a reader."""
    if not isinstance(in_record, str):
        return False
    if in_record.isdigit():  # taken for a number, it loses its first zeros or becomes 1.2E+35
        return column == in_record.lstrip("0") or _SCIENTIFIC.fullmatch(column) is not None
    return column == normalize("NFC", in_record)


def _puzzle(row: dict[str, str], context: Context) -> Puzzle:
    rules = parse_json(row["record"], "record")
    if not isinstance(rules, dict) or rules.setdefault("family", row["family"]) != row["family"]:
        raise InvalidPuzzle("the record must be a JSON object of the row's family", "record")
    others = {
        column: value for column, value in row.items() if column not in _OWN_COLUMNS and unread.may_name_a_rule(column)
    }
    unread.account_for(Record(others), context, "column")
    if (answer := row.get("solution")) and not _is_garbled_copy(answer, rules.get("solution")):
        rules["solution"] = answer
    return puzzle_from(Record(rules), context)


def read(source: Text, context: Context) -> Iterator[Entry]:
    """No field holds a line break."""
    lines = enumerate(source.lines(), 1)
    _, header = next(lines)
    delimiter = _delimiter(header) or ","
    columns = [
        it.lower() if it.lower() in _OWN_COLUMNS else unprotect(it) for it in split_or_nothing(header, delimiter)
    ]
    for number, line in lines:
        if not line.strip(delimiter + " \x1a") or line == header:
            continue
        try:
            fields = split(line, delimiter)
            if len(fields) > len(columns) or len(set(columns) - {""}) < len(list(filter(None, columns))):
                raise csv.Error("it has more fields than the header has different columns")
        except csv.Error as error:
            yield context.refuse(number, str(error))
            continue
        row = dict.fromkeys(("family", "record"), "") | dict(zip(columns, map(unprotect, fields)))
        extras = {column: value for column, value in row.items() if column and column not in _OWN_COLUMNS}
        yield context.entry(number, _puzzle, row, row.get("name", ""), list(extras), list(extras.values()))


def _as_field(value: object) -> str:
    if value is None:
        return ""
    return value if isinstance(value, str) else json.dumps(value)


def row_of(puzzle: Puzzle) -> str:
    """Its columns, as a line of JSON."""
    record = puzzle.to_record() | ({"solution": puzzle.answer} if puzzle.answer else {})
    own = {"name": puzzle.name, "family": puzzle.family, "record": json.dumps(record), "solution": puzzle.answer or ""}
    extras = puzzle.source.extras if puzzle.source else {}
    others = {key: _as_field(value) for key, value in extras.items()}
    fields = own | {key: value for key, value in others.items() if key.lower() not in own}
    if max(map(len, fields.values())) >= csv.field_size_limit():  # it could not be read back
        raise ConvertError("it is too large for a field of a CSV file; use JSON Lines")
    return json.dumps(fields)


def write(rows: Iterable[str], out: IO[str]) -> None:
    """From `row_of`. The header depends on every row, so the rows wait on disk."""
    columns = dict.fromkeys(_OWN_COLUMNS)
    with tempfile.TemporaryFile("w+") as waiting:
        for row in rows:
            columns |= dict.fromkeys(json.loads(row))
            waiting.write(row + "\n")
        writer = csv.writer(out, lineterminator="\n")
        writer.writerow(protect(" ".join(column.splitlines())) for column in columns)
        waiting.seek(0)
        for fields in map(json.loads, waiting):
            writer.writerow(protect(" ".join(fields.get(column, "").splitlines())) for column in columns)
