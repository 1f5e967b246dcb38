"""Tango's signs, under any key and in any of the shapes that games give them."""

import re
from typing import Any

from starcert_puzzles.errors import InvalidPuzzle
from starcert_puzzles.formats.cells import Place, are_neighbours, pair_in
from starcert_puzzles.grid import cell_name

from .puzzle import SIGN

# A line of text such as "x 0 0 0 1": the sign, and then the row and the column of each cell.
SIGN_LINE = re.compile(r"([=x×])((?:[ \t,]+[0-9]{1,2}){4})")
FROM_ZERO = "rows and columns counted from 0, the row first"
_MARKS = {
    **dict.fromkeys(["=", "==", "eq", "equal", "equals", "same"], "="),
    **dict.fromkeys(["x", "×", "≠", "!=", "ne", "neq", "notequal", "unequal", "opposite", "cross"], "x"),
    **dict.fromkeys(["diff", "differ", "different"], "x"),
}


def sign_between(first: Place, second: Place, mark: str, width: int, height: int) -> str:
    """A sign as starcert writes it."""
    for row, column in (first, second):
        if not (0 <= row < height and 0 <= column < width):
            raise InvalidPuzzle(f"a sign has the cell [{row}, {column}], which is outside the {width}x{height} grid")
    return mark.join(cell_name(row * width + column, width) for row, column in (first, second))


def mark_for(word: Any) -> str | None:
    """= or x, from any word for them."""
    return _MARKS.get(re.sub("[ _-]", "", word).lower()) if isinstance(word, str) else None


def _mark_in(item: Any) -> str | None:
    """What an item says of its two cells: a word such as "opposite", or a flag such as "isEqual"."""
    marks = {mark_for(part) for part in (item.values() if isinstance(item, dict) else item)}
    for key, flag in item.items() if isinstance(item, dict) else ():
        if isinstance(flag, bool) and (mark := mark_for(key.removeprefix("is"))):
            marks.add(mark if flag else {"=": "x", "x": "="}[mark])
    marks.discard(None)
    return marks.pop() if len(marks) == 1 else None


def signs_under(key: str, value: Any, width: int, height: int) -> list[str] | None:
    """The signs that a key holds, or None unless every item is one. A key such as "equals" gives the mark itself."""
    if isinstance(value, str):
        value = value.replace(",", " ").split()
    if not isinstance(value, list) or not value:
        return None
    signs = []
    for item in value:
        if isinstance(item, str) and SIGN.fullmatch(item):
            signs.append(item)
            continue
        pair = pair_in(item)
        if pair is None or not are_neighbours(*pair):
            return None
        says_more = isinstance(item, dict) and any(isinstance(part, str | bool) for part in item.values())
        mark = _mark_in(item) or (None if says_more or len(item) % 2 else mark_for(key) or mark_for(key[:-1]))
        if mark is None:
            return None
        signs.append(sign_between(*pair, mark, width, height))
    return signs
