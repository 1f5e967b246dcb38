"""f-puzzles' JSON and links, turned into the keys of a Sudoku's record. What is not turned stays, and is refused."""

import re
from typing import Any
from urllib.parse import unquote

from starcert_puzzles.errors import InvalidPuzzle
from starcert_puzzles.formats.values import number_in, parse_json
from starcert_puzzles.grid import column_name
from starcert_puzzles.words import shown

from .puzzle import usual_box

LINK = re.compile(r"https?://\S*?(?:f-puzzles\.com/?\?load=|[/=]fpuz(?:zles)?)([^&\s]{1,20000})(?:&\S*)?$")
_PLAYERS = {"centerPencilMarks", "cornerPencilMarks", "highlight"}


def read_link(match: re.Match[str]) -> dict[str, Any]:
    """The JSON, compressed by lz-string."""
    from lzstring import LZString

    try:
        record = parse_json(LZString().decompressFromBase64(unquote(match[1])) or "", "")
    except (LookupError, ValueError, TypeError, NameError):
        record = None
    if not isinstance(record, dict) or (turned := translate(record)) is None:
        raise InvalidPuzzle("this f-puzzles link is damaged, or cut short")
    return turned


def translate(record: dict[str, Any]) -> dict[str, Any] | None:
    """None unless it is f-puzzles' JSON."""
    grid, side = record.get("grid"), record.get("size")
    if type(side) is not int or not isinstance(grid, list) or len(grid) != side:
        return None
    cells: list[Any] = [
        cell for row in grid for cell in (row if isinstance(row, list) and len(row) == side else [None])
    ]
    if not cells or not all(isinstance(cell, dict) and not cell.keys() & {"isGiven", "fixed"} for cell in cells):
        return None
    if any("value" in cell for cell in cells) and not any("given" in cell for cell in cells):
        if {} in cells:  # as f-puzzles writes an empty cell
            raise InvalidPuzzle(
                'no cell has "given": true, so its values may be a player\'s; mark those that are given'
            )
        return None
    try:
        return _translated(dict(record), cells, side)
    except (LookupError, TypeError, AttributeError):
        raise InvalidPuzzle("a constraint of this f-puzzles record is malformed") from None


def _translated(rest: dict[str, Any], cells: list[dict[str, Any]], side: int) -> dict[str, Any]:
    del rest["grid"]
    own: dict[str, Any] = {"family": "sudoku", "box": list(usual_box(side))}
    own["givens"] = [cell.get("value") if cell.get("given") else None for cell in cells]
    for cell in cells:
        rest |= {
            f"cell.{key}": [cell[key]] for key in cell.keys() - {"value", "given", "region", *_PLAYERS} if cell[key]
        }
    if any("region" in cell for cell in cells):
        rows, columns = own.pop("box")
        usual = (at // side // rows * rows + at % side // columns for at in range(len(cells)))
        own["boards"] = [cell.get("region", box) for cell, box in zip(cells, usual)]
    rising, falling = rest.pop("diagonal+", False), rest.pop("diagonal-", False)
    own["diagonals"] = bool(rising and falling)
    own["cages"] = [_cage(cage) for key in ("killercage", "extraregion") for cage in rest.pop(key, None) or ()]
    if bool(rising) != bool(falling):  # one diagonal is a cage without a sum
        own["cages"].append({"cells": [f"{column_name(at)}{side - at if rising else at + 1}" for at in range(side)]})
    own["thermos"] = [_names(line) for thermo in rest.pop("thermometer", None) or () for line in thermo["lines"]]
    own["arrows"] = [line for arrow in rest.pop("arrow", None) or () for line in _arrows(arrow)]
    colours = (("difference", "white", 1), ("ratio", "black", 2))
    own["dots"] = [_dot(dot, colour, usual) for key, colour, usual in colours for dot in rest.pop(key, None) or ()]
    if own["dots"] and rest.get("nonconsecutive"):
        raise InvalidPuzzle("in f-puzzles, a dot lifts the rule nonconsecutive, which starcert can't state")
    if clashing := own.keys() & rest.keys():
        raise InvalidPuzzle(f"f-puzzles has no key {shown(min(clashing))}")
    return rest | own


def _names(cells: list[str]) -> list[str]:
    places = [re.fullmatch(r"R([0-9]{1,2})C([0-9]{1,2})", cell) for cell in cells]
    return [f"{column_name(int(place[2]) - 1)}{place[1]}" if place else cell for place, cell in zip(places, cells)]


def _cage(cage: dict[str, Any]) -> dict[str, Any]:
    value = cage.get("value") or None
    return {"cells": _names(cage["cells"]), "sum": value and (number_in(value) or value)}


def _arrows(arrow: dict[str, Any]) -> list[list[str]]:
    if len(arrow["cells"]) != 1 or any(line[0] != arrow["cells"][0] for line in arrow["lines"]):
        raise InvalidPuzzle("starcert knows only arrows that start in a circle of one cell")
    return list(map(_names, arrow["lines"]))


def _dot(dot: dict[str, Any], colour: str, usual: int) -> dict[str, Any]:
    if number_in(dot.get("value") or usual) != usual:
        raise InvalidPuzzle(
            f"a {colour} dot with the value {shown(dot['value'])} is a constraint that starcert doesn't know"
        )
    return {"cells": _names(dot["cells"]), "colour": colour}
