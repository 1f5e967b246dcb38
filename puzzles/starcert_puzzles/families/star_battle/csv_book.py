"""Multiverse CSV books: one puzzle a row, with or without a header."""

import csv
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, islice, pairwise
from unicodedata import normalize

from starcert_puzzles.errors import InvalidPuzzle, ReadError
from starcert_puzzles.formats.context import NUMBER, Context, shown, whole_number
from starcert_puzzles.formats.decoding import Text
from starcert_puzzles.grid import counted
from starcert_puzzles.limits import MAX_BOARDS, MAX_STARS
from starcert_puzzles.puzzle import Entry, Invalid, Puzzle, Source

from .fast_rules import CleanRows
from .puzzle import StarBattle

HEADERLESS = ["name", "N", "board_1", "board_2", "solution", "score", "tier", "is_solved"]
DELIMITERS = ",;\t|"
_BOARD_COLUMN = re.compile(r"boards?_?[0-9]*")
_BOARD = re.compile(r"[A-Za-z0-9*]{16,}")
_LABELS = re.compile(r"[A-Z*]{16,}|(?=.*(.)\1\1)[A-Za-z0-9*]{15,}")  # more like a board, whole or damaged, than a word
_EARLIER = re.compile("orig|old|prev|before", re.IGNORECASE)  # in the heading of a board that no longer counts
_LINE = re.compile(r"^.*", re.MULTILINE)
_SYNONYMS = {"id": "name", "size": "n", "answer": "solution"}
_OWN_COLUMNS = ("name", "n", "stars", "solution", "givens")
_LONGEST_ROW = 50  # in lines, where a quoted field has line breaks
_JUNK = " \t\n\xa0\u200b\ufeff\x1a\0"


def protect(text: str) -> str:
    """Keeps text from being taken for a formula by a spreadsheet, or for a comment by the reader."""
    risky = text.lstrip("'").lstrip()[:1] in tuple("=+-@#") or text[:1] in ("\t", "\r")
    return "'" + text if risky and not re.fullmatch(r"[+-]?[0-9]+(\.[0-9]+)?", text) else text


def _unprotect(text: str) -> str:
    return text[1:] if text[:1] == "'" and protect(text[1:]) == text else text


@lru_cache(maxsize=256)
def _column_key(heading: str) -> str:
    key = re.sub(r"[\s_#-]+", "_", heading.strip(_JUNK + "#*:").lower())
    return _SYNONYMS.get(key, key)


def _is_header(fields: list[str]) -> bool:
    named = [field for field in fields if "board" in field.lower() and _BOARD_COLUMN.fullmatch(_column_key(field))]
    return bool(named) and len(fields) > 1 and not any(it.isdigit() or _LABELS.fullmatch(it) for it in fields)


def _split(line: str, delimiter: str) -> list[str]:
    """Raises csv.Error on a quotation mark that is never closed."""
    line = line if line.isascii() else normalize("NFC", line)
    if '"' not in line:
        return [field.strip(_JUNK) for field in line.split(delimiter)]
    fields = next(csv.reader([line.rstrip("\n") + "\n"], delimiter=delimiter, skipinitialspace=True))
    if fields[-1].endswith("\n"):
        raise csv.Error("a quotation mark is never closed")
    return [field.strip(_JUNK) for field in fields]


def _split_or_nothing(line: str, delimiter: str) -> list[str]:
    try:
        return _split(line, delimiter)
    except csv.Error:
        return [""]


def _first_lines(head: str) -> Iterator[str]:
    return (line[0] for line in islice(_LINE.finditer(head), 200))


def find_delimiter(head: str) -> str | None:
    """None if this does not look like a book."""
    for line in _first_lines(head):
        for delimiter in DELIMITERS:
            if delimiter in line:
                fields = _split_or_nothing(line, delimiter)
                if _is_header(fields) or (_is_headerless_row(fields) and line[0] != "#"):
                    return delimiter
    return None


