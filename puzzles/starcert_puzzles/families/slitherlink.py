"""Slitherlink: one loop runs along the grid's lines."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from typing import Self

from starcert_puzzles.drawing.scene import Scene
from starcert_puzzles.general import addresses
from starcert_puzzles.general.addresses import Address
from starcert_puzzles.general.genre import LOOP, Genre
from starcert_puzzles.general.statement import BOOL, Constraint, Domain
from starcert_puzzles.general.stating import Stating, exactly
from starcert_puzzles.general.word_grids import EMPTY
from starcert_puzzles.grid import Cell
from starcert_puzzles.puzzle import Controls

_CORNERS = {"n": ((0, 0), (0, 1)), "w": ((0, 0), (1, 0)), "e": ((0, 1), (1, 1)), "s": ((1, 0), (1, 1))}


class Slitherlink(Genre):
    """A number counts the sides of its cell that the loop takes."""

    family, title, link_names = "slitherlink", "Slitherlink", ("slither", "slitherlink")
    clue_pattern = "[0-4]"
    says = LOOP

    def _sides(self, cell: Cell) -> dict[str, str]:
        """Their names, by direction."""
        row, column = divmod(cell, self.width)
        has_neighbour = (row > 0, column > 0, column + 1 < self.width, row + 1 < self.height)
        beyond = zip(_CORNERS, has_neighbour, (-self.width, -1, 1, self.width))
        return {
            way: self.step(cell, cell + step, "|") if has else f"{self.names[cell]}|{way}" for way, has, step in beyond
        }

    def _corner(self, row: int, column: int) -> str:
        """Its name, by the cell below it and to its right, where there is one."""
        cell = self.names[min(row, self.height - 1) * self.width + min(column, self.width - 1)]
        height, side = "top" if row < self.height else "bottom", "left" if column < self.width else "right"
        return f"the {height} {side} corner of {cell}"

    def shown_variables(self) -> dict[str, Domain]:
        return {side: BOOL for cell in range(self.cells) for side in self._sides(cell).values()}

    @property
    def answer_variables(self) -> int:
        return 2 * self.cells + self.width + self.height

    def state_rules(self, stating: Stating) -> None:
        edges = {}
        for cell in range(self.cells):
            row, column = divmod(cell, self.width)
            for way, side in self._sides(cell).items():
                edges[side] = [*(self._corner(row + down, column + across) for down, across in _CORNERS[way]), side]
        stating.rule("the need for one loop", {"loop": list(edges.values()), "through": []})
        for cell, word in self.clue_cells.items():
            stating.clue(self.clue_name(cell), exactly(self._sides(cell).values(), int(word)))

    def clues_for(self, true: Collection[str]) -> Iterator[tuple[Cell, str, list[Constraint]]]:
        for cell in (cell for cell, word in enumerate(self.words) if word == EMPTY):
            taken = sum(side in true for side in self._sides(cell).values())
            yield cell, str(taken), [exactly(self._sides(cell).values(), taken)]

    def literals_in_grid(self, words: list[str]) -> Iterable[str]:
        """The cells inside the loop are marked, so its sides are those that just one of them has."""
        taken: set[str] = set()
        for cell in (cell for cell, word in enumerate(words) if word not in ".0"):
            taken.symmetric_difference_update(self._sides(cell).values())
        return taken

    def blank_scene(self) -> Scene:
        scene = super().blank_scene()
        scene.outline = set()
        return scene

    @classmethod
    def from_address(cls, address: Address) -> Self:
        return cls(address.in_rows(address.small_numbers(EMPTY)))

    def to_address(self) -> str:
        return addresses.small_numbers(self.words)

    @classmethod
    def controls(cls) -> Controls:
        return Controls(ambiguous=cls("3 . / . ."), impossible=cls("3 0 / 0 ."))


PUZZLE = Slitherlink
