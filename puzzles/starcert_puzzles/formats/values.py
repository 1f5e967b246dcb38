"""Single values by their shape: numbers, switches and JSON in a string."""

import json
import re
from contextlib import suppress
from itertools import pairwise
from typing import Any

from ..errors import InvalidPuzzle
from ..words import shown

# Spreadsheets also write 8 as 8.0, 8,00, 8.00E+00 or '8. Three digits after the mark could be thousands.
NUMBER = re.compile(r"'?\+?[0-9]{1,9}(?:[.,][0-9]{1,2}|(?:[.,][0-9]{1,15})?[Ee]\+?0?[0-9])?")
_SWITCH = {
    **dict.fromkeys(["true", "yes", "y", "on", "1", "1.0", "✓", "✔"], True),
    **dict.fromkeys(["false", "no", "n", "off", "0", "0.0"], False),
}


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
        return type(value) is Computed or getattr(value, "has_code", False)


class LocatedObject(dict[str, Any]):
    """An object that knows where its keys begin and its values lie in the text."""

    spans: dict[str, tuple[int, int]]
    line = 0
    has_code = False


class LocatedList(list[Any]):
    """A list that knows where its items lie in the text."""

    spans: list[tuple[int, int]]
    has_code = False


def number_in(value: object) -> int | None:
    """A whole number of 0 or more, however it is written, or None."""
    if type(value) is int:
        return value if value >= 0 else None
    if isinstance(value, str | float) and NUMBER.fullmatch(text := str(value).strip()):
        number = float(text.lstrip("'").replace(",", "."))
        return int(number) if number.is_integer() else None
    return None


def whole_number(value: object, what: str) -> int:
    """Raises InvalidPuzzle, naming `what`, unless the value is a whole number of 0 or more."""
    number = number_in(value)
    if number is None:
        raise InvalidPuzzle(f"{what} must be a whole number, not {shown(value)}")
    return number


def switch_in(value: object) -> bool | None:
    """From true, yes, 1 and their opposites. Anything else gives None."""
    return _SWITCH.get(str(value).strip().lower()) if isinstance(value, str | int | float) else None


def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """JSON's object. A key that is there twice would lose a value, and so raises ValueError."""
    record = dict(pairs)
    if len(record) < len(pairs):
        keys = sorted(key for key, _ in pairs)
        repeated = next(key for key, following in pairwise(keys) if key == following)
        raise ValueError(f"the key {repeated[:40]!r} is there twice")
    return record


def parse_json(text: str, field: str) -> Any:
    """One value, by the same rules as in a file. Raises InvalidPuzzle."""
    try:
        return json.loads(text, object_pairs_hook=without_repeats)
    except (ValueError, RecursionError) as error:
        raise InvalidPuzzle(f"this is not JSON: {error}", field) from None


def unpacked(value: Any) -> Any:
    """The list or the object that a string spells in JSON, as a table's field may. Any other value stays."""
    if type(value) is str and value.startswith(("[", "{")):
        with suppress(InvalidPuzzle):
            return parse_json(value, "")
    return value
