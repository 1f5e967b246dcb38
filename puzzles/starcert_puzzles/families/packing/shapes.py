"""Shapes as sets of places, and the ways in which they can lie."""

from collections.abc import Iterable
from functools import lru_cache

Shape = tuple[tuple[int, int], ...]  # rows and columns in reading order, pushed to the top left


def shape_of(places: Iterable[tuple[int, int]]) -> Shape:
    """There must be at least one place."""
    listed = list(places)
    top, left = min(row for row, _ in listed), min(column for _, column in listed)
    return tuple(sorted((row - top, column - left) for row, column in listed))


def as_rows(shape: Shape) -> list[str]:
    """Of x and ."""
    columns = range(max(column for _, column in shape) + 1)
    return ["".join("x" if (row, column) in shape else "." for column in columns) for row in range(shape[-1][0] + 1)]


@lru_cache(maxsize=1024)
def orientations(shape: Shape, turn: bool, flip: bool) -> list[Shape]:
    """All that the moves make of a shape, sorted. The first stands for them all."""
    found = [shape, shape_of((row, -column) for row, column in shape)] if flip else [shape]
    for _ in range(3 if turn else 0):
        found += [shape_of((column, -row) for row, column in each) for each in found[-1 - flip :]]
    return sorted(set(found))
