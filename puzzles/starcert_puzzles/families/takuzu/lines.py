"""Takuzu on one line: Unruly's game IDs and saved games, and the tasks of puzzle-binairo.com."""

import re
import string
from collections.abc import Iterator
from math import isqrt

from starcert_puzzles.errors import InvalidPuzzle
from starcert_puzzles.formats.context import Context
from starcert_puzzles.formats.decoding import Text
from starcert_puzzles.formats.grids import folded
from starcert_puzzles.formats.one_line import read_one
from starcert_puzzles.grid import rows_of
from starcert_puzzles.limits import MAX_SIDE
from starcert_puzzles.puzzle import OPEN, Entry

from .making import make, read_grid
from .puzzle import Takuzu

UNRULY = re.compile(
    r"(?P<width>[0-9]{1,3})(?:x(?P<height>[0-9]{1,3}))?(?P<options>u?(?:d[a-z])?u?)(?P<mark>[:#])(?P<cells>\S+)$"
)
TASK = re.compile(r"(?:.*\btask\s*=\s*['\"])?((?=[a-z01]*[01])(?=[a-z01]*[a-z])[a-z01]{5,})(?:['\"].*)?$")
FLAT = re.compile(r"(?=[01]*[-._?])(?P<grid>[-._?01]{16,1024})(?:[\s,;:]+(?P<answer>[01]{16,1024}))?$")


def is_flat(line: str) -> bool:
    """A whole grid on a line. Unless its answer follows, it must be too long to be a row."""
    match = FLAT.match(line)
    if not match or isqrt(len(match["grid"])) ** 2 != len(match["grid"]):
        return False
    return bool(match["answer"]) or (len(match["grid"]) > MAX_SIDE and not set(match["grid"]).isdisjoint("01"))


def is_one_flat_grid(lines: list[str]) -> bool:
    """A grid on a line, with a header, an answer or signs on other lines, is text."""
    bare = [line for line in lines if is_flat(line) and len(re.split(r"[\s,;:]+", line)) == 1]
    return len(bare) == 1 or (bool(bare) and not all(FLAT.match(line) for line in lines[1:]))


def read_flat(line: str, context: Context) -> Takuzu:
    """A row-major grid, and maybe its answer."""
    match = FLAT.match(line)
    assert match
    rows, answer = read_grid(folded([list(match["grid"])]), context, match["answer"])
    return make(context, rows, answer=answer)


def read_unruly(line: str, context: Context) -> Takuzu:
    """Each letter is a run of empty cells and then a value, which is 1 for a capital. One extra value ends it."""
    match = UNRULY.match(line)
    assert match
    if match["mark"] == "#":
        raise InvalidPuzzle("this is a random seed, which only Unruly can expand; copy the game ID instead")
    width = int(match["width"])
    height = int(match["height"] or width)
    cells = "".join(map(_unruly_run, match["cells"]))
    if len(cells) != width * height + 1 or not width * height:
        raise InvalidPuzzle(f"the description covers {len(cells) - 1} cells, but the grid is {width}x{height}")
    without_difficulty = re.sub("d[a-z]", "", match["options"])
    return make(context, rows_of(cells[:-1], width), distinct_lines="u" in without_difficulty)


def _unruly_run(letter: str) -> str:
    if letter not in string.ascii_letters:
        raise InvalidPuzzle(f"{letter!r} has no meaning in an Unruly ID")
    empty = OPEN * string.ascii_lowercase.index(letter.lower())
    if letter in "zZ":
        return empty
    return empty + ("1" if letter.isupper() else "0")


def read_saved_games(text: Text, context: Context) -> Iterator[Entry]:
    """The game IDs inside Unruly's saved games."""
    for line, game in text.sections("SAVEFILE"):
        parts = {key: value.strip() for key, value in re.findall(r"(?m)^(GAME|PARAMS|DESC) *:[0-9]+:(.*)$", game)}
        if parts.get("GAME", "Unruly") == "Unruly" and "PARAMS" in parts and "DESC" in parts:
            yield context.entry(line, read_one, f"{parts['PARAMS']}:{parts['DESC']}")
        else:
            yield context.refuse(line, "this saved game is not Unruly's")


def _task_cells(line: str) -> str:
    """A digit is a value, and a letter is a run of empty cells."""
    match = TASK.match(line)
    if not match:
        return ""
    return "".join(mark if mark in "01" else OPEN * (ord(mark) - ord("a") + 1) for mark in match[1])


def is_task(line: str) -> bool:
    """Lower-case labels look much like a task, so it must at least come to an even square."""
    cells = len(_task_cells(line))
    is_even_square = isqrt(cells) ** 2 == cells and cells % 2 == 0
    return is_even_square and cells >= 36 and bool(set(line) - set("01x"))


def is_grid_of_labels(lines: list[str]) -> bool:
    """N lines of N letters and digits are one grid, however much each looks like a task."""
    return len(lines) > 3 and all(len(line) == len(lines) and line.isalnum() for line in lines)


def read_task(line: str, context: Context) -> Takuzu:
    """A task, bare or in a page's `var task`."""
    cells = _task_cells(line)
    side = isqrt(len(cells))
    if side * side != len(cells):
        raise InvalidPuzzle(f"the task covers {len(cells)} cells, which is not a square grid")
    return make(context, rows_of(cells, side))