def refuse_boardless_header(head: str) -> None:
    """For text that no reader recognises, and that would be taken for a ragged grid."""
    for number, (line, below) in enumerate(pairwise(islice(_first_lines(head), 10)), 1):
        for delimiter in filter(line.__contains__, DELIMITERS):
            headings, row = _split_or_nothing(line, delimiter), _split_or_nothing(below, delimiter)
            if len(headings) == len(row) and set(map(_column_key, headings)) & (set(_OWN_COLUMNS) - {"n"}):
                raise ReadError(f"line {number} is a table's header, but no column is headed board, or board_1 and on")


def _is_headerless_row(fields: list[str]) -> bool:
    """A name, N, then a board of N x N labels in one of the next two fields."""
    if len(fields) < 3 or not re.fullmatch(NUMBER, fields[1]):
        return False
    if len(fields[2]) < 16 and re.fullmatch(NUMBER, fields[2]):  # that would be KrazyDad's star count
        return False
    size = float(fields[1].lstrip("'").replace(",", "."))
    return any(len(field) == size**2 > 3 and field.replace("*", "").isalnum() for field in fields[2:4])


class _Header:
    def __init__(self, headings: list[str], delimiter: str, context: Context) -> None:
        keys = [_column_key(heading) for heading in headings]
        if "name" in map(str.lower, headings):  # then an id column is just another column
            keys = [key if heading.lower() != "id" else "id" for key, heading in zip(keys, headings)]
        self.width = len(keys)
        self.boards = [at for at, key in enumerate(keys) if _BOARD_COLUMN.fullmatch(key)]
        self.boards.sort(key=lambda at: int(keys[at].lstrip("boards_")[:9] or 0))
        self.repeated = next((key for key in _OWN_COLUMNS if keys.count(key) > 1), "")
        # A column that is absent points at the empty field that ends every row.
        self.name, self.size, self.stars, self.answer, self.givens = (
            keys.index(key) if key in keys else -1 for key in _OWN_COLUMNS
        )
        self.extras = [at for at, key in enumerate(keys) if key not in _OWN_COLUMNS and at not in self.boards]
        self.extra_names = tuple(
            _unprotect(headings[at]) if keys[at] and keys[at] not in keys[:at] else f"column_{at + 1}"
            for at in self.extras
        )
        self._shortcut = None
        stars = context.settings.stars
        plain = not (context.settings.givens or context.settings.family) and (
            stars is None or (type(stars) is int and 0 < stars <= MAX_STARS)
        )
        if CleanRows and plain and self.givens < 0 and not self.repeated and len(self.boards) <= MAX_BOARDS:
            columns = (self.width, self.name, self.size, self.stars, self.answer, self.boards, self.extras)
            self._shortcut = CleanRows(StarBattle, Source, context.file, self.extra_names, delimiter, *columns)

    def clean_rows(self, lines: "_Lines", context: Context) -> list[Entry]:
        """As many rows as the C++ shortcut can take from here on."""
        if self._shortcut is None:
            return []
        listed = context.__dict__.get("listed_stars", -1) or 0  # the manifest is read only when a row needs it
        rows: list[Entry] = self._shortcut.read(
            lines.page, lines.at, lines.number, context.rows, context.settings.stars or 0, listed
        )
        context.rows += len(rows)
        lines.skip(len(rows))
        return rows

    def entry(self, line: int, fields: list[str], context: Context) -> Entry:
        fields += [""] * max(0, self.width - len(fields)) + [""]
        names, values = self.extra_names, tuple(_unprotect(fields[at]) for at in self.extras)
        if any(beyond := fields[self.width : -1]):
            names += tuple(f"column_{self.width + at + 1}" for at in range(len(beyond)))
            values += tuple(beyond)
        entry = context.entry(line, self._puzzle, fields, _unprotect(fields[self.name]), names, values)
        if isinstance(entry, Invalid) and entry.source:  # a rewritten book must not lose the row
            whole = dict(entry.source.extras)
            whole["unreadable"] = whole.get("unreadable") or ",".join(fields).rstrip(",")
            return entry._replace(
                source=entry.source._replace(extra_names=tuple(whole), extra_values=tuple(whole.values()))
            )
        return entry

    def _puzzle(self, fields: list[str], context: Context) -> Puzzle:
        if self.repeated:
            raise InvalidPuzzle(f"the header has two columns for {self.repeated}")
        boards = [fields[at] for at in self.boards if fields[at]]
        if not boards and "unreadable" in self.extra_names:
            row = fields[self.extras[self.extra_names.index("unreadable")]]
            if row:
                raise InvalidPuzzle(f"an earlier book had a row that was no puzzle: {shown(row)}", "boards")
        if not boards:
            raise InvalidPuzzle(f"the row has no board: {shown(' '.join(fields).strip())}", "boards")
        if size := fields[self.size]:
            side = whole_number(size, "N")
            for number, board in enumerate(boards, 1):
                if len(board) != side * side:
                    cells = counted(len(board), "cell")
                    raise InvalidPuzzle(f"board {number} has {cells}, but N is {side}", "boards")
        stars = whole_number(fields[self.stars], "stars") if fields[self.stars] else None
        for board in boards:
            if not board.strip("xX.") and "." in board:
                raise InvalidPuzzle("a board's column holds an answer; does the header match this row?")
        for at in [*self.extras, *range(self.width, len(fields))]:
            heading = self.extra_names[self.extras.index(at)] if at < self.width else f"column_{at + 1}"
            stray = len(fields[at]) == len(boards[0]) > 9 and not _EARLIER.search(heading)
            if stray and (at >= self.width or len(set(fields[at]) - {"*"}) ** 2 == len(boards[0])):
                raise InvalidPuzzle(f"there is a board or an answer under {heading}; does the header match this row?")
        return context.star_battle(boards, stars, fields[self.answer], fields[self.givens])


