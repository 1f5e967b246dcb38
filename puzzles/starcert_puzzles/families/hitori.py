"""Hitori: shade cells, so that no number is left twice in a line."""

from __future__ import annotations

import re
from itertools import combinations
from typing import Self

from starcert_puzzles.errors import ConvertError
from starcert_puzzles.general import addresses
from starcert_puzzles.general.addresses import Address
from starcert_puzzles.general.genre import NUMBER, Genre
from starcert_puzzles.general.stating import Stating, either
from starcert_puzzles.general.word_grids import EMPTY
from starcert_puzzles.puzzle import Controls

_NUMBER = re.compile(r"([0-9a-z])|-([0-9a-z]{2})|[.%@]")


class Hitori(Genre):
    """A cell without a number may be shaded too."""

    family, title, link_names = "hitori", "Hitori", ("hitori",)
    clue_pattern = NUMBER

    def state_rules(self, stating: Stating) -> None:
        """A helper says that a number counts, so that it can be struck out by itself."""
        stating.keep_the_rest_whole()
        counts = {}
        for name, line in stating.lines().items():
            for first, second in combinations(line, 2):
                if self.words[first] == self.words[second] != EMPTY:
                    for cell in (first, second):
                        counts[cell] = stating.helper(f"{self.names[cell]} counts")
                    twice = either(*self.named((first, second)), f"!{counts[first]}", f"!{counts[second]}")
                    stating.rule(f"the ban on a second {self.words[first]} in {name}", twice)
        for cell, helper in sorted(counts.items()):
            stating.clue(self.clue_name(cell), either(helper))

    @classmethod
    def from_address(cls, address: Address) -> Self:
        def words_of(part: re.Match[str]) -> list[str]:
            return [str(int(digits, 36)) if (digits := part[1] or part[2]) else EMPTY]

        return cls(address.in_rows(address.read(_NUMBER, address.width * address.height, words_of)))

    def to_address(self) -> str:
        if any(int(word) >= 36 for word in self.clue_cells.values()):
            raise ConvertError("starcert writes no link with a number above 35")
        return "".join(word if word == EMPTY else addresses.DIGITS[int(word)] for word in self.words)

    @classmethod
    def controls(cls) -> Controls:
        return Controls(ambiguous=cls("1 1 / 2 3"), impossible=cls("1 1 / 1 1"))


PUZZLE = Hitori
