"""LITS: shade a tetromino in each region."""

from __future__ import annotations

from itertools import product
from typing import Self

from starcert_puzzles.general import addresses
from starcert_puzzles.general.addresses import Address
from starcert_puzzles.general.genre import Genre
from starcert_puzzles.general.stating import Stating, either, exactly
from starcert_puzzles.puzzle import Controls

_LETTERS = {"L": ["xxx", "x.."], "I": ["xxxx"], "T": ["xxx", ".x."], "S": ["xx.", ".xx"]}


def _ways_to_lie(rows: list[str]) -> set[frozenset[tuple[int, int]]]:
    """Under every turn and mirror, each with its first cell at the origin."""
    cells = [(row, column) for row, marks in enumerate(rows) for column, mark in enumerate(marks) if mark == "x"]
    ways = set()
    for down, across, is_transposed in product((1, -1), (1, -1), (False, True)):
        moved = [
            (column * down, row * across) if is_transposed else (row * down, column * across) for row, column in cells
        ]
        top, left = min(moved)
        ways.add(frozenset((row - top, column - left) for row, column in moved))
    return ways


_WAYS = [(letter, sorted(way)) for letter, rows in _LETTERS.items() for way in sorted(_ways_to_lie(rows), key=sorted)]


class Lits(Genre):
    """It has only `regions`."""

    family, title, link_names = "lits", "LITS", ("lits",)
    keys = ("regions",)
    harmless_flags = ("c",)

    def state_rules(self, stating: Stating) -> None:
        stating.shade_a_sea()
        for number, region in enumerate(self.region_cells, 1):
            inside = {divmod(cell, self.width): self.names[cell] for cell in region}
            is_letter = {letter: stating.helper(f"region {number} is {letter}") for letter in _LETTERS}
            pieces: dict[str, list[str]] = {}
            constraints = [exactly(inside.values(), 4)]
            for (top, left), (letter, way) in product(inside, _WAYS):
                if all((top + row, left + column) in inside for row, column in way):
                    cells = [inside[top + row, left + column] for row, column in way]
                    pieces[piece := stating.helper("+".join(cells))] = cells
                    constraints += [either(f"!{piece}", needed) for needed in (*cells, is_letter[letter])]
            constraints += [
                either(f"!{it}", *(piece for piece in pieces if it in pieces[piece])) for it in inside.values()
            ]
            stating.rule(
                f"the need for one piece of four in the region at {self.names[region[0]]}",
                exactly(pieces, 1),
                *constraints,
            )
        for pair in self.pairs:
            one, other = (self.region_of[cell] for cell in pair)
            for letter in _LETTERS if one != other else ():
                alike = either(*self.named(pair, "!"), f"!region {one} is {letter}", f"!region {other} is {letter}")
                stating.rule(f"the ban on two {letter} pieces that touch", alike)

    @classmethod
    def from_address(cls, address: Address) -> Self:
        return cls(regions=address.in_rows(address.regions()))

    def to_address(self) -> str:
        return addresses.regions(self.region_of, self.width)

    @classmethod
    def controls(cls) -> Controls:
        return Controls(ambiguous=cls(regions="1 1 1 / 1 1 1"), impossible=cls(regions="1 1 / 1 1"))


PUZZLE = Lits