class _Lines:
    """The lines of a book, with some in view ahead."""

    def __init__(self, text: Text) -> None:
        self._pages = text.pages()
        self.page: list[str] = []
        self.at, self.number = 0, 1

    def more(self) -> bool:
        if len(self.page) - self.at < _LONGEST_ROW:
            self.page, self.at = self.page[self.at :] + next(self._pages, []), 0
        return self.at < len(self.page)

    def skip(self, count: int) -> None:
        self.at += count
        self.number += count

    def take_row(self, delimiter: str) -> list[str] | str:
        """Its fields, or what is wrong with it. A stray quotation mark costs one row, not those below."""
        line = self.page[self.at]
        self.skip(1)
        if line.lstrip(_JUNK).startswith("#") and not line.startswith("#" + delimiter):  # which is a column's heading
            return []
        try:
            return _split(line, delimiter)
        except csv.Error as error:
            fault = str(error)
        for taken, more in enumerate(self.page[self.at : self.at + _LONGEST_ROW], 1):
            line += "\n" + more
            if (fields := _split_or_nothing(line, delimiter)) != [""]:
                if any("\n" in field and _BOARD.search(field) for field in fields):
                    break
                self.skip(taken)
                return fields
        return fault


def read(text: Text, context: Context) -> Iterator[Entry]:
    return chain.from_iterable(_read_runs(text, context))


def _read_runs(text: Text, context: Context) -> Iterator[list[Entry]]:
    delimiter, lines = find_delimiter(text.head) or ",", _Lines(text)
    header, titles = _Header(HEADERLESS, delimiter, context), _title_lines(text.head, delimiter)
    while lines.more():
        line = lines.number
        if line <= titles:
            lines.skip(1)
        elif clean := header.clean_rows(lines, context):
            yield clean
        elif isinstance(fields := lines.take_row(delimiter), str):
            yield [context.refuse(line, fields)]
        elif any(fields) and _is_header(fields):
            while not fields[-1]:
                fields.pop()
            header = _Header(fields, delimiter, context)
        elif any(fields):
            yield [header.entry(line, fields, context)]


def _title_lines(head: str, delimiter: str) -> int:
    """How many lines stand above the first header, or the first row, and hold nothing like a board."""
    for number, line in enumerate(_first_lines(head)):
        fields = _split_or_nothing(line, delimiter)
        if line.startswith("#") and not line.startswith("#" + delimiter):
            continue
        if _is_header(fields):
            return number
        if _is_headerless_row(fields) or any(map(_LABELS.fullmatch, re.split(r"[^A-Za-z0-9*]", line))):
            lines = head.split("\n", number)[:number]
            return (
                number
                if all(sum(map(bool, _split_or_nothing(it, delimiter))) < 2 or it[0] == "#" for it in lines)
                else 0
            )
    return 0
