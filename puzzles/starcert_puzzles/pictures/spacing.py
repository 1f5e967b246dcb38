"""Fits evenly spaced lines to a picture's edges, in one direction."""

from functools import cache
from typing import NamedTuple

import numpy as np

from ..limits import MAX_SIDE
from .arrays import Floats, greatest_nearby

LEAST_CELLS = 4
LEAST_PITCH = 8.0  # pixels
_SLACK = 0.1  # of a cell: how far an edge may lie from the middle of its line
_PHASES = np.arange(16)[:, None] / 16
_COST_OF_A_CELL = 0.25  # a cell with less evidence than this counts against a fit


class Spacing(NamedTuple):
    """A row of cells of one size."""

    start: float
    pitch: float
    cells: int

    @property
    def length(self) -> float:
        return self.pitch * self.cells

    @property
    def end(self) -> float:
        return self.start + self.length

    def lines(self) -> Floats:
        """Where the lines are, with the two outer ones."""
        return self.start + self.pitch * np.arange(self.cells + 1)


class Evidence(NamedTuple):
    """For each row of pixels, from 0 to 1."""

    lines: Floats  # how much of it is an edge
    crossings: Floats  # how many edges cross it, as a share of the usual number


def fit(evidence: Evidence) -> Spacing | None:
    """The run of cells that has most lines between them and fewest through them."""
    length = len(evidence.lines)
    summed_crossings = np.concatenate([[0], np.cumsum(evidence.crossings)])

    @cache
    def lines_within(reach: int) -> Floats:
        return greatest_nearby(evidence.lines, reach)

    best, best_score = None, 0.0
    for count in np.arange(LEAST_CELLS - 0.2, min(length / LEAST_PITCH, 3 * MAX_SIDE), 0.08):
        pitch = length / count
        places = (_PHASES + np.arange(-1, int(count) + 2)) * pitch
        slack = max(1, round(_SLACK * pitch))
        rows = np.clip(np.rint(places).astype(int), 0, length - 1)
        on_line = lines_within(slack)[rows] * (np.abs(places - rows) <= slack)
        middles = (rows[:, :-1] + rows[:, 1:]) // 2
        through = lines_within(int(0.2 * pitch))[middles]
        crossed = np.diff(summed_crossings[rows]) / pitch
        bounded = np.minimum(on_line[:, :-1], on_line[:, 1:])
        score, phase, first, cells = _best_run(np.minimum(bounded, crossed) - through - _COST_OF_A_CELL)
        if score > best_score and cells >= LEAST_CELLS:
            best, best_score = Spacing(float(places[phase, first]), float(pitch), cells), score
    return _centred(best, evidence.lines) if best else None


def _best_run(scores: Floats) -> tuple[float, int, int, int]:
    """The run with the greatest sum in any row: that sum, the row, where it begins, and its length."""
    sums = np.zeros((len(scores), scores.shape[1] + 1))
    np.cumsum(scores, axis=1, out=sums[:, 1:])
    gains = sums - np.minimum.accumulate(sums, axis=1)
    row, end = divmod(int(gains.argmax()), gains.shape[1])
    first = int(sums[row, : end + 1].argmin())
    return float(gains[row, end]), row, first, end - first


def _centred(spacing: Spacing, lines: Floats) -> Spacing:
    """Moved onto the middles of the inner lines. A frame is left out, since it often grows outwards."""
    rows = np.arange(len(lines)) + 0.5
    inner = np.arange(1, spacing.cells)
    for _ in range(3):
        near = np.abs(rows - spacing.lines()[inner, None]) <= 0.22 * spacing.pitch
        weights = near * np.square(lines) + 1e-9 * near
        middles = (weights * rows).sum(axis=1) / weights.sum(axis=1)
        pitch, start = np.polyfit(inner, middles, 1)
        spacing = Spacing(float(start), float(pitch), spacing.cells)
    return spacing
