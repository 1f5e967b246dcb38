"""JSON: finds the puzzles' records in a document, wherever they are.

In a collection that holds puzzles, an item that is none is reported, since it may be a damaged one. Whatever stands
beside a collection and could matter is handed down to its records.
"""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from ..errors import ReadError
from ..limits import MAX_DOCUMENT
from ..puzzle import Entry
from ..words import shown
from . import one_line
from .context import Context, Decode, Record
from .decoding import Text
from .family import all_formats
from .grids import LEAST_CELLS, regions_in
from .interpreting import entry_of
from .manifest import lists_books
from .remainder import may_be_a_rule
from .roles import keys_by_role
from .values import Computed

STARTS = re.compile(r'\s*(?:(?:#|//).*\n\s*)*(?:\{\s*["}]|\[\s*[\[\]{"])|[^{]{0,4097}+(?<=\n)\{\s*"')
_GAP = re.compile(r"(?:[\s\x1a\ufeff]+|(?:#|//).*)*")
_LIST_OF_RECORDS = re.compile(r"\[\s*(\{|\]|\[\s*\[)")
_ON_ITS_OWN_LINE = re.compile(r"(?:\{.*\}|\[.+\])\s*")
_ITEM_ON_EACH_LINE = re.compile(r"\[\n(?: *\{.*\},\n)+.*")
_LIST_KEYS = ("data", "puzzles", "levels")
_WRAPPER = re.compile(r"(?i).*puzzle|puzz(le)?_?data|level|board|data")
_SAID_FOR_ALL = ("stars", "game", "distinct_lines", "diagonals", "box", "size", "width", "height")
_HOLD_NO_PUZZLE = {
    "name",
    "solution",
    "stars",
    "size",
    "width",
    "height",
    "box",
    "start",
    "show",
    "layout",
    "rules",
    "cages",
    "thermos",
    "dots",
    "row_runs",
    "column_runs",
}
_DATE = re.compile(r"[0-9]{4}[-/.]?[0-9]{2}[-/.]?[0-9]{2}\b")
_DEEPEST = 30


class Position(NamedTuple):
    """Where a value is in its file."""

    line: int
    label: str = ""  # its key in a collection
    date: str = ""  # of a schedule that it is in
    outer: dict[str, Any] = {}  # what the objects around it say  # noqa: RUF012
    holders: tuple[Any, ...] = ()  # the objects that only wrap it; or the list or object that it is in, and its key
    depth: int = 0


def is_bare_puzzle(value: Any) -> bool:
    """Whether a value is a square grid that is large enough to have a solution, or a one-line puzzle."""
    if isinstance(value, str):
        return one_line.is_puzzle(value)
    is_square = isinstance(value, list) and all(isinstance(it, list | str) and len(it) == len(value) for it in value)
    return is_square and len(value) >= 4 and not any(isinstance(cell, list | dict) for row in value for cell in row)


