"""What a row says of itself in its other columns, for the gate to test."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from starcert_puzzles.puzzle import Entry

_COUNT = re.compile(r"(solutions?[ _-]?count|(n|num|number)[ _-]?(of)?[ _-]?solutions|solutions)", re.IGNORECASE)
_TIER = re.compile("tier", re.IGNORECASE)
_WHOLE_NUMBER = re.compile(r"\s*([0-9]{1,15})(\.0*)?\s*")


@lru_cache(maxsize=1024)
def _is_called(column: str, pattern: re.Pattern[str]) -> bool:
    return pattern.fullmatch(column) is not None


def _values(entry: Entry, pattern: re.Pattern[str]) -> Iterator[Any]:
    if entry.source:
        for column, value in zip(entry.source.extra_names, entry.source.extra_values):
            if _is_called(column, pattern) and value is not None:
                yield value


def stated_count(entry: Entry) -> int | None:
    """The number of solutions under a key such as solutionsCount, if there is one."""
    for value in _values(entry, _COUNT):
        if number := _WHOLE_NUMBER.fullmatch(str(value)):
            return int(number[1])
    return None


def stated_tier(entry: Entry) -> str:
    """What the book's own tier column says, or an empty string."""
    return str(next(_values(entry, _TIER), "")).strip()
