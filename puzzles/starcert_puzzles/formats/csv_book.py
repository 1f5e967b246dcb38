"""Multiverse CSV books: one puzzle a row, with or without a header."""

import csv
import re
from collections import deque
from collections.abc import Iterator
from itertools import islice
from math import isqrt

from ..errors import InvalidPuzzle
from ..grid import counted
from ..puzzle import Entry, Puzzle
from .context import Context, shown, whole_number
from .decoding import Text

HEADERLESS = ["name", "N", "board_1", "board_2", "solution", "score", "tier", "is_solved"]
DELIMITERS = ",;\t|"
_BOARD_COLUMN = re.compile(r"boards?_?[0-9]*")
_BOARD = re.compile(r"[A-Za-z0-9*]{16,}")
_SYNONYMS = {"id": "name", "size": "n", "answer": "solution"}
_OWN_COLUMNS = ("name", "n", "stars", "solution", "givens")
_JUNK = " \t\n\xa0\u200b\ufeff\x1a\0"


def protect(text: str) -> str:
    """Keeps text from being taken for a formula by a spreadsheet, or for a comment by the reader."""
    risky = text.lstrip("'").lstrip()[:1] in tuple("=+-@#") or text[:1] in ("\t", "\r")
    return "'" + text if risky and not re.fullmatch(r"[+-]?[0-9]+(\.[0-9]+)?", text) else text


def _unprotect(text: str) -> str:
    return text[1:] if text[:1] == "'" and protect(text[1:]) == text else text


def _column_key(heading: str) -> str:
    key = re.sub(r"[\s_-]+", "_", heading.strip(_JUNK + "#*:").lower())
    return _SYNONYMS.get(key, key)


def _is_header(fields: list[str]) -> bool:
    keys = [_column_key(field) for field in fields]
    boards = sum(bool(_BOARD_COLUMN.fullmatch(key)) for key in keys[1:])
    return bool(boards or (_BOARD_COLUMN.fullmatch(keys[0]) and keys[1:])) and not _has_board(fields)


def _has_board(fields: list[str]) -> bool:
    return any(_BOARD.fullmatch(field) and isqrt(len(field)) ** 2 == len(field) for field in fields)


def _split(line: str, delimiter: str) -> list[str]:
    """Raises csv.Error on a quotation mark that is never closed."""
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


def find_delimiter(head: str) -> str | None:
    """None if this does not look like a book."""
    for line in head.split("\n", 200)[:200]:
        for delimiter in DELIMITERS:
            if delimiter in line and not line.startswith("#"):
                fields = _split_or_nothing(line, delimiter)
                if _is_header(fields) or _is_headerless_row(fields):
                    return delimiter
    return None


def _is_headerless_row(fields: list[str]) -> bool:
    size = re.fullmatch(r"([0-9]{1,2})([.,]00?)?", fields[1]) if len(fields) > 2 else None
    if not size:
        return False
    return any(len(field) == int(size[1]) ** 2 > 3 and not field.strip("x.") == "" for field in fields[2:4]) and (
        _has_board(fields[2:4]) or not fields[0].isdigit()
    ) and not re.fullmatch(r"[0-9]{1,2}", fields[2])


