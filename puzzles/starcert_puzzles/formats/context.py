"""What every reader shares: the user's settings, and the count and the names of a file's rows."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

from ..errors import InvalidArgument, InvalidPuzzle
from ..puzzle import Caution, Entry, Invalid, Puzzle, Source
from .family import family_called

Row = TypeVar("Row")


class ReadSettings(NamedTuple):
    """What the user says about a file. Each overrides what the file says."""

    stars: int | None = None
    format: str | None = None
    givens: str | None = None
    family: str | None = None
    distinct_lines: bool | None = None
    ignore_keys: Sequence[str] | None = None  # of records, and columns, that look like rules and are none


class Context:
    """One file, part-way read."""

    def __init__(self, file: str, settings: ReadSettings, look_up_stars: Callable[[], int | None]) -> None:
        self.file = file
        self.settings = settings._replace(family=settings.family and family_called(settings.family))
        self.rows = 0
        self.known_listed_stars: int | None = None  # 0 if there are none; None until a row has needed them
        self._look_up_stars = look_up_stars
        self._notes: list[Caution] = []  # for the row that is being read
        self._extras: dict[str, Any] = {}
        self._keys_named: set[str] = set()
        ignored = settings.ignore_keys or ()
        self.ignored_keys = {key.strip().lower() for key in ([ignored] if isinstance(ignored, str) else ignored)}

    def assume(self, message: str) -> None:
        """Tells the user of a guess about the row that is being read."""
        self._notes.append(Caution("assumed", message))

    def add_extra(self, name: str, value: Any) -> None:
        """Lets something that is no rule ride along with the row that is being read."""
        self._extras[name] = value

    def name_unread_key(self, key: str, message: str) -> None:
        """Tells the user of a key, unless an earlier row has."""
        if key not in self._keys_named:
            self._keys_named.add(key)
            self._notes.append(Caution("unread-key", message))

    def listed_stars(self) -> int:
        """The star count that a manifest gives this file, or 0. The manifest is read only when a row needs it."""
        if self.known_listed_stars is None:
            self.known_listed_stars = self._look_up_stars() or 0
        return self.known_listed_stars

    def entry(
        self,
        line: int,
        make: Callable[[Row, Context], Puzzle],
        row: Row,
        name: str = "",
        extra_names: Sequence[str] = (),
        extra_values: Sequence[Any] = (),
    ) -> Entry:
        """The file's next puzzle, or the reason why it is none."""
        self.rows += 1
        # Twice as quick as calling Source, which matters in a large book.
        source = tuple.__new__(Source, (self.file, line, self.rows, extra_names, extra_values))
        try:
            puzzle = make(row, self)
            if self.settings.givens:
                puzzle = puzzle.with_givens(self.settings.givens)
        except InvalidArgument as error:
            self._notes, self._extras = [], {}
            return Invalid(f"{source}: {error}", error.field, name or f"puzzle {self.rows}", source)
        puzzle.name = name or puzzle.name or f"puzzle {self.rows}"
        if self._extras:
            extras = source.extras | self._extras
            source = Source(*source[:3], list(extras), list(extras.values()))
            self._extras = {}
        puzzle.source = source
        if self._notes:
            puzzle.source = source.with_notes(self._notes)
            self._notes = []
        return puzzle

    def refuse(self, line: int, cause: str, name: str = "") -> Entry:
        """The file's next row, which is no puzzle."""
        self.rows += 1
        source = Source(self.file, line, self.rows)
        return Invalid(f"{source}: {cause}", "", name or f"puzzle {self.rows}", source)

    def require_family(self, family: str) -> None:
        """Raises InvalidPuzzle if the user has named another family."""
        if self.settings.family not in (None, family):
            raise InvalidPuzzle(f"this puzzle's family is {family}, but --family says {self.settings.family}")
