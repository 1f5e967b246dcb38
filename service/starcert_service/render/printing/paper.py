"""Sizes of paper, and their margins. Lengths are in points."""

import re
from bisect import bisect_left
from typing import NamedTuple

from starcert_puzzles.errors import InvalidArgument
from starcert_puzzles.words import in_words, shown

_POINTS = {"in": 72, "mm": 72 / 25.4, "cm": 72 / 2.54, "pt": 1}
_NAMED = {"a4": "210x297mm", "letter": "8.5x11in", "a5": "148x210mm", "6x9": "6x9in"}
_SIZE = re.compile(r"([0-9]{1,4}(?:\.[0-9]+)?)(in|mm|cm|pt)?[x×]([0-9]{1,4}(?:\.[0-9]+)?)(in|mm|cm|pt)")
_SMALLEST, _LARGEST = 4 * 72, 24 * 72

# A thicker book hides more of each page in its binding, so its gutter grows at each of these page counts.
_THICKNESSES = (150, 300, 500, 700)
_THINNEST_GUTTER, _GUTTER_STEP = 45, 9


class Paper(NamedTuple):
    """A page, with its margins."""

    width: float
    height: float
    inside: float = 40
    outside: float = 40
    top: float = 50
    bottom: float = 50

    def bound(self, pages: int) -> "Paper":
        """With the gutter for a book of so many pages."""
        return self._replace(inside=_THINNEST_GUTTER + _GUTTER_STEP * bisect_left(_THICKNESSES, pages), outside=36)


def paper_called(name: str) -> Paper:
    """From a name, or a width and a height with their unit."""
    text = name.lower().replace(" ", "")
    if not (size := _SIZE.fullmatch(_NAMED.get(text, text))):
        sizes = in_words([*_NAMED, "a size with its unit, such as 170x240mm"], last="or")
        raise InvalidArgument(f"the paper must be {sizes}; not {shown(name)}", "paper")
    width, height = float(size[1]) * _POINTS[size[2] or size[4]], float(size[3]) * _POINTS[size[4]]
    if not _SMALLEST <= min(width, height) <= max(width, height) <= _LARGEST:
        raise InvalidArgument("each side of the paper must be from 4 to 24 inches", "paper")
    return Paper(width, height)