class _Header:
    def __init__(self, headings: list[str]) -> None:
        keys = [_column_key(heading) for heading in headings]
        if "name" in map(str.lower, headings):  # then an id column is just another column
            keys = [key if heading.lower() != "id" else "id" for key, heading in zip(keys, headings)]
        self.width = len(keys)
        self.boards = [at for at, key in enumerate(keys) if _BOARD_COLUMN.fullmatch(key)]
        self.boards.sort(key=lambda at: int(re.sub(r"\D", "", keys[at])[:9] or 0))
        self.repeated = next((key for key in _OWN_COLUMNS if keys.count(key) > 1), "")
        # A column that is absent points at the empty field that ends every row.
        self.name, self.size, self.stars, self.answer, self.givens = (
            keys.index(key) if key in keys else -1 for key in _OWN_COLUMNS
        )
        self.extras = [at for at, key in enumerate(keys) if key not in _OWN_COLUMNS and at not in self.boards]
        self.extra_names = [
            _unprotect(headings[at]) if keys[at] and keys[at] not in keys[:at] else f"column_{at + 1}"
            for at in self.extras
        ]

    def puzzle(self, fields: list[str], context: Context) -> Puzzle:
        if self.repeated:
            raise InvalidPuzzle(f"the header has two columns for {self.repeated}")
        boards = [fields[at] for at in self.boards if fields[at]]
        if not boards:
            raise InvalidPuzzle(f"the row has no board: {shown(' '.join(fields).strip())}", "boards")
        if size := fields[self.size]:
            side = int(size) if size in _SMALL_NUMBERS else whole_number(size, "N")
            for number, board in enumerate(boards, 1):
                if len(board) != side * side:
                    cells = counted(len(board), "cell")
                    raise InvalidPuzzle(f"board {number} has {cells}, but N is {side}", "boards")
        stars = whole_number(fields[self.stars], "stars") if fields[self.stars] else None
        for board in boards:
            if not board.strip("xX.") and "." in board:
                raise InvalidPuzzle("a board's column holds an answer; does the header match this row?")
        for extra in fields[self.width : -1]:
            if len(extra) == len(boards[0]) > 9:
                raise InvalidPuzzle("there is a board or an answer beyond the last column of the header")
        return context.star_battle(boards, stars, fields[self.answer], fields[self.givens])


_SMALL_NUMBERS = frozenset(map(str, range(33)))


def _records(text: Text, delimiter: str) -> Iterator[tuple[int, list[str] | str]]:
    """Each row's line and fields, or what is wrong with it. A stray quotation mark costs one row."""
    source, ahead = enumerate(text.lines(), 1), deque[tuple[int, str]]()
    while item := (ahead.popleft() if ahead else next(source, None)):
        number, line = item
        if line.lstrip(_JUNK).startswith("#"):
            continue
        try:
            yield number, _split(line, delimiter)
            continue
        except csv.Error as error:
            outcome: list[str] | str = str(error)
        ahead.extend(islice(source, max(0, 50 - len(ahead))))
        for taken, (_, more) in enumerate(ahead, 1):
            line += more
            fields = _split_or_nothing(line, delimiter)
            if fields != [""]:
                if not any("\n" in field and _BOARD.search(field) for field in fields):
                    outcome = fields
                    for _ in range(taken):
                        ahead.popleft()
                break
        yield number, outcome


def read(text: Text, context: Context) -> Iterator[Entry]:
    delimiter = find_delimiter(text.head) or ","
    header, titles = _Header(HEADERLESS), _title_lines(text.head, delimiter)
    for line, fields in _records(text, delimiter):
        if line <= titles:
            continue
        if isinstance(fields, str):
            yield context.refuse(line, fields)
            continue
        if not any(fields):
            continue
        fields += [""] * max(1, header.width + 1 - len(fields))
        if len(fields[header.boards[0]]) < 16 and _is_header(fields):
            while not fields[-1]:
                fields.pop()
            header = _Header(fields)
            continue
        names, values = header.extra_names, [_unprotect(fields[at]) for at in header.extras]
        if len(fields) > header.width + 1 and any(beyond := fields[header.width : -1]):
            names = names + [f"column_{header.width + at + 1}" for at in range(len(beyond))]
            values += beyond
        entry = context.entry(line, header.puzzle, fields, _unprotect(fields[header.name]), names, values)
        if not isinstance(entry, Puzzle) and entry.source:  # a rewritten book must not lose the row
            entry = entry._replace(
                source=entry.source._replace(
                    extra_names=[*names, "unreadable"], extra_values=[*values, ",".join(fields).rstrip(",")]
                )
            )
        yield entry


def _title_lines(head: str, delimiter: str) -> int:
    """How many lines stand above the first header, or the first row, and hold nothing like a board."""
    for number, line in enumerate(head.split("\n", 200)[:200]):
        fields = _split_or_nothing(line, delimiter)
        if line.startswith("#"):
            continue
        if _is_header(fields):
            return number
        if _is_headerless_row(fields) or (len(fields) > 2 and _BOARD.search(line)):
            lines = head.split("\n", number)[:number]
            return number if all(sum(map(bool, _split_or_nothing(x, delimiter))) < 2 for x in lines) else 0
    return 0
