"""Nurikabe: a sea surrounds islands of the stated sizes."""

from __future__ import annotations

from typing import Self

from starcert_puzzles.general import addresses
from starcert_puzzles.general.addresses import Address
from starcert_puzzles.general.genre import Genre
from starcert_puzzles.general.stating import Stating, either, exactly
from starcert_puzzles.puzzle import Controls


class Nurikabe(Genre):
    """An island's clue is its size, or ?."""

    family, title, link_names = "nurikabe", "Nurikabe", ("nurikabe",)
    clue_pattern = r"[1-9][0-9]{0,3}|\?"

    def state_rules(self, stating: Stating) -> None:
        """A size bounds where its island can be, so it is a rule here, and no clue that could be switched off."""
        stating.shade_a_sea()
        clues, width = self.clue_cells, self.width
        owners: list[list[str]] = [[name] for name in self.names]
        for start, word in clues.items():
            size = self.cells if word == "?" else int(word)
            near = (
                it
                for it in range(self.cells)
                if abs(it // width - start // width) + abs(it % width - start % width) < size
            )
            on = {
                cell: stating.helper(f"{self.names[cell]} with {self.names[start]}")
                for cell in near
                if cell == start or cell not in clues
            }
            island = f"the island of {self.clue_name(start)}"
            stating.rule(island, either(on[start]), *([exactly(on.values(), size)] if word != "?" else []))
            for cell, helper in on.items():
                owners[cell].append(helper)
                for other in stating.beside[cell]:  # a neighbour is sea, or on the same island
                    stating.rule(island, either(f"!{helper}", self.names[other], *([on[other]] if other in on else [])))
            stating.hang_together(island, on)
        for name, literals in zip(self.names, owners):
            stating.rule(f"the rule that {name} is sea unless just one island has it", exactly(literals, 1))

    def struck_out(self, word: str, clue: str) -> str:
        return "?"

    @classmethod
    def from_address(cls, address: Address) -> Self:
        return cls(address.in_rows(address.numbers()))

    def to_address(self) -> str:
        return addresses.numbers(self.words)

    @classmethod
    def controls(cls) -> Controls:
        return Controls(ambiguous=cls("2 . / . ."), impossible=cls("1 . / . 1"))


PUZZLE = Nurikabe
