"""Where a record's values lie in its file's text, and how a value is written there."""

import json
import json.decoder
import json.scanner
import re
from collections.abc import Callable
from itertools import accumulate
from typing import Any, NamedTuple

from ..formats.context import Decode, Record
from ..formats.table import RowPlace, protect
from ..formats.values import LocatedList, LocatedObject, without_repeats

Span = tuple[int, int]


class Edit(NamedTuple):
    """Text to put in the place of a span."""

    start: int
    end: int
    text: str


class Page:
    """A file's whole text, with line feeds for its line ends."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
        self._bytes = b"" if text.isascii() else text.encode(errors="replace")

    def lines(self, first: int, last: int) -> Span:
        """From the start of one line to the end of another."""
        return self._starts[first - 1], self._starts[last] - 1

    def of_script(self, span: Span) -> Span:
        """The script's parser counts in bytes."""
        start, end = (len(self._bytes[:at].decode(errors="ignore")) if self._bytes else at for at in span)
        return start, end

    def json_decoder(self, line: int) -> Decode:
        """For text that starts on this line. Its lists and objects know their spans."""
        base = self._starts[line - 1]

        def watching(scan: Decode, spans: list[Span]) -> Decode:
            def watched(text: str, at: int) -> tuple[Any, int]:
                value, end = scan(text, at)
                spans.append((base + at, base + end))
                return value, end

            return watched

        def parse_object(place: Any, strict: bool, scan: Decode, *_: Any) -> tuple[Any, int]:
            spans: list[Span] = []
            pairs, end = json.decoder.JSONObject(place, strict, watching(scan, spans), None, without_repeats)  # type: ignore[attr-defined]
            value = LocatedObject(pairs)
            value.spans = dict(zip(value, spans))
            return value, end

        def parse_array(place: Any, scan: Decode) -> tuple[Any, int]:
            spans: list[Span] = []
            items, end = json.decoder.JSONArray(place, watching(scan, spans))  # type: ignore[attr-defined]
            value = LocatedList(items)
            value.spans = spans
            return value, end

        decoder: Any = json.JSONDecoder()
        decoder.parse_object, decoder.parse_array = parse_object, parse_array
        decoder.scan_once = json.scanner.py_make_scanner(decoder)  # type: ignore[attr-defined]
        return decoder.raw_decode  # type: ignore[no-any-return]


def _in_words(value: Any) -> str:
    if isinstance(value, list) and all(isinstance(item, str) and " " not in item for item in value):
        return " ".join(value)
    return value if isinstance(value, str) else "" if value is None else json.dumps(value)


class Places:
    """Of a JSON object or a script's."""

    def __init__(self, record: Record, page: Page, is_script: bool = False) -> None:
        self.record, self.page = record, page
        self.shifted: Callable[[Span], Span] = page.of_script if is_script else lambda span: span

    def span(self, key: str) -> Span | None:
        """Of a key's value, if the file has it."""
        place = self.record.place
        if isinstance(place, dict):  # a bare value, which is known by what holds it
            holder = place[key][0] if place.get(key) else None
            if holder and len(holder) == 3:
                start = self.page.lines(holder[0], holder[0])[0] + holder[1]
                return start, start + holder[2]
            return (
                self.shifted(holder[0].spans[holder[1]])
                if holder and isinstance(holder[0], LocatedList | LocatedObject)
                else None
            )
        for holder in place:
            for part in key.split(".")[:-1] if key not in holder else ():
                holder = holder.get(part, {}) if isinstance(holder, dict) else {}
            if span := getattr(holder, "spans", {}).get(key if key in holder else key.rpartition(".")[2]):
                return self.shifted(span)
        return None

    def spelt(self, key: str, value: Any) -> str:
        """A value in starcert's own terms, as this container writes it."""
        return json.dumps(value, ensure_ascii=False)

    def added(self, values: dict[str, Any]) -> list[Edit] | None:
        """The edits that give the record more keys, or None if it can't have any."""
        spans = getattr(self.record.place[0], "spans", None) if isinstance(self.record.place, tuple) else None
        if not spans:
            return None
        start, end = self.shifted(max(spans.values()))
        line_start = self.page.text.rfind("\n", 0, start) + 1
        before = self.page.text[max(line_start, start - 200) : start]
        own_line = re.fullmatch(r"""(\s*)["']?[^"'\s{,]+["']?\s*:\s*""", before)
        gap = f"\n{own_line[1]}" if own_line else " "
        return [
            Edit(end, end, "".join(f",{gap}{json.dumps(key)}: {self.spelt(key, it)}" for key, it in values.items()))
        ]


