"""Streams the values of a JSON file: one document, JSON Lines, or the items of a long array."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from ..errors import InvalidPuzzle, ReadError
from ..limits import MAX_DOCUMENT
from .decoding import Text

_SPACE = re.compile(r"(?:[\s\x1a\ufeff]+|(?:#|//).*\n)*")
_RECORD_START = re.compile(r"\n(?=[\[{])")
_LIST_OF_RECORDS = re.compile(r"\[\s*(\{|\]|\[\s*\[)")


class Broken(NamedTuple):
    """Stands in for a value that can't be read."""

    cause: str


class Computed:
    """Stands in for a value that only running a script would give."""

    KEYS = "..."  # the key under which an object has one that stands for more keys

    def __init__(self, line: int) -> None:
        self.line = line

    def __repr__(self) -> str:
        return "(code)"

    @staticmethod
    def is_in(value: Any) -> bool:
        """Whether a value is one, or holds one. Only a script's lists and objects can."""
        return isinstance(value, Computed) or getattr(value, "has_code", False)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    record = dict(pairs)
    if len(record) < len(pairs):
        seen: set[str] = set()
        for key, _ in pairs:
            if key in seen:
                raise ValueError(f"the key {key[:40]!r} is there twice")
            seen.add(key)
    return record


_decode = json.JSONDecoder(object_pairs_hook=_without_repeats).raw_decode


def parse_json(text: str, field: str) -> Any:
    """One value, by the same rules as in a file. Raises InvalidPuzzle."""
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except (ValueError, RecursionError) as error:
        raise InvalidPuzzle(f"this is not JSON: {error}", field) from None


class _Scanner:
    def __init__(self, text: Text) -> None:
        self.text = text
        self.buffer = text.head
        self.at = 0  # in the buffer
        self.line = 1

    def refill(self) -> bool:
        """Whether there was more to read. The buffer at least doubles, so a long value is not parsed too often."""
        held = len(self.buffer) - self.at
        if held >= MAX_DOCUMENT:
            limit = f"the limit of {MAX_DOCUMENT // 2**20} MiB"
            raise ReadError(f"the JSON value on line {self.line} is larger than {limit}; use an array of records")
        more = self.text.more(max(1 << 16, min(held, MAX_DOCUMENT - held)))
        self.buffer, self.at = self.buffer[self.at :] + more, 0
        return bool(more)

    def move_to(self, at: int) -> None:
        self.line += self.buffer.count("\n", self.at, at)
        self.at = at

    def peek(self) -> str:
        """The next character that is not white space."""
        while True:
            if space := _SPACE.match(self.buffer, self.at):
                self.move_to(space.end())
            if len(self.buffer) - self.at > 4096 or not self.refill():
                return self.buffer[self.at : self.at + 1]

    def value(self) -> Any:
        """The next value, or Broken."""
        while True:
            try:
                value, end = _decode(self.buffer, self.at)
            except json.JSONDecodeError as error:
                line = self.line + self.buffer.count("\n", self.at, error.pos)
                may_be_cut_short = self.buffer.find("\n", error.pos) < 0
                if may_be_cut_short and self.refill():
                    continue
                return Broken(f"this is not JSON: {error.msg.lower().removesuffix(' at')} (line {line})")
            except RecursionError:
                return Broken("the JSON is nested too deeply")
            except ValueError as error:
                return Broken(str(error))
            self.move_to(end)
            return value

    def skip_to_next_record(self) -> bool:
        """Moves to the next line that starts a value, if there is one."""
        while not (start := _RECORD_START.search(self.buffer, self.at)):
            self.move_to(max(self.at, len(self.buffer) - 1))
            if not self.refill():
                return False
        self.move_to(start.end())
        return True


def values(text: Text) -> Iterator[tuple[int, Any]]:
    """Each value with its line. One that can't be read comes as `Broken`."""
    scanner = _Scanner(text)
    while scanner.peek():
        in_array = _LIST_OF_RECORDS.match(scanner.buffer, scanner.at)
        found = _items(scanner) if in_array else [(scanner.line, scanner.value())]
        for line, value in found:
            # Only in JSON Lines is it clear where the next record starts.
            if isinstance(value, Broken) and (in_array or not scanner.skip_to_next_record()):
                yield line, Broken(f"{value.cause}; nothing after it was read")
                return
            yield line, value


def _items(scanner: _Scanner) -> Iterator[tuple[int, Any]]:
    scanner.at += 1
    while scanner.peek() != "]":
        yield scanner.line, scanner.value()
        if scanner.peek() == ",":
            scanner.at += 1
        elif scanner.peek() != "]":
            yield scanner.line, Broken("this is not JSON: expecting ',' or ']'")
    scanner.at += 1
