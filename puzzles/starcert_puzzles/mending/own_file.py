"""The user's own file, with only the mended values changed."""

import io
import json
import re
from collections.abc import Iterator, Mapping
from itertools import islice, zip_longest
from typing import Any, NamedTuple

from ..errors import ConvertError, InvalidArgument
from ..formats import picture, script, workbook
from ..formats.codes import code_in, is_code
from ..formats.context import Listing, ReadSettings, Record
from ..formats.decoding import Text
from ..formats.reading import context_for, entries_in, reader_for
from ..formats.values import LocatedList, LocatedObject, unpacked
from ..grid import rows_of
from ..puzzle import OPEN, Entry, Puzzle
from .places import PLACES, Edit, Page, Places, RowPlaces, Span
from .saving import edited
from .spelling import Sample, facts_in, samples_in, with_cells, with_facts

_MOST_ROWS_TO_IMITATE = 20


class Change(NamedTuple):
    """What a row is to hold."""

    puzzle: Puzzle
    columns: Mapping[str, Any] = {}  # values that are no rules, such as a count or a tier; it may lack their keys


class _Row(NamedTuple):
    record: Record
    roles: Mapping[str, str]  # by key
    entry: Entry

    def keys(self, role: str) -> list[str]:
        return [key for key, its_role in self.roles.items() if its_role == role]


class _NewText(NamedTuple):
    """Without a span, the key's own is meant. Without a text, the container spells the value."""

    key: str
    value: Any
    span: Span | None = None
    text: str | None = None


def _parts(puzzle: Puzzle) -> dict[str, Any]:
    return puzzle.to_record() | {"solution": puzzle.answer or ""}


