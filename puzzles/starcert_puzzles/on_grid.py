"""A puzzle's grid, for drawing, naming cells and turning. By default there is none."""

from collections.abc import Iterable
from typing import ClassVar, Self

from .errors import InvalidArgument
from .grid import SYMMETRIES, Cell, cell_name


class OnGrid:
    """A family with a grid gives `width` and `height`, and the rest if it can be turned."""

    __slots__ = ()
    family: ClassVar[str]

    @property
    def width(self) -> int:
        """The number of columns, or 0 without a grid."""
        return 0

    @property
    def height(self) -> int:
        """The number of rows, or 0 without a grid."""
        return 0

    @property
    def cells(self) -> int:
        """The grid's area."""
        return self.width * self.height

    def cell_names(self, cells: Iterable[Cell]) -> list[str]:
        """Names such as A1, from row-major indexes."""
        return [cell_name(cell, self.width) for cell in cells]

    def transformed(self, symmetry: str) -> Self:
        """The puzzle, its givens and its answer under one of `SYMMETRIES`."""
        raise InvalidArgument(f"a {self.family} puzzle can't be turned or mirrored", "symmetry")

    def rotated(self, quarter_turns: int = 1) -> Self:
        """The puzzle turned clockwise."""
        return self.transformed(list(SYMMETRIES)[quarter_turns % 4])

    def reflected(self, axis: str = "left-right") -> Self:
        """The puzzle's mirror image. `axis` is left-right, top-bottom, diagonal or antidiagonal."""
        if f"{axis} mirror" not in SYMMETRIES:
            raise InvalidArgument("the axis is left-right, top-bottom, diagonal or antidiagonal", "axis")
        return self.transformed(f"{axis} mirror")

    def symmetries(self) -> list[str]:
        """The turns and mirrors, other than the identity, that map the puzzle onto itself."""
        return []

    def image_of(self, solution: int, symmetry: str) -> int:
        """The solution that one of the puzzle's `symmetries` maps this one onto."""
        raise InvalidArgument(f"a {self.family} puzzle can't be turned or mirrored", "symmetry")
