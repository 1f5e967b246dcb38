"""The formats that hold Zip. In other programs' files, rows and columns count from 0."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from starcert_puzzles.errors import InvalidPuzzle
from starcert_puzzles.formats.cells import Place, pair_in, place_in
from starcert_puzzles.formats.context import Context
from starcert_puzzles.formats.decoding import Text
from starcert_puzzles.formats.family import FileFormat, Formats
from starcert_puzzles.formats.numbers import whole_number
from starcert_puzzles.formats.records import ANSWER_KEYS, Record, first_stated
from starcert_puzzles.formats.whole_file import NumberedLines, read_whole
from starcert_puzzles.general.grid_puzzle import listed, valid_shape
from starcert_puzzles.grid import cell_name
from starcert_puzzles.limits import MAX_SIDE
from starcert_puzzles.puzzle import Entry
from starcert_puzzles.words import shown

from .puzzle import Zip

_NUMBER_KEYS = ("numbers", "nodes", "checkpoints", "ordered_sequence", "orderedsequence")
_SIDE_KEYS = ("size", "grid_size", "gridsize")
_SHAPE_KEYS = (("width", "height"), ("cols", "rows"), ("columns", "rows"))
_DIRECTIONS = {"UP": (-1, 0), "DOWN": (1, 0), "LEFT": (0, -1), "RIGHT": (0, 1)}
_TEXT = re.compile(r"(?:\s*#.*\n)*\s*size +[0-9]+\s*\n(?:.*\n)*?\s*checkpoints\b")
_CHECKPOINT = re.compile(r"([0-9]{1,3}),([0-9]{1,3})=([0-9]{1,4})")
_WALL = re.compile(r"([HV]),([0-9]{1,3}),([0-9]{1,3})")


class _Grid:
    """Names the cells of a grid, from whatever a file has for them."""

    def __init__(self, width: Any, height: Any) -> None:
        self.width, self.height = valid_shape(width, height, MAX_SIDE)

    def place(self, value: Any, field: str) -> Place:
        place = Place(*divmod(value, self.width)) if type(value) is int else value
        if not isinstance(place, Place):
            place = place_in(value.upper() if isinstance(value, str) else value)
        if place is None or not (0 <= place.row < self.height and 0 <= place.column < self.width):
            raise InvalidPuzzle(
                f"in the {field}: {shown(value)} is no cell of a {self.width}x{self.height} grid", field
            )
        return place

    def name(self, value: Any, field: str) -> str:
        row, column = self.place(value, field)
        return cell_name(row * self.width + column, self.width)

    def wall(self, first: Any, second: Any) -> str:
        return f"{self.name(first, 'walls')}|{self.name(second, 'walls')}"

    def wall_toward(self, cell: Any, direction: Any) -> list[str]:
        """None on the grid's own edge, where there is a wall anyway."""
        side = str(direction).upper().rpartition("_")[2]
        if side not in _DIRECTIONS:
            raise InvalidPuzzle(f"a wall's direction is UP, DOWN, LEFT or RIGHT, not {shown(direction)}", "walls")
        place, (down, across) = self.place(cell, "walls"), _DIRECTIONS[side]
        beyond = Place(place.row + down, place.column + across)
        return [self.wall(place, beyond)] if 0 <= beyond.row < self.height and 0 <= beyond.column < self.width else []


def _grid_of(record: Record) -> _Grid:
    shapes = {
        (whole_number(record[w], w), whole_number(record[h], h)) for w, h in _SHAPE_KEYS if w in record and h in record
    }
    for key in filter(record.peek, _SIDE_KEYS):
        height, width = record[key] if isinstance(record[key], list) and len(record[key]) == 2 else [record[key]] * 2
        shapes.add((whole_number(width, key), whole_number(height, key)))
    if len(shapes) != 1:
        raise InvalidPuzzle("a Zip needs one size: width and height, rows and cols, or size", "width")
    return _Grid(*shapes.pop())


def _in_order(numbered: list[tuple[Any, str]]) -> list[str]:
    """Cells by their numbers, which must have no gap."""
    ordered = sorted((whole_number(number, "a number"), name) for number, name in numbered)
    if [number for number, _ in ordered] != list(range(1, len(ordered) + 1)):
        raise InvalidPuzzle(
            f"the numbers must be 1 to {len(ordered)}, each once: {shown([n for n, _ in ordered])}", "numbers"
        )
    return [name for _, name in ordered]


