"""Shikaku: divide the grid into rectangles, each with one clue."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import product
from typing import Self

from starcert_puzzles.general import addresses
from starcert_puzzles.general.addresses import Address
from starcert_puzzles.general.genre import Genre
from starcert_puzzles.general.statement import BOOL, Domain
from starcert_puzzles.general.stating import Stating, either, exactly
from starcert_puzzles.grid import Cell
from starcert_puzzles.puzzle import Controls


class Shikaku(Genre):
    """A clue is its rectangle's area, or ?. The variable A1|B1 says that a border parts two cells."""

    family, title, link_names = "shikaku", "Shikaku", ("shikaku",)
    clue_pattern = r"[1-9][0-9]{0,3}|\?"
    says = ("is a border", "is no border")

    def shown_variables(self) -> dict[str, Domain]:
        return {self.step(*pair, "|"): BOOL for pair in self.pairs}

    def rectangles(self, clue: Cell) -> Iterator[list[Cell]]:
        """The cells of each that has the clue's area, and no other clue."""
        row, column = divmod(clue, self.width)
        word, others = self.words[clue], self.clue_cells.keys() - {clue}
        sizes = product(range(1, self.height + 1), range(1, self.width + 1))
        for height, width in (size for size in sizes if word in ("?", str(size[0] * size[1]))):
            for top, left in product(range(row - height + 1, row + 1), range(column - width + 1, column + 1)):
                if 0 <= top <= self.height - height and 0 <= left <= self.width - width:
                    cells = [
                        (top + down) * self.width + left + across for down in range(height) for across in range(width)
                    ]
                    yield from [cells] * others.isdisjoint(cells)

    def state_rules(self, stating: Stating) -> None:
        """An area decides which rectangles there are, so it is a rule here, and no clue that could be switched off."""
        covering: list[list[str]] = [[] for _ in self.words]
        for clue in self.clue_cells:
            rectangles = {stating.helper(":".join(self.named((it[0], it[-1])))): it for it in self.rectangles(clue)}
            stating.rule(self.clue_name(clue), exactly(rectangles, 1))
            for rectangle, cells in rectangles.items():
                for cell in cells:
                    covering[cell].append(rectangle)
        for name, over in zip(self.names, covering):
            stating.rule(f"the need for {name} to be in just one rectangle", exactly(over, 1))
        for first, second in self.pairs:
            border = self.step(first, second, "|")
            for cell, other in ((first, second), (second, first)):
                ending = [it for it in covering[cell] if it not in covering[other]]
                stating.rule("", exactly([f"!{border}", *ending], 1))
            stating.rule("", either(border, *(it for it in covering[first] if it in covering[second])))

    def struck_out(self, word: str, clue: str) -> str:
        return "?"

    def literals_in_grid(self, words: list[str]) -> Iterable[str]:
        return (self.step(first, second, "|") for first, second in self.pairs if words[first] != words[second])

    @classmethod
    def from_address(cls, address: Address) -> Self:
        return cls(address.in_rows(address.numbers()))

    def to_address(self) -> str:
        return addresses.numbers(self.words)

    @classmethod
    def controls(cls) -> Controls:
        return Controls(ambiguous=cls("2 . / . 2"), impossible=cls("3 . / . 2"))


PUZZLE = Shikaku
