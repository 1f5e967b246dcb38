"""A grid that was found in a picture, redrawn at one scale so that every picture is measured alike."""

from functools import cached_property

import numpy as np
from PIL import Image, ImageOps

from .arrays import Floats, colour_distance, lightness
from .spacing import Spacing

CELL = 40  # pixels, once redrawn
_HALF = CELL // 2
_INSET = 7  # a thick border reaches no further into a cell
_ALIKE = 0.9  # the correlation of two pictures of one board
_ASTRIDE = 9  # how far to each side of a line its ink is looked for


class PicturedGrid:
    """Cells are numbered row by row. An edge is the line between two neighbouring cells."""

    def __init__(self, image: Image.Image, columns: Spacing, rows: Spacing, tilt: float, runs_on: bool) -> None:
        self.image = image  # straightened
        self.columns = columns
        self.rows = rows
        self.tilt = tilt
        self.runs_on = runs_on  # its lines go on beyond its last whole cells
        self.has_unread_neighbour = False  # something else in the picture looks like a board
        self.width = columns.cells
        self.height = rows.cells
        self._margin = int(2 * max(columns.pitch, rows.pitch))

    @property
    def pitch(self) -> float:
        """A cell's size in the picture's own pixels."""
        return min(self.columns.pitch, self.rows.pitch)

    @property
    def side(self) -> float:
        """The longer side, in the picture's own pixels."""
        return max(self.columns.length, self.rows.length)

    @property
    def is_cropped_closely(self) -> bool:
        """Whether the picture ends with the board on some side, so that there may have been more."""
        room = (
            self.columns.start,
            self.rows.start,
            self.image.width - self.columns.end,
            self.image.height - self.rows.end,
        )
        return min(room) < 0.03 * self.pitch

    def box(self, unit: float) -> tuple[float, float, float, float]:
        """The left, the top, the width and the height, from the straightened picture's middle."""
        left = self.columns.start - self.image.width / 2
        top = self.rows.start - self.image.height / 2
        return left / unit, top / unit, self.columns.length / unit, self.rows.length / unit

    @cached_property
    def _framed(self) -> Image.Image:
        """The picture on white, since a grid may reach a little beyond it."""
        return ImageOps.expand(self.image, self._margin, "white")

    def _redrawn(self, column: float, row: float, cells: tuple[int, int], size: int) -> Floats:
        """So many cells across and down from this place, each with a side of `size` pixels."""
        left = self._margin + self.columns.start + column * self.columns.pitch
        top = self._margin + self.rows.start + row * self.rows.pitch
        box = (left, top, left + cells[0] * self.columns.pitch, top + cells[1] * self.rows.pitch)
        redrawn = self._framed.resize((cells[0] * size, cells[1] * size), Image.Resampling.BILINEAR, box)
        return np.asarray(redrawn, np.float32)

    def is_thumbnail_of(self, board: "PicturedGrid") -> bool:
        """Whether it shows the very same, so that nothing is lost by leaving it out."""
        if (self.width, self.height) != (board.width, board.height):
            return False
        small, large = (lightness(it._redrawn(0, 0, (self.width, self.height), 4)).ravel() for it in (self, board))
        return bool(np.corrcoef(small, large)[0, 1] > _ALIKE)

    @cached_property
    def insides(self) -> Floats:
        """Each cell's pixels, clear of its borders."""
        board = self._redrawn(0, 0, (self.width, self.height), CELL)
        cells = board.reshape(self.height, CELL, self.width, CELL, 3).swapaxes(1, 2).reshape(-1, CELL, CELL, 3)
        return cells[:, _INSET:-_INSET, _INSET:-_INSET]

    @cached_property
    def colours(self) -> Floats:
        """Each cell's own colour, taken from around whatever is drawn in its middle."""
        offsets = np.arange(_INSET, CELL - _INSET) + 0.5 - _HALF
        outer = np.hypot(offsets[:, None], offsets) > 0.36 * CELL
        colours: Floats = np.median(self.insides[:, outer], axis=1)
        return colours

    @cached_property
    def marks(self) -> Floats:
        """For each pixel of `insides`, how far it is from its cell's colour."""
        return colour_distance(self.insides, self.colours[:, None, None])

    @cached_property
    def edges(self) -> list[tuple[int, int]]:
        """Every pair of neighbouring cells, the earlier one first."""
        cells = range(self.width * self.height)
        beside = [(cell, cell + 1) for cell in cells if (cell + 1) % self.width]
        return beside + [(cell, cell + self.width) for cell in cells[: -self.width]]

    def around(self, edge: tuple[int, int], size: int = CELL) -> Floats:
        """The square from the middle of an edge's one cell to the other's, turned so that the edge is upright."""
        first, second = edge
        row, column = divmod(first, self.width)
        if second == first + 1:
            return self._redrawn(column + 0.5, row, (1, 1), size)
        return self._redrawn(column, row + 0.5, (1, 1), size).swapaxes(0, 1)

    @cached_property
    def ink(self) -> Floats:
        """For each of `edges`, how much ink its line has, as the width of a line of full strength."""
        window = (slice(_INSET, -_INSET), slice(_HALF - _ASTRIDE, _HALF + _ASTRIDE))
        lines = lightness(np.array([self.around(edge)[window] for edge in self.edges]))
        sides = lightness(self.colours)[np.array(self.edges)]
        usual = np.median(lines, axis=1)
        darker = np.maximum(sides.min(axis=1)[:, None] - usual, 0).sum()
        lighter = np.maximum(usual - sides.max(axis=1)[:, None], 0).sum()
        if lighter > darker:
            lines, sides = 255 - lines, 255 - sides
        # A border is inked all along, unlike the rim of a large mark.
        return _dark_ink(np.percentile(lines, 75, axis=1), sides)

    @property
    def lacks_a_corner(self) -> bool:
        """Whether two neighbouring sides have a thick frame and the other two don't, as when a board is cut down."""
        strips = [
            self._redrawn(-0.5, 0, (1, self.height), CELL)[:, ::-1],
            self._redrawn(self.width - 0.5, 0, (1, self.height), CELL),
            self._redrawn(0, -0.5, (self.width, 1), CELL).swapaxes(0, 1)[:, ::-1],
            self._redrawn(0, self.height - 0.5, (self.width, 1), CELL).swapaxes(0, 1),
        ]
        thin = np.percentile(self.ink, 30)
        frames = np.array([_frame_ink(lightness(strip)) for strip in strips]).reshape(2, 2)
        return bool((frames.min(axis=1) < 1.3 * thin).all() and (frames.max(axis=1) > 2 * thin + 0.5).all())

    @property
    def shows_regions(self) -> bool:
        """Whether the cells are of several colours, or many of the lines are much thicker than the rest."""
        shades = (self.colours.min(axis=0), np.median(self.colours, axis=0), self.colours.max(axis=0))
        is_odd = np.min([colour_distance(self.colours, shade) for shade in shades], axis=0) > 25
        thin, thick = np.percentile(self.ink, [20, 88])
        return bool(is_odd.mean() > 0.15 or thick > 1.5 * thin + 0.4)


def _frame_ink(strip: Floats) -> float:
    """The ink on the thinner stretches of an outer line, since a cut may partly follow a region's border.

    The line runs down the middle of the strip, with the board on its left.
    """
    paper = strip[:, _HALF - _ASTRIDE - 1, None]
    line = strip[:, _HALF - _ASTRIDE : _HALF + _ASTRIDE]
    return float(np.percentile(np.clip(1 - (line + 1) / (paper + 1), 0, 1).sum(axis=1), 12))


def _dark_ink(profiles: Floats, sides: Floats) -> Floats:
    """How much each profile is darker than the cell on that side of its darkest point."""
    places = np.arange(profiles.shape[1])
    darkest = profiles.argmin(axis=1)[:, None]
    paper = np.where(places < darkest, sides[:, :1], sides[:, 1:])
    paper = np.where(places == darkest, sides.min(axis=1)[:, None], paper)
    ink: Floats = np.clip(1 - (profiles + 1) / (paper + 1), 0, 1).sum(axis=1)
    return ink
