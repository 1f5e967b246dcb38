"""Kakuro: fill runs with different digits that add up to their clues."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby, takewhile
from typing import ClassVar, Self

from starcert_puzzles.bits import members_of
from starcert_puzzles.drawing.scene import Scene, Square
from starcert_puzzles.errors import ConvertError, InvalidPuzzle
from starcert_puzzles.general import addresses
from starcert_puzzles.general.addresses import Address
from starcert_puzzles.general.genre import Genre
from starcert_puzzles.general.grid_puzzle import cell_numbers
from starcert_puzzles.general.statement import Domain
from starcert_puzzles.general.stating import Stating
from starcert_puzzles.general.word_grids import EMPTY
from starcert_puzzles.grid import Cell
from starcert_puzzles.puzzle import Assignment, Controls

_SUMS = {"-": "", "0": ""} | dict(zip("123456789abcdefghijABCDEFGHIJKLMNOPQRSTUVWXYZ", map(str, range(1, 46))))
_CELLS = re.compile(r"([k-z])|\.|([-0-9a-jA-Z]{2})")
_SUM = re.compile(r"[-0-9a-jA-Z]")
_WAYS = {"down": "s", "across": "e"}


class Kakuro(Genre):
    """A block is #, or the sum below it, a comma, and the sum to its right. Either may be left out."""

    family, title, link_names = "kakuro", "Kakuro", ("kakuro",)
    clue_pattern = "#|[1-9][0-9]?,|,[1-9][0-9]?|[1-9][0-9]?,[1-9][0-9]?"
    spellings: ClassVar = {",": "#", "0": EMPTY}

    def _sums(self, cell: Cell) -> dict[str, int]:
        return {way: int(total) for way, total in zip(_WAYS, self.words[cell].strip("#.").split(",")) if total}

    def _check(self) -> None:
        for cell in self.clue_cells:
            for way in self._sums(cell):
                after = cell + self.width if way == "down" else cell + 1 if (cell + 1) % self.width else self.cells
                if self.words[after : after + 1] != [EMPTY]:
                    raise InvalidPuzzle(f"the sum {way} from {self.names[cell]} has no white cell", "grid")

    def shown_variables(self) -> dict[str, Domain]:
        return {name: {"min": 1, "max": 9} for name, word in zip(self.names, self.words) if word == EMPTY}

    def runs(self) -> Iterator[list[str]]:
        """Those of more than one white cell, with or without a sum."""
        for line in Stating({}, self.shape).lines().values():
            for is_white, cells in groupby(line, lambda cell: self.words[cell] == EMPTY):
                if is_white and len(run := self.named(cells)) > 1:
                    yield run

    def sums(self) -> Iterator[tuple[str, int, list[str]]]:
        """Each clue's name, total and cells."""
        ray = Stating({}, self.shape).ray
        for cell in self.clue_cells:
            for way, total in self._sums(cell).items():
                run = self.named(takewhile(lambda it: self.words[it] == EMPTY, ray(cell, _WAYS[way])))
                yield f"the {total} {way} from {self.names[cell]}", total, run

    def state_rules(self, stating: Stating) -> None:
        for run in self.runs():
            stating.rule(f"the ban on a repeated digit from {run[0]} to {run[-1]}", {"different": run})
        for name, total, run in self.sums():
            stating.clue(name, {"sum": dict.fromkeys(run, 1), "min": total, "max": total})

    def struck_out(self, word: str, clue: str) -> str:
        down, across = word.split(",")
        return f",{across}" if " down " in clue else f"{down},"

    def literals_in_grid(self, words: list[str]) -> Iterable[str]:
        return (f"{name}={word}" for name, own, word in zip(self.names, self.words, words) if own == EMPTY)

    def blank_scene(self) -> Scene:
        squares = [Square(word.strip("#.").replace(",", "\\"), blocked=word != EMPTY) for word in self.words]
        return Scene(self.width, squares)

    def _scenes_with(self, values: Assignment, highlights: Mapping[int, str]) -> list[Scene]:
        """With the candidates of the highlighted cells, once the marks rule any out."""
        (scene,) = super()._scenes_with(values, highlights)
        ruled_out = {self.numbering.meanings[variable] for variable in members_of(values.false)}
        number_of, runs = cell_numbers(*self.shape), list(self.runs()) if ruled_out else []
        for cell, square in enumerate(scene.squares if ruled_out else ()):
            if square.highlight and not square.blocked and not square.glyph:
                name = self.names[cell]
                seen = {scene.squares[number_of[other]].glyph for run in runs if name in run for other in run}
                left = (str(digit) for digit in range(1, 10) if (name, digit) not in ruled_out)
                scene.candidates[cell] = "".join(digit for digit in left if digit not in seen)
        return [scene]

    @property
    def _usable_symmetries(self) -> list[str]:
        return ["identity", "diagonal mirror"]  # a sum stands before its run

    def turned_word(self, word: str, symmetry: str) -> str:
        if symmetry not in self._usable_symmetries:
            raise InvalidPuzzle("a Kakuro can be mirrored only along its diagonal", "symmetry")
        return word if symmetry == "identity" else ",".join(reversed(word.split(",")))

    @classmethod
    def from_lines(cls, lines: list[list[str]], width: int, height: int) -> Self:
        """puzzlekit's white cell is 0, and its - is a block."""
        return super().from_lines([["#" if word == "-" else word for word in line] for line in lines], width, height)

    @classmethod
    def from_address(cls, address: Address) -> Self:
        """Its size leaves out the first row and column, whose sums come last."""

        def words_of(part: re.Match[str]) -> list[str]:
            return [EMPTY] * (int(part[1], 36) - 19) if part[1] else [",".join(_SUMS[it] for it in part[2] or "--")]

        def edge(cells: list[str]) -> list[str]:
            return [address.read(_SUM, 1, lambda it: [_SUMS[it[0]]])[0] if word == EMPTY else "" for word in cells]

        rows = address.in_rows(address.read(_CELLS, address.width * address.height, words_of))
        top = ["#", *(f"{total}," for total in edge(rows[0]))]
        return cls([top, *([f",{total}", *row] for total, row in zip(edge([row[0] for row in rows]), rows))])

    @property
    def address_shape(self) -> tuple[int, int]:
        return self.width - 1, self.height - 1

    def to_address(self) -> str:
        width, words = self.width, self.words
        sums = [self._sums(cell) for cell in range(self.cells)]
        if EMPTY in words[:width] + words[::width] or any(it > 45 for each in sums for it in each.values()):
            raise ConvertError("a link holds only a Kakuro whose first row and column are blocks, with sums up to 45")
        letter = {total: mark for mark, total in _SUMS.items() if total} | {"": "-", "#": "-"}
        inner = [word for cell, word in enumerate(words) if cell > width and cell % width]
        cells = addresses.with_gaps(
            inner, lambda it: "." if it == "#" else "".join(map(letter.__getitem__, it.split(","))), "k"
        )
        top = [words[cell].partition(",")[0] for cell in range(1, width) if words[cell + width] == EMPTY]
        left = [words[cell].rpartition(",")[2] for cell in range(width, self.cells, width) if words[cell + 1] == EMPTY]
        return cells + "".join(letter[total] for total in top + left)

    @classmethod
    def controls(cls) -> Controls:
        return Controls(ambiguous=cls("# 3, 3, / ,3 . . / ,3 . ."), impossible=cls("# 3, 4, / ,3 . . / ,3 . ."))


PUZZLE = Kakuro
