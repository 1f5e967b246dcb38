"""What a family tells the containers, so that they can read and write its puzzles."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import IO, TYPE_CHECKING, Any, NamedTuple

from ..errors import InvalidPuzzle
from ..known import PUZZLE_TYPES
from ..puzzle import Doubt, Entry, Puzzle
from ..words import in_words, shown

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

    from ..pictures.grid import PicturedGrid
    from .context import Context
    from .decoding import Text
    from .penpa import Drawing
    from .records import Record
    from .text_blocks import TextPuzzle

Reader = Callable[["Text", "Context"], Iterator[Entry]]
Writer = Callable[[Iterable[Entry], IO[str]], None]


class LineFormat(NamedTuple):
    """A format with a whole puzzle on one line."""

    name: str
    matches: Callable[[str], object]
    read: Callable[[str, Context], Puzzle]
    # No other format looks like it, so a matching line is read whole, whatever else is in it.
    unmistakable: bool = False
    # Whether a line that nothing matches is probably a damaged one of these, so that `read` can say what is wrong.
    resembles: Callable[[str], object] | None = None
    # Whether a file's first lines are the rows of one grid, although each looks like a puzzle in this format.
    mistakes_grid: Callable[[list[str]], bool] | None = None


class FileFormat(NamedTuple):
    """A format that takes up a whole file. It is recognised from the file's beginning."""

    name: str
    recognises: Callable[[str], object]
    read: Reader
    # Raises ReadError for a file that nothing recognises, if it was probably meant to be in this format.
    refuse_near_miss: Callable[[str], None] | None = None
    is_unmistakable: bool = False  # so it is tried before all else
    suffixes: Sequence[str] = ()  # a file with one of these is in this format, however damaged


class TextForm(NamedTuple):
    """A puzzle as starcert writes it in text: notes, grids, and more notes."""

    notes_before: dict[str, str]
    grids: list[str]  # row-major
    notes_after: dict[str, str]


class PictureReading(NamedTuple):
    """What a family made of a picture."""

    puzzle: Puzzle
    how: str  # such as "by its colours as AABB/AABB/CCDD/CCDD"
    doubts: Sequence[Doubt] = ()


@dataclass(frozen=True)
class Formats:
    """One family's readers and writers."""

    family: str
    games: Sequence[str]  # what people call its puzzles
    titles: Sequence[str]  # and its own formats

    # JSON. Keys are in lower case.
    from_record: Callable[[Record, Context], Puzzle]
    recognises: Callable[[Mapping[str, Any]], object] = lambda record: False  # by keys that no other family has
    puzzle_keys: re.Pattern[str] | None = None  # a record with one of these holds a puzzle, of some family
    claims_record: Callable[[Record, Context], bool] = lambda record, context: False  # where none recognises it
    from_problem: Callable[[Record, Context], Puzzle] | None = None  # puzzlekit's, unless that is a grid of text
    other_keys: frozenset[str] = frozenset()  # the rest of those that it reads, which never ride along with a puzzle
    own_keys: frozenset[str] = frozenset()  # those that it reads, but that ride along with other families' puzzles

    # Grids of text, if the family has such a form.
    claims_text: Callable[[TextPuzzle, Context], bool] = lambda text, context: False
    from_text: Callable[[TextPuzzle, Context], Puzzle] | None = None
    to_text: Callable[[Any], TextForm] | None = None
    notes: Sequence[str] = ()  # the words that it reads before a colon
    list_notes: Sequence[str] = ()  # those that may go on over several lines
    bare_notes: Mapping[str, re.Pattern[str]] = field(default_factory=dict)  # lines that are such a note by their shape

    # Other programs' files.
    legup: Mapping[str, Callable[[Element, Context], Puzzle]] = field(default_factory=dict)  # by LEGUP's name
    claims_drawing: Callable[[Drawing], bool] = lambda drawing: False
    from_drawing: Callable[[Drawing, Context], Puzzle] | None = None
    to_link: Callable[[Any], str] | None = None  # for puzz.link; raises ConvertError if a link can't hold the puzzle

    # Screenshots. The reader gets the picture's grids, which are square and of one size.
    pictured_games: Sequence[str] = ()
    claims_picture: Callable[[PicturedGrid], bool] = lambda grid: False
    from_picture: Callable[[Sequence[PicturedGrid], Context], PictureReading] | None = None

    aliases: Sequence[str] = ()  # other names for the family
    is_fallback: bool = False  # it reads whatever no family claims
    wrapper_keys: Sequence[str] = ()  # under which some source keeps the record itself
    lines: Sequence[LineFormat] = ()
    files: Sequence[FileFormat] = ()
    writers: Mapping[str, Writer] = field(default_factory=dict)


@dataclass(frozen=True)
class AllFormats:
    """What all the families have, gathered."""

    families: dict[str, Formats]
    lines: list[LineFormat]
    files: list[FileFormat]
    wrapper_keys: list[str]
    puzzle_keys: re.Pattern[str]
    other_keys: frozenset[str]
    spellings: dict[str, str]

    def recognising(self, record: Mapping[str, Any]) -> Formats | None:
        """The family that a record's keys show it to be of, if it is one that has keys of its own."""
        for formats in self.families.values():
            if formats.puzzle_keys is None and (record.get("family") == formats.family or formats.recognises(record)):
                return formats
        return None

    def choose(self, declared: str | None, claims: Callable[[Formats], bool]) -> Formats:
        """The family that a puzzle declares, or else one that claims it. The later ones are the more particular."""
        if declared:
            return self.families[declared]
        for formats in reversed(self.families.values()):
            if claims(formats):
                return formats
        return next(formats for formats in self.families.values() if formats.is_fallback)


def all_formats() -> AllFormats:
    """The formats of every registered family."""
    return _gather(tuple(PUZZLE_TYPES))


@cache
def _gather(names: tuple[str, ...]) -> AllFormats:
    from .penpa import LINKS  # which hands a drawing to the families

    families = [PUZZLE_TYPES[name].formats() for name in names]
    return AllFormats(
        families={formats.family: formats for formats in families},
        lines=[*(line for formats in sorted(families, key=_is_older) for line in formats.lines), LINKS],
        files=[file for formats in families for file in formats.files],
        wrapper_keys=[key for formats in families for key in formats.wrapper_keys],
        puzzle_keys=re.compile("|".join(formats.puzzle_keys.pattern for formats in families if formats.puzzle_keys)),
        other_keys=frozenset(key for formats in families for key in formats.other_keys),
        spellings={
            name.replace("_", "-"): formats.family
            for formats in families
            for name in (formats.family, *formats.aliases)
        },
    )


def _is_older(formats: Formats) -> bool:
    """The lines of the two families that are told apart by their grids match more loosely, and so come last."""
    return formats.puzzle_keys is not None


def family_spellings() -> dict[str, str]:
    """Each name that a user may give, as on the command line, and the family that it means."""
    return all_formats().spellings


def family_spelt(name: object) -> str | None:
    """The family's own name, from any of its spellings, or None."""
    return family_spellings().get(re.sub("[_ ]", "-", str(name).lower()))


def family_called(name: object) -> str:
    """The family's own name. Raises InvalidPuzzle if there is no such family."""
    family = family_spelt(name)
    if family is None:
        names = in_words(known.replace("_", "-") for known in PUZZLE_TYPES)
        raise InvalidPuzzle(f"there is no family {shown(name)}; there are {names}", "family")
    return family
