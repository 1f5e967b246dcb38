"""A user's changes to the table of techniques."""

import os
import tomllib
from collections.abc import Mapping
from typing import Any

from starcert_puzzles.errors import InvalidArgument
from starcert_puzzles.files import FilePath
from starcert_puzzles.formats.decoding import Text
from starcert_puzzles.formats.reading import open_book

from ..api.options import Rating


def read_ratings(source: FilePath | Mapping[str, Any]) -> list[Rating]:
    """From a TOML file, or a mapping like one: for each technique, any of tier, weight and enabled."""
    if isinstance(source, Mapping):
        return [_rating(name, changes) for name, changes in source.items()]
    with open_book(os.fspath(source)) as file:
        try:
            text = Text(file)
            return read_ratings(tomllib.loads(text.head + text.more()))
        except (ValueError, OSError, EOFError, RecursionError) as error:
            raise InvalidArgument(f"{os.fspath(source)}: {error}", "techniques") from None


def _rating(name: str, changes: object) -> Rating:
    if not isinstance(changes, Mapping) or set(changes) - {"tier", "weight", "enabled"}:
        raise InvalidArgument(f"{name!r} must be a table of tier, weight and enabled", "techniques")
    return Rating(name, **changes)
