"""A record as a family sees it: values by role. It keeps track of which keys were taken."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any, TypeVar

from ..errors import InvalidPuzzle
from ..grid import Cell
from ..limits import MAX_SIDE
from ..source import Caution
from ..words import in_words, shown
from .cells import Place, place_and_rest, place_in
from .context import Context
from .grids import Grid, grid_in
from .roles import KeyMap, keys_by_role
from .values import Computed, number_in, switch_in, unpacked, whole_number

Value = TypeVar("Value")

_VALUE_KEYS = ("value", "number", "num", "symbol", "digit", "k", "n", "type", "id")
MOST_KNOWN = 5000
_SHAPE = re.compile(r"([0-9]{1,3}) ?[x×] ?([0-9]{1,3})")
_NO_GRID = re.compile(r"[0-9.,]{1,8}|.*\b[A-Z]?[a-z]{2,}\b.*")  # a count, or words


class Fields:
    """Each family that tries a record gets its own. `game` is the name by which the record or the user calls it."""

    def __init__(self, values: dict[str, Any], context: Context, mapped: KeyMap, game: str = "") -> None:
        self.values = values
        self.settings = context.settings
        self.listed_stars = context.listed_stars
        self.game = game
        self.taken: dict[str, str] = {}  # keys, each with the role that it played
        self.inner: list[tuple[str, Any]] = []  # keys within taken values, which were themselves not taken
        self.notes: list[Caution] = []
        self.states_every_rule = False  # so the gate need not ask about optional ones
        self._keys = keys_by_role(tuple(values), mapped)
        self._grids: dict[str, Grid | None] = {}

    def afresh(self) -> "Fields":
        """The same record with nothing taken."""
        other = object.__new__(Fields)
        vars(other).update(vars(self), taken=dict(self.taken), inner=[], notes=list(self.notes))
        return other

    def keys(self, role: str) -> list[str]:
        """Those that may play a role, hold something and have not been taken."""
        return [key for key in self._keys.get(role, ()) if key not in self.taken and not _is_nothing(self.values[key])]

    def has(self, *roles: str) -> bool:
        """Whether a key may play any of these roles, even if it is empty."""
        return not self._keys.keys().isdisjoint(roles)

    def peek(self, role: str) -> Any:
        """The first value for a role, or None. It is not taken."""
        return next((unpacked(self.values[key]) for key in self.keys(role)), None)

    def value(self, key: str) -> Any:
        """A key's value. Raises InvalidPuzzle if a script computes it."""
        value = self.values[key]
        if Computed.is_in(value):
            raise InvalidPuzzle(f"the value of {shown(key)} comes from code, which starcert never runs")
        return unpacked(value)

    def take_each(self, role: str, read: Callable[[Any], Value | None]) -> Iterator[Value]:
        """What `read` makes of each key for the role. A key of which it makes None is left for the remainder."""
        for key in self._keys.get(role, ()):
            if key in self.taken:
                continue
            if _is_nothing(self.values[key]):
                self.taken[key] = role
            elif (value := read(self.value(key))) is not None:
                self.taken[key] = role
                yield value

    def take(self, role: str, read: Callable[[Any], Any] = lambda value: value, default: Any = None) -> Any:
        """The one value for a role. Raises InvalidPuzzle if two keys give different ones."""
        if role not in self._keys:
            return default
        found = [*self.take_each(role, read)]
        if len(found) > 1 and any(value != found[0] for value in found):
            keys = [shown(key) for key in self._keys[role] if self.taken.get(key) == role]
            raise InvalidPuzzle(f"{in_words(keys)} say different things; give --ignore-key for one", role)
        return found[0] if found else default

    def switch(self, role: str, default: bool | None = False) -> Any:
        """True or false, however it is written."""
        value = self.take(role, default=default)
        if value is not None and switch_in(value) is None:
            raise InvalidPuzzle(f"{role} must be true or false, not {shown(value)}", role)
        return switch_in(value)

    def answer(self, read: Callable[[Any], Any] = lambda value: value) -> Any:
        """The stored answer. A switch, a count or a word such as "unique" is none."""
        return self.take("solution", lambda value: None if _is_remark(value) else read(value))

    def leave(self, role: str, rest: dict[str, Any]) -> None:
        """Hands what an item says beyond its shape to the remainder."""
        self.inner += [(f"{role}.{key}", value) for key, value in rest.items() if key[:1] != "$"]

    def assume(self, message: str) -> None:
        """Tells the user of something that was taken for granted."""
        self.notes.append(Caution("assumed", message))

    # Grids

    def grids(self, *roles: str) -> dict[str, Grid]:
        """By key, for each key of these roles that holds a grid. They are not taken."""
        found = {}
        for role in roles:
            for key in self.keys(role):
                if key not in self._grids:
                    value = self.value(key)
                    is_none = role != "boards" and isinstance(value, str) and _is_no_grid(value)
                    self._grids[key] = None if is_none else grid_in(value, (self.stated_shape() or (0, 0))[0])
                if grid := self._grids[key]:
                    found[key] = grid
        return found

    def first_grid(self, *roles: str) -> Grid:
        """The first of `grids`, or else one with no rows."""
        return next(iter(self.grids(*roles).values()), [])

    def use(self, key: str, role: str) -> None:
        """Takes a key that `grids` gave."""
        self.taken[key] = role

    def stated_shape(self) -> tuple[int, int] | None:
        """The width and the height, if the record gives them."""
        for key in self._keys.get("size", ()):
            if shape := _shape_in(self.values[key]):
                return shape
        width, height = (number_in(self.peek_any(role)) for role in ("width", "height"))
        return (width, height) if width and height else None

    def peek_any(self, role: str) -> Any:
        """Like `peek`, but also if the key has been taken."""
        return next((self.values[key] for key in self._keys.get(role, ())), None)

    def shape(self, longest: int = MAX_SIDE) -> tuple[int, int]:
        """The width and the height, where no grid shows them."""
        shape = self.stated_shape()
        if shape is None:
            raise InvalidPuzzle("it needs a size: width and height, rows and cols, or size", "width")
        if not 1 <= min(shape) <= max(shape) <= longest:
            raise InvalidPuzzle(f"the grid is {shape[0]}x{shape[1]}; a side is from 1 to {longest}", "width")
        self.require_shape(*shape)
        return shape

    def require_shape(self, width: int, height: int) -> None:
        """Takes whatever the record says of its size, and raises InvalidPuzzle if that is not the grid's."""
        cells = (width * height,) * 2
        for role, fitting in (("size", None), ("header", None), ("width", width), ("height", height)):
            for key in self._keys.get(role, ()):
                value = self.values[key]
                if key in self.taken or (role == "size" and str(value).isalpha() and key.lower() != "n"):
                    continue  # such as "large"
                if not _is_nothing(value):
                    stated = whole_number(value, key) if fitting else _shape_in(value) or whole_number(value, key)
                    if stated not in (fitting, (width, height), cells):
                        raise InvalidPuzzle(
                            f"{key} is {shown(number_in(value) or value)}, but the grid is {width}x{height}"
                        )
                self.taken[key] = role

    def cell(self, value: Any, role: str, width: int, height: int) -> Cell:
        """Raises InvalidPuzzle unless the value is a cell of the grid, in any shape."""
        place = value if type(value) is Place else place_in(value, width)
        if place is None or not (0 <= place[0] < height and 0 <= place[1] < width):
            stated = shown(list(value) if isinstance(value, tuple) else value)
            raise InvalidPuzzle(f"in the {role}: {stated} is outside the {width}x{height} grid", role)
        return place[0] * width + place[1]

    def placed(self, value: Any, role: str, width: int, height: int) -> list[tuple[Cell, Any]] | None:
        """Cells, each with its value or None: from a list of items, or an object by cell. None for another shape."""
        if isinstance(value, dict):
            value = [{"cell": cell, "value": label} for cell, label in value.items()]
        found = []
        known = known_items(width, height, "cells")
        for item in value.split() if isinstance(value, str) else value if isinstance(value, list) else [None]:
            if (placed := known.get(spelt := repr(item))) is None:
                place, rest = place_and_rest(item.upper() if type(item) is str else item, width)
                if place is None:
                    return None
                label = next((rest.pop(key) for key in _VALUE_KEYS if key in rest), None)
                placed = self.cell(place, role, width, height), label
                self.leave(role, rest)
                if not rest and len(known) < MOST_KNOWN and len(spelt) < 100:
                    known[spelt] = placed
            found.append(placed)
        return found


