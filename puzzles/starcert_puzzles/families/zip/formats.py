"""Zip from a record of any container, and from zipgame's text."""

import re
from collections.abc import Iterable
from itertools import chain
from typing import Any

from starcert_puzzles.errors import InvalidPuzzle
from starcert_puzzles.formats.cells import pair_in, place_in
from starcert_puzzles.formats.context import Context
from starcert_puzzles.formats.family import LIKELY, SURE, UNLIKE, FileFormat, Formats
from starcert_puzzles.formats.fields import MOST_KNOWN, Fields, known_items
from starcert_puzzles.formats.grids import BLANKS, Grid
from starcert_puzzles.formats.values import whole_number
from starcert_puzzles.general.grid_puzzle import listed, names_of_cells
from starcert_puzzles.words import shown

from .puzzle import Zip

_TEXT = re.compile(r"(?:\s*#.*\n)*\s*size +[0-9]+\s*\n(?:.*\n)*?\s*checkpoints\b")
_WORDS = {
    "checkpoints": re.compile(r"([0-9]{1,3},[0-9]{1,3})=([0-9]{1,4})"),
    "walls": re.compile(r"([HV]),([0-9]{1,3},[0-9]{1,3})"),
}


def _numbered_cells(grid: Grid) -> list[tuple[int, Any]]:
    return [(cell, label) for cell, label in enumerate(chain(*grid)) if label not in BLANKS and label != "0"]


def _likeness(fields: Fields) -> int:
    """It has numbers by cell, or a grid in which each number from 1 on stands once."""
    if fields.keys("boards"):
        return UNLIKE
    if isinstance(fields.peek("numbers"), list | dict | str) and not fields.grids("grid"):
        return SURE
    grid = fields.first_grid("grid")
    labels = {label for _, label in _numbered_cells(grid)}
    are_in_order = len(_numbered_cells(grid)) == len(labels) > 2 and labels == set(map(str, range(1, len(labels) + 1)))
    return LIKELY if are_in_order and len(grid) > 1 and 2 * len(labels) < len(grid) * len(grid[0]) else UNLIKE


def _in_order(numbered: list[tuple[int, Any]] | None) -> list[int] | None:
    """Cells by their numbers, which must have no gap. Without numbers, they are in order already."""
    if not numbered or all(number is None for _, number in numbered):
        return [cell for cell, _ in numbered] if numbered else None
    ordered = sorted([(it if type(it) is int else whole_number(it, "a number"), cell) for cell, it in numbered])
    numbers = [number for number, _ in ordered]
    if numbers != list(range(1, len(ordered) + 1)):
        raise InvalidPuzzle(f"the numbers must be 1 to {len(ordered)}, each once: {shown(numbers)}", "numbers")
    return [cell for _, cell in ordered]


def _walls(value: Any, fields: Fields, width: int, height: int) -> list[str]:
    """Pairs of cells, or cells with their sides."""
    if isinstance(value, dict):
        value = [{"cell": cell, "side": side} for cell, sides in value.items() for side in listed(sides, "walls")]
    known = known_items(width, height, "walls")
    walls = [known.get(repr(item)) or _wall(item, fields, width, height) for item in listed(value, "walls")]
    return list(filter(None, walls))


def _wall(item: Any, fields: Fields, width: int, height: int) -> str:
    """One on the grid's own edge says nothing, and is empty."""
    pair = pair_in(item, width)
    if pair is None or pair.rest.get("mark", "|") not in ("|", "-"):
        raise InvalidPuzzle(f"a wall is two neighbouring cells, or a cell and a side; not {shown(item)}", "walls")
    says_more = bool(pair.rest.keys() - {"mark"})
    fields.leave("walls", pair.rest)
    if isinstance(item, dict) and (pair.second.row in (-1, height) or pair.second.column in (-1, width)):
        fields.cell(pair.first, "walls", width, height)
        return ""
    wall = "|".join(names_of_cells(width, height)[fields.cell(end, "walls", width, height)] for end in pair[:2])
    if not says_more and len(known := known_items(width, height, "walls")) < MOST_KNOWN:
        known[repr(item)] = wall
    return wall


def _read(fields: Fields) -> Zip:
    grids = {} if fields.keys("numbers") else fields.grids("grid")
    for key, grid in list(grids.items())[:1]:
        width, height = len(grid[0]), len(grid)
        if any(len(row) != width for row in grid):
            raise InvalidPuzzle("the rows of this Zip differ in length", "numbers")
        fields.use(key, "numbers")
        fields.require_shape(width, height)
        numbers = _in_order(_numbered_cells(grid))
    if not grids:
        width, height = fields.shape()
        numbers = fields.take("numbers", lambda value: _in_order(fields.placed(value, "numbers", width, height)))
    if not numbers:
        raise InvalidPuzzle("a Zip needs its numbers", "numbers")
    names = names_of_cells(width, height)
    walls = fields.take("walls", lambda value: _walls(value, fields, width, height), ())
    voids = fields.take("voids", lambda value: fields.placed(value, "voids", width, height), ())
    fields.take("start", lambda number: number == 1 or None)  # which only says that the path starts on the 1
    answer = fields.answer(lambda value: _path(value, fields, width, height))
    return Zip(
        width, height, [names[cell] for cell in numbers], walls, [names[cell] for cell, _ in voids], answer=answer
    )


def _path(value: Any, fields: Fields, width: int, height: int) -> Any:
    """Cells in any shape become their indexes. The puzzle itself reads names, and rows of steps."""
    are_cells = isinstance(value, list) and len(value) > height and place_in(value[0]) and not isinstance(value[0], str)
    return [fields.cell(item, "answer", width, height) for item in value] if are_cells else value


def _read_text(lines: Iterable[str], context: Context) -> dict[str, Any]:
    """H is a wall below its cell, and V one to its right."""
    record: dict[str, Any] = {"checkpoints": [], "walls": []}
    for line in lines:
        keyword, *words = line.partition("#")[0].split() or [""]
        if keyword == "size" and len(words) == 1 and "size" not in record:
            record["size"] = words[0]
        elif keyword and keyword not in _WORDS:
            raise InvalidPuzzle(f"it has one line of size, and then checkpoints and walls; not {shown(line)}")
        for word in words if keyword in _WORDS else ():
            match = _WORDS[keyword].fullmatch(word)
            if not match:
                raise InvalidPuzzle(f"{shown(word)} is not written like 0,3=1 or H,0,3")
            wall = {"cell": match[2], "side": "down" if match[1] == "H" else "right"}
            record[keyword].append(wall if keyword == "walls" else {"cell": match[1], "value": match[2]})
    return record


FORMATS = Formats(
    Zip.family,
    games=("Zip", "Trail"),
    roles=("width", "height", "numbers", "walls", "voids"),
    read=_read,
    likeness=_likeness,
    files=[FileFormat("zipgame", lambda head: _TEXT.match(head, 0, 4096), _read_text)],
)
