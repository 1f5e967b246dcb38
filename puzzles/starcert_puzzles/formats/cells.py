"""Cells and pairs of cells by their shape. Rows and columns are counted from 0, and the row comes first."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from ..grid import cell_named

SIDES = {"up": (-1, 0), "top": (-1, 0), "down": (1, 0), "bottom": (1, 0), "left": (0, -1), "right": (0, 1)}
CELL = r"(?:[rR][0-9]{1,2}[cC][0-9]{1,2}|[A-Z]{1,2}[0-9]{1,3}|\(?[0-9]{1,2}, ?[0-9]{1,2}\)?)"

_AXES = (("row", "col"), ("row", "column"), ("r", "c"), ("y", "x"), ("i", "j"))
_WHOLE_CELL = re.compile(r"(?:cell)?_?(?:idx|index)|cell|pos|position|at")
_END = re.compile(r"(?:(from|start|to|end)_?)?(row|col|column|r|c|x|y|cell|idx|index|)_?([12ab])?")
_ROW_AND_COLUMN = re.compile(r"\(?([0-9]{1,3}) ?[,_ -] ?([0-9]{1,3})\)?|[rR]([0-9]{1,2})[cC]([0-9]{1,2})")
_NAME = re.compile(r"[A-Z]{1,2}0*[1-9][0-9]{0,2}")
_TWO_CELLS = re.compile(rf"({CELL}) ?(\W{{1,2}}|x) ?({CELL})")
_WIDEST = 26 * 27  # columns that have a name


class Place(NamedTuple):
    """A cell, before it is known whether the grid has it."""

    row: int
    column: int


class Pair(NamedTuple):
    """Two cells, and whatever else their item says, by its keys or its places in a list."""

    first: Place
    second: Place
    rest: dict[str, Any]


def place_in(value: Any, width: int = 0) -> Place | None:
    """From [row, column], an object, "row,column", a name such as B3 or r3c2, or (given the width) an index."""
    kind = type(value)
    if kind is int:
        return Place(*divmod(value, width)) if width else None
    if isinstance(value, list):
        is_place = len(value) == 2 and type(value[0]) is int and type(value[1]) is int
        return tuple.__new__(Place, value) if is_place else None
    if isinstance(value, dict):
        place, rest = place_and_rest(value, width)
        return None if any(key[:1] != "$" for key in rest) else place
    if kind is not str:
        return value if kind is Place else None
    if match := _ROW_AND_COLUMN.fullmatch(value):
        return Place(int(match[1]), int(match[2])) if match[1] else Place(int(match[3]) - 1, int(match[4]) - 1)
    if _NAME.fullmatch(value) and len(value) < 6:
        return Place(*divmod(cell_named(value, _WIDEST, 1000), _WIDEST))
    return place_in(int(value), width) if value.isdecimal() and len(value) < 6 else None


@lru_cache(maxsize=256)
def _keys_of_place(keys: tuple[str, ...]) -> tuple[str, ...]:
    spelt = {key.lower(): key for key in keys}
    for row, column in _AXES:
        if row in spelt and column in spelt:
            return spelt[row], spelt[column]
    return tuple(spelt[key] for key in spelt if _WHOLE_CELL.fullmatch(key))[:1]


def place_and_rest(item: Any, width: int = 0) -> tuple[Place | None, dict[str, Any]]:
    """The cell that an item is about, and what else it says: a symbol or a number, for one."""
    if isinstance(item, dict):
        rest = dict(item)
        parts = list(map(rest.pop, _keys_of_place(tuple(item))))
        return place_in(parts[0] if len(parts) == 1 else parts, width), rest
    if isinstance(item, list) and len(item) == 3:
        return place_in(item[:2]), {"value": item[2]}
    if isinstance(item, list) and len(item) == 2 and isinstance(item[0], list | str):
        return place_in(item[0]), {"value": item[1]}
    return place_in(item, width), {}


def pair_in(item: Any, width: int = 0, steps: Mapping[str, tuple[int, int]] = SIDES) -> Pair | None:
    """The two cells that an item speaks of: both, or one and a word among `steps` for the way to the other."""
    ends: list[Any] = []
    if isinstance(item, str) and (match := _TWO_CELLS.fullmatch(item.strip())):
        ends, rest = [match[1], match[3]], {"mark": match[2].strip()}
    elif isinstance(item, list) and len(item) >= 4 and type(item[0]) is int:
        ends, rest = [item[:2], item[2:4]], {f"part {at}": part for at, part in enumerate(item[4:], 5)}
    elif isinstance(item, list) and len(item) >= 2 and not (len(item) == 3 and _step_in(item[2], steps)):
        ends, rest = item[:2], {"mark": item[2:] if len(item) > 3 else item[2]} if len(item) > 2 else {}
    elif isinstance(item, dict):
        ends, rest = _ends_in(item)
    if ends:
        first, second = place_in(ends[0], width), place_in(ends[1], width)
        return Pair(first, second, rest) if first and second else None
    first, rest = place_and_rest(item, width)
    ways = [(key, step) for key, word in rest.items() if (step := _step_in(word, steps))]
    if not first or len(ways) != 1:
        return None
    ((key, (down, across)),) = ways
    del rest[key]
    return Pair(first, Place(first.row + down, first.column + across), rest)


def _step_in(word: Any, steps: Mapping[str, tuple[int, int]]) -> tuple[int, int] | None:
    return steps.get(word.lower().rpartition("_")[2]) if isinstance(word, str) else None


def _ends_in(item: dict[str, Any]) -> tuple[list[Any], dict[str, Any]]:
    """By keys such as from and to, a and b, cell1 and cell2, r1 and c2, or startIdx; or both under one key."""
    ends: tuple[dict[str, Any], dict[str, Any]] = ({}, {})
    rest = {}
    for key, part in item.items():
        match = _END.fullmatch(key.lower())
        if match and (end := match[1] or match[3]):
            ends[end not in ("from", "start", "1", "a")][match[2] or "cell"] = part
        else:
            rest[key] = part
    if all(ends):
        return list(ends), rest
    both = [key for key, part in item.items() if isinstance(part, list) and len(part) == 2 and not place_in(part)]
    return (item[both[0]], {key: item[key] for key in item if key != both[0]}) if len(both) == 1 else ([], {})
