"""Hashi: bridges join all the islands."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Self

from starcert_puzzles.bits import members_of
from starcert_puzzles.drawing.scene import Scene
from starcert_puzzles.general import addresses
from starcert_puzzles.general.addresses import Address
from starcert_puzzles.general.genre import Genre
from starcert_puzzles.general.statement import Domain
from starcert_puzzles.general.stating import Stating, either
from starcert_puzzles.general.word_grids import EMPTY
from starcert_puzzles.grid import Cell
from starcert_puzzles.puzzle import Assignment, Controls
from starcert_puzzles.words import in_words


class Hashi(Genre):
    """An island is the number of its bridges, or ?. The variable A1-C1 is the number of bridges between two."""

    family, title, link_names = "hashi", "Hashi", ("hashi", "hashikake", "hashiwokakero", "bridges")
    clue_pattern = r"[0-8]|\?"

    def _spans(self) -> dict[str, range]:
        """By name, the cells from one island to the next."""
        last_in_row: dict[int, Cell] = {}
        last_in_column: dict[int, Cell] = {}
        found = []
        for cell in self.clue_cells:
            row, column = divmod(cell, self.width)
            found += [range(last_in_row[row], cell + 1)] if row in last_in_row else []
            found += [range(last_in_column[column], cell + 1, self.width)] if column in last_in_column else []
            last_in_row[row] = last_in_column[column] = cell
        return {self.step(span[0], span[-1]): span for span in sorted(found, key=lambda span: (span[0], span[-1]))}

    def shown_variables(self) -> dict[str, Domain]:
        return {name: [0, 1, 2] for name in self._spans()}

    def state_rules(self, stating: Stating) -> None:
        spans = self._spans()
        over: dict[Cell, list[str]] = {}
        for name, span in spans.items():
            for cell in span:
                over.setdefault(cell, []).append(name)
        for cell, names in sorted(over.items()):
            if self.words[cell] == EMPTY and len(names) == 2:
                stating.rule("the rule that bridges don't cross", either(*(f"{name}=0" for name in names)))
        for cell, word in self.clue_cells.items():
            if word != "?":
                bridges = dict.fromkeys(over.get(cell, ()), 1)
                stating.clue(self.clue_name(cell), {"sum": bridges, "min": int(word), "max": int(word)})
        edges = [[*name.split("-"), f"{name}!=0"] for name in spans]
        islands = dict.fromkeys(self.named(self.clue_cells), True)
        stating.rule("the rule that all islands are joined", {"connected": islands, "edges": edges})

    def struck_out(self, word: str, clue: str) -> str:
        return "?"

    def literals_in_grid(self, words: list[str]) -> Iterable[str]:
        """puzzlekit writes 1 and 2 for bridges in a row, and a and b for those in a column."""
        for name, span in self._spans().items():
            marks = "12" if span.step == 1 and self.width > 1 else "ab"
            yield f"{name}={marks.find(words[span[1]]) + 1 if len(span) > 2 else 0}"

    def say_values(self, values: Assignment) -> str:
        meanings, bridges = self.numbering.meanings, ("no bridge", "one bridge", "two bridges")
        settled = dict(meanings[variable] for variable in members_of(values.true))
        said = [f"{name} has {bridges[int(number)]}" for name, number in settled.items()]
        limits = ("has at least one bridge", "doesn't have just one bridge", "has at most one bridge")
        ruled_out = (meanings[variable] for variable in members_of(values.false))
        return in_words(said + [f"{name} {limits[int(it)]}" for name, it in ruled_out if name not in settled], 999)

    def blank_scene(self) -> Scene:
        scene = super().blank_scene()
        scene.circles = dict.fromkeys(self.clue_cells, "white")
        return scene

    @classmethod
    def from_address(cls, address: Address) -> Self:
        return cls(address.in_rows(address.numbers()))

    def to_address(self) -> str:
        return addresses.numbers(self.words)

    @classmethod
    def controls(cls) -> Controls:
        return Controls(ambiguous=cls("3 . 3 / . . . / 3 . 3"), impossible=cls("1 . 2 / . . ."))


PUZZLE = Hashi
