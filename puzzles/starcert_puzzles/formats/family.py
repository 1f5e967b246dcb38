"""What a family tells the containers, so that they can read and write its puzzles."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

from ..errors import InvalidPuzzle
from ..puzzle import Entry, Puzzle
from ..source import Doubt
from ..words import in_words, shown
from .context import Context
from .fields import Fields

if TYPE_CHECKING:
    from ..pictures.grid import PicturedGrid

# How like a family's puzzle a record looks. Only the likeliest families are asked to read it.
UNLIKE = 0
POSSIBLE = 1  # it may be a damaged one, but the user must say so before it gets a verdict
LIKELY = 2
SURE = 3

Decoded = Puzzle | dict[str, Any]  # a puzzle, or the keys and values of its record


class LineFormat(NamedTuple):
    """A format with a whole puzzle on one line. Without `read`, the pattern's named groups are its record."""

    name: str
    pattern: re.Pattern[str]
    read: Callable[[re.Match[str]], Decoded | None] | None = None  # None if it is no such line after all
    write: Callable[[Any], str] | None = None


class FileFormat(NamedTuple):
    """A format in which a puzzle takes up a whole file. It is recognised from the file's beginning."""

    name: str
    recognises: Callable[[str], object]
    read: Callable[[Iterable[str], Context], Decoded]  # from the lines that are not blank
    suffixes: Sequence[str] = ()  # a file with one of these is in this format, however damaged
    signature: str = ""  # what begins each, where several files may be joined


class Link(NamedTuple):
    """A family's puzz.link addresses."""

    kinds: Sequence[str]  # the names that addresses give it
    read: Callable[[list[str]], Puzzle]  # from the parts after the name
    write: Callable[[Any], str]  # those parts; raises ConvertError if a link can't hold the puzzle


class OwnTable(NamedTuple):
    """A family's own layout of a CSV book."""

    to_row: Callable[[Any], dict[str, str]]
    headerless: Callable[[list[str]], Sequence[str] | None]  # the headings of a row that comes without any
    # Given the headings and the delimiter: what turns a run of clean lines into puzzles at once.
    shortcut: Callable[[list[str], str, Context], Callable[[list[str], int, int], list[Entry]] | None]


class PictureReading(NamedTuple):
    """What a family made of a picture."""

    values: dict[str, Any]
    how: str  # such as "by its colours as AABB/AABB/CCDD/CCDD"
    doubts: Sequence[Doubt] = ()
    assumed: Sequence[str] = ()


class Pictures(NamedTuple):
    """A family's screenshots. `read` gets the picture's grids, which are square and of one size."""

    claims: Callable[[PicturedGrid], bool]
    read: Callable[[Sequence[PicturedGrid], Context], PictureReading]


@dataclass(frozen=True)
class Formats:
    """One family's readers and writers."""

    family: str
    games: Sequence[str]  # what people call it; the first stands in messages
    roles: Sequence[str]  # the keys of its record
    read: Callable[[Fields], Puzzle]
    likeness: Callable[[Fields], int] = lambda fields: UNLIKE  # asked if nothing names the family
    to_text: Callable[[Any], dict[str, Any]] | None = None  # notes, and under "" a list of grids
    link: Link | None = None
    lines: Sequence[LineFormat] = ()
    files: Sequence[FileFormat] = ()
    table: OwnTable | None = None
    pictures: Pictures | None = None
    translate: Callable[[dict[str, Any]], dict[str, Any] | None] | None = None  # another program's JSON, if it is that


@dataclass
class AllFormats:
    """What all the families have, gathered."""

    families: dict[str, Formats] = field(default_factory=dict)
    by_game: dict[str, Formats] = field(default_factory=dict)  # in lower case and without separators
    by_link: dict[str, Link] = field(default_factory=dict)
    lines: list[tuple[LineFormat, str]] = field(default_factory=list)  # each with its family
    files: list[tuple[FileFormat, str]] = field(default_factory=list)
    roles: set[str] = field(default_factory=set)

    def __iter__(self) -> Iterator[Formats]:
        return iter(self.families.values())


_LOADERS: dict[str, Callable[[], Formats]] = {}


def register_formats(family: str, load: Callable[[], Formats]) -> None:
    """Makes a family known to the readers. `load` is called when a file is first read."""
    _LOADERS[family] = load
    all_formats.cache_clear()


@cache
def all_formats() -> AllFormats:
    """The formats of every registered family."""
    found = AllFormats()
    for name, load in _LOADERS.items():
        formats = found.families[name] = load()
        found.by_game |= dict.fromkeys(map(squeezed, (name, *formats.games)), formats)
        if formats.link:
            found.by_link |= dict.fromkeys(formats.link.kinds, formats.link)
        found.lines += [(line, name) for line in formats.lines]
        found.files += [(file, name) for file in formats.files]
        found.roles.update(formats.roles)
    return found


def squeezed(name: object) -> str:
    """A game's name in lower case and without separators."""
    return re.sub(r"[\W_]", "", str(name).lower())


def family_called(name: object) -> str:
    """The family's own name. Raises InvalidPuzzle if there is no such family."""
    if formats := all_formats().by_game.get(squeezed(name)):
        return formats.family
    names = in_words((known.replace("_", "-") for known in _LOADERS), 40)
    raise InvalidPuzzle(f"there is no family {shown(name)}; there are {names}", "family")


def unknown_game(name: str) -> str:
    """The cause for refusing a game that is no family, with what is read."""
    known = in_words((formats.games[0] for formats in all_formats()), 40)
    return f"this is a puzzle of the family {shown(name.lower())}, which starcert does not read. It reads {known}"


UNKNOWN_FORMAT = (
    "this is in no format that starcert reads. It reads grids of text, tables, workbooks, JSON, level packs in "
    "JavaScript, XML, screenshots, links and one-line formats; see docs/formats.md"
)