class OwnFile:
    """Raises ConvertError at once if the file's format can't be mended in place."""

    def __init__(self, data: bytes, name: str, settings: ReadSettings, listing: Listing | None = None) -> None:
        self._data, self._name, self._settings, self._listing = data, name, settings, listing or Listing()
        if data.startswith(workbook.SIGNATURES) or picture.recognises(data):
            raise self._refusal("a workbook or a picture")
        self._source = Text(io.BytesIO(data))
        self._page = Page(self._source.whole())
        self._rows: dict[int, _Row] = {}
        context = context_for(name, settings, self._listing)
        self._is_script = reader_for(self._source.head, context) is script.read
        context.json_decoder = self._page.json_decoder
        context.on_record = lambda *row: self._rows.__setitem__(context.rows, _Row(*row))
        self.entries = list(entries_in(io.BytesIO(data), context))
        for row in self._rows.values():
            if isinstance(row.entry, Puzzle) and (row.record.noun not in PLACES or not self._is_spelt_out(row)):
                raise self._refusal(f"the format of line {row.record.line}")

    def _refusal(self, what: str) -> ConvertError:
        return ConvertError(
            f"{self._name}: starcert can't write into {what}; name an output of another format, such as .jsonl"
        )

    def _is_spelt_out(self, row: _Row) -> bool:
        """Whether a one-line puzzle can be written again, or shows its cells."""
        texts = [text for key in row.keys("within") if isinstance(text := row.record.values[key], str)]
        codes = [(code, text) for text in texts if is_code(text) and (code := code_in(text))]
        return all(
            it.format.write or it.format.name in ("task", "krazydad", "sudoku", "lines", "sbn") for it, _ in codes
        )

    def require_room_for_columns(self) -> None:
        """Raises ConvertError unless every puzzle's row can gain a key."""
        for row in self._rows.values():
            if isinstance(row.entry, Puzzle) and self._places(row).added({"score": 0}) is None:
                raise self._refusal(f"line {row.record.line}, which has no room for more columns")

    def mended(self, changes: Mapping[int, Change]) -> bytes:
        """The file with these changes, by their rows' numbers. It is read again to be sure of that."""
        plain_rows: set[int] = set()  # in which imitating the user's notation has failed
        for _ in range(2):
            data = edited(self._data, self._source.encoding, self._edits(changes, plain_rows))
            wrong = self._wrong_rows(data, changes)
            if not wrong:
                return data
            plain_rows |= wrong
        raise ConvertError(f"{self.entries[min(wrong) - 1].source}: the file's format can't hold this change")

    def _wrong_rows(self, data: bytes, changes: Mapping[int, Change]) -> set[int]:
        try:
            read = list(entries_in(io.BytesIO(data), context_for(self._name, self._settings, self._listing)))
        except InvalidArgument:
            read = []
        if len(read) != len(self.entries):
            return set(changes)
        wanted = [changes[row].puzzle if row in changes else entry for row, entry in enumerate(self.entries, 1)]
        return {row for row, pair in enumerate(zip(read, wanted), 1) if len(set(map(_identity, pair))) > 1}

    def _places(self, row: _Row) -> Places:
        return PLACES[row.record.noun](row.record, self._page, self._is_script)

    def _edits(self, changes: Mapping[int, Change], plain_rows: set[int]) -> set[Edit]:
        edits: set[Edit] = set()
        additions: list[tuple[Places, dict[str, Any]]] = []
        for number, change in changes.items():
            row = self._rows[number]
            places, missing = self._places(row), {}
            keys = {key.lower(): key for key in row.record.values}
            texts = list(self._new_texts(row, places, change.puzzle, number in plain_rows))
            texts += [_NewText(keys.get(key.lower(), key), value) for key, value in change.columns.items()]
            for key, value, span, text in texts:
                if span := span or places.span(key):
                    edits.add(Edit(*span, places.spelt(key, value) if text is None else text))
                else:
                    missing[key] = value
            additions.append((places, missing))
        # All the rows under one header gain the same columns.
        columns = tuple(
            dict.fromkeys(key for places, missing in additions for key in missing if key not in places.record.values)
        )
        for places, missing in additions:
            if isinstance(places, RowPlaces) and (missing or columns):
                edits.update(places.added(missing, tuple(it for it in columns if it not in places.record.values)) or ())
            elif missing:
                edits.update(places.added(missing) or ())
        return edits

    def _new_texts(self, row: _Row, places: Places, new: Puzzle, is_plain: bool) -> Iterator[_NewText]:
        assert isinstance(row.entry, Puzzle)
        before, after = _parts(row.entry), _parts(new)
        changed = {role: after.get(role) for role in before | after if after.get(role) != before.get(role)}
        holder = next(iter(row.keys("within")), "")
        if changed and holder and (whole := _rewritten(row.record.values[holder], new, changed)):
            yield _NewText(holder, whole)
            changed = {role: value for role, value in changed.items() if row.record.values.keys() & row.keys(role)}
        if (row.entry.width, row.entry.height) != (new.width, new.height):
            size = new.width if new.width == new.height else f"{new.height}x{new.width}"
            for role, value in (("size", size), ("width", new.width), ("height", new.height)):
                yield from (_NewText(key, value) for key in row.keys(role))
        for role in changed.keys() - {"width", "height"}:
            for key, old, value in _by_key(row, role, before.get(role), changed[role]):
                span = places.span(key) or self._span_within(row, places, holder, key)
                text = None if is_plain or not span else self._imitated(row, key, span, old, value)
                if text is None and row.record.noun == "note" and key.startswith("grid"):
                    text = _drawn(value, new)
                yield _NewText(key, value, span, text)

    def _span_within(self, row: _Row, places: Places, holder: str, key: str) -> Span | None:
        """A part of a one-line puzzle, or else all of whatever holds it."""
        span = places.span(holder) if holder and key in row.roles else None
        text = row.record.values.get(holder)
        code = code_in(text) if span and isinstance(text, str) else None
        part = code.values.get(key) if code else None
        at = (
            self._page.text.upper().find(part.upper(), *span)
            if span and isinstance(part, str) and self._page.text.isascii()
            else -1
        )
        return (at, at + len(str(part))) if at >= 0 else span

    def _imitated(self, row: _Row, key: str, span: Span, old: Any, new: Any) -> str | None:
        text = self._page.text[slice(*span)]
        if not isinstance(old, str | list) or not isinstance(new, str | list):
            return None
        if all(isinstance(part, str) for part in (*old, *new)):
            assert isinstance(row.entry, Puzzle)
            empty = OPEN * row.entry.cells
            if cells := with_cells(text, "".join(old) or empty, "".join(new) or empty):
                return cells
        if not isinstance(row.record.values.get(key), LocatedList | LocatedObject):
            return None
        assert isinstance(row.entry, Puzzle)
        role, width = row.roles[key].replace("preset", "givens"), row.entry.width
        alike = (it for it in self._rows.values() if it is not row and it.record.values.get(key) and key in it.roles)
        others = [sample for it in islice(alike, _MOST_ROWS_TO_IMITATE) for sample in self._samples(it, key, role)]
        own = self._samples(row, key, role)
        items = with_facts(own, others, facts_in(new, width), width)
        if items is None or len(own) < len(row.record.values[key]):
            return None
        gap = re.search(rf"{re.escape(own[0].text)}(\s*,\s*)", text) if own else None
        first = text.find(own[0].text) if own else 1
        last = text.rfind(own[-1].text) + len(own[-1].text) if own else len(text) - 1
        return text[:first] + (gap[1] if gap else ", ").join(items) + text[last:]

    def _samples(self, row: _Row, key: str, role: str) -> list[Sample]:
        value = row.record.values[key]
        if not isinstance(row.entry, Puzzle) or not isinstance(value, LocatedList | LocatedObject):
            return []
        shifted, text = self._places(row).shifted, self._page.text
        if isinstance(value, LocatedList):
            texts = [text[slice(*shifted(span))] for span in value.spans]
        else:  # each with its key
            spans = zip(value, map(shifted, value.spans.values()))
            texts = [text[text.rfind(cell, 0, start) - 1 : end] for cell, (start, end) in spans]
        return samples_in(value, texts, facts_in(_parts(row.entry).get(role, []), row.entry.width), row.entry.width)