def _numbers(record: Record, grid: _Grid) -> list[str]:
    keys = [key for key in _NUMBER_KEYS if key in record]
    if not keys and isinstance(record.get("grid"), list):
        values = [value for row in record["grid"] for value in listed(row, "grid")]
        if len(values) != grid.width * grid.height:
            raise InvalidPuzzle("the grid does not have the stated size", "numbers")
        return _in_order([(value, grid.name(cell, "numbers")) for cell, value in enumerate(values) if value])
    if len(keys) != 1:
        raise InvalidPuzzle("a Zip needs its numbers, under one key", "numbers")
    items = listed(record[keys[0]], "numbers")
    if all(isinstance(item, dict) for item in items):
        for key in ("value", "number", "id"):
            if items and all(key in item for item in items):
                return _in_order([(item[key], grid.name(item, "numbers")) for item in items])
        if any(len(item) > 2 for item in items):
            raise InvalidPuzzle("each number needs a value, a number or an id", "numbers")
    return [grid.name(item, "numbers") for item in items]


def _walls(value: Any, grid: _Grid) -> Iterator[str]:
    if isinstance(value, dict):
        for cell, directions in value.items():
            for direction in listed(directions, "walls"):
                yield from grid.wall_toward(whole_number(cell, "a wall's cell"), direction)
        return
    for item in listed(value, "walls"):
        if isinstance(item, str):
            yield item
        elif isinstance(item, dict) and "cellIdx" in item:
            yield from grid.wall_toward(item["cellIdx"], item.get("direction"))
        elif pair := pair_in(item):
            yield grid.wall(*pair)
        else:
            raise InvalidPuzzle(f"a wall is two neighbouring cells, not {shown(item)}", "walls")


def _from_record(record: Record, context: Context) -> Zip:
    context.require_family(Zip.family)
    grid = _grid_of(record)
    walls = list(_walls(record.get("walls") or [], grid))
    voids = [grid.name(item, "voids") for item in listed(record.get("voids") or [], "voids")]
    answer = first_stated(record, ANSWER_KEYS) or None
    return Zip(grid.width, grid.height, _numbers(record, grid), walls, voids, answer=answer)


def _recognises(record: Mapping[str, Any]) -> bool:
    has_numbers = any(isinstance(record.get(key), list) for key in _NUMBER_KEYS)
    has_board = any(key in record for key in ("boards", "regions", "grid", "board", "colorregions"))
    return has_numbers and not has_board and any(key in record for key in (*_SIDE_KEYS, "width", "rows"))


def _from_lines(lines: NumberedLines, context: Context) -> Zip:
    grid = None
    numbered: list[tuple[Any, str]] = []
    walls = []
    for line in lines:
        keyword, *words = line.partition("#")[0].split() or [""]
        if keyword == "size" and len(words) == 1 and grid is None:
            grid = _Grid(*[whole_number(words[0], "the size")] * 2)
        elif keyword in ("checkpoints", "walls") and grid:
            for word in words:
                if keyword == "checkpoints" and (match := _CHECKPOINT.fullmatch(word)):
                    numbered.append((match[3], grid.name(Place(int(match[1]), int(match[2])), "numbers")))
                elif keyword == "walls" and (match := _WALL.fullmatch(word)):
                    walls += grid.wall_toward(
                        Place(int(match[2]), int(match[3])), "DOWN" if match[1] == "H" else "RIGHT"
                    )
                else:
                    raise InvalidPuzzle(f"{shown(word)} is not written like 0,3=1 or H,0,3")
        elif keyword:
            raise InvalidPuzzle(f"one line of size comes first, and then checkpoints and walls; not {shown(line)}")
    if grid is None:
        raise InvalidPuzzle("there is no line of size")
    return Zip(grid.width, grid.height, _in_order(numbered), walls)


def _read_text(source: Text, context: Context) -> Iterator[Entry]:
    return read_whole(source, context, Zip.family, _from_lines)


FORMATS = Formats(
    family=Zip.family,
    games=("Zip",),
    titles=("zipgame's text",),
    from_record=_from_record,
    recognises=_recognises,
    own_keys=frozenset({*_NUMBER_KEYS, "voids", "rows", "cols", "columns"}),
    wrapper_keys=("trailgamepuzzle",),
    files=(FileFormat("zipgame", lambda head: _TEXT.match(head, 0, 4096), _read_text, is_unmistakable=True),),
)
