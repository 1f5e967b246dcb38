"""Masyu: one loop goes through every pearl."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from itertools import pairwise, product
from typing import ClassVar, Self

from starcert_puzzles.drawing.scene import Scene, Square
from starcert_puzzles.general import addresses
from starcert_puzzles.general.addresses import Address
from starcert_puzzles.general.genre import LOOP, Genre
from starcert_puzzles.general.statement import BOOL, Constraint, Domain, opposite
from starcert_puzzles.general.stating import Stating, either, exactly
from starcert_puzzles.general.word_grids import EMPTY
from starcert_puzzles.grid import Cell
from starcert_puzzles.puzzle import Controls


class Masyu(Genre):
    """A pearl is w or b."""

    family, title, link_names = "masyu", "Masyu", ("masyu", "mashu")
    clue_pattern = "[wb]"
    spellings: ClassVar = {"1": "w", "2": "b", "W": "w", "B": "b", "0": EMPTY}
    says = LOOP

    def shown_variables(self) -> dict[str, Domain]:
        return {self.step(*pair): BOOL for pair in self.pairs}

    def _pearl(self, stating: Stating, cell: Cell, colour: str) -> list[Constraint]:
        arms = {way: [self.step(*pair) for pair in pairwise([cell, *stating.ray(cell, way)[:2]])] for way in "nswe"}
        constraints = [exactly((arm[0] for arm in arms.values() if arm), 2)]
        if colour == "b":
            constraints += [either(f"!{arm[0]}", *arm[1:]) for arm in arms.values() if arm]
            return constraints + [exactly(arms[one][:1] + arms[other][:1], 1) for one, other in ("ns", "we")]
        bends = [arms[one][:1] + arms[other][:1] for one, other in product("ns", "we")]
        too_straight = [arms[one] + arms[other] for one, other in ("ns", "we")]
        banned = [steps for steps in bends if len(steps) == 2] + [steps for steps in too_straight if len(steps) == 4]
        return constraints + [either(*map(opposite, steps)) for steps in banned]

    def state_rules(self, stating: Stating) -> None:
        edges = [[*self.named(pair), self.step(*pair)] for pair in self.pairs]
        stating.rule("the need for one loop", {"loop": edges, "through": []})
        for cell, colour in self.clue_cells.items():
            stating.clue(self.clue_name(cell), *self._pearl(stating, cell, colour))

    def clue_name(self, cell: Cell) -> str:
        return f"the {'white' if self.words[cell] == 'w' else 'black'} pearl at {self.names[cell]}"

    def clues_for(self, true: Collection[str]) -> Iterator[tuple[Cell, str, list[Constraint]]]:
        stating = Stating({}, self.shape)
        empty = (cell for cell, word in enumerate(self.words) if word == EMPTY)
        return ((cell, colour, self._pearl(stating, cell, colour)) for cell in empty for colour in "wb")

    def blank_scene(self) -> Scene:
        pearls = {cell: "white" if word == "w" else "black" for cell, word in self.clue_cells.items()}
        return Scene(self.width, [Square()] * self.cells, circles=pearls)

    @classmethod
    def from_address(cls, address: Address) -> Self:
        return cls(address.in_rows(address.packed(address.width * address.height, ".wb", 3)))

    def to_address(self) -> str:
        return addresses.packed(self.words, ".wb", 3)

    @classmethod
    def controls(cls) -> Controls:
        return Controls(ambiguous=cls(". w . / . . . / . . ."), impossible=cls("w . . / . . . / . . b"))


PUZZLE = Masyu
