"""Cells and pairs of cells, in the many ways that JSON has them."""

import re
from typing import Any, NamedTuple

from ..grid import cell_named

_AXES = (("row", "col"), ("row", "column"), ("r", "c"), ("y", "x"), ("i", "j"))
_NUMBERED_AXIS = re.compile(r"(?:(from|start|to|end)_?)?(row|col|column|r|c|x|y)_?([12ab])?")
_ROW_AND_COLUMN = re.compile(r"\(?([0-9]{1,3}) ?[,_ ] ?([0-9]{1,3})\)?")
_NAME = re.compile(r"[A-Z]{1,2}[0-9]{1,3}")
_STEPS = {"right": (0, 1), "horizontal": (0, 1), "h": (0, 1), "down": (1, 0), "vertical": (1, 0), "v": (1, 0)}
_WIDEST = 26 * 27  # columns that have a name


class Place(NamedTuple):
    """A cell, before it is known whether the grid has it."""

    row: int
    column: int


def _is_number(value: Any) -> bool:
    return type(value) is int


def place_in(value: Any) -> Place | None:
    """From [row, column], {"row": ..., "col": ...}, {"x": ..., "y": ...}, "row,column" or a name such as "B3"."""
    if isinstance(value, list) and len(value) == 2 and all(map(_is_number, value)):
        return Place(*value)
    if isinstance(value, dict):
        fields = {key.lower(): item for key, item in value.items()}
        for row, column in _AXES:
            if _is_number(fields.get(row)) and _is_number(fields.get(column)):
                return Place(fields[row], fields[column])
    if isinstance(value, str):
        if match := _ROW_AND_COLUMN.fullmatch(value):
            return Place(int(match[1]), int(match[2]))
        if _NAME.fullmatch(value) and value.lstrip("ABCDEFGHIJKLMNOPQRSTUVWXYZ").strip("0"):
            return Place(*divmod(cell_named(value, _WIDEST, 1000), _WIDEST))
    return None


def pair_in(value: Any) -> tuple[Place, Place] | None:
    """The two cells that one item of a list speaks of, if it speaks of just two."""
    if not isinstance(value, list | dict):
        return None
    parts = list(value.values()) if isinstance(value, dict) else value
    places = [place for place in map(place_in, parts) if place]
    if len(places) == 2:
        return places[0], places[1]
    if isinstance(value, dict):
        return _pair_by_axes(value) or _pair_by_direction(value) or _pair_in_list(parts)
    numbers = list(filter(_is_number, parts))
    if len(numbers) == 4 and len(parts) == 5:  # and a sign
        return Place(*numbers[:2]), Place(*numbers[2:])
    return None


def _pair_by_axes(item: dict[str, Any]) -> tuple[Place, Place] | None:
    """Keys such as r1, c1, r2 and c2, or fromRow and toCol."""
    ends: tuple[dict[str, Any], dict[str, Any]] = ({}, {})
    for key, number in item.items():
        match = _NUMBERED_AXIS.fullmatch(key.lower())
        if match and (end := match[1] or match[3]):
            ends[0 if end in ("from", "start", "1", "a") else 1][match[2]] = number
    first, second = map(place_in, ends)
    return (first, second) if first and second else None


def _pair_by_direction(item: dict[str, Any]) -> tuple[Place, Place] | None:
    """One cell, and the way to its neighbour."""
    first = place_in(item)
    steps = [_STEPS[word.lower()] for word in item.values() if isinstance(word, str) and word.lower() in _STEPS]
    if not first or len(steps) != 1:
        return None
    down, across = steps[0]
    return first, Place(first.row + down, first.column + across)


def _pair_in_list(parts: list[Any]) -> tuple[Place, Place] | None:
    """Both cells under one key."""
    pairs = [pair_in(part) for part in parts if isinstance(part, list) and len(part) == 2]
    return pairs[0] if len(pairs) == 1 else None


def are_neighbours(first: Place, second: Place) -> bool:
    """Whether two cells share an edge."""
    return abs(first.row - second.row) + abs(first.column - second.column) == 1
