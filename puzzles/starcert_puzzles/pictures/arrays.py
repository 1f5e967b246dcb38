"""The few filters that the measures need."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

Floats = NDArray[np.floating]
Flags = NDArray[np.bool_]

_LUMA = np.array([0.299, 0.587, 0.114], np.float32)


def lightness(colours: Floats) -> Floats:
    """From 0 to 255, for an array whose last axis is red, green and blue."""
    return colours @ _LUMA


def colour_distance(first: Floats, second: Floats) -> Floats:
    """The largest difference in red, green or blue."""
    distance: Floats = np.abs(first - second).max(axis=-1)
    return distance


def mean_along_rows(values: Floats, reach: int) -> Floats:
    """Each value averaged with those up to `reach` to its left and right."""
    padded = np.pad(values, [(0, 0), (reach, reach)], mode="edge")
    total = np.zeros_like(values)
    for shift in range(2 * reach + 1):
        total += padded[:, shift : shift + values.shape[1]]
    return total / (2 * reach + 1)


def least_along_rows(values: Floats, reach: int) -> Floats:
    """Each value replaced by the least up to `reach` to its left and right."""
    padded = np.pad(values, [(0, 0), (reach, reach)], mode="edge")
    least = values.copy()
    for shift in range(2 * reach + 1):
        np.minimum(least, padded[:, shift : shift + values.shape[1]], out=least)
    return least


def greatest_nearby(values: Floats, reach: int) -> Floats:
    """Each value of a row replaced by the greatest up to `reach` away."""
    greatest: Floats = sliding_window_view(np.pad(values, reach), 2 * reach + 1).max(axis=1)
    return greatest