@lru_cache(maxsize=16)
def known_items(width: int, height: int, kind: str) -> dict[str, Any]:
    """What items mean in grids of a shape, by their text. A book has the same few cells and walls again and again."""
    return {}


def _is_nothing(value: Any) -> bool:
    return value is None or (not value and isinstance(value, str | list | dict))


def _is_remark(value: Any) -> bool:
    if isinstance(value, str):
        return bool(re.fullmatch(r"(?i)[0-9]{1,3}|true|false|yes|no|none|unique|multiple|unknown|n/a", value))
    return isinstance(value, int | float)


def _is_no_grid(text: str) -> bool:
    """A short number, or a title. Words that are the rows of a board are all as long as there are words."""
    words = text.split()
    is_in_rows = (len(words) == 1 and len(text) > 8) or (len(words) > 3 and len(set(map(len, words))) == 1)
    return not is_in_rows and "\n" not in text and bool(_NO_GRID.fullmatch(text))


def _shape_in(value: Any) -> tuple[int, int] | None:
    """From a side, [rows, columns] or 6x8."""
    if isinstance(value, str) and (match := _SHAPE.fullmatch(value)):
        value = [match[1], match[2]]
    sides = list(map(number_in, value if isinstance(value, list) and len(value) <= 2 else [value]))
    return (sides[-1], sides[0]) if sides and sides[0] is not None and sides[-1] is not None else None
