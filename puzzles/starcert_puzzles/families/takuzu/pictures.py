"""Tango from a picture: suns and moons in the cells, and signs on the lines between them."""

from collections.abc import Sequence

import numpy as np

from starcert_puzzles.errors import InvalidPuzzle
from starcert_puzzles.formats.context import Context
from starcert_puzzles.formats.family import PictureReading
from starcert_puzzles.formats.picture import WHAT_IS_READ, in_rows
from starcert_puzzles.grid import cell_name
from starcert_puzzles.pictures.arrays import Flags, Floats, colour_distance, lightness
from starcert_puzzles.pictures.grid import PicturedGrid
from starcert_puzzles.puzzle import OPEN
from starcert_puzzles.source import Doubt
from starcert_puzzles.words import counted

from .pictured_signs import sighting

SUN, MOON = "0", "1"
_UNSURE = "this picture can't be read for sure as a Tango"
_LEAST_CELL = 28  # pixels; in a smaller cell, the two bars of an = blur into one

# In levels out of 255.
_NO_SYMBOL = 30.0
_SYMBOL = 60.0
_LEAST_HUE = 40.0  # between red and blue
_SAME_SHADE = 5.0
_OTHER_SHADE = 8.0
_MOST_TINT = 16.0
_NO_SIGN = 22.0
_SIGN = 36.0

_LEAST_LIKENESS, _GOOD_LIKENESS = 0.75, 0.85
_LEAST_LEAD, _GOOD_LEAD = 2.0, 2.5


def read(grids: Sequence[PicturedGrid], context: Context) -> PictureReading:
    """Raises InvalidPuzzle unless every cell and every line is plainly empty, or holds what a Tango has."""
    grid = grids[0]
    side = grid.width
    symbols = [_symbol_in(grid, cell) for cell in range(side * side)]
    if side % 2:
        raise InvalidPuzzle(f"the {side}x{side} grid in this picture has no regions, and is no Tango. {WHAT_IS_READ}")
    if len(grids) > 1:
        raise InvalidPuzzle(f"this picture has {len(grids)} boards, and a Tango has one; crop it to one")
    if grid.pitch < _LEAST_CELL:
        raise InvalidPuzzle(f"{_UNSURE}: its cells are {grid.pitch:.0f} pixels wide, and signs need {_LEAST_CELL}")
    signs, doubts = _signs(grid)
    if not signs and set(symbols) == {OPEN}:
        raise InvalidPuzzle(f"the {side}x{side} grid in this picture has no regions, symbols or signs. {WHAT_IS_READ}")
    givens = _givens(grid, symbols)
    rows = in_rows(givens, side).replace(OPEN, ".")
    played = sum(symbol != given for symbol, given in zip(symbols, givens))
    assumed = [f"what is drawn in {counted(played, 'unshaded cell')} was taken for a player's, not for givens"]
    how = f"as {rows}, where 0 is a sun and 1 a moon, with {' '.join(signs) or 'no signs'}"
    return PictureReading({"grid": rows.split("/"), "signs": signs}, how, doubts, assumed * bool(played))


def _symbol_in(grid: PicturedGrid, cell: int) -> str:
    """A sun is a full shape of a warm colour. A moon is a cool one, with a bite out of it."""
    marks = grid.marks[cell][2:-2, 2:-2]
    if (marks > _NO_SYMBOL).mean() < 0.02:
        return OPEN
    drawn = marks > _SYMBOL
    if drawn.mean() > 0.1:
        pixels = grid.insides[cell][2:-2, 2:-2][drawn]
        warmth = pixels[:, 0] - pixels[:, 2]
        middle = len(drawn) // 2
        is_full = drawn[middle - 4 : middle + 4, middle - 4 : middle + 4].all()
        is_lopsided = (drawn & ~drawn[::-1, ::-1]).sum() > 0.25 * drawn.sum()
        is_yellowish = np.median(pixels[:, 1] - pixels[:, 2]) > _LEAST_HUE
        if (warmth > _LEAST_HUE).mean() > 0.9 and is_yellowish and is_full and not is_lopsided:
            return SUN
        if (warmth < -_LEAST_HUE / 2).mean() > 0.8 and is_lopsided and not is_full:
            return MOON
    name = cell_name(cell, grid.width)
    raise InvalidPuzzle(f"the grid in this picture has no regions, and {name} holds no sun or moon. {WHAT_IS_READ}")


def _signs(grid: PicturedGrid) -> tuple[list[str], list[Doubt]]:
    signs = []
    doubts = []
    for edge in grid.edges:
        seen = sighting(grid, edge)
        if seen.strength < _NO_SIGN:
            continue
        first, second = (cell_name(cell, grid.width) for cell in edge)
        if seen.strength < _SIGN or seen.likeness < _LEAST_LIKENESS or seen.lead < _LEAST_LEAD:
            raise InvalidPuzzle(f"{_UNSURE}: what is between {first} and {second} is not plainly an = or a ×")
        signs.append(f"{first}{seen.sign}{second}")
        if seen.likeness < _GOOD_LIKENESS or seen.lead < _GOOD_LEAD:
            doubts.append(Doubt(0, edge, "the sign between them is blurred"))
    return signs, doubts


def _givens(grid: PicturedGrid, symbols: list[str]) -> str:
    """The symbols on shaded cells. Those on plain cells are a player's."""
    is_empty = np.array(symbols) == OPEN
    if is_empty.any():
        plain = np.median(grid.colours[is_empty], axis=0)
    else:  # a solved board, on which the shade is what lies nearer to grey
        plain = grid.colours[np.abs(lightness(grid.colours) - 128).argmax()]
    shade = colour_distance(grid.colours, plain)
    is_shaded = shade > _SAME_SHADE
    is_unclear = is_shaded & (is_empty | ~_has_the_givens_shade(grid, plain, is_shaded))
    if not is_shaded.any() and not is_empty.all() and np.ptp(shade[~is_empty]) > _SAME_SHADE / 2:
        is_unclear = shade == shade.max()  # a shade too faint to trust, or to ignore
    if is_unclear.any():
        name = cell_name(int(is_unclear.argmax()), grid.width)
        raise InvalidPuzzle(f"{_UNSURE}: the shading of {name} is neither plain nor a given's")
    if not is_shaded.any() and not is_empty.all():
        raise InvalidPuzzle(f"{_UNSURE}: no cell is shaded, so the givens can't be told from a player's symbols")
    return "".join(symbol if shaded else OPEN for symbol, shaded in zip(symbols, is_shaded))


def _has_the_givens_shade(grid: PicturedGrid, plain: Floats, is_shaded: Flags) -> Flags:
    """Givens are all of one grey. A cell that the game has lit up has another shade, or a colour."""
    if not is_shaded.any():
        return is_shaded
    usual = np.median(grid.colours[is_shaded], axis=0)
    is_grey = np.ptp(usual - plain) < _MOST_TINT and colour_distance(usual, plain) >= _OTHER_SHADE
    return is_grey & (colour_distance(grid.colours, usual) <= _SAME_SHADE)
