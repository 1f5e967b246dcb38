"""Star Battle on one line, as a label for each cell. The formats that store walls are in walls.py."""

import re
from math import isqrt
from unicodedata import normalize

from starcert_puzzles.errors import InvalidPuzzle
from starcert_puzzles.formats.context import Context
from starcert_puzzles.formats.numbers import whole_number
from starcert_puzzles.limits import MAX_SIDE

from .labels import board_from
from .making import make
from .puzzle import StarBattle

DOTTED = re.compile(r"[0-9]+x[0-9]+\.[A-Za-z]")
KRAZYDAD = re.compile(r'("?[0-9][0-9.Ee+]{0,20}"? *[,;\t] *){3}"?[A-Za-z]{4}')
TASK = re.compile(r"(.*\btask\s*=\s*['\"])?([0-9]{1,2} ?\* ?)?([0-9]{1,2}, ?){15,}[0-9]")
WITH_ANSWER = re.compile(r"(?=.*[A-Za-wyz])([A-Za-z0-9*]{16,})[\s,;:]+([xX.-]{16,}|[01]{16,})$")
_AROUND_A_TASK = re.compile(r"^.*?task\s*=\s*['\"]|['\"].*$|\s")


def read_dotted(line: str, context: Context) -> StarBattle:
    """The side, x, the stars, a dot and the labels, in either case."""
    shape, board = line.split(".")[:2]
    size, stars = (whole_number(number, "the size") for number in shape.split("x"))
    if len(board) != size * size:
        raise InvalidPuzzle(f"the board has {len(board)} cells, but the size is {size}")
    return make(context, [board.upper()], stars)


def read_krazydad(line: str, context: Context) -> StarBattle:
    """Width, height, stars, labels, and maybe the answer."""
    fields = [field.strip(' "') for field in re.split(r"[,;\t]", normalize("NFC", line))]
    width, height, stars = (whole_number(field, "each of the first three fields") for field in fields[:3])
    board = fields[3]
    if width != height or len(board) != width * height:
        raise InvalidPuzzle(f"the layout has {len(board)} cells, but the grid is {width}x{height}")
    return make(context, [board], stars, answer=fields[4] if len(fields) > 4 else None)


def read_task(line: str, context: Context) -> StarBattle:
    """The regions' numbers between commas, as puzzle-star-battle.com has them. `2*` before them is the star count."""
    stars, _, task = _AROUND_A_TASK.sub("", line).rpartition("*")
    labels = task.split(",")
    size = isqrt(len(labels))
    if not labels[-1].isdigit() or len(labels[-1]) > len(str(size)):
        raise InvalidPuzzle("marks are glued to the last region number, which makes it ambiguous; remove them")
    board = board_from([whole_number(label, "a region") for label in labels])
    return make(context, [board], whole_number(stars, "the star count") if stars else None)


def read_with_answer(line: str, context: Context) -> StarBattle:
    """A row-major board, and then its answer."""
    match = WITH_ANSWER.match(line)
    assert match
    return make(context, [match[1]], answer=match[2])


def is_wide_grid_of_numbers(lines: list[str]) -> bool:
    """A row of a wide grid of numbers looks like a small task, but seldom has the right number of regions."""
    rows = [line.replace(" ", "").split(",") for line in lines]
    rows = [labels for labels in rows if 16 <= len(labels) <= MAX_SIDE]
    if not rows or not all(label.isdigit() for label in rows[0]):
        return False
    return 2 * sum(map(_is_whole_task, rows)) <= len(rows)


def _is_whole_task(labels: list[str]) -> bool:
    return len(labels) in (len(set(labels)) ** 2, len(set(labels[:-1])) ** 2)  # the last may have marks glued on
