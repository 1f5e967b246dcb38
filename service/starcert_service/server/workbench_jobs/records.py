"""What the page sends and is sent. A puzzle travels as text, so that the page need not know its family."""

import base64
import json
import re
from typing import Any, TypeVar

from starcert_puzzles.errors import InvalidArgument, InvalidPuzzle
from starcert_puzzles.formats.context import ReadSettings
from starcert_puzzles.formats.reading import read_text
from starcert_puzzles.formats.values import parse_json
from starcert_puzzles.puzzle import Invalid, Puzzle

from ...api.options import DEFAULT_BUDGET

Value = TypeVar("Value")

_LONG = 400  # characters
_LINE = 60  # characters, beyond which a list or an object gets a line for each item


def as_text(puzzle: Puzzle) -> str:
    """Its rules as a JSON record, laid out for editing. Long values come last, so that they hide nothing."""
    lines = [f"  {json.dumps(key)}: {_laid_out(value)}" for key, value in puzzle.to_record().items()]
    lines.sort(key=lambda line: max(_LONG, len(line)))
    return "{\n" + ",\n".join(lines) + "\n}"


def _laid_out(value: object) -> str:
    whole = _in_one_line(value)
    if len(whole) > _LINE and isinstance(value, list):
        return "[\n" + ",\n".join(f"    {_in_one_line(item)}" for item in value) + "\n  ]"
    if len(whole) > _LINE and isinstance(value, dict):
        lines = [f"    {_in_one_line(key)}: {_in_one_line(item)}" for key, item in value.items()]
        return "{\n" + ",\n".join(lines) + "\n  }"
    return whole


def _in_one_line(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def puzzle_in(text: object, place: str = "the text") -> Puzzle:
    """Raises InvalidArgument unless it holds just one."""
    entries = list(read_text(of_type(str, text, "a puzzle"), ReadSettings(), place))
    if isinstance(entries[0], Invalid):
        raise InvalidPuzzle(_with_true_line(entries[0], str(text)), entries[0].field)
    if len(entries) > 1:
        raise InvalidArgument(f"{place} holds more than one puzzle")
    return entries[0]


def _with_true_line(invalid: Invalid, text: str) -> str:
    """A reader names the line on which a record starts. Someone who is typing it wants that of the key at fault."""
    outermost = re.split(r"[.\[]", invalid.field)[0]
    key = re.search(rf'"{re.escape(outermost)}"\s*:', text)
    if not key or not invalid.source:
        return invalid.error
    line = text.count("\n", 0, key.start()) + 1
    return invalid.error.replace(str(invalid.source), str(invalid.source._replace(line=line)), 1)


def bytes_in(request: dict[str, Any], key: str) -> bytes:
    """Raises InvalidArgument unless the key's value is base64."""
    try:
        return base64.b64decode(of_type(str, request.get(key), f"the {key}"))
    except ValueError:
        raise InvalidArgument(f"the {key} must be in base64") from None


def budget_within(most_nodes: int) -> int:
    """The usual budget, unless the server's limit is lower."""
    return min(DEFAULT_BUDGET, most_nodes)


def request_in(body: bytes) -> dict[str, Any]:
    """Raises InvalidArgument unless it is a JSON object."""
    return of_type(dict, parse_json(body.decode(errors="replace"), "body"), "the body")


def of_type(kind: type[Value], value: object, what: str) -> Value:
    """The value. Raises InvalidArgument if it has another type."""
    if type(value) is not kind:
        raise InvalidArgument(f"{what} must be of the type {kind.__name__}")
    return value
