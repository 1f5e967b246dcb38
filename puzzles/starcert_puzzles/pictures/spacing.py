"""Fits evenly spaced lines to a picture's edges, in one direction."""

from collections.abc import Iterator
from functools import cache
from itertools import groupby
from typing import Any, NamedTuple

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

    nearby = cache(lambda reach: greatest_nearby(evidence.lines, reach))

    def lines_at(rows: Any, reaches: Any) -> Floats:
        return np.stack([nearby(int(reach))[its] for its, reach in zip(rows, reaches.ravel())])

    best, best_score = None, 0.0
    counts = np.arange(LEAST_CELLS - 0.2, min(length / LEAST_PITCH, 3 * MAX_SIDE), 0.08)
    # Counts with the same whole part are tried at once. The axes are the count, the phase and the line.
    for whole, alike in groupby(counts, int):
        pitch = length / np.array(list(alike))[:, None, None]
        places = (_PHASES + np.arange(-1, whole + 2)) * pitch
        slack = np.maximum(1, np.rint(_SLACK * pitch))
        rows = np.clip(np.rint(places).astype(int), 0, length - 1)
        on_line = lines_at(rows, slack) * (np.abs(places - rows) <= slack)
        through = lines_at((rows[..., :-1] + rows[..., 1:]) // 2, 0.2 * pitch)
        crossed = np.diff(summed_crossings[rows]) / pitch
        bounded = np.minimum(on_line[..., :-1], on_line[..., 1:])
        for at, phase, first, cells, score in _best_runs(
            np.minimum(bounded, crossed) - through - _COST_OF_A_CELL, best_score
        ):
            if score > best_score and cells >= LEAST_CELLS:
                best, best_score = Spacing(float(places[at, phase, first]), pitch[at].item(), cells), score
    return _centred(best, evidence.lines) if best else None


def _best_runs(scores: Floats, to_beat: float) -> Iterator[tuple[int, int, int, int, float]]:
    """Each table's run with the greatest sum in any row, if it is great enough: table, row, start, length and sum."""
    sums = np.zeros((*scores.shape[:2], scores.shape[2] + 1))
    np.cumsum(scores, axis=2, out=sums[..., 1:])
    gains = sums - np.minimum.accumulate(sums, axis=2)
    for at in np.flatnonzero(gains.max(axis=(1, 2)) > to_beat).tolist():
        row, end = divmod(int(gains[at].argmax()), gains.shape[2])
        first = int(sums[at, row, : end + 1].argmin())
        yield at, row, first, end - first, float(gains[at, row, end])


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
