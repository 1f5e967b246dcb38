"""Where a puzzle was read, and what its reader noticed."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from .grid import Cell


class Caution(NamedTuple):
    """Something legal that the setter may not have meant."""

    code: str
    message: str


class Doubt(NamedTuple):
    """Cells of a picture that were read, but less plainly than the rest."""

    board: int  # from 0
    cells: Sequence[Cell]
    cause: str


class Picture(NamedTuple):
    """Where a puzzle lies in the picture that it was read from."""

    tilt: float  # the degrees by which the picture was turned anticlockwise, about its middle
    # Each board's left, top, width and height, from the turned picture's middle, in units of the picture's width.
    boxes: Sequence[tuple[float, float, float, float]]
    doubts: Sequence[Doubt]


class Source(NamedTuple):
    """Where a puzzle was read, and what else its row said."""

    file: str
    line: int
    row: int  # counts the file's puzzles, from 1
    extra_names: Sequence[str] = ()
    extra_values: Sequence[Any] = ()

    @property
    def extras(self) -> dict[str, Any]:
        return dict(zip(self.extra_names, self.extra_values))

    @property
    def notes(self) -> Sequence[Caution]:
        """What the reader assumed."""
        return ()

    @property
    def picture(self) -> Picture | None:
        """Set if the puzzle was read from a picture."""
        return None

    @property
    def is_link(self) -> bool:
        """Whether the puzzle was read from a link."""
        return False

    @property
    def states_every_rule(self) -> bool:
        """Whether the file, or its format, settles the puzzle's optional rules."""
        return False

    def __reduce__(self) -> tuple[Any, ...]:
        """Quicker than a named tuple's own, for the many that go to other processes."""
        return tuple.__new__, (type(self), tuple(self)), getattr(self, "__dict__", None)

    def with_extras(self, changes: Mapping[str, Any]) -> Source:
        """A copy with these columns added, or replaced where they stand in any case."""
        spelt = {name.lower(): name for name in self.extra_names}
        extras = self.extras | {spelt.get(name.lower(), name): value for name, value in changes.items()}
        return Source(*self[:3], tuple(extras), tuple(extras.values()))

    def with_notes(
        self,
        notes: Sequence[Caution],
        picture: Picture | None = None,
        is_link: bool = False,
        states_every_rule: bool = False,
    ) -> Source:
        noted = _NotedSource(*self)
        noted.own_notes = notes
        noted.own_picture = picture
        noted.own_is_link = is_link
        noted.own_states_every_rule = states_every_rule
        return noted

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}" if self.line else self.file


class _NotedSource(Source):
    """Few rows have notes, so the others don't pay for a field."""

    own_notes: Sequence[Caution] = ()
    own_picture: Picture | None = None
    own_is_link = own_states_every_rule = False

    @property
    def states_every_rule(self) -> bool:
        return self.own_states_every_rule

    @property
    def notes(self) -> Sequence[Caution]:
        return self.own_notes

    @property
    def picture(self) -> Picture | None:
        return self.own_picture

    @property
    def is_link(self) -> bool:
        return self.own_is_link

    def __str__(self) -> str:
        return self.file if self.picture else super().__str__()
