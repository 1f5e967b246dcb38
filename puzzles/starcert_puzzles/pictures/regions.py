"""Divides a pictured grid into regions, by its colours or by its borders, and says how plain the division is."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from .arrays import Flags, Floats, colour_distance
from .grid import PicturedGrid

# Added to both sides of a comparison, so that two small measures are never far apart.
_COLOUR_NOISE = 3.0  # levels out of 255
_INK_NOISE = 0.15
_MOST_COLOUR_SPREAD = 14.0  # between cells of one colour
_LEAST_COLOUR_GAP = 2.0  # different colours are at least this many times further apart than like ones
_LEAST_INK_GAP = 1.15  # the faintest border has at least this many times the ink of the heaviest plain line
_LEAST_INK_CONTRAST = 1.35  # and the usual border this many times that of the usual plain line


class Division(NamedTuple):
    """Each cell's region, numbered in the order in which they first appear."""

    regions: list[int]

    @property
    def count_of_regions(self) -> int:
        return max(self.regions) + 1

    def separates(self, grid: PicturedGrid) -> Flags:
        """For each of the grid's edges, whether it is a border."""
        return np.array([self.regions[first] != self.regions[second] for first, second in grid.edges])


def joined(cells: int, pairs: Iterable[tuple[int, int]]) -> Division:
    """The regions that these pairs of cells make."""
    leaders = list(range(cells))

    def leader(cell: int) -> int:
        while leaders[cell] != cell:
            leaders[cell] = leaders[leaders[cell]]
            cell = leaders[cell]
        return cell

    for first, second in pairs:
        leaders[leader(first)] = leader(second)
    numbers: dict[int, int] = {}
    return Division([numbers.setdefault(leader(cell), len(numbers)) for cell in range(cells)])


def by_borders(grid: PicturedGrid) -> Division | None:
    """None unless the lines fall into thin and thick with none between, and every thick one parts two regions."""
    ink = grid.ink + _INK_NOISE
    is_thick = ink > _dividing_line(ink)
    if is_thick.all() or not is_thick.any():
        return None
    thin, thick = ink[~is_thick], ink[is_thick]
    if thick.min() < _LEAST_INK_GAP * thin.max() or np.median(thick) < _LEAST_INK_CONTRAST * np.median(thin):
        return None
    division = joined(len(grid.colours), (edge for edge, parts in zip(grid.edges, is_thick) if not parts))
    return division if (division.separates(grid) == is_thick).all() else None


def _dividing_line(values: Floats) -> float:
    """The middle of the widest gap that has a tenth of the values or more on each side."""
    ordered = np.sort(values)
    tenth = len(ordered) // 10
    middle = ordered[tenth : len(ordered) - tenth]
    widest = int((middle[1:] / middle[:-1]).argmax())
    return float(middle[widest] + middle[widest + 1]) / 2


def by_colours(grid: PicturedGrid) -> Division | None:
    """The cells of each colour, touching or not. None unless it is plain which colours are the same."""
    distances = colour_distance(grid.colours[:, None], grid.colours)
    links = _cheapest_links(distances)
    costs = np.array([0.0, *(distances[link] for link in links)]) + _COLOUR_NOISE
    gaps = costs[1:] / costs[:-1]
    gaps[costs[:-1] > _MOST_COLOUR_SPREAD + _COLOUR_NOISE] = 0
    plain = np.flatnonzero(gaps >= _LEAST_COLOUR_GAP)
    if not plain.size:
        return None
    # The first plain gap, since a later one would take two colours that can be told apart for one.
    division = joined(len(distances), links[: plain[0]])
    regions = np.array(division.regions)
    spread = distances[regions[:, None] == regions].max()
    return division if spread < costs[plain[0] + 1] - _COLOUR_NOISE else None


def _cheapest_links(distances: Floats) -> list[tuple[int, int]]:
    """A minimum spanning tree, by Prim's method, with its cheapest link first."""
    nearest = np.zeros(len(distances), int)
    cost = distances[0].copy()
    is_outside = np.arange(len(distances)) > 0
    links = []
    while is_outside.any():
        cell = int(np.where(is_outside, cost, np.inf).argmin())
        links.append((int(nearest[cell]), cell))
        is_outside[cell] = False
        nearest[distances[cell] < cost] = cell
        cost = np.minimum(cost, distances[cell])
    return sorted(links, key=lambda link: float(distances[link]))


def in_pieces(division: Division, grid: PicturedGrid) -> Division:
    """With each region that is in several pieces taken for several regions."""
    borders = division.separates(grid)
    return joined(len(division.regions), (edge for edge, parts in zip(grid.edges, borders) if not parts))
