"""Puzzles, options and reports as messages. A dataclass and its message have the same field names.

To *encode* is to fill in a message that the caller gives, and to *decode* is to make a value from one.
Messages are typed `Any` here, because their fields are found by name.
"""

import json
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from functools import cache
from itertools import islice
from types import NoneType, UnionType
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

from starcert_puzzles.errors import InvalidArgument
from starcert_puzzles.known import PUZZLE_TYPES
from starcert_puzzles.puzzle import Entry, Invalid, Puzzle
from starcert_puzzles.stopping import poll

from ..api.results import Verdict

Value = TypeVar("Value")
Converter = Callable[[Any], Any]  # from what a message's field holds to what the dataclass's field holds


def encode_puzzle(message: Any, puzzle: Puzzle, with_answer: bool = True) -> None:
    """Fills in a Puzzle message."""
    rules = puzzle.to_message()
    if rules is None:
        message.record = json.dumps(puzzle.to_record(), separators=(",", ":"))
        rules = {}
    else:
        family_message = getattr(message, rules.pop("family"))
    for key, value in rules.items():
        if type(value) is not list:
            setattr(family_message, key, value)
        elif value and type(value[0]) is dict:
            for item in value:
                getattr(family_message, key).add(**item)
        else:
            getattr(family_message, key).extend(value)
    if with_answer and puzzle.answer:
        message.answer = puzzle.answer


def decode_puzzle(message: Any) -> Entry:
    """The puzzle in a Puzzle message, or an Invalid that names the field at fault."""
    poll()
    family = message.WhichOneof("family")
    if family is None:
        return Invalid("the puzzle must have a record, or the message of its family", "family")
    try:
        rules = getattr(message, family)
        puzzle = _puzzle_in(rules) if family == "record" else PUZZLE_TYPES[family].from_message(rules)
        if answer := message.answer:
            puzzle.answer = puzzle.parse_assignment(answer, "answer")
    except InvalidArgument as error:
        field = "answer" if error.field == "answer" else f"{family}.{error.field}".rstrip(".")
        return Invalid(str(error), field)
    return puzzle


def _puzzle_in(record: str) -> Puzzle:
    from starcert_puzzles.formats.context import ReadSettings
    from starcert_puzzles.formats.reading import read_text

    first, *others = islice(read_text(record, ReadSettings(), "the record"), 2)
    if isinstance(first, Invalid):
        raise InvalidArgument(first.error, first.field)
    if others:
        raise InvalidArgument("a record holds one puzzle; for a book, call Read")
    return first.bare().with_answer(first.answer)


def encode_dataclass(message: Any, value: Any) -> None:
    """Copies a dataclass into a message, leaving out the fields that the message lacks."""
    message.SetInParent()  # so that it is present even if every field is empty
    message_fields = message.DESCRIPTOR.fields_by_name
    for part in fields(value):
        content = getattr(value, part.name)
        field = message_fields.get(part.name)
        if content is None or field is None:
            continue
        target = getattr(message, part.name)
        if isinstance(content, dict):
            target.update(content)
        elif isinstance(content, Puzzle):
            encode_puzzle(target, content, with_answer=False)
        elif is_dataclass(content):
            encode_dataclass(target, content)
        elif isinstance(content, list) and field.message_type:
            for item in content:
                encode_dataclass(target.add(), item)
        elif isinstance(content, list):
            target.extend(content)
        elif field.enum_type:
            enum_name = f"{field.enum_type.name}_{content}".upper()  # such as VERDICT_UNIQUE
            setattr(message, part.name, enum_name)
        else:
            setattr(message, part.name, content)


def decode_dataclass(message: Any, kind: Callable[..., Value], **values: object) -> Value:
    """A dataclass from a message, and from any other `values`. A field that is absent keeps its default."""
    for name, convert, may_be_absent in _field_readers(kind, message.DESCRIPTOR):
        if may_be_absent and not message.HasField(name):
            continue
        value = convert(getattr(message, name))
        if value is not None:
            values[name] = value
    return kind(**values)


@cache
def _field_readers(kind: Any, descriptor: Any) -> list[tuple[str, Converter, bool]]:
    """For each field that the dataclass and the message share: its name, its converter and whether it may be absent."""
    readers = []
    for name, hint in get_type_hints(kind).items():
        field = descriptor.fields_by_name.get(name)
        if field:
            readers.append((name, _converter(hint, field), field.has_presence))
    return readers


def _converter(hint: Any, field: Any) -> Converter:
    """Converts this field of a message to the type that `hint` names."""
    if get_origin(hint) is UnionType:  # always `X | None`
        (hint,) = set(get_args(hint)) - {NoneType}
    if get_origin(hint) is list:
        convert_item = _converter(get_args(hint)[0], field)
        return lambda items: list(map(convert_item, items))
    if get_origin(hint) is dict:
        return dict
    if hint is Puzzle:
        return lambda message: _require_valid(decode_puzzle(message), field.name)
    if isinstance(hint, type) and is_dataclass(hint):
        return lambda message: decode_dataclass(message, hint)
    if field.enum_type:
        return _enum_converter(field.enum_type, Verdict if hint is Verdict else str)
    return lambda value: value


def _enum_converter(enum_type: Any, kind: type[str]) -> Converter:
    """Converts the number of ENGINE_SAT to "sat", and 0, which is "unspecified", to None."""
    names = {value.number: value.name.partition("_")[2].lower() for value in enum_type.values}
    return lambda number: kind(names.get(number, str(number))) if number else None


def _require_valid(entry: Entry, field: str) -> Puzzle:
    if isinstance(entry, Invalid):
        raise InvalidArgument(entry.error, f"{field}.{entry.field}")
    return entry