def _by_key(row: _Row, role: str, old: Any, new: Any) -> list[tuple[str, Any, Any]]:
    """Each key that plays a role, with its old and its new value. Boards may have a key each."""
    keys = row.keys(role) or (row.keys("preset") if role == "givens" else []) or [role]
    stated = [key for key in keys if row.record.values.get(key, True)] or keys
    if role == "boards" and len(stated) == len(old or ()) == len(new):
        return list(zip(stated, old, new))
    if role == "boards" and row.record.noun == "column":
        keys += [f"board_{number}" for number in range(len(keys) + 1, len(new) + 1)]
        return [(key, None, board) for key, board in zip_longest(keys, new, fillvalue="")]
    return [(stated[0], old, new), *((key, None, "") for key in stated[1:])]


def _drawn(value: str | list[str], puzzle: Puzzle) -> str:
    """Givens or boards, as grids of text."""
    grids = [value or OPEN * puzzle.cells] if isinstance(value, str) else value
    return "\n\n".join("\n".join(rows_of(grid.replace(OPEN, "."), puzzle.width)) for grid in grids)


def _identity(entry: Entry) -> tuple[Any, ...] | None:
    return (entry.digest, entry.answer, getattr(entry, "par", None)) if isinstance(entry, Puzzle) else None


def _rewritten(old: Any, new: Puzzle, changed: dict[str, Any]) -> Any:
    """A whole record in a field, or a one-line puzzle in a format that can be written. None for anything else."""
    if isinstance(record := unpacked(old), dict):
        record = record | {role: value for role, value in changed.items() if role != "solution" or role in record}
        return json.dumps(record) if isinstance(old, str) else record
    code = code_in(old) if is_code(old) else None
    if not code or not code.format.write:
        return None
    text = code.format.write(new)
    site = old[: old.rfind("?") + 1]  # of a link
    return site + text.partition("?")[2] if site and "?" in text else text