class Finder:
    """Walks one file's values."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._roles = all_formats().roles - _HOLD_NO_PUZZLE | {"grid", "line", "problem", "record", "preset"}
        self._mapped = {path.lower().partition(".")[0] for role, path in context.mapped if role != "name"}

    def is_record(self, value: dict[str, Any]) -> bool:
        """Whether an object is a puzzle's record, whole or damaged."""
        if "family" in value or (self._mapped and not self._mapped.isdisjoint(map(str.lower, value))):
            return not any(_lists_records(key, value.get(key)) for key in _LIST_KEYS)
        roles = keys_by_role(tuple(value), ())
        keys = (key for role in self._roles.intersection(roles) for key in roles[role] if key not in _LIST_KEYS)
        return any(self._could_be_a_part(key, value[key]) for key in keys)

    def _could_be_a_part(self, key: str, value: Any) -> bool:
        if isinstance(value, str):
            is_address = key.lower() in ("url", "link")
            return (len(value) >= LEAST_CELLS and not is_address) or one_line.is_puzzle(value)
        if isinstance(value, dict):  # by cell or by label, unless it wraps the record or describes its keys
            is_wrapper = _WRAPPER.fullmatch(key) and self.contains_puzzles(value)
            return not is_wrapper and value.keys() != {"type"}
        is_some_cells = key == "cells" and isinstance(value, list) and not is_bare_puzzle(value) and len(value) < 16
        return isinstance(value, list | Computed) and not is_some_cells  # as a cage has

    def contains_puzzles(self, value: Any, key: str = "", loosely: bool = False, depth: int = 0) -> bool:
        """A bare grid counts only under a key that promises puzzles. `loosely`, it counts in any object."""
        if depth > _DEEPEST:
            return False
        if (key in _LIST_KEYS or _DATE.match(key)) and is_bare_puzzle(value):
            return True
        if isinstance(value, list):
            return any(self.contains_puzzles(item, key, loosely, depth + 1) for item in value)
        if not isinstance(value, dict):
            return False
        if self.is_record(value) or (loosely and any(map(_is_grid_or_cells, value.values()))):
            return True
        return any(self.contains_puzzles(item, name, loosely, depth + 1) for name, item in value.items())

    def entries(self, value: Any, position: Position) -> Iterator[Entry]:
        """The puzzles in a value, which is expected to be one or to hold some."""
        line = getattr(value, "line", 0) or position.line  # a script's objects know their own
        name = position.date or position.label
        if isinstance(value, Computed):
            yield self._context.refuse(line, "this item comes from code, which starcert never runs", name)
        elif position.depth > _DEEPEST or not isinstance(value, list | dict | str):
            yield self._context.refuse(line, f"this is not a puzzle: {shown(value)}", name)
        elif isinstance(value, dict) and (parts := self._parts_with_puzzles(value)):
            yield from self._object_entries(value, parts, position)
        elif isinstance(value, dict) and not _is_regions_by_label(value):
            yield self._entry(value, line, position, (value, *(it for it in position.holders if isinstance(it, dict))))
        elif isinstance(value, list) and (
            any(isinstance(it, dict) for it in value) or any(map(is_bare_puzzle, value[:5]))
        ):
            yield from self._list_entries(value, position)
        else:
            key = "regions" if isinstance(value, dict) else "puzzle"
            yield self._entry({key: value}, line, position, {key: position.holders[:1]})

    def _list_entries(self, items: list[Any], position: Position) -> Iterator[Entry]:
        # LinkedIn's responses list all sorts of things, each with its type.
        is_other = [isinstance(it, dict) and "$type" in it and not self.contains_puzzles(it) for it in items]
        wanted = [at for at in range(len(items)) if not is_other[at]]
        for number, at in enumerate(wanted, 1):
            date = f"{position.date} {number}" if position.date and len(wanted) > 1 else position.date
            inside = Position(position.line, "", date, position.outer, ((items, at),), position.depth + 1)
            yield from self.entries(items[at], inside)

    def _parts_with_puzzles(self, value: dict[str, Any]) -> list[str]:
        """The keys under which an object holds puzzles. There are none if it is a record itself."""
        listed = [key for key in _LIST_KEYS if key in value and _lists_records(key, value[key])]
        if not listed and self.is_record(value):
            return []
        found = [key for key, item in value.items() if self.contains_puzzles(item, key)]
        lists = {
            key: item for key, item in value.items() if isinstance(item, list) or _DATE.match(key) or key.isdigit()
        }
        found = found or listed or [key for key, item in lists.items() if self.contains_puzzles(item, key, True)]
        # A key that differs from a puzzle's only in its digits, as dates do, holds a damaged one.
        patterns = {re.sub("[0-9]+", "0", key) for key in found if re.search("[0-9]", key)}
        promised = [key for key in listed if key != "data" or isinstance(value[key], list)]
        return [key for key in value if key in found or key in promised or re.sub("[0-9]+", "0", key) in patterns]

    def _object_entries(self, value: dict[str, Any], parts: list[str], position: Position) -> Iterator[Entry]:
        first = value[parts[0]]
        only_wraps = len(parts) == 1 and _WRAPPER.fullmatch(parts[0]) and isinstance(first, dict)
        if only_wraps and (parts[0] != "data" or self.is_record(first)):
            beside = {key: item for key, item in value.items() if key != parts[0] and item is not None}
            holders = (value, *position.holders)
        else:
            beside, holders = said_beside(value, parts), ()
        for key in parts:
            item, outer = value[key], position.outer | beside
            if key.lower().endswith("gamepuzzle") and len(key) > len("gamepuzzle"):  # as LinkedIn names its games
                outer["$game"] = key[: -len("gamepuzzle")]
            date = key if _DATE.match(key) else position.date and f"{position.date} {key}" * (len(parts) > 1)
            label = position.label if holders else "" if key in _LIST_KEYS else key
            inside = Position(
                position.line, label, date or position.date, outer, holders or ((value, key),), position.depth + 1
            )
            if key in _LIST_KEYS and isinstance(item, dict) and self._is_keyed_collection(item):
                for label in item:
                    yield from self.entries(item[label], inside._replace(label=label, holders=((item, label),)))
            else:
                yield from self.entries(item, inside)

    def _is_keyed_collection(self, value: dict[str, Any]) -> bool:
        """Whether each value of an object should be a puzzle, rather than a further wrapping."""
        holds_records = any(isinstance(item, dict) and self.is_record(item) for item in value.values())
        return not self.is_record(value) and (holds_records or not self.contains_puzzles(value))

    def _entry(self, values: dict[str, Any], line: int, position: Position, place: Any) -> Entry:
        if position.outer or position.date:
            values = dict(values)
            own = keys_by_role(tuple(values), ())
            for key, item in position.outer.items():
                is_outranked = not own.keys().isdisjoint(keys_by_role((key,), ()).keys() & {*_SAID_FOR_ALL} - {"game"})
                if not is_outranked and values.setdefault(key, item) != item:
                    values[f"outer.{key}"] = item
            if position.date and "name" in values:
                values.setdefault("date", position.date.partition(" ")[0])
        return entry_of(Record(values, line, "key", position.date or position.label, place), self._context)


