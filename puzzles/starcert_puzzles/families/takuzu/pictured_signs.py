"""Tells a pictured equals sign from a cross, by comparing it with drawn ones of every likely size and weight."""

from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np

from starcert_puzzles.pictures.arrays import Floats, lightness
from starcert_puzzles.pictures.grid import PicturedGrid
from starcert_puzzles.pictures.marks import standardised

_CELL = 80  # pixels, once redrawn
_REACH = 14  # from the middle of an edge; the cells' symbols begin beyond that
_WINDOW = slice(_CELL // 2 - _REACH, _CELL // 2 + _REACH)
_SIZES = (3.5, 4.5, 5.5, 7.0, 9.0, 11.0)  # half a sign's width
_WEIGHTS = (0.7, 1.1, 1.7)  # about half a stroke's


class Sighting(NamedTuple):
    """What is on the middle of an edge."""

    strength: float  # levels out of 255 by which it stands out
    sign: str  # the one that it is more like
    likeness: float  # its correlation with that sign
    lead: float  # how many times worse the other sign fits


def sighting(grid: PicturedGrid, edge: tuple[int, int]) -> Sighting:
    """Measures what stands out from the line and from the cells on each side of it."""
    square = lightness(grid.around(edge, _CELL))
    is_dark_theme = np.median(lightness(grid.colours)) < 110
    if is_dark_theme:
        square = 255 - square
    ends = np.concatenate([square[10:20, _WINDOW], square[-20:-10, _WINDOW]])
    plain_line = np.median(ends, axis=0)
    paper = np.minimum(plain_line[0], plain_line[-1])
    strength = float((plain_line - square[_WINDOW, _WINDOW]).max())
    # Some games lay the sign over the line, and some clear a patch for it.
    shapes = [np.maximum(background - square[_WINDOW, _WINDOW], 0) for background in (plain_line, paper)]
    likeness = {
        sign: max(float((drawn @ standardised(shape)).max()) for shape in shapes) for sign, drawn in _drawn().items()
    }
    sign = max(likeness, key=likeness.__getitem__)
    lead = (1 - min(likeness.values())) / (1.01 - likeness[sign])
    return Sighting(strength, sign, likeness[sign], lead)


@cache
def _drawn() -> dict[str, Floats]:
    """Each sign in many forms. An = is drawn both ways, since the edges are all turned upright."""
    offsets = np.arange(-_REACH, _REACH, dtype=np.float32) + 0.5
    shifts = range(-3, 4)
    crosses, equals = [], []
    for down, across, size, weight in product(shifts, shifts, _SIZES, _WEIGHTS):
        y, x = offsets[:, None] - down, offsets - across
        rising, falling = (x + y) / 2**0.5, (x - y) / 2**0.5
        arm = size * 2**0.5
        crosses.append(np.maximum(_stroke(rising, falling, arm, weight), _stroke(falling, rising, arm, weight)))
        for gap in (0.3 * size, 0.42 * size, 0.55 * size):
            if gap >= 1.4 * weight:  # or the two bars would be one
                bars = _stroke(x, np.abs(y) - gap, size, weight)
                equals += [bars, bars.T]
    return {"x": np.array([*map(standardised, crosses)]), "=": np.array([*map(standardised, equals)])}


def _stroke(along: Floats, across: Floats, half_length: float, weight: float) -> Floats:
    beyond = np.maximum(np.abs(along) - half_length, 0)
    stroke: Floats = np.exp(-(across**2 + beyond**2) / (2 * weight**2))
    return stroke
