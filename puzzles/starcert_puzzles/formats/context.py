"""What every reader shares: the user's settings, the count of rows, and the making of puzzles."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from functools import cached_property
from math import isqrt
from typing import Any, NamedTuple

from ..errors import InvalidArgument, InvalidPuzzle
from ..families.star_battle.labels import Boards
from ..families.star_battle.puzzle import LARGEST_USUAL_SIDE, StarBattle
from ..puzzle import Entry, Invalid, Puzzle, Source

# Spreadsheets also write 8 as 8.0, 8,00, 8.00E+00 or '8. Three digits after the mark could be thousands.
NUMBER = r"'?\+?[0-9]{1,9}(?:[.,][0-9]{1,2}|(?:[.,][0-9]{1,15})?[Ee]\+?0?[0-9])?"
_ANSWER_SYMBOLS = str.maketrans("X1*★0-·_", "xxxx....")
_FAMILY_NAMES = dict.fromkeys(["takuzu", "tango", "binairo"], "takuzu") | {"star_battle": "star_battle"}


class Settings(NamedTuple):
    """What the user says about a file. Each overrides what the file says."""

    stars: int | None = None
    format: str | None = None
    givens: str | None = None
    family: str | None = None
    distinct_lines: bool | None = None


class Context:
    def __init__(self, file: str, settings: Settings, listed_stars: Callable[[], int | None]) -> None:
        self.file = file
        self.settings = settings._replace(family=settings.family and family_called(settings.family))
        self.rows = 0
        self._listed_stars = listed_stars

    @cached_property
    def listed_stars(self) -> int | None:
        return self._listed_stars()

    def entry(
        self,
        line: int,
        make: Callable[[Any, Context], Puzzle],
        row: Any,
        name: str = "",
        extra_names: Sequence[str] = (),
        extra_values: Sequence[Any] = (),
    ) -> Entry:
        """The file's next puzzle, or the reason why it is none."""
        self.rows += 1
        source = tuple.__new__(Source, (self.file, line, self.rows, extra_names, extra_values))
        try:
            puzzle = make(row, self)
            if self.settings.givens:
                puzzle = puzzle.with_givens(self.settings.givens)
        except InvalidArgument as error:
            return Invalid(f"{source}: {error}", error.field, name or f"puzzle {self.rows}", source)
        puzzle.name = name or puzzle.name or f"puzzle {self.rows}"
        puzzle.source = source
        return puzzle

    def require_family(self, family: str) -> None:
        if self.settings.family not in (None, family):
            raise InvalidPuzzle(f"this puzzle's family is {family}, but --family says {self.settings.family}")

    def refuse(self, line: int, cause: str, name: str = "") -> Entry:
        self.rows += 1
        source = Source(self.file, line, self.rows)
        return Invalid(f"{source}: {cause}", "", name or f"puzzle {self.rows}", source)

    def star_battle(
        self,
        boards: Sequence[str],
        stars: int | None = None,
        answer: str | None = None,
        givens: str = "",
        queens: bool = False,
    ) -> StarBattle:
        """`stars` is the file's own count, if it has one."""
        if self.settings.family:
            self.require_family("star_battle")
        if answer and answer.strip("x."):
            answer = "".join(answer.replace("/", " ").split()).translate(_ANSWER_SYMBOLS)
        if self.settings.stars is not None:
            stars = self.settings.stars
        if stars is None:
            size = isqrt(len(boards[0])) if boards else 0
            stars = round(answer.count("x") / size) if answer and size else 0
            stars = stars or self.listed_stars or (1 if queens or size <= LARGEST_USUAL_SIDE else None)
            if stars is None:
                StarBattle(Boards(boards), 1)  # a broken board is the better message
                raise InvalidPuzzle(f"nothing says how many stars this {size}x{size} puzzle has; give --stars", "stars")
        return StarBattle(Boards(boards), stars, givens, "", answer or None)


def family_called(name: object) -> str:
    family = _FAMILY_NAMES.get(str(name).lower().replace("-", "_"))
    if family is None:
        raise InvalidPuzzle(f"there is no family {shown(name)}; there are star-battle and takuzu", "family")
    return family


def whole_number(value: Any, what: str) -> int:
    text = str(value).strip()
    if re.fullmatch(NUMBER, text) and (number := float(text.lstrip("'").replace(",", "."))).is_integer():
        return int(number)
    raise InvalidPuzzle(f"{what} must be a whole number, not {shown(value)}")


def shown(value: Any) -> str:
    """A user's value, short and safe to print."""
    text = repr(value)
    return text if len(text) <= 40 else text[:37] + "..."
