"""What every step of reading shares: the user's settings, a file's records, and the count of its rows."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from ..puzzle import Entry, Invalid
from ..source import Source
from .roles import KeyMap, key_map
from .values import without_repeats

Decode = Callable[[str, int], tuple[Any, int]]  # a JSON value from a place in a text, and where it ends


class ReadSettings(NamedTuple):
    """What the user says about a file. Each overrides what the file says."""

    stars: int | None = None
    format: str | None = None
    givens: str | None = None
    family: str | None = None
    distinct_lines: bool | None = None
    ignore_keys: Sequence[str] | None = None  # keys, columns and notes that are no rules
    map: Mapping[str, str] | Sequence[str] | None = None  # the keys that play some roles


class Listing(NamedTuple):
    """What a manifest says of how to read a file."""

    stars: int = 0
    map: KeyMap = ()


class Record(NamedTuple):
    """The keys and values that a container found for one puzzle."""

    values: dict[str, Any]
    line: int
    noun: str = "key"  # what the user would call a key: a column, a note or a flag
    name: str = ""  # unless a key gives one
    place: Any = None  # where its values lie in the file, in the container's own terms; None if it can't be mended


class Context:
    """One file, part-way read."""

    def __init__(self, file: str, settings: ReadSettings, listing: Listing) -> None:
        self.file = file
        self.settings = settings
        self.listed_stars = listing.stars
        self.mapped = key_map(settings.map) or listing.map
        ignored = settings.ignore_keys or ()
        self.ignored_keys = {key.strip().lower() for key in ([ignored] if isinstance(ignored, str) else ignored)}
        self.rows = 0
        self.head = ""  # the beginning of its text
        self.is_count: Callable[[str], bool] = cache(self._has_larger_numbers)
        self.suggestions: dict[tuple[str, ...], str] = {}  # the flags that would read records with these keys
        # Mending needs to see each record, and to know where each JSON value lies.
        self.on_record: Callable[[Record, Mapping[str, str], Entry], None] | None = None
        self.json_decoder: Callable[[int], Decode] = lambda line: _decode

    def _has_larger_numbers(self, key: str) -> bool:
        return bool(re.search(rf"{re.escape(key)}[\"']?\s*[:=]\s*[\"']?(?:[2-9]|[0-9]{{2}}|[0-9]\.[1-9])", self.head))

    @property
    def allows_shortcuts(self) -> bool:
        """Whether a row that is plainly a puzzle may skip being a record."""
        return not (self.on_record or self.mapped or self.settings.givens or self.settings.family)

    def ignores(self, key: str) -> bool:
        """Whether the user has said that a key, or the last part of a dotted one, is no rule."""
        key = key.strip().lower()
        return key in self.ignored_keys or key.rpartition(".")[2] in self.ignored_keys

    def refuse(self, line: int, cause: str, name: str = "", field: str = "") -> Invalid:
        """The file's next row, which is no puzzle."""
        self.rows += 1
        source = Source(self.file, line, self.rows)
        return Invalid(f"{source}: {cause}", field, name or f"puzzle {self.rows}", source)


_decode = json.JSONDecoder(object_pairs_hook=without_repeats).raw_decode
