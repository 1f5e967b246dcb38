"""What a row says of itself in its other columns, for the gate to test."""

import re
from functools import lru_cache
from typing import Any

from starcert_puzzles.puzzle import Entry

_HEADINGS = {
    "count": re.compile(r"(solutions?[ _-]?count|(n|num|number)[ _-]?(of)?[ _-]?solutions|solutions)", re.IGNORECASE),
    "tier": re.compile("tier", re.IGNORECASE),
}
_WHOLE_NUMBER = re.compile(r"\s*([0-9]{1,15})(\.0*)?\s*")


@lru_cache(maxsize=256)
def _places(columns: tuple[str, ...], kind: str) -> list[int]:
    """Which of the columns are of this kind. The rows of a book mostly have the same columns."""
    return [place for place, column in enumerate(columns) if _HEADINGS[kind].fullmatch(column)]


def _values(entry: Entry, kind: str) -> list[Any]:
    source = entry.source
    if not source or not (places := _places(tuple(source.extra_names), kind)):
        return []
    values = source.extra_values
    return [values[place] for place in places if place < len(values) and values[place] is not None]


def stated_count(entry: Entry) -> int | None:
    """The number of solutions under a key such as solutionsCount, if there is one."""
    for value in _values(entry, "count"):
        if number := _WHOLE_NUMBER.fullmatch(str(value)):
            return int(number[1])
    return None


def stated_tier(entry: Entry) -> str:
    """What the book's own tier column says, or an empty string."""
    return str(next(iter(_values(entry, "tier")), "")).strip()


def count_keys(entry: Entry) -> list[str]:
    """The keys under which a row states its number of solutions."""
    names = tuple(entry.source.extra_names) if entry.source and stated_count(entry) is not None else ()
    return [names[place] for place in _places(names, "count")]
