"""Puzzles, options and reports as messages. A dataclass and its message have the same field names."""

from collections.abc import Callable
from dataclasses import fields, is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Any, get_args, get_origin, get_type_hints

from starcert_puzzles.errors import InvalidArgument
from starcert_puzzles.known import PUZZLE_TYPES
from starcert_puzzles.puzzle import Entry, Invalid, Puzzle

from ..api.results import Verdict


def put_puzzle(message: Any, puzzle: Puzzle, with_answer: bool = True) -> None:
    rules = puzzle.to_json()
    inner = getattr(message, rules.pop("family"))
    for key, value in rules.items():
        if type(value) is list:
            getattr(inner, key).extend(value)
        elif value:
            setattr(inner, key, value)
    if with_answer and puzzle.answer:
        message.answer = puzzle.answer


def take_puzzle(message: Any) -> Entry:
    family = message.WhichOneof("family")
    if family is None:
        return Invalid(f"the puzzle must have one of: {', '.join(PUZZLE_TYPES)}", "family")
    try:
        puzzle = PUZZLE_TYPES[family].from_rules(getattr(message, family))
        if answer := message.answer:
            puzzle.answer = puzzle.parse_assignment(answer, "answer")
    except InvalidArgument as error:
        return Invalid(str(error), error.field if error.field == "answer" else f"{family}.{error.field}")
    return puzzle


def put(message: Any, value: Any) -> None:
    """Copies the fields that the message has."""
    message.SetInParent()
    described = message.DESCRIPTOR.fields_by_name
    for part in fields(value):
        content, field = getattr(value, part.name), described.get(part.name)
        if content is None or field is None:
            continue
        target = getattr(message, part.name)
        if isinstance(content, dict):
            target.update(content)
        elif isinstance(content, Puzzle):
            put_puzzle(target, content, with_answer=False)
        elif is_dataclass(content):
            put(target, content)
        elif isinstance(content, list) and field.message_type:
            for item in content:
                put(target.add(), item)
        elif isinstance(content, list):
            target.extend(content)
        elif field.enum_type:
            setattr(message, part.name, f"{field.enum_type.name}_{content}".upper())
        else:
            setattr(message, part.name, content)


def take(message: Any, kind: Any, **known: Any) -> Any:
    """A dataclass from a message. A field that is absent keeps its default."""
    for name, convert, optional in _plan(kind, message.DESCRIPTOR):
        if (not optional or message.HasField(name)) and (value := convert(getattr(message, name))) is not None:
            known[name] = value
    return kind(**known)


@cache
def _plan(kind: Any, descriptor: Any) -> list[tuple[str, Callable[[Any], Any], bool]]:
    return [
        (name, _converter(hint, field), field.has_presence)
        for name, hint in get_type_hints(kind).items()
        if (field := descriptor.fields_by_name.get(name))
    ]


def _converter(hint: Any, field: Any) -> Callable[[Any], Any]:
    if get_origin(hint) is UnionType:
        (hint,) = set(get_args(hint)) - {NoneType}
    if get_origin(hint) is list:
        each = _converter(get_args(hint)[0], field)
        return lambda items: list(map(each, items))
    if get_origin(hint) is dict:
        return dict
    if hint is Puzzle:
        return lambda message: _valid(take_puzzle(message), field.name)
    if is_dataclass(hint):
        return lambda message: take(message, hint)
    if field.enum_type:
        names = {value.number: value.name.partition("_")[2].lower() for value in field.enum_type.values}
        make = Verdict if hint is Verdict else str
        return lambda number: make(names.get(number, str(number))) if number else None
    return lambda value: value


def _valid(entry: Entry, field: str) -> Puzzle:
    if isinstance(entry, Invalid):
        raise InvalidArgument(entry.error, f"{field}.{entry.field}")
    return entry
