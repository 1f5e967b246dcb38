"""Multiverse CSV books: one puzzle a row, with or without a header."""

import csv
import json
import re
import tempfile
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import IO

from starcert_puzzles.errors import ConvertError, InvalidPuzzle
from starcert_puzzles.formats import unread
from starcert_puzzles.formats.context import Context
from starcert_puzzles.formats.csv_rows import Lines, protect, unprotect
from starcert_puzzles.formats.decoding import Text
from starcert_puzzles.formats.numbers import whole_number
from starcert_puzzles.formats.records import Record
from starcert_puzzles.puzzle import Entry, Invalid, Source
from starcert_puzzles.words import counted, shown

from .csv_header import BOARD_COLUMN, OWN_COLUMNS, column_key, find_delimiter, is_header, title_lines
from .fast_rules import CleanRows
from .making import make
from .puzzle import StarBattle
from .rules import MAX_BOARDS, MAX_STARS, VOID

HEADERLESS = ["name", "N", "board_1", "board_2", "solution", "score", "tier", "is_solved"]
UNREADABLE = "unreadable"  # the column in which a rewritten book keeps a bad row
_EARLIER = re.compile("orig|old|prev|before", re.IGNORECASE)  # in the heading of a board that no longer counts
_ABSENT = -1  # as a column, the empty field that is put at the end of every row


class _Columns:
    """What a header says about the rows below it."""

    def __init__(self, headings: list[str], delimiter: str, context: Context) -> None:
        keys = [column_key(heading) for heading in headings]
        if "name" in map(str.lower, headings):  # then an id column is just another column
            keys = ["id" if heading.lower() == "id" else key for key, heading in zip(keys, headings)]
        self.width = len(keys)
        self.boards = [at for at, key in enumerate(keys) if BOARD_COLUMN.fullmatch(key)]
        self.boards.sort(key=lambda at: int(keys[at].lstrip("boards_")[:9] or 0))
        self.repeated = next((key for key in OWN_COLUMNS if keys.count(key) > 1), "")
        places = [keys.index(key) if key in keys else _ABSENT for key in OWN_COLUMNS]
        self.name, self.size, self.stars, self.answer, self.givens = places
        self.extras: dict[int, str] = {}  # the other columns' names, by their place
        for at, key in enumerate(keys):
            if key not in OWN_COLUMNS and at not in self.boards:
                has_own_name = key and key not in keys[:at]
                self.extras[at] = unprotect(headings[at]) if has_own_name else f"column_{at + 1}"
        self.doubtful = [at for at, name in self.extras.items() if unread.may_name_a_rule(name)]
        self._shortcut = None
        if CleanRows and self._suit_the_shortcut(context):
            names = tuple(self.extras.values())
            layout = (self.width, self.name, self.size, self.stars, self.answer, self.boards, list(self.extras))
            self._shortcut = CleanRows(StarBattle, Source, context.file, names, delimiter, *layout)

    def _suit_the_shortcut(self, context: Context) -> bool:
        settings = context.settings
        if settings.givens or settings.family:
            return False
        if settings.stars is not None and not (type(settings.stars) is int and 0 < settings.stars <= MAX_STARS):
            return False
        if self.doubtful:
            return False
        return self.givens == _ABSENT and not self.repeated and len(self.boards) <= MAX_BOARDS

    def clean_rows(self, lines: Lines, context: Context) -> list[Entry]:
        """As many rows as the C++ shortcut can take from here on."""
        if self._shortcut is None:
            return []
        listed = -1 if context.known_listed_stars is None else context.known_listed_stars
        told = context.settings.stars or 0
        rows: list[Entry] = self._shortcut.read(lines.page, lines.at, lines.number, context.rows, told, listed)
        context.rows += len(rows)
        lines.skip(len(rows))
        return rows

    def entry(self, line: int, fields: list[str], context: Context) -> Entry:
        """One row's puzzle, or the reason why it is none."""
        fields = fields + [""] * max(0, self.width - len(fields)) + [""]
        names = list(self.extras.values())
        values = [unprotect(fields[at]) for at in self.extras]
        beyond_the_header = fields[self.width : -1]
        if any(beyond_the_header):
            names += [f"column_{at + 1}" for at in range(self.width, len(fields) - 1)]
            values += beyond_the_header
        entry = context.entry(line, self._puzzle, fields, unprotect(fields[self.name]), tuple(names), tuple(values))
        return _keeping_row(entry, fields) if isinstance(entry, Invalid) else entry

    def _puzzle(self, fields: list[str], context: Context) -> StarBattle:
        if self.repeated:
            raise InvalidPuzzle(f"the header has two columns for {self.repeated}")
        boards = [_without_gaps(fields[at]) for at in self.boards if fields[at]]
        if not boards:
            raise InvalidPuzzle(self._why_no_board(fields), "boards")
        if fields[self.size]:
            _require_side(boards, whole_number(fields[self.size], "N"))
        stars = whole_number(fields[self.stars], "stars") if fields[self.stars] else None
        self._require_fit_with_header(fields, boards)
        puzzle = make(context, boards, stars, fields[self.answer], fields[self.givens])
        if self.doubtful:
            unread.account_for(Record({self.extras[at]: fields[at] for at in self.doubtful}), context, "column")
        return puzzle

    def _why_no_board(self, fields: list[str]) -> str:
        for at, name in self.extras.items():
            if name == UNREADABLE and fields[at]:
                return f"an earlier book had a row that was no puzzle: {shown(fields[at])}"
        return f"the row has no board: {shown(' '.join(fields).strip())}"

    def _require_fit_with_header(self, fields: list[str], boards: list[str]) -> None:
        """A row that has slipped sideways would lose a board, and still look like a puzzle."""
        if any("." in board and not board.strip("xX.") for board in boards):
            raise InvalidPuzzle("a board's column holds an answer; does the header match this row?")
        cells = len(boards[0])
        for at in [*self.extras, *range(self.width, len(fields))]:
            heading = self.extras.get(at, f"column_{at + 1}")
            if len(fields[at]) != cells or cells <= 9 or _EARLIER.search(heading):
                continue
            has_the_regions = len(set(fields[at]) - {VOID}) ** 2 == cells
            if at >= self.width or has_the_regions:
                raise InvalidPuzzle(f"there is a board or an answer under {heading}; does the header match this row?")