class RowPlaces(Places):
    """Of a table's row."""

    def _fields(self, first: int, last: int) -> list[Span]:
        delimiter = re.escape(self.record.place.delimiter)
        field = re.compile(rf' *("(?:[^"]|"")*"|[^{delimiter}]*?) *(?:{delimiter}|\Z)')
        at, end = self.page.lines(first, last)
        spans = []
        while match := field.match(self.page.text, at, end):
            spans.append(match.span(1))
            if not match[0].endswith(self.record.place.delimiter):
                break
            at = match.end()
        return spans

    def span(self, key: str) -> Span | None:
        place: RowPlace = self.record.place
        return dict(zip(place.headings, self._fields(self.record.line, place.last_line))).get(key)

    def spelt(self, key: str, value: Any) -> str:
        was_json = str(self.record.values.get(key)).startswith("[") or (
            key.lower().startswith("board") and isinstance(value, list)
        )
        text = protect(json.dumps(value) if was_json else _in_words(value))
        needs_quotes = any(mark in text for mark in ('"', "\n", self.record.place.delimiter))
        return '"' + text.replace('"', '""') + '"' if needs_quotes else text

    def added(self, values: dict[str, Any], columns: tuple[str, ...] = ()) -> list[Edit] | None:
        """`columns` are all that the rows under this header gain."""
        place: RowPlace = self.record.place
        fields = self._fields(self.record.line, place.last_line)[: len(place.headings)]
        wanted = [*place.headings[len(fields) :], *columns]
        if columns and not place.header_line:
            return None
        while wanted and wanted[-1] not in values and wanted[-1] not in columns:
            wanted.pop()
        end = fields[-1][1]
        edits = [Edit(end, end, "".join(place.delimiter + self.spelt(key, values.get(key)) for key in wanted))]
        if columns:
            end = self._fields(place.header_line, place.header_line)[: len(place.headings)][-1][1]
            edits.append(Edit(end, end, "".join(place.delimiter + column for column in columns)))
        return edits


class TextPlaces(Places):
    """Of notes and grids of text."""

    def span(self, key: str) -> Span | None:
        lines = self.record.place.get(key)
        if not lines:
            return None
        start, end = self.page.lines(lines[0], lines[-1])
        note = None if key.startswith("grid") else re.compile(r"[^:\n]*: *").match(self.page.text, start, end)
        return note.end() if note else start, end

    def spelt(self, key: str, value: Any) -> str:
        return _in_words(value)

    def added(self, values: dict[str, Any]) -> list[Edit] | None:
        last = max(max(lines) for lines in self.record.place.values())
        end = self.page.lines(last, last)[1]
        return [
            Edit(
                end,
                end,
                "".join(
                    f"\n{key.replace('_', ' ') if key == 'distinct_lines' else key}: {_in_words(it)}"
                    for key, it in values.items()
                ),
            )
        ]


class LinePlaces(TextPlaces):
    """Of the fields of one line."""

    def span(self, key: str) -> Span | None:
        if key not in self.record.place:
            return None
        start, end = self.page.lines(self.record.place[key], self.record.place[key])
        at = self.page.text.find(self.record.values[key], start, end)
        return (at, at + len(self.record.values[key])) if at >= 0 else None

    def added(self, values: dict[str, Any]) -> list[Edit] | None:
        return None


PLACES: dict[str, type[Places]] = {"key": Places, "column": RowPlaces, "note": TextPlaces, "field": LinePlaces}
