"""Heyawake: shade cells of rooms, so that no unshaded stretch crosses two borders."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from itertools import groupby
from typing import Self

from starcert_puzzles.errors import InvalidPuzzle
from starcert_puzzles.general import addresses
from starcert_puzzles.general.addresses import Address
from starcert_puzzles.general.genre import NUMBER, Genre
from starcert_puzzles.general.statement import Constraint
from starcert_puzzles.general.stating import Stating, either, exactly
from starcert_puzzles.general.word_grids import EMPTY
from starcert_puzzles.grid import Cell
from starcert_puzzles.puzzle import Controls


class Heyawake(Genre):
    """`regions` are the rooms. A number in any cell of a room counts its shaded cells."""

    family, title, link_names = "heyawake", "Heyawake", ("heyawake",)
    keys = ("grid", "regions")
    clue_pattern = NUMBER

    def _check(self) -> None:
        """Each room's number goes to its first cell, as a link has it."""
        for room in self.region_cells:
            numbers = [self.words[cell] for cell in room if self.words[cell] != EMPTY]
            if len(numbers) > 1:
                raise InvalidPuzzle(f"the room at {self.names[room[0]]} has two numbers", "grid")
            for cell in room:
                self.words[cell] = numbers[0] if numbers and cell == room[0] else EMPTY

    def state_rules(self, stating: Stating) -> None:
        stating.keep_the_rest_whole()
        for line in stating.lines().values():
            stretches = [list(cells) for _, cells in groupby(line, self.region_of.__getitem__)]
            for before, middle, after in zip(stretches, stretches[1:], stretches[2:]):
                cells = self.named([before[-1], *middle, after[0]])
                stating.rule(
                    f"the ban on an unshaded line over two borders from {cells[0]} to {cells[-1]}", either(*cells)
                )
        for room in self.region_cells:
            if self.words[room[0]] != EMPTY:
                stating.clue(self.clue_name(room[0]), exactly(self.named(room), int(self.words[room[0]])))

    def clues_for(self, true: Collection[str]) -> Iterator[tuple[Cell, str, list[Constraint]]]:
        for room in (room for room in self.region_cells if self.words[room[0]] == EMPTY):
            shaded = sum(name in true for name in self.named(room))
            yield room[0], str(shaded), [exactly(self.named(room), shaded)]

    @classmethod
    def from_address(cls, address: Address) -> Self:
        rooms = address.regions()
        numbers = dict(zip(dict.fromkeys(rooms), address.numbers(len(set(rooms)))))
        words = [numbers.pop(room, EMPTY).replace("?", EMPTY) for room in rooms]
        return cls(address.in_rows(words), address.in_rows(rooms))

    def to_address(self) -> str:
        return addresses.regions(self.region_of, self.width) + addresses.numbers(
            [self.words[it[0]] for it in self.region_cells]
        )

    @classmethod
    def controls(cls) -> Controls:
        return Controls(cls("1 0 . / . . .", "1 2 2 / 3 3 3"), impossible=cls("2 . / . .", "1 1 / 1 1"))


PUZZLE = Heyawake
