"""One JSON object that holds a puzzle, with its keys in lower case."""

from collections.abc import Iterable
from typing import Any

Record = dict[str, Any]

ANSWER_KEYS = ("solution", "solved", "answer")


def first_stated(record: Record, keys: Iterable[str]) -> Any:
    """The value of the first of these keys that has one. True and false are none: "solved": true is no answer."""
    for key in keys:
        value = record.get(key)
        if value is not None and value != "" and not isinstance(value, bool):
            return value
    return None
