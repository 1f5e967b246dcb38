"""A user's changes to the table of techniques."""

import os
import tomllib
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from starcert_puzzles.errors import InvalidArgument
from starcert_puzzles.files import FilePath
from starcert_puzzles.formats.decoding import Text
from starcert_puzzles.formats.reading import open_book

from ..api.options import GradeOptions, Rating

Source = FilePath | Mapping[str, Any]


class Changes(NamedTuple):
    """What some techniques files say."""

    ratings: list[Rating]
    tiers: list[str]  # empty unless they name their own


def read_changes(sources: Source | Sequence[Source]) -> Changes:
    """From TOML files, or mappings like them. Where two disagree, the later counts."""
    changes = Changes([], [])
    for source in sources if isinstance(sources, list | tuple) else [sources]:
        changes = _with_mapping(changes, source) if isinstance(source, Mapping) else _with_file(changes, source)
    return changes


def _with_file(changes: Changes, path: Any) -> Changes:
    with open_book(os.fspath(path)) as file:
        try:
            return _with_mapping(changes, tomllib.loads(Text(file).whole()))
        except (ValueError, OSError, EOFError, RecursionError) as error:
            raise InvalidArgument(f"{os.fspath(path)}: {error}", "techniques") from None


def _with_mapping(changes: Changes, table: Mapping[str, Any]) -> Changes:
    ratings = changes.ratings + [_rating(name, row) for name, row in table.items() if name != "tiers"]
    tiers = table.get("tiers", changes.tiers)
    try:
        GradeOptions(ratings=ratings, tiers=tiers)
    except InvalidArgument as error:
        advice = "" if tiers else '. To name your own, begin with: tiers = ["Gentle", "Fiendish"]'
        raise InvalidArgument(f"{error}{advice}", error.field) from None
    return Changes(ratings, tiers)


def _rating(name: str, changes: object) -> Rating:
    if not isinstance(changes, Mapping) or set(changes) - {"tier", "weight", "enabled"}:
        raise InvalidArgument(f"{name!r} must be a table of tier, weight and enabled", "techniques")
    return Rating(name, **changes)
