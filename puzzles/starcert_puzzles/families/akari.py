"""Akari: lamps light every white cell, and none shines on another."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from itertools import takewhile
from typing import ClassVar, Self

from starcert_puzzles.drawing.scene import Scene, Square
from starcert_puzzles.general import addresses
from starcert_puzzles.general.addresses import Address
from starcert_puzzles.general.genre import Genre
from starcert_puzzles.general.statement import BOOL, Constraint, Domain
from starcert_puzzles.general.stating import Stating, either, exactly
from starcert_puzzles.general.word_grids import EMPTY
from starcert_puzzles.grid import Cell, sides
from starcert_puzzles.puzzle import Controls


class Akari(Genre):
    """A wall is #, or the number of lamps beside it."""

    family, title, link_names = "akari", "Akari", ("akari", "lightup")
    clue_pattern = "#|[0-4]"
    spellings: ClassVar = {"x": "#", "X": "#"}
    says = ("has a lamp", "has no lamp")

    def shown_variables(self) -> dict[str, Domain]:
        return {name: BOOL for name, word in zip(self.names, self.words) if word == EMPTY}

    def _beside(self, wall: Cell) -> list[str]:
        return self.named(cell for cell in sides(*self.shape)[wall] if self.words[cell] == EMPTY)

    def state_rules(self, stating: Stating) -> None:
        is_white = set(range(self.cells)).difference(self.clue_cells).__contains__
        for cell in filter(is_white, range(self.cells)):
            seen = {way: list(takewhile(is_white, stating.ray(cell, way))) for way in "nswe"}
            lamps = self.named([cell, *(other for cells in seen.values() for other in cells)])
            stating.rule(f"the need to light {self.names[cell]}", either(*lamps))
            for back, forth in ("ns", "we"):
                if seen[forth] and not seen[back]:
                    corridor = self.named([cell, *seen[forth]])
                    stating.rule("the rule that no lamp shines on another", {"count": corridor, "max": 1})
        for cell, word in self.clue_cells.items():
            if word != "#":
                stating.clue(self.clue_name(cell), exactly(self._beside(cell), int(word)))

    def struck_out(self, word: str, clue: str) -> str:
        return "#"

    def clues_for(self, true: Collection[str]) -> Iterator[tuple[Cell, str, list[Constraint]]]:
        for cell in (cell for cell, word in self.clue_cells.items() if word == "#"):
            lamps = sum(name in true for name in self._beside(cell))
            yield cell, str(lamps), [exactly(self._beside(cell), lamps)]

    def literals_in_grid(self, words: list[str]) -> Iterable[str]:
        return (name for name, own, word in zip(self.names, self.words, words) if own == EMPTY and word not in ".0")

    def blank_scene(self) -> Scene:
        return Scene(self.width, [Square(word.strip("#."), blocked=word != EMPTY) for word in self.words])

    @classmethod
    def from_address(cls, address: Address) -> Self:
        return cls(address.in_rows(address.small_numbers("#")))

    def to_address(self) -> str:
        return addresses.small_numbers(self.words)

    @classmethod
    def controls(cls) -> Controls:
        return Controls(ambiguous=cls(". . # / . . ."), impossible=cls(". . 1 / . . # / . . 2"))


PUZZLE = Akari
