"""What is drawn inside a grid's cells."""

import numpy as np

from .arrays import Floats
from .grid import PicturedGrid

_PLAIN = 45.0  # levels out of 255 by which a mark differs from its cell
_LEAST_AREA = 6  # redrawn pixels
_RIM = 3  # of a cell's inside, where a thick border may still show
_ALIKE = 0.8  # the correlation of two marks of one kind
_SHIFTS = [(down, across) for down in (-1, 0, 1) for across in (-1, 0, 1)]


def marked_cells(grid: PicturedGrid) -> list[int]:
    """The cells that have something drawn in their middle."""
    middles = grid.marks[:, _RIM:-_RIM, _RIM:-_RIM]
    return [int(cell) for cell in np.flatnonzero((middles > _PLAIN).sum(axis=(1, 2)) >= _LEAST_AREA)]


def kinds_of_mark(grid: PicturedGrid) -> int:
    """How many different shapes the marks have, whatever their colours."""
    kinds: list[Floats] = []
    for cell in marked_cells(grid):
        mark = grid.marks[cell]
        shifted = np.array([standardised(np.roll(mark, shift, (0, 1))[2:-2, 2:-2]) for shift in _SHIFTS])
        if all((shifted @ kind).max() < _ALIKE for kind in kinds):
            kinds.append(standardised(mark[2:-2, 2:-2]))
    return len(kinds)


def standardised(shape: Floats) -> Floats:
    """Flat, and scaled so that the product of two shapes is their correlation."""
    centred = shape.ravel() - shape.mean()
    scaled: Floats = centred / (np.linalg.norm(centred) + 1e-9)
    return scaled
