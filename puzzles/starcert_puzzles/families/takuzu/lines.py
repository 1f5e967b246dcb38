"""Takuzu on one line: Unruly's game IDs and saved games, and the tasks of puzzle-binairo.com."""

import re
import string
from collections.abc import Iterable
from math import isqrt
from typing import Any

from starcert_puzzles.errors import InvalidPuzzle
from starcert_puzzles.formats.context import Context
from starcert_puzzles.formats.family import FileFormat, LineFormat
from starcert_puzzles.puzzle import OPEN

_UNRULY = re.compile(
    r"(?P<width>[0-9]{1,3})(?:x(?P<height>[0-9]{1,3}))?(?P<unique>u?)(?:d[a-z])?(?P<late>u?)(?P<mark>[:#])"
    r"(?P<cells>[A-Za-z]+|(?<=#)\S+)$"
)
_TASK = re.compile(r"(?:.*\btask\s*=\s*['\"])?((?=[a-z01]*[01])(?=[a-z01]*[a-wyz])[a-z01]{5,})(?:['\"].*)?$")


def _read_unruly(match: re.Match[str]) -> dict[str, Any]:
    """Each letter is a run of empty cells and then a value, which is 1 for a capital. One extra value ends it."""
    if match["mark"] == "#":
        raise InvalidPuzzle("this is a random seed, which only its program can expand; copy the game ID instead")
    width, height = int(match["width"]), int(match["height"] or match["width"])
    cells = "".join(map(_unruly_run, match["cells"]))
    if len(cells) != width * height + 1 or not width * height:
        raise InvalidPuzzle(f"the description covers {len(cells) - 1} cells, but the grid is {width}x{height}")
    return {
        "width": width,
        "height": height,
        "givens": cells[:-1],
        "distinct_lines": bool(match["unique"] or match["late"]),
    }


def _unruly_run(letter: str) -> str:
    value = "" if letter in "zZ" else "1" if letter.isupper() else "0"
    return OPEN * string.ascii_lowercase.index(letter.lower()) + value


def _read_task(match: re.Match[str]) -> dict[str, Any] | None:
    """A digit is a value, and a letter is a run of empty cells. Other words look alike, but make no even square."""
    cells = "".join(mark if mark in "01" else OPEN * (ord(mark) - ord("a") + 1) for mark in match[1])
    side = isqrt(len(cells))
    is_task = side * side == len(cells) and side % 2 == 0 and side >= 6
    return {"givens": cells, "distinct_lines": True} if is_task else None


def _read_saved_game(lines: Iterable[str], context: Context) -> dict[str, Any]:
    """The game ID inside one of Tatham's saved games. A player's moves are left out."""
    parts = dict(re.findall(r"(?m)^(GAME|PARAMS|DESC) *:[0-9]+:(.*)$", "\n".join(lines)))
    if "PARAMS" not in parts or "DESC" not in parts:
        raise InvalidPuzzle("this is not a whole saved game")
    game = parts.get("GAME", "Unruly")
    return {"family": "sudoku" if game == "Solo" else game, "puzzle": f"{parts['PARAMS']}:{parts['DESC']}"}


FORMATS = (LineFormat("unruly", _UNRULY, _read_unruly), LineFormat("binairo", _TASK, _read_task))
SAVED_GAME = FileFormat("savefile", lambda head: head.startswith("SAVEFILE"), _read_saved_game, signature="SAVEFILE")
