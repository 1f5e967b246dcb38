"""Where a picture has straight edges, how far they are tilted, and which of them hang together."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from PIL import Image

from .arrays import Flags, Floats, least_along_rows, mean_along_rows

_NOISE = 2.0  # levels out of 255
_PLAIN = 10.0  # a step of this many levels is as good an edge as any, so that faint lines count like black ones
_MOST_TILT = 8.0  # degrees
_TILT_SAMPLE = 60_000  # points of edges
_BLOCK = 8  # pixels; edges in neighbouring blocks hang together


class Box(NamedTuple):
    """A rectangle of pixels."""

    left: int
    top: int
    right: int
    bottom: int


class Edges(NamedTuple):
    """For each pixel, from 0 to 1, how surely a level edge runs through it, and an upright one."""

    level: Floats
    upright: Floats


def edges_of(image: Image.Image) -> Edges:
    """The edges that are straight for a dozen pixels, which leaves out most of any lettering and noise."""
    channels = [np.asarray(channel, np.float32) for channel in image.split()]
    level = np.maximum.reduce([_level_edges(channel) for channel in channels])
    upright = np.maximum.reduce([_level_edges(channel.T).T for channel in channels])
    return Edges(level, upright)


def _level_edges(channel: Floats) -> Floats:
    step = np.zeros_like(channel)
    step[1:-1] = channel[2:] - channel[:-2]
    lasting = least_along_rows(np.abs(mean_along_rows(step, 2)), 4)
    return np.clip((lasting - _NOISE) / (_PLAIN - _NOISE), 0, 1)


def tilt_of(image: Image.Image) -> float:
    """The degrees by which to turn the picture anticlockwise, so that its edges line up best."""
    grey = np.asarray(image.convert("L"), np.float32)
    level = _edge_points(grey)
    upright = _edge_points(grey.T)

    def sharpness(degrees: float) -> float:
        slope = float(np.tan(np.radians(degrees)))
        return _sharpness(level, -slope) + _sharpness(upright, slope)

    rough = max(np.arange(-_MOST_TILT, _MOST_TILT + 0.1, 0.25), key=sharpness)
    fine = float(max(rough + np.arange(-0.25, 0.26, 0.05), key=sharpness))
    return round(fine, 2) if sharpness(fine) > 1.05 * sharpness(0) else 0.0


def _edge_points(grey: Floats) -> Floats:
    """The rows and the columns of an even sample of the pixels on roughly level edges."""
    points = np.argwhere(np.abs(mean_along_rows(grey[1:] - grey[:-1], 2)) > _PLAIN / 2)
    return points[:: len(points) // _TILT_SAMPLE + 1].T.astype(np.float32)


def _sharpness(points: Floats, slope: float) -> float:
    """How much the points pile up when they are counted along lines of this slope."""
    if not points.size:
        return 0.0
    heights = points[0] + slope * points[1]
    piles = np.bincount(np.rint(heights - np.floor(heights.min())).astype(int)).astype(float)
    return float(np.square(np.diff(piles, prepend=0, append=0)).sum())


def tangles(edges: Edges, least_side: int) -> list[Box]:
    """The box around each set of edges that touch one another, if it is large enough."""
    present = np.maximum(edges.level, edges.upright) > 0.3
    height, width = present.shape
    padded = np.pad(present, [(0, -height % _BLOCK), (0, -width % _BLOCK)])
    blocks = padded.reshape(len(padded) // _BLOCK, _BLOCK, -1, _BLOCK).max(axis=(1, 3))
    boxes = []
    for group in _touching(blocks):
        rows, columns = zip(*group)
        box = Box(
            left=max(0, (min(columns) - 1) * _BLOCK),
            top=max(0, (min(rows) - 1) * _BLOCK),
            right=min(width, (max(columns) + 2) * _BLOCK),
            bottom=min(height, (max(rows) + 2) * _BLOCK),
        )
        if min(box.right - box.left, box.bottom - box.top) >= least_side:
            boxes.append(box)
    return boxes


def _touching(blocks: Flags) -> Iterator[list[tuple[int, int]]]:
    unseen = {(row, column) for row, column in np.argwhere(blocks).tolist()}
    around = [(down, across) for down in (-1, 0, 1) for across in (-1, 0, 1)]
    while unseen:
        group = [unseen.pop()]
        for row, column in group:  # which grows meanwhile
            for down, across in around:
                neighbour = (row + down, column + across)
                if neighbour in unseen:
                    unseen.remove(neighbour)
                    group.append(neighbour)
        yield group
