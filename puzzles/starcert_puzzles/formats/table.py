"""Tables as spreadsheets save them, whatever their family: a header, and then a record in each row."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, islice
from typing import NamedTuple
from unicodedata import normalize

from ..errors import ReadError
from ..limits import MAX_COLUMNS, MAX_LINE
from ..puzzle import Entry, Invalid
from .codes import is_code
from .context import Context, Record
from .decoding import Text
from .family import all_formats
from .grids import flat_grid_in
from .interpreting import entry_of
from .roles import keys_by_role, plain
from .values import NUMBER, number_in

PADDING = " \t\n\xa0\u200b\ufeff\x1a\0"  # stripped from both ends of a field
UNREADABLE = "unreadable"  # the column in which a rewritten book keeps a bad row
_DELIMITERS = ",;\t|"
_LINES_TO_LOOK_AT = 200
_PUZZLE_ROLES = {"boards", "grid", "givens", "record", "line", "numbers"}
_PLAIN_NUMBER = re.compile(r"[+-]?[0-9]+(\.[0-9]+)?")
# More like a grid, whole or damaged, than like a word.
_GRID_LIKE = re.compile(r"[A-Z*]{15,}|[0-9.]{15,}|(?=.*(.)\1\1)[\w.*?-]{15,}")

csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE))


class RowPlace(NamedTuple):
    """Where a row is, for mending."""

    last_line: int
    delimiter: str
    headings: Sequence[str]
    header_line: int  # 0 if there is none


def protect(text: str) -> str:
    """Keeps text from being taken for a formula by a spreadsheet, or for a comment by the reader."""
    is_risky = text.lstrip("'").lstrip().startswith(tuple("=+-@#")) or text.startswith(("\t", "\r"))
    return "'" + text if is_risky and not _PLAIN_NUMBER.fullmatch(text) else text


def _tidy(field: str) -> str:
    field = field.strip(PADDING)
    if field.startswith("'") and protect(field[1:]) == field:
        field = field[1:]
    return field if field.isascii() else normalize("NFC", field)


def _next_fields(lines: Iterable[str], delimiter: str) -> list[str]:
    return list(map(_tidy, next(csv.reader(lines, delimiter=delimiter, skipinitialspace=True), [])))


def _fields_of(line: str, delimiter: str) -> list[str]:
    return _next_fields([line[:MAX_LINE]], delimiter)


def _is_comment(line: str, delimiter: str) -> bool:
    """A # that is a whole field is a column's heading, and starts no comment."""
    return line.lstrip(PADDING).startswith("#") and not line.startswith("#" + delimiter)


def _holds_a_puzzle(field: str) -> bool:
    is_json = field.startswith(("{", "["))
    return len(field) > 8 and bool(is_json or _GRID_LIKE.fullmatch(field) or flat_grid_in(field) or is_code(field))


def _could_be_headings(fields: list[str]) -> bool:
    stated = list(filter(None, fields))
    is_words = all(len(field) < 100 and not NUMBER.fullmatch(field) and not _holds_a_puzzle(field) for field in stated)
    return len(stated) > 1 and is_words and max(map(len, stated)) > 2


def _names_a_puzzle(fields: list[str], context: Context) -> bool:
    roles = keys_by_role(tuple(fields[:100]), context.mapped).keys()
    return not roles.isdisjoint(_PUZZLE_ROLES) and _could_be_headings(fields)


class Layout(NamedTuple):
    """How a table begins."""

    delimiter: str
    first_line: int  # of its header, or else of its first row
    headings: Sequence[str] | None  # of a table that has no header


def layout_of(head: str, context: Context) -> Layout | None:
    """None if text that begins so is no table."""
    lines = [
        it for it in enumerate(head.split("\n", _LINES_TO_LOOK_AT)[:_LINES_TO_LOOK_AT], 1) if it[1].strip(",;| \t")
    ]
    for at, (number, line) in enumerate(lines):
        for delimiter in (it for it in _DELIMITERS if it in line and not _is_comment(line, it)):
            fields = _fields_of(line, delimiter)
            for formats in all_formats():
                if formats.table and (headings := formats.table.headerless(fields)):
                    return Layout(delimiter, number, headings)
            if not _could_be_headings(fields):
                continue
            below = (text for _, text in lines[at + 1 :] if not _is_comment(text, delimiter))
            rows = [_fields_of(text, delimiter) for text in islice(below, 5) if delimiter in text]
            has_puzzles = [any(map(_holds_a_puzzle, row)) for row in rows]
            if _names_a_puzzle(fields, context) and not (rows and _names_a_puzzle(rows[0], context)):
                is_plainly_so = any(re.fullmatch("boards?[0-9]*|record", plain(field)) for field in fields)
                if is_plainly_so or any(has_puzzles) or context.mapped or (rows and len(rows[0]) == len(fields)):
                    return Layout(delimiter, number, None)
            elif rows and has_puzzles[0] and len(rows[0]) == len(fields):
                return Layout(delimiter, number, None)
    return None


