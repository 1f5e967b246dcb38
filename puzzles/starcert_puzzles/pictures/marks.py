"""What is drawn inside a grid's cells."""

import numpy as np

from .arrays import Floats
from .grid import PicturedGrid

_PLAIN = 45.0  # levels out of 255 by which a mark differs from its cell
_LEAST_AREA = 6  # redrawn pixels
_RIM = 3  # of a cell's inside, where a thick border may still show
_STRIPED = 0.2  # the share of the rim that stripes cover, at the least
_ALIKE = 0.8  # the correlation of two marks of one kind
_SHIFTS = [(down, across) for down in (-1, 0, 1) for across in (-1, 0, 1)]


def marked_cells(grid: PicturedGrid) -> list[int]:
    """The cells that have something drawn in their middle."""
    middles = grid.marks[:, _RIM:-_RIM, _RIM:-_RIM]
    return [int(cell) for cell in np.flatnonzero((middles > _PLAIN).sum(axis=(1, 2)) >= _LEAST_AREA)]


def _symbols(grid: PicturedGrid) -> list[Floats]:
    """The marks, without the stripes that a game lays over a whole cell to show a mistake."""
    rim = np.ones(grid.marks.shape[1:], bool)
    rim[_RIM:-_RIM, _RIM:-_RIM] = False
    marks = grid.marks[marked_cells(grid)]
    return [mark for mark in marks if (mark[rim] > _PLAIN / 2).mean() < _STRIPED]


def kinds_of_mark(grid: PicturedGrid) -> int:
    """How many different shapes the marks have, whatever their colours."""
    kinds: list[Floats] = []
    for mark in _symbols(grid):
        shifted = np.array([standardised(np.roll(mark, shift, (0, 1))[2:-2, 2:-2]) for shift in _SHIFTS])
        if all((shifted @ kind).max() < _ALIKE for kind in kinds):
            kinds.append(standardised(mark[2:-2, 2:-2]))
    return len(kinds)


def lopsided_marks(grid: PicturedGrid) -> int:
    """How many marks are unlike their mirror images, as most digits are. Stars, crowns, crosses and dots are not."""
    count = 0
    for symbol in _symbols(grid):
        mark = symbol[_RIM:-_RIM, _RIM:-_RIM]
        mirrored = np.array([standardised(np.roll(mark[:, ::-1], across, 1)) for across in range(-4, 5)])
        count += bool((mirrored @ standardised(mark)).max() < _ALIKE)
    return count


def standardised(shape: Floats) -> Floats:
    """Flat, and scaled so that the product of two shapes is their correlation."""
    centred = shape.ravel() - shape.mean()
    scaled: Floats = centred / (np.linalg.norm(centred) + 1e-9)
    return scaled
