"""Yajilin: one loop goes through every cell that has no clue and is not shaded."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import ClassVar, Self

from starcert_puzzles.drawing.scene import Scene, Square
from starcert_puzzles.errors import ConvertError
from starcert_puzzles.general import addresses
from starcert_puzzles.general.addresses import Address
from starcert_puzzles.general.genre import NUMBER, Genre
from starcert_puzzles.general.statement import BOOL, Domain
from starcert_puzzles.general.stating import Stating, either, exactly
from starcert_puzzles.general.word_grids import EMPTY, turned_direction
from starcert_puzzles.grid import Cell
from starcert_puzzles.puzzle import Controls

_ARROW = re.compile(r"([0-4])([0-9a-f.])|([5-9])([0-9a-f]{2})|([a-z])")
_WAYS = "?nswe"  # as a link numbers them
_GLYPHS = str.maketrans("nswe", "↑↓←→")


class Yajilin(Genre):
    """A clue is a number and a direction, such as 2n, or ? for one that says nothing."""

    family, title, link_names = "yajilin", "Yajilin", ("yajilin", "yajirin")
    clue_pattern = rf"({NUMBER})[nswe]|\?"
    spellings: ClassVar = {"x": "?", "#": "?"}
    harmless_flags = ("b",)

    def _steps(self) -> list[tuple[Cell, Cell]]:
        return [(first, second) for first, second in self.pairs if self.words[first] == self.words[second] == EMPTY]

    def shown_variables(self) -> dict[str, Domain]:
        cells = [name for name, word in zip(self.names, self.words) if word == EMPTY]
        return dict.fromkeys([*cells, *(self.step(*pair) for pair in self._steps())], BOOL)

    def state_rules(self, stating: Stating) -> None:
        steps_at: dict[Cell, list[str]] = {cell: [] for cell, word in enumerate(self.words) if word == EMPTY}
        for pair in self._steps():
            for cell in pair:
                steps_at[cell].append(self.step(*pair))
        stating.shade_apart(steps_at)
        for cell, steps in steps_at.items():
            name = self.names[cell]
            one_or_the_other = [either(name, *steps), *(either(f"!{name}", f"!{step}") for step in steps)]
            stating.rule(f"the need for {name} to be shaded or on the loop", *one_or_the_other)
        edges = [[*self.named(pair), self.step(*pair)] for pair in self._steps()]
        stating.rule("the need for one loop", {"loop": edges, "through": []})
        for cell, word in self.clue_cells.items():
            if word != "?":
                seen = self.named(other for other in stating.ray(cell, word[-1]) if other in steps_at)
                stating.clue(self.clue_name(cell), exactly(seen, int(word[:-1])))

    def clue_name(self, cell: Cell) -> str:
        return f"the {self.words[cell].translate(_GLYPHS)} at {self.names[cell]}"

    def struck_out(self, word: str, clue: str) -> str:
        return "?"

    def literals_in_grid(self, words: list[str]) -> Iterable[str]:
        return super().literals_in_grid([word if own == EMPTY else EMPTY for own, word in zip(self.words, words)])

    def blank_scene(self) -> Scene:
        return Scene(self.width, [Square(word.strip(EMPTY).translate(_GLYPHS), word != EMPTY) for word in self.words])

    def turned_word(self, word: str, symmetry: str) -> str:
        return word[:-1] + turned_direction(word[-1], symmetry) if word[0].isdigit() else word

    @classmethod
    def from_address(cls, address: Address) -> Self:
        def words_of(part: re.Match[str]) -> list[str]:
            if part[5]:
                return [EMPTY] * (int(part[5], 36) - 9)
            way, number = _WAYS[int(part[1] or part[3]) % 5], part[2] or part[4]
            return ["?" if way == "?" or number == "." else f"{int(number, 16)}{way}"]

        return cls(address.in_rows(address.read(_ARROW, address.width * address.height, words_of)))

    def to_address(self) -> str:
        def write(word: str) -> str:
            if word == "?":
                return "0."
            way, number = _WAYS.index(word[-1]), int(word[:-1])
            if number > 255:
                raise ConvertError(f"a link can't hold the number {number}")
            return f"{way}{number:x}" if number < 16 else f"{way + 5}{number:x}"

        return addresses.with_gaps(self.words, write, "a")

    @classmethod
    def controls(cls) -> Controls:
        return Controls(ambiguous=cls(". . . . / . . . . / . . . ."), impossible=cls(". . . / . 1n . / . . ."))


PUZZLE = Yajilin
