"""Sudoku's variants: cages, thermometers, arrows, dots, and rules for the whole grid."""

from collections.abc import Iterator, Mapping
from itertools import pairwise, product
from typing import Any

from starcert_puzzles.errors import InvalidPuzzle
from starcert_puzzles.general.grid_puzzle import cell_numbers, listed, names_of_cells
from starcert_puzzles.general.statement import Constraint
from starcert_puzzles.grid import sides
from starcert_puzzles.words import shown

LISTS = {"cages": "cage", "thermos": "thermometer", "arrows": "arrow", "dots": "dot"}  # each with what one is called
SWITCHES = ("antiknight", "antiking", "nonconsecutive", "windoku")
KEYS = (*LISTS, *SWITCHES)
_LARGEST_SIDE = 9
_MOVES = {"antiknight": [(1, -2), (1, 2), (2, -1), (2, 1)], "antiking": [(1, -1), (1, 1)]}

Variants = dict[str, Any]


def valid_variants(given: Mapping[str, Any], side: int) -> Variants:
    """Those that are stated, in one spelling and order. Raises InvalidPuzzle."""
    valid: Variants = {}
    for key in given.keys() - set(KEYS):
        raise InvalidPuzzle(f"a Sudoku has no rule {shown(key)}", key)
    for key in (key for key in KEYS if given.get(key) not in (None, False, [], ())):
        if side > _LARGEST_SIDE or (key == "windoku" and side != 9):
            raise InvalidPuzzle(f"a Sudoku with a side of {side} can't have {key}", key)
        if key in SWITCHES and given[key] is not True:
            raise InvalidPuzzle(f"{key} must be true or false, not {shown(given[key])}", key)
        items = [] if key in SWITCHES else [_valid_item(key, item, side) for item in listed(given[key], key)]
        numbers = cell_numbers(side, side)
        valid[key] = key in SWITCHES or sorted(
            items, key=lambda item: ([numbers[it] for it in cells_of(item)], str(item))
        )
    return valid


def cells_of(item: Any) -> list[str]:
    """Of a cage, a thermometer, an arrow or a dot."""
    return list(item["cells"] if isinstance(item, Mapping) else item)


def _valid_item(key: str, item: Any, side: int) -> Any:
    own_key = {"cages": "sum", "dots": "colour"}.get(key)
    if own_key and not (isinstance(item, Mapping) and item.keys() - {own_key} == {"cells"}):
        raise InvalidPuzzle(f"each of the {key} has cells and a {own_key}, and nothing else; not {shown(item)}", key)
    numbers = cell_numbers(side, side)
    names = [str(name).upper() for name in listed(item["cells"] if own_key else item, key)]
    if not numbers.keys() >= set(names) or len(set(names)) < max(len(names), 1 if key == "cages" else 2):
        raise InvalidPuzzle(f"each of the {key} needs different cells of the grid, not {shown(names)}", key)
    if not own_key:
        return names
    names.sort(key=numbers.__getitem__)
    value = item.get(own_key)
    if key == "cages" and not (value is None or (type(value) is int and 0 < value < 100)):
        raise InvalidPuzzle(f"a cage's sum is a whole number from 1 to 99, not {shown(value)}", key)
    are_neighbours = len(names) == 2 and numbers[names[1]] in sides(side, side)[numbers[names[0]]]
    if key == "dots" and not (value in ("white", "black") and are_neighbours):
        raise InvalidPuzzle(f"a dot is white or black, and between two neighbours; not {shown(item)}", key)
    return {"cells": names} | ({} if value is None else {own_key: value})


def clues(variants: Variants) -> dict[str, tuple[str, Any]]:
    """By name: each item with its key."""
    named: dict[str, tuple[str, Any]] = {}
    for key, noun in LISTS.items():
        for item in variants.get(key, ()):
            cells = cells_of(item)
            place = f"between {cells[0]} and {cells[1]}" if key == "dots" else f"at {cells[0]}"
            name = f"the {item['colour']} dot {place}" if key == "dots" else f"the {noun} {place}"
            named[name if name not in named else f"{name} ({len(named) + 1})"] = key, item
    return named


def constraints_of(key: str, item: Any, side: int) -> list[Constraint]:
    """What one item demands."""
    cells, pairs = cells_of(item), list(product(range(1, side + 1), repeat=2))
    if key == "cages":
        adds_up = [{"sum": dict.fromkeys(cells, 1), "min": item["sum"], "max": item["sum"]}] if "sum" in item else []
        return [{"different": cells}, *adds_up]
    if key == "thermos":
        return [{"sum": {higher: 1, lower: -1}, "min": 1} for lower, higher in pairwise(cells)]
    if key == "arrows":
        return [{"sum": dict.fromkeys(cells, 1) | {cells[0]: -1}, "min": 0, "max": 0}]
    fits = [[a, b] for a, b in pairs if max(a, b) == (min(a, b) + 1 if item["colour"] == "white" else 2 * min(a, b))]
    return [{"table": cells, "allowed": fits}]


def rules(variants: Variants, side: int) -> Iterator[tuple[str, Constraint]]:
    """Those for the whole grid, each with its name."""
    names = names_of_cells(side, side)

    def pairs(moves: list[tuple[int, int]]) -> Iterator[list[str]]:
        for row, column, (down, across) in product(range(side), range(side), moves):
            if row + down < side and 0 <= column + across < side:
                yield [names[row * side + column], names[(row + down) * side + column + across]]

    for key in _MOVES.keys() & variants.keys():
        yield from (
            (f"the {key[4:]}'s move from {pair[0]} to {pair[1]}", {"different": pair}) for pair in pairs(_MOVES[key])
        )
    consecutive = [[digit + first, digit + 1 - first] for digit in range(1, side) for first in (0, 1)]
    for pair in pairs([(0, 1), (1, 0)]) if "nonconsecutive" in variants else ():
        yield f"the ban on consecutive digits in {pair[0]} and {pair[1]}", {"table": pair, "forbidden": consecutive}
    for window in windows(variants):
        yield f"the window at {names[window[0]]}", {"different": [names[cell] for cell in window]}


def windows(variants: Variants) -> list[list[int]]:
    """Their cells, if it has them."""
    corners = product((1, 5), repeat=2) if "windoku" in variants else ()
    return [[9 * (top + row) + left + column for row in range(3) for column in range(3)] for top, left in corners]
