"""Finds the grids in a picture, among whatever else is on the screen or the page."""

import numpy as np
from PIL import Image

from .arrays import Floats, least_along_rows
from .edges import Box, Edges, edges_of, tangles, tilt_of
from .grid import PicturedGrid
from .spacing import LEAST_CELLS, LEAST_PITCH, Evidence, Spacing, fit

_MOST_BOXES = 24  # the largest are searched, which bounds the time that a busy picture takes
_MOST_STRETCH = 1.25  # of a cell's width to its height
_LEAST_SHARE = 0.4  # of the largest grid's side, for something else to count as a board
_LEAST_SIDE = int(LEAST_CELLS * LEAST_PITCH * 2)


def find_grids(image: Image.Image) -> list[PicturedGrid]:
    """Every grid of at least four cells each way, in reading order."""
    if min(image.size) < _LEAST_SIDE:
        return []
    tilt = tilt_of(image)
    if tilt:
        image = image.rotate(tilt, Image.Resampling.BICUBIC, expand=True, fillcolor=_corner_colour(image))
    edges = edges_of(image)
    boxes = sorted(tangles(edges, _LEAST_SIDE), key=_area, reverse=True)[:_MOST_BOXES]
    whole = Box(0, 0, *image.size)  # for a board of separate tiles, whose edges don't touch
    unexplained = Edges(edges.level.copy(), edges.upright.copy())
    found: list[tuple[Spacing, Spacing]] = []
    for box in [*boxes, whole]:
        while len(found) < _MOST_BOXES and (spacings := _grid_in(box, unexplained)):
            found.append(spacings)
            _erase(unexplained, *spacings)
    grids = [PicturedGrid(image, columns, rows, tilt, _runs_on(unexplained, columns, rows)) for columns, rows in found]
    if grids and any(_is_like_a_board(box, unexplained, grids) for box in tangles(unexplained, _LEAST_SIDE)):
        for grid in grids:
            grid.has_unread_neighbour = True
    return _in_reading_order(grids)


def _is_like_a_board(box: Box, edges: Edges, grids: list[PicturedGrid]) -> bool:
    """A large square beside the grids, with many straight borders each way inside: a board without grid lines."""
    width, height = box.right - box.left, box.bottom - box.top
    is_around_a_grid = any(
        box.left < grid.columns.start + grid.columns.length / 2 < box.right
        and box.top < grid.rows.start + grid.rows.length / 2 < box.bottom
        for grid in grids
    )
    is_large = min(width, height) > _LEAST_SHARE * max(grid.side for grid in grids)
    if is_around_a_grid or not is_large or not 1 / _MOST_STRETCH < width / height < _MOST_STRETCH:
        return False
    window = (slice(box.top, box.bottom), slice(box.left, box.right))
    return min(_borders_in(edges.level[window]), _borders_in(edges.upright[window].T)) >= LEAST_CELLS


def _borders_in(level: Floats) -> int:
    """At how many heights an edge runs for a good part of the width. The two sides of one line count once."""
    is_border = (least_along_rows(level, max(1, level.shape[1] // 30)) > 0.5).any(axis=1)
    heights = np.flatnonzero(is_border)
    return int((np.diff(heights) > len(level) / 30).sum()) + 1


def _corner_colour(image: Image.Image) -> tuple[int, ...]:
    return tuple(np.asarray(image)[0, 0].tolist())


def _area(box: Box) -> int:
    return (box.right - box.left) * (box.bottom - box.top)


def _grid_in(box: Box, edges: Edges) -> tuple[Spacing, Spacing] | None:
    """The columns and the rows. Each is fitted again within the other's extent, clear of what lies beside it."""
    turned = Edges(edges.upright.T, edges.level.T)
    columns = Spacing(box.left, box.right - box.left, 1)
    for _ in range(2):
        rows = _rows_in(edges, box.top, box.bottom, columns)
        fitted = rows and _rows_in(turned, box.left, box.right, rows)
        if rows is None or fitted is None:
            return None
        columns = fitted
    assert rows
    is_squarish = 1 / _MOST_STRETCH < columns.pitch / rows.pitch < _MOST_STRETCH
    return (columns, rows) if is_squarish else None


def _rows_in(edges: Edges, top: int, bottom: int, columns: Spacing) -> Spacing | None:
    window = (slice(top, bottom), _span(columns.start, columns.end))
    lines = edges.level[window].mean(axis=1)
    if columns.cells >= LEAST_CELLS:  # so that a title above the board is not taken for a row of it
        crossings = _on_lines(edges.upright[top:bottom].T, columns).mean(axis=0)
    else:
        crossings = edges.upright[window].mean(axis=1)
    if lines.max() < 0.1 or not crossings.any():
        return None
    lines /= lines.max()
    usual = np.percentile(crossings[crossings > 0], 70)
    # A picture may be cropped so closely that its own edge is the board's.
    if top == 0:
        lines[0] = 1
    if bottom == len(edges.level):
        lines[-1] = 1
    spacing = fit(Evidence(lines, np.minimum(crossings / usual, 1)))
    return spacing._replace(start=spacing.start + top) if spacing else None


def _on_lines(level: Floats, rows: Spacing) -> Floats:
    """For each inner line between these rows, and each column of pixels, how surely the line is there."""
    slack = 0.12 * rows.pitch
    return np.array([level[_span(line - slack, line + slack)].max(axis=0) for line in rows.lines()[1:-1]])


def _span(start: float, end: float) -> slice:
    return slice(max(0, round(start)), max(0, round(end)))


def _erase(edges: Edges, columns: Spacing, rows: Spacing) -> None:
    margin = 0.15 * rows.pitch
    window = (_span(rows.start - margin, rows.end + margin), _span(columns.start - margin, columns.end + margin))
    edges.level[window] = 0
    edges.upright[window] = 0


def _runs_on(edges: Edges, columns: Spacing, rows: Spacing) -> bool:
    """Whether the grid's lines go on outside every grid that was found: a board there is cut off or covered."""
    return _has_lines_of(rows, edges.level) or _has_lines_of(columns, edges.upright.T)


def _has_lines_of(rows: Spacing, level: Floats) -> bool:
    between = Spacing(rows.start - rows.pitch / 2, rows.pitch, rows.cells + 1)
    # Nearly every line, and next to nothing between them, or lettering would pass for a board.
    on_lines = np.percentile(_on_lines(level, rows), 20, axis=0)
    contrast = on_lines - np.percentile(_on_lines(level, between), 70, axis=0)
    lasting = least_along_rows(contrast[None], max(1, int(0.08 * rows.pitch)))
    return bool(lasting.max() > 0.5)


def _in_reading_order(grids: list[PicturedGrid]) -> list[PicturedGrid]:
    def place(grid: PicturedGrid) -> tuple[int, float]:
        above = sum(other.rows.end < grid.rows.start + grid.rows.pitch for other in grids)
        return above, grid.columns.start

    return sorted(grids, key=place)