class _Lines:
    """A file's lines, which the csv module and a shortcut take in turns."""

    def __init__(self, text: Text) -> None:
        self._pages = text.pages()
        self.page: list[str] = []
        self.at = 0  # the next line's place in the page
        self.number = text.first_line  # and in the file

    def more(self) -> bool:
        if self.at == len(self.page):
            self.page, self.at = next(self._pages, []), 0
        return self.at < len(self.page)

    def skip(self, count: int) -> None:
        self.at += count
        self.number += count

    def __iter__(self) -> Iterator[str]:
        while self.more():
            self.skip(1)
            yield self.page[self.at - 1] + "\n"


class _Header:
    """What a header says about the rows below it."""

    def __init__(self, fields: Sequence[str], line: int, delimiter: str, context: Context) -> None:
        self.line = line
        self.headings: list[str] = []
        for at, heading in enumerate(fields[: max(at for at, heading in enumerate(fields) if heading) + 1], 1):
            self.headings.append(f"{heading}.{heading}" * (heading in self.headings) or heading or f"column_{at}")
        tables = [formats.table for formats in all_formats() if formats.table and context.allows_shortcuts]
        self.shortcut = next(
            filter(None, (table.shortcut(self.headings, delimiter, context) for table in tables)), None
        )
        rows = cache(lambda: [_fields_of(text, delimiter) for text in context.head.split("\n", 1000)[line:1000]])

        def is_count(key: str) -> bool:
            columns = [at for at, heading in enumerate(self.headings) if heading == key]
            return any((number_in(row[at]) or 0) > 1 for row in rows() for at in columns if at < len(row))

        context.is_count = cache(is_count)

    def entry(self, fields: list[str], line: int, place: RowPlace, context: Context) -> Entry:
        values = dict.fromkeys(self.headings, "") | dict(zip(self.headings, fields))
        beyond = enumerate(fields[len(self.headings) :], len(self.headings) + 1)
        values |= {f"column_{at}": field for at, field in beyond if field}
        entry = entry_of(Record(values, line, "column", place=place), context)
        if isinstance(entry, Invalid) and entry.source:  # a rewritten book must not lose it, so its text rides along
            kept = values.get(UNREADABLE) or ",".join(fields).rstrip(",")
            entry = entry._replace(source=entry.source._replace(extra_names=(UNREADABLE,), extra_values=(kept,)))
        return entry


def read(text: Text, context: Context) -> Iterator[Entry]:
    """The rows of a table."""
    return chain.from_iterable(_runs_of_rows(text, context))


def _runs_of_rows(text: Text, context: Context) -> Iterator[list[Entry]]:
    layout = layout_of(text.head, context)
    if layout is None:
        raise ReadError("no line of it is a table's header")
    delimiter = layout.delimiter
    header = _Header(layout.headings, 0, delimiter, context) if layout.headings else None
    if not header and text.first_line > layout.first_line:  # an excerpt
        from_header = (line + "\n" for line in text.head.split("\n")[layout.first_line - 1 :])
        header = _Header(_next_fields(from_header, delimiter), layout.first_line, delimiter, context)
    lines = _Lines(text)
    while lines.more():
        line, first = lines.number, lines.page[lines.at]
        if _is_comment(first, delimiter) or line < layout.first_line:
            lines.skip(1)
            if not _is_comment(first, delimiter) and any(map(_holds_a_puzzle, re.split(r'[\s,;|"]', first))):
                yield [context.refuse(line, "this row stands above the header, or doesn't fit the rows below it")]
            continue
        if header and header.shortcut and (clean := header.shortcut(lines.page, lines.at, line)):
            context.rows += len(clean)
            lines.skip(len(clean))
            yield clean
            continue
        try:
            fields = _next_fields(lines, delimiter)
        except csv.Error as error:
            raise ReadError(f"line {line}: {error}; is a quotation mark never closed?") from None
        if len(fields) > MAX_COLUMNS:
            yield [context.refuse(line, f"it has more than the limit of {MAX_COLUMNS:,} columns")]
        elif lines.number > line + 1 and any(_swallows_a_row(field, delimiter) for field in fields):
            cause = f"a quotation mark is never closed, so lines {line} to {lines.number - 1} were not read"
            yield [context.refuse(line, cause)]
        elif not header or (not any(len(it) > 40 for it in fields) and _names_a_puzzle(fields, context)):
            header = _Header(fields, line, delimiter, context)
        elif any(fields) and fields != header.headings:
            place = RowPlace(lines.number - 1, delimiter, header.headings, header.line)
            yield [header.entry(fields, line, place, context)]


def _swallows_a_row(field: str, delimiter: str) -> bool:
    lines = field.split("\n")[1:]
    return any(delimiter in line and any(map(_holds_a_puzzle, line.split(delimiter))) for line in lines)
