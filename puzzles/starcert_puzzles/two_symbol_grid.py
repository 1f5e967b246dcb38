"""Puzzles whose answer is one of two symbols in each cell of a rectangle. Answer variable i is cell i."""

from __future__ import annotations

import re
from abc import abstractmethod
from collections.abc import Iterable
from typing import Any, ClassVar, Self

from .bits import bits_of, members_of
from .errors import InvalidArgument, InvalidPuzzle
from .grid import SYMMETRIES, Cell, cell_named, images, moved
from .puzzle import OPEN, Assignment, Puzzle

_CELL_NAMES = re.compile(r"\s*!?[A-Za-z]{1,2}[0-9]{1,2}(?:[\s,=]|$)")


class TwoSymbolGrid(Puzzle):
    """Solutions, givens and marks are row-major strings of the two symbols, with ? for an open cell."""

    __slots__ = ()
    places_are_called = "cells"
    symbols: ClassVar[str]  # how a solution writes a cell that is off, and one that is on

    @abstractmethod
    def _turned_rules(self, symmetry: str) -> dict[str, object]:
        """Each attribute that a symmetry changes, other than the givens and the answer, with its new value."""

    @property
    def answer_variables(self) -> int:
        return self.cells

    def variable_names(self, variables: Iterable[int]) -> list[str]:
        return self.cell_names(variables)

    def variable_named(self, name: str) -> int:
        return cell_named(name, self.width, self.height)

    def to_text(self, bits: int) -> str:
        digits = f"{bits:0{self.cells}b}"[::-1]
        return digits.replace("0", self.symbols[0]).replace("1", self.symbols[1])

    def to_bits(self, text: str) -> int:
        return _cells_holding(self.symbols[1], text)

    def values_in(self, marks: str) -> Assignment:
        off, on = self.symbols[0], self.symbols[1]
        return Assignment(true=_cells_holding(on, marks), false=_cells_holding(off, marks))

    def marks_for(self, values: Assignment) -> str:
        marks = [OPEN] * self.cells
        for cell in members_of(values.false):
            marks[cell] = self.symbols[0]
        for cell in members_of(values.true):
            marks[cell] = self.symbols[1]
        return "".join(marks)

    @property
    def given_grid(self) -> str:
        """The givens with a character for every cell, also where there are none."""
        return self.givens or OPEN * self.cells

    @property
    def given_cells(self) -> list[Cell]:
        """The cells that have a given, in reading order."""
        return [cell for cell, given in enumerate(self.givens) if given != OPEN]

    def with_given(self, cell: Cell, symbol: str) -> Self:
        """A copy with one cell's given set, changed, or (with ?) struck out."""
        grid = self.given_grid
        return self.with_givens(grid[:cell] + symbol + grid[cell + 1 :])

    def parse_assignment(self, value: Any, field: str, partial: bool = False) -> str:
        """From a row-major string, cell names, rows or cell indexes."""
        allowed = self.symbols + OPEN if partial else self.symbols
        text = value if isinstance(value, str) else self._as_string(value, field, partial)
        if len(text) == self.cells and not text.strip(allowed):
            return text
        if _CELL_NAMES.match(text):
            return self._from_names(text, field, partial)
        text = "".join(text.replace("/", " ").split()).lower()
        wanted = f"the {field} must be {self.cells} characters, each {' or '.join(allowed)}"
        if len(text) != self.cells:
            names = "; or else name the cells, as in 'A1 !B2'" if field == "marks" else ""
            raise InvalidPuzzle(f"{wanted}; it has {len(text)}{names}", field)
        if strays := text.strip(allowed):
            raise InvalidPuzzle(f"{wanted}; not {strays[0]!r}", field)
        return text

    def _from_names(self, text: str, field: str, partial: bool) -> str:
        """From words such as A1 for a cell that is on, !A1 for one that is off, and A1=0 for any symbol."""
        off, on = self.symbols[0], self.symbols[1]
        named: dict[Cell, str] = {}
        for word in text.replace(",", " ").split():
            name, has_symbol, symbol = word.partition("=")
            if not has_symbol:
                symbol = off if name.startswith("!") else on
                name = name.removeprefix("!")
            try:
                cell = self.variable_named(name)
            except InvalidArgument as error:
                raise InvalidPuzzle(f"in the {field}, {error}", field) from None
            if symbol not in (off, on):
                raise InvalidPuzzle(f"in the {field}, {name} must be {off} or {on}, not {symbol!r}", field)
            if named.setdefault(cell, symbol) != symbol:
                raise InvalidPuzzle(f"in the {field}, {name} is both {off} and {on}", field)
        unnamed = OPEN if partial else off
        return "".join(named.get(cell, unnamed) for cell in range(self.cells))

    def _as_string(self, value: Any, field: str, partial: bool) -> str:
        try:
            items = list(value.tolist() if hasattr(value, "tolist") else value)
            if items and all(isinstance(item, str) for item in items):
                return "".join(items)
            in_rows = bool(items) and isinstance(items[0], Iterable)
            if in_rows:
                items = [item for row in items for item in row]
            if len(items) == self.cells and set(items) <= {0, 1, *self.symbols, OPEN}:
                return "".join(item if isinstance(item, str) else self.symbols[item] for item in items)
            are_different_cells = len(set(items) & set(range(self.cells))) == len(items)
            if are_different_cells and not in_rows:
                unlisted = OPEN if partial else self.symbols[0]
                return "".join(self.symbols[1] if cell in items else unlisted for cell in range(self.cells))
        except TypeError:
            pass
        forms = "a string, whole rows, or the row-major indexes of different cells"
        raise InvalidPuzzle(f"the {field} must be {forms}", field)

    def transformed(self, symmetry: str) -> Self:
        image = images(symmetry, self.width, self.height)
        other = self._with(givens=moved(self.givens, image), **self._turned_rules(symmetry))
        if self.answer:
            other.answer = moved(self.answer, image)
        return other

    def symmetries(self) -> list[str]:
        # Sorted, since the order of the boards is no part of the rules.
        rules = sorted(self._digest_lines())
        others = [name for name in SYMMETRIES if name != "identity"]
        return [name for name in others if sorted(self.transformed(name)._digest_lines()) == rules]

    def image_of(self, solution: int, symmetry: str) -> int:
        image = images(symmetry, self.width, self.height)
        return bits_of(image[cell] for cell in members_of(solution))


def _cells_holding(symbol: str, text: str) -> int:
    digits = ["1" if character == symbol else "0" for character in reversed(text)]
    return int("".join(digits) or "0", 2)
