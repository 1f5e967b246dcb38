"""Finds the puzzles in a JSON value, wherever they are.

In a collection that holds puzzles, an item that is none is reported, since it may be a damaged one. What
stands beside a collection is handed down to its puzzles if it could matter, to be read, refused or named.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from ..errors import ReadError
from ..puzzle import Entry, Puzzle, Source
from ..words import shown
from . import manifest, one_line, unread
from .context import Context
from .decoding import Text
from .grids import is_bare_grid
from .json_record import flattened, holds_a_puzzle, is_extra, puzzle_from
from .json_values import Broken, Computed, values
from .records import KIND_KEYS, Record

_LIST_KEYS = ("data", "puzzles", "levels")
_NAME_KEYS = ("name", "id", "ptitle", "puzzle_id", "number", "date")
_SAID_FOR_ALL = ("stars", "family", "distinct_lines", *KIND_KEYS)
_DATE = re.compile(r"[0-9]{4}[-/.]?[0-9]{2}[-/.]?[0-9]{2}\b")
_DEEPEST = 30


@dataclass(frozen=True)
class Position:
    """Where a value is in its file."""

    line: int
    label: str = ""  # its key in a collection
    date: str = ""  # of a schedule that it is in
    outer: dict[str, Any] = field(default_factory=dict)  # what the objects around it say
    depth: int = 0


def _is_bare_puzzle(value: Any) -> bool:
    return is_bare_grid(value) or (isinstance(value, str) and one_line.is_puzzle(value))


def contains_puzzles(value: Any, key: str = "", depth: int = 0) -> bool:
    """A bare grid or string counts only under a key that promises puzzles."""
    if depth > _DEEPEST:
        return False
    if (key in _LIST_KEYS or _DATE.match(key)) and _is_bare_puzzle(value):
        return True
    if isinstance(value, list):
        return any(contains_puzzles(item, key, depth + 1) for item in value)
    if isinstance(value, dict):
        return holds_a_puzzle(value) or any(contains_puzzles(item, name, depth + 1) for name, item in value.items())
    return False


def entries(value: Any, position: Position, context: Context) -> Iterator[Entry]:
    """The puzzles in a value, which is expected to be one or to hold some."""
    line = getattr(value, "line", position.line)  # a script's objects know their own
    name = position.date or position.label
    if isinstance(value, Broken):
        yield context.refuse(line, value.cause)
    elif isinstance(value, Computed):
        yield context.refuse(value.line, "this item comes from code, which starcert never runs", name)
    elif isinstance(value, str):
        yield context.entry(line, one_line.read_one, value, name)
    elif position.depth > _DEEPEST or not isinstance(value, list | dict):
        yield context.refuse(line, f"this is not a puzzle: {shown(value)}", name)
    elif isinstance(value, list):
        yield from _list_entries(value, position, context)
    elif parts := _parts_with_puzzles(value):
        yield from _object_entries(value, parts, position, context)
    else:
        yield _entry(value, replace(position, line=line), context)


def _list_entries(items: list[Any], position: Position, context: Context) -> Iterator[Entry]:
    lists_puzzles = any(isinstance(item, dict) for item in items) or any(map(_is_bare_puzzle, items[:5]))
    if not lists_puzzles:  # then it is the rows of one
        yield _entry({"grid": items}, position, context)
        return
    # LinkedIn's responses list all sorts of things, each with its type.
    wanted = [item for item in items if not (isinstance(item, dict) and "$type" in item) or contains_puzzles(item)]
    for number, item in enumerate(wanted, 1):
        date = f"{position.date} {number}" if position.date and len(wanted) > 1 else position.date
        yield from entries(item, replace(position, label="", date=date, depth=position.depth + 1), context)


def _lists_records(key: str, value: Any) -> bool:
    """Whether a key that promises puzzles has a collection of objects, however damaged."""
    items = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return key in _LIST_KEYS and any(isinstance(item, dict) for item in items)


def _parts_with_puzzles(value: dict[str, Any]) -> list[str]:
    """The keys under which an object holds puzzles. There are none if it is a record itself."""
    listed = [key for key in _LIST_KEYS if _lists_records(key, value.get(key))]
    if not listed and holds_a_puzzle(value):
        return []
    found = [key for key, item in value.items() if contains_puzzles(item, key)]
    if not found:
        return listed
    # A key that differs from a puzzle's only in its digits, as dates do, holds a damaged one.
    patterns = {re.sub("[0-9]+", "0", key) for key in found if re.search("[0-9]", key)}
    promised = [key for key in listed if key != "data" or isinstance(value[key], list)]
    return [key for key in value if key in found or key in promised or re.sub("[0-9]+", "0", key) in patterns]


def _object_entries(value: dict[str, Any], parts: list[str], position: Position, context: Context) -> Iterator[Entry]:
    inside = replace(position, outer=position.outer | said_beside(value, parts), depth=position.depth + 1)
    for key in parts:
        item = value[key]
        if key in _LIST_KEYS and isinstance(item, dict) and _is_keyed_collection(item):
            for label, record in item.items():
                yield from entries(record, replace(inside, label=label), context)
        elif _DATE.match(key):
            yield from entries(item, replace(inside, date=key), context)
        else:
            date = f"{position.date} {key}" if position.date and len(parts) > 1 else position.date
            yield from entries(item, replace(inside, label="" if key in _LIST_KEYS else key, date=date), context)


def _is_keyed_collection(value: dict[str, Any]) -> bool:
    """Whether each value of an object should be a puzzle, rather than a further wrapping."""
    if holds_a_puzzle(value):
        return False
    return not contains_puzzles(value) or any(
        isinstance(item, dict) and holds_a_puzzle(item) for item in value.values()
    )


def said_beside(value: dict[str, Any], parts: list[str]) -> dict[str, Any]:
    """The keys beside some puzzles that may bear on them."""
    said = {}
    for key, item in value.items():
        if key in parts:
            continue
        may_matter = not isinstance(item, dict) and unread.deserves_a_warning(key, item)
        if key.lower() in _SAID_FOR_ALL or may_matter or unread.looks_like_a_rule(key, item):
            said[key] = item
    if "data" in parts and "name" in value:  # a data set is named after its game
        said.setdefault("kind", value["name"])
    return said


def _entry(value: dict[str, Any], position: Position, context: Context) -> Entry:
    record = Record(flattened(value))
    name_key = next((key for key in _NAME_KEYS if _is_a_name(record.peek(key))), None)
    if position.date and name_key != "name":
        name, name_key = position.date, None
    else:
        name = str(record[name_key]) if name_key else position.label
    name = name.encode(errors="replace").decode()  # JSON can spell half of a surrogate pair
    for key, item in position.outer.items():
        if key.lower() not in record:
            record[key] = item
        elif key.lower() not in _SAID_FOR_ALL and item != record.peek(key.lower()):
            record[f"outer {key}"] = item
    extras = {
        key: item
        for key, item in value.items()
        if is_extra(key) and key.strip().lower() != name_key and not Computed.is_in(item)
    }
    if position.date and name_key == "name":
        extras.setdefault("date", position.date.partition(" ")[0])
    entry = context.entry(position.line, puzzle_from, record, name, list(extras), list(extras.values()))
    if isinstance(entry, Puzzle) and entry.source and (own_keys := entry.formats().own_keys):
        extras = {key: item for key, item in extras.items() if key.strip().lower() not in own_keys}
        source = Source(*entry.source[:3], list(extras), list(extras.values()))
        entry.source = source.with_notes(entry.source.notes) if entry.source.notes else source
    return entry


def _is_a_name(value: Any) -> bool:
    return value not in (None, "") and not isinstance(value, list | dict | Computed)


def read(source: Text, context: Context) -> Iterator[Entry]:
    """The puzzles of a JSON document, or of JSON Lines."""
    for line, value in values(source):
        if isinstance(value, dict) and manifest.lists_books(value) and not context.rows and not contains_puzzles(value):
            raise ReadError("this is a manifest, which only `starcert book` reads")
        yield from entries(value, Position(line), context)


def write(puzzle: Puzzle) -> str:
    """One record on one line."""
    record = {"name": puzzle.name, **puzzle.to_record(), "solution": puzzle.answer}
    if puzzle.source:
        record |= {key: value for key, value in puzzle.source.extras.items() if is_extra(key)}
    return json.dumps({key: value for key, value in record.items() if value is not None and value != ""})