def _without_gaps(board: str) -> str:
    """A board may have spaces or slashes between its rows."""
    rows = board.replace("/", " ").split()
    return "".join(rows) if all(len(row) == len(rows) for row in rows) and len(rows) > 1 else board


def _require_side(boards: list[str], side: int) -> None:
    for number, board in enumerate(boards, 1):
        if len(board) != side * side:
            raise InvalidPuzzle(f"board {number} has {counted(len(board), 'cell')}, but N is {side}", "boards")


def _keeping_row(row: Invalid, fields: list[str]) -> Invalid:
    """A rewritten book must not lose a bad row, so its text rides along."""
    assert row.source
    extras = row.source.extras
    extras[UNREADABLE] = extras.get(UNREADABLE) or ",".join(fields).rstrip(",")
    return row._replace(source=row.source._replace(extra_names=tuple(extras), extra_values=tuple(extras.values())))


def read(text: Text, context: Context) -> Iterator[Entry]:
    """The rows of a book."""
    return chain.from_iterable(_read_runs(text, context))


def _read_runs(text: Text, context: Context) -> Iterator[list[Entry]]:
    delimiter = find_delimiter(text.head) or ","
    titles = title_lines(text.head, delimiter)
    columns = _Columns(HEADERLESS, delimiter, context)
    lines = Lines(text)
    while lines.more():
        line = lines.number
        if line <= titles:
            lines.skip(1)
            continue
        if clean := columns.clean_rows(lines, context):
            yield clean
            continue
        try:
            fields = lines.take_row(delimiter)
        except csv.Error as error:
            yield [context.refuse(line, str(error))]
            continue
        if is_header(fields):
            while not fields[-1]:
                fields.pop()
            columns = _Columns(fields, delimiter, context)
        elif any(fields):
            yield [columns.entry(line, fields, context)]


def _row(entry: Entry) -> tuple[dict[str, str], dict[str, str]]:
    """The fields under starcert's own columns, and under the others."""
    extras = entry.source.extras if entry.source else {}
    others = {key: protect(value if isinstance(value, str) else json.dumps(value)) for key, value in extras.items()}
    own = {"name": protect(entry.name)}
    if isinstance(entry, Invalid):
        if UNREADABLE not in others:
            raise ConvertError(entry.error)
        return own, others
    if not isinstance(entry, StarBattle):
        raise ConvertError(
            f"{entry.source or entry.name}: a CSV book that begins with Star Battle holds only Star Battle"
        )
    own |= {"N": str(entry.size), "stars": str(entry.stars), "solution": entry.answer or ""}
    own |= {f"board_{number}": board for number, board in enumerate(entry.boards, 1)}
    if entry.givens:
        own["givens"] = entry.givens
    return own, others


def write(entries: Iterable[Entry], out: IO[str]) -> None:
    """A book with a header. That depends on every row, so the rows wait on disk."""
    own_seen = {"board_1": ""}
    others_seen: dict[str, str] = {}
    with tempfile.TemporaryFile("w+") as waiting:
        for own, others in map(_row, entries):
            own_seen |= own
            others_seen |= others
            waiting.write(json.dumps([own, others]) + "\n")
        columns = ["name", "N", "stars", *(key for key in own_seen if key.startswith("board_"))]
        if "givens" in own_seen:
            columns.append("givens")
        columns.append("solution")
        writer = csv.writer(out, lineterminator="\n")
        writer.writerow([*columns, *map(protect, others_seen)])
        waiting.seek(0)
        for own, others in map(json.loads, waiting):
            writer.writerow([*(own.get(key, "") for key in columns), *(others.get(key, "") for key in others_seen)])
