"""What the stated puzzles on a grid have in common: a shape, named cells, turns and mirrors."""

from __future__ import annotations

import re
from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, Self

from ..errors import InvalidPuzzle
from ..frozen import frozen
from ..grid import SYMMETRIES, Cell, cell_name, images
from ..words import shown
from .puzzle import StatedPuzzle, in_one_spelling

CELL_NAME = re.compile(r"[A-Z]{1,2}[0-9]{1,3}")


@lru_cache(maxsize=32)
def cell_numbers(width: int, height: int) -> dict[str, Cell]:
    """Every cell, by its name and in reading order."""
    return {cell_name(cell, width): cell for cell in range(width * height)}


@lru_cache(maxsize=32)
def names_of_cells(width: int, height: int) -> list[str]:
    """In reading order."""
    return frozen(list(cell_numbers(width, height)), "all grids of a shape share these names; change a copy")


def valid_shape(width: Any, height: Any, longest: int) -> tuple[int, int]:
    """Raises InvalidPuzzle unless both sides are whole numbers within the limit."""
    for field, side in (("width", width), ("height", height)):
        if type(side) is not int or not 1 <= side <= longest:
            raise InvalidPuzzle(f"the {field} must be a whole number from 1 to {longest}, not {shown(side)}", field)
    return width, height


def listed(value: Any, field: str) -> list[Any]:
    """A list, from a list or from words with spaces between. Raises InvalidPuzzle for anything else."""
    if type(value) in (list, tuple):
        return list(value)
    if isinstance(value, str):
        return value.split()
    if isinstance(value, Mapping) or not isinstance(value, Iterable | Sequence):
        raise InvalidPuzzle(f"the {field} must be a list, not {shown(value)}", field)
    return list(value)


class StatedGrid(StatedPuzzle):
    """Unless a family says otherwise, its answers are written with the names of cells."""

    shape: tuple[int, int]

    @property
    def width(self) -> int:
        return self.shape[0]

    @property
    def height(self) -> int:
        return self.shape[1]

    @property
    def names(self) -> list[str]:
        """Of all the cells, in reading order."""
        return names_of_cells(*self.shape)

    def cells_named(self, names: Sequence[Any], field: str) -> list[Cell]:
        """Raises InvalidPuzzle for a name that the grid lacks."""
        numbers = cell_numbers(*self.shape)
        try:
            return [(type(name) is str and numbers.get(name)) or numbers[str(name).upper()] for name in names]
        except KeyError as error:
            place = f"a {self.width}x{self.height} grid"
            raise InvalidPuzzle(f"in the {field}: there is no cell {shown(error.args[0])} in {place}", field) from None

    def grids(self) -> list[str]:
        return []

    @abstractmethod
    def _turned(self, symmetry: str, shape: tuple[int, int], name_of: Mapping[str, str]) -> Self:
        """Just the rules under a symmetry, given the new shape and each cell's new name."""

    def _turned_answer(self, answer: str, symmetry: str, name_of: Mapping[str, str]) -> str:
        return CELL_NAME.sub(lambda name: name_of[name[0]], answer)

    def _new_names(self, symmetry: str) -> tuple[tuple[int, int], dict[str, str]]:
        image = images(symmetry, *self.shape)
        shape = (self.height, self.width) if SYMMETRIES[symmetry].transpose else self.shape
        new_names = names_of_cells(*shape)
        return shape, {name: new_names[cell] for name, cell in zip(self.names, image)}

    def transformed(self, symmetry: str) -> Self:
        shape, name_of = self._new_names(symmetry)
        other = self._turned(symmetry, shape, name_of)
        other.name, other.source = self.name, self.source
        return other.with_answer(self._turned_answer(self.answer, symmetry, name_of)) if self.answer else other

    @property
    def _usable_symmetries(self) -> list[str]:
        """Those under which it is still a puzzle of its family. The identity comes first."""
        return list(SYMMETRIES)

    def symmetries(self) -> list[str]:
        bare = self.bare()
        return [name for name in self._usable_symmetries[1:] if bare.transformed(name) == self]

    def image_of(self, solution: int, symmetry: str) -> int:
        _, name_of = self._new_names(symmetry)
        return self.to_bits(
            self.parse_assignment(self._turned_answer(self.to_text(solution), symmetry, name_of), "answer")
        )

    def _same_puzzles(self) -> list[Self]:
        """All that a publisher would call the same as this one."""
        return list(map(self.bare().transformed, self._usable_symmetries))

    def _canonical_form(self) -> bytes:
        return min(in_one_spelling(same.to_json()) for same in self._same_puzzles()).encode()
