"""The calls that take whole files."""

import json
import tempfile
from itertools import islice
from pathlib import Path
from typing import Any

from starcert_proto.v1 import books_pb2
from starcert_puzzles.errors import InvalidArgument
from starcert_puzzles.formats.context import ReadSettings
from starcert_puzzles.puzzle import Entry, Invalid

from ..api.options import DEFAULT_BUDGET
from ..book.discovery import UploadedBook
from ..book.findings import BookRow
from ..book.gate import run_gate
from ..book.policy import BookOptions
from ..book.summary import totals
from ..execution.operations import perform
from ..wire.calls import VERDICTS
from ..wire.values import encode_puzzle
from .settings import ServerSettings

_LONGEST_NAME = 200
_ROOM_FOR_FRAMING = 16  # bytes for each row of a response


def read(request: Any, limits: ServerSettings) -> Any:
    """The response to a ReadRequest, with as many rows as the limits allow."""
    entries = _book(request.file, "file").entries(_read_settings(request.options))
    response = books_pb2.ReadResponse()
    size = 0
    for entry in islice(entries, min(request.skip, 2**62), None):
        row = _row(entry)
        size += row.ByteSize() + _ROOM_FOR_FRAMING
        if response.rows and (len(response.rows) == limits.max_batch or size > limits.max_message):
            response.more = True
            break
        response.rows.append(row)
    return response


def _book(file: Any, field: str) -> UploadedBook:
    if not file.WhichOneof("contents"):
        raise InvalidArgument("a file needs its data or its text", field)
    return UploadedBook(file.name[:_LONGEST_NAME] or "the text", file.data or file.text.encode())


def _read_settings(options: Any) -> ReadSettings:
    given = {field.name: value for field, value in options.ListFields()}
    return ReadSettings(**given)._replace(ignore_keys=list(options.ignore_keys), map=list(options.map))


def _row(entry: Entry) -> Any:
    assert entry.source
    row = books_pb2.Row(name=_valid_text(entry.name), line=entry.source.line)
    if isinstance(entry, Invalid):
        row.error, row.error_field = _valid_text(entry.error), entry.field
        return row
    encode_puzzle(row.puzzle, entry)
    row.warnings.extend(map(_valid_text, entry.reading_notes()))
    for key, value in entry.source.extras.items():
        row.extras[_valid_text(key)] = _valid_text(value) if isinstance(value, str) else json.dumps(value)
    return row


def _valid_text(text: str) -> str:
    """JSON can hold half of a surrogate pair, and protobuf can't."""
    return text.encode(errors="replace").decode()


def check_book(request: Any, limits: ServerSettings) -> Any:
    """The response to a CheckBookRequest."""
    books = [_book(file, f"files[{at}]") for at, file in enumerate(request.files)]
    if len({book.path for book in books}) < len(books):
        raise InvalidArgument("two files have the same name", "files")
    response = books_pb2.CheckBookResponse()

    def add(row: BookRow) -> None:
        if row.findings or request.options.all_rows:
            _encode_book_row(response.rows.add(), row)

    with tempfile.TemporaryDirectory() as folder:
        page = Path(folder, "report.html") if request.options.html else None
        options = _book_options(request.options, limits.max_budget, html=page, on_row=add)
        report = run_gate(books, options, perform, 1)
        if page:
            response.html = page.read_text(encoding="utf-8")
    response.passed = report.passed
    response.exit_status = report.exit_status
    response.verdicts.update({str(verdict): count for verdict, count in report.verdicts.items()})
    response.summary.extend(totals(report))
    return response


def _book_options(message: Any, most_nodes: int, **outputs: Any) -> BookOptions:
    budget = message.budget if message.HasField("budget") else min(DEFAULT_BUDGET, most_nodes)
    if budget > most_nodes:
        cause = f"the budget is too large: the server's limit max_budget is {most_nodes:,}"
        raise InvalidArgument(cause, "options.budget")
    return BookOptions(
        strict=message.strict,
        expect=message.expect or "unique",
        allow=message.allow,
        deny=message.deny,
        ignore=message.ignore,
        grade=message.grade,
        max_tier=message.max_tier or None,
        symmetry=not message.no_symmetry,
        budget=budget,
        keep_rows=False,
        **_read_settings(message.reading)._asdict(),
        **outputs,
    )


def _encode_book_row(message: Any, row: BookRow) -> None:
    message.file, message.line, message.row = row.place
    message.name = _valid_text(row.name)
    message.verdict = VERDICTS[row.verdict]
    for code, severity, text in row.findings:
        message.findings.add(code=code, severity=severity, message=_valid_text(text))
    if row.grade and row.grade.tier:
        message.tier, message.score = row.grade.tier, row.grade.score
