"""Finds the records in a JSON file, and hands each to its family."""

import json
import re
from collections.abc import Iterator
from typing import Any

from ..errors import InvalidPuzzle, ReadError
from ..puzzle import Entry, Puzzle
from ..words import shown
from . import manifest, one_line, text
from .context import Context
from .decoding import Text
from .family import all_formats, family_called
from .json_values import Broken, values
from .numbers import whole_number
from .records import ANSWER_KEYS, Record, first_stated
from .text_blocks import text_puzzles

_WRAPPER_KEYS = ("gamepuzzle", "puzzle")
_LIST_KEYS = ("data", "puzzles", "levels")
_NAME_KEYS = ("name", "id", "ptitle", "puzzle_id", "number", "date")
_ONE_LINE_KEYS = ("sbn", "url", "task", "unruly")
_INHERITED_KEYS = ("stars", "family", "distinct_lines")  # said once for a whole list
_GENERAL_KEYS = {"name", "family", "problem", *_WRAPPER_KEYS, *_ONE_LINE_KEYS, *ANSWER_KEYS}
_DEEPEST = 3


def _in_lower_case(record: dict[str, Any]) -> Record:
    return {key.strip().lower(): value for key, value in record.items()}


def _flattened(value: dict[str, Any]) -> Record:
    """The record, with the keys of any record that it merely wraps."""
    record = _in_lower_case(value)
    wrappers = [*all_formats().wrapper_keys, *_WRAPPER_KEYS]
    while wrapper := next((key for key in wrappers if isinstance(record.get(key), dict)), None):
        record |= _in_lower_case(record.pop(wrapper))
    return record


def _from_problem_text(record: Record, context: Context) -> Puzzle:
    """The janko shape: the puzzle and its answer are each a text with a header."""
    found = list(text_puzzles(str(record["problem"]).splitlines()))
    if len(found) != 1:
        raise InvalidPuzzle("the problem is not one grid")
    (problem,) = found
    if record.get("stars"):
        problem.notes["stars"] = str(record["stars"])
    if answer := str(record.get("solution") or "").strip():
        _header, _, rows = answer.partition("\n")
        problem.notes["solution"] = re.sub(r"[^\sxX0-9]", "-", rows)  # only x is a star
    return text.puzzle_from(problem, context)


def _spelt_out(line: str, record: Record, context: Context) -> Record:
    """A record whose puzzle is a URL or the like. What else it states, such as stars or an answer, still counts."""
    stated = {key: value for key, value in record.items() if value is not None}
    if "stars" in stated and context.settings.stars is None:
        settings = context.settings._replace(stars=whole_number(stated["stars"], "stars"))
        context = Context(context.file, settings, lambda: None)
    return one_line.read_one(line, context).to_json() | stated


def from_record(record: Record, context: Context) -> Puzzle:
    """The puzzle in one record, whatever its family."""
    formats = all_formats()
    declared = family_called(record["family"]) if record.get("family") else None
    if "problem" in record:
        return _from_problem_text(record, context)
    if not any(value and formats.puzzle_keys.fullmatch(key) for key, value in record.items()):
        line = first_stated(record, _ONE_LINE_KEYS)
        if line and one_line.is_puzzle(str(line)):
            record = _spelt_out(str(line), record, context)
            declared = family_called(record["family"])
    return formats.choose(declared, lambda family: family.claims_record(record, context)).from_record(record, context)


def _entries(line: int, value: Any, context: Context, name: str = "", depth: int = 0) -> Iterator[Entry]:
    if isinstance(value, Broken):
        yield context.refuse(line, value.cause)
    elif isinstance(value, str):
        yield context.entry(line, one_line.read_one, value, name)
    elif depth > _DEEPEST or not isinstance(value, list | dict):
        yield context.refuse(line, f"this is not a puzzle: {shown(value)}", name)
    elif isinstance(value, list):
        items = value if _lists_puzzles(value) else [{"grid": value}]
        for item in items:
            yield from _entries(line, item, context, name, depth + 1)
    elif any(_records_in(value.get(key)) for key in _LIST_KEYS):
        for label, item in _listed_items(value):
            yield from _entries(line, item, context, label, depth + 1)
    else:
        yield _entry(line, value, context, name)


def _lists_puzzles(items: list[Any]) -> bool:
    """Whether a list holds puzzles, rather than the rows of one."""
    if any(isinstance(item, dict) for item in items):
        return True
    return any(isinstance(item, str) and one_line.is_puzzle(item) for item in items[:5])


def _labelled(collection: Any) -> list[tuple[str, Any]]:
    """The items of an object, with their keys, or of a list, without."""
    if isinstance(collection, dict):
        return list(collection.items())
    return [("", item) for item in collection] if isinstance(collection, list) else []


def _records_in(collection: Any) -> list[dict[str, Any]]:
    return [item for _, item in _labelled(collection) if isinstance(item, dict)]


def _holds_a_puzzle(record: dict[str, Any]) -> bool:
    puzzle_keys = all_formats().puzzle_keys
    return any(key in ("problem", "sbn", "task") or puzzle_keys.fullmatch(key) for key in _flattened(record))


def _listed_items(document: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    """The items of every list of puzzles in an object, each with what the object says of them all."""
    inherited = {key: document[key] for key in _INHERITED_KEYS if key in document}
    for key, collection in document.items():
        records = _records_in(collection)
        if (key in _LIST_KEYS and records) or any(map(_holds_a_puzzle, records)):
            for label, item in _labelled(collection):
                yield label, inherited | item if isinstance(item, dict) else item


def _entry(line: int, value: dict[str, Any], context: Context, name: str) -> Entry:
    record = _flattened(value)
    name_key = next((key for key in _NAME_KEYS if record.get(key) not in (None, "")), None)
    if name_key:
        name = str(record[name_key])
    name = name.encode(errors="replace").decode()  # JSON can spell half of a surrogate pair
    extras = {key: item for key, item in value.items() if _is_extra(key) and key.strip().lower() != name_key}
    return context.entry(line, from_record, record, name, list(extras), list(extras.values()))


def _is_extra(key: str) -> bool:
    """Whether a key means nothing to any reader, and so rides along with the puzzle."""
    key, formats = key.strip().lower(), all_formats()
    if key in _GENERAL_KEYS or key in formats.other_keys or key in formats.wrapper_keys:
        return False
    return not formats.puzzle_keys.fullmatch(key)


def read(source: Text, context: Context) -> Iterator[Entry]:
    """The puzzles of a JSON document, or of JSON Lines."""
    for line, value in values(source):
        if isinstance(value, dict) and manifest.lists_books(value) and not context.rows:
            raise ReadError("this is a manifest, which only `starcert book` reads")
        yield from _entries(line, value, context)


def write(puzzle: Puzzle) -> str:
    """One record on one line."""
    record = {"name": puzzle.name, **puzzle.to_json(), "solution": puzzle.answer}
    if puzzle.source:
        record |= {key: value for key, value in puzzle.source.extras.items() if _is_extra(key)}
    return json.dumps({key: value for key, value in record.items() if value is not None and value != ""})