def _lists_records(key: str, value: Any) -> bool:
    """Whether a key that promises puzzles has a collection of objects, however damaged."""
    items = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return key in _LIST_KEYS and any(isinstance(item, dict) for item in items)


def _is_grid_or_cells(value: Any) -> bool:
    first = value[0] if isinstance(value, list) and value else None
    return is_bare_puzzle(value) or (isinstance(first, dict) and bool(first.keys() & {"row", "r", "x"}))


def _is_regions_by_label(value: dict[str, Any]) -> bool:
    try:
        return len(value) >= 4 and all(isinstance(it, list) for it in value.values()) and bool(regions_in(value))
    except ValueError:
        return True


def said_beside(value: dict[str, Any], parts: list[str]) -> dict[str, Any]:
    """The keys beside some puzzles that may bear on them."""
    if "included" in parts or "$type" in value:  # LinkedIn's envelope says nothing of the puzzles in it
        return {}
    roles = keys_by_role(tuple(value), ())
    shared = {key for role in _SAID_FOR_ALL for key in roles.get(role, ()) if not isinstance(value[key], dict)}
    said = {
        key: item for key, item in value.items() if key not in parts and (key in shared or may_be_a_rule(key, item))
    }
    first = next(iter(value["data"].values()), None) if isinstance(value.get("data"), dict) else None
    if "name" in value and isinstance(first, dict) and "problem" in first:  # puzzlekit names a data set after its game
        said["$game"] = value["name"]
    return said


def read(source: Text, context: Context) -> Iterator[Entry]:
    """The puzzles of a JSON document, or of JSON Lines."""
    finder = Finder(context)
    for line, span, value in _values(source, context):
        if isinstance(value, Exception):
            yield context.refuse(line, str(value))
        elif isinstance(value, dict) and lists_books(value) and not context.rows and not finder.contains_puzzles(value):
            raise ReadError("this is a manifest, which only `starcert book` reads")
        else:
            yield from finder.entries(value, Position(line, holders=(span,)))


def has_value_on_each_line(head: str) -> bool:
    """Whether JSON that begins so is read a line at a time."""
    first_lines = [line for line in head.split("\n", 50)[:50] if line.strip()][:-1]
    return 2 * sum(map(bool, map(_ON_ITS_OWN_LINE.fullmatch, first_lines))) >= max(1, len(first_lines))


def _values(source: Text, context: Context) -> Iterator[tuple[int, Any, Any]]:
    """Each value at the top or item of a list there, with its line and span. An error stands for a bad one."""
    is_long_list = len(source.head) > 60_000 and _ITEM_ON_EACH_LINE.fullmatch(source.head)
    if not is_long_list and not has_value_on_each_line(source.head):
        yield from _values_in(source.whole(), 1, context.json_decoder(1))
        return
    number = ended = 0
    for number, line in enumerate(source.lines(MAX_DOCUMENT), source.first_line):
        if is_long_list and line.strip() in ("[", "]"):
            ended = line.strip() == "]"
        else:
            yield from _values_in(
                line.removesuffix(",") if is_long_list else line, number, context.json_decoder(number)
            )
    if is_long_list and not ended:
        yield number, None, ValueError("this is not JSON: the list breaks off")


def _values_in(text: str, line: int, decode: Decode) -> Iterator[tuple[int, Any, Any]]:
    def after_gap(at: int) -> int:
        gap = _GAP.match(text, at)
        return gap.end() if gap else at

    counted = 0
    is_in_list = False
    at = after_gap(0)
    try:
        while at < len(text) or is_in_list:
            if not is_in_list and _LIST_OF_RECORDS.match(text, at):
                is_in_list, at = True, after_gap(at + 1)
            line, counted = line + text.count("\n", counted, at), at
            if is_in_list and text.startswith("]", at):
                is_in_list, at = False, after_gap(at + 1)
                continue
            value, end = decode(text, at)
            yield (
                line,
                (line, at - text.rfind("\n", 0, at) - 1, end - at) if not isinstance(value, dict) else None,
                value,
            )
            at = after_gap(end)
            if is_in_list and not text.startswith(("]", ","), at):
                raise json.JSONDecodeError("expecting ',' or ']'", text, at)
            at = after_gap(at + 1) if is_in_list and text[at] == "," else at
    except (ValueError, RecursionError) as error:
        cause = "the JSON is nested too deeply" if isinstance(error, RecursionError) else str(error)
        if isinstance(error, json.JSONDecodeError):
            faulty_line = line + text.count("\n", counted, error.pos)
            cause = f"this is not JSON: {error.msg.lower().removesuffix(' at')} (line {faulty_line})"
        is_more = is_in_list or "\n" in text[counted:].strip()
        yield line, None, ValueError(cause + "; nothing after it was read" * is_more)
