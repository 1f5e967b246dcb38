"""What every family of puzzles has in common."""

from __future__ import annotations

import copy
from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from hashlib import sha256
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self

from .errors import InvalidArgument, InvalidPuzzle
from .grid import SYMMETRIES, Cell, cell_name, images, moved, pack

if TYPE_CHECKING:
    from .drawing.scene import Panel

OPEN = "?"


class Source(NamedTuple):
    """Where a puzzle was read, and what else its row said."""

    file: str
    line: int
    row: int  # counts the file's puzzles, from 1
    extra_names: Sequence[str] = ()
    extra_values: Sequence[Any] = ()

    @property
    def extras(self) -> dict[str, Any]:
        return dict(zip(self.extra_names, self.extra_values))

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}" if self.line else self.file


class Invalid(NamedTuple):
    """A row or a request that is not a puzzle. It keeps its place in a batch, and its verdict is `invalid`."""

    error: str
    field: str = ""
    name: str = ""
    source: Source | None = None


class Caution(NamedTuple):
    """Something legal that the setter may not have meant."""

    code: str
    message: str


class Puzzle:  # not an ABC, which would slow the isinstance test that every row meets
    """Treat one as a value: `name`, `answer` and `source` ride along, but are not part of the puzzle."""

    __slots__ = ("givens", "name", "answer", "source")
    family: ClassVar[str]
    symbols: ClassVar[str]  # how a solution writes a cell that is off, and one that is on
    symbol_names: ClassVar[tuple[str, str]]
    givens: str  # row-major, with ? for an open cell; empty if none is given
    name: str
    answer: str | None
    source: Source | None

    @property
    @abstractmethod
    def width(self) -> int: ...

    @property
    @abstractmethod
    def height(self) -> int: ...

    @abstractmethod
    def to_json(self) -> dict[str, Any]:
        """Every rule of the puzzle, as it stands in a certificate."""

    @classmethod
    @abstractmethod
    def from_rules(cls, rules: Any) -> Self:
        """From an object whose attributes are the keys of `to_json`, such as a protobuf message."""

    @abstractmethod
    def describe(self) -> str: ...

    @abstractmethod
    def broken_rules(self, solution: str) -> list[str]:
        """The rules that a filled grid breaks, in words."""

    @abstractmethod
    def are_solutions(self, packed: bytes) -> bool: ...

    @abstractmethod
    def parts(self) -> list[tuple[str, Self]]:
        """What could be left out, by name, each with the puzzle that would remain."""

    @abstractmethod
    def panels(self, marks: str = "", highlights: Mapping[Cell, str] | None = None) -> list[Panel]: ...

    @abstractmethod
    def _move(self, symmetry: str) -> None:
        """Turns, in a fresh copy, everything but the givens and the answer."""

    @abstractmethod
    def _digested(self) -> list[str]: ...

    @abstractmethod
    def _canonical(self) -> bytes: ...

    def _unordered(self) -> object:
        """Equal for puzzles with the same rules, whatever their order."""
        return sorted(self._digested())

    def cautions(self) -> list[Caution]:
        return []

    def rival_reading(self) -> tuple[str, Self] | None:
        """The same grid under an optional rule's other setting, and how to say so."""
        return None

    def stated_rules(self) -> dict[str, Any]:
        """Optional rules, which every output must state."""
        return {}

    @property
    def has_parts(self) -> bool:
        """Whether a setter would care which of `parts` are needed."""
        return True

    @property
    def cells(self) -> int:
        return self.width * self.height

    @property
    def digest(self) -> str:
        """Covers every rule and keeps orientation. The same in every release."""
        return sha256("\n".join([self.family, *self._digested()]).encode()).hexdigest()

    @property
    def canonical_key(self) -> str:
        """The same for a puzzle turned, mirrored, relabelled or reordered, and in every release."""
        return sha256(self._canonical()).hexdigest()[:32]

    def cell_names(self, cells: Iterable[Cell]) -> list[str]:
        return [cell_name(cell, self.width) for cell in cells]

    def to_text(self, bits: int) -> str:
        return f"{bits:0{self.cells}b}"[::-1].replace("0", self.symbols[0]).replace("1", self.symbols[1])

    def to_bits(self, text: str) -> int:
        return int("".join("01"[symbol == self.symbols[1]] for symbol in reversed(text)) or "0", 2)

    def filling(self, value: Any, field: str, partial: bool = False) -> str:
        """A string of symbols from a string, rows or cell indexes. `partial` allows ? as well."""
        allowed = self.symbols + OPEN * partial
        if not isinstance(value, str):
            value = self._spell(value, field, OPEN if partial else self.symbols[0])
        text: str = value
        if len(text) != self.cells or text.strip(allowed):
            text = "".join(text.replace("/", " ").split()).lower()
        if len(text) != self.cells or text.strip(allowed):
            fault = f"it has {len(text)}" if len(text) != self.cells else f"not {text.strip(allowed)[0]!r}"
            wanted = f"{self.cells} characters, each {' or '.join(allowed)}"
            raise InvalidPuzzle(f"the {field} must be {wanted}; {fault}", field)
        return text

    def _spell(self, value: Any, field: str, blank: str) -> str:
        try:
            items = list(value.tolist() if hasattr(value, "tolist") else value)
            if items and all(isinstance(item, str) for item in items):
                return "".join(items)
            if in_rows := bool(items) and isinstance(items[0], Iterable):
                items = [item for row in items for item in row]
            if len(items) == self.cells and set(items) <= {0, 1, *self.symbols, OPEN}:
                return "".join(item if isinstance(item, str) else self.symbols[item] for item in items)
            if not in_rows and len(set(items) & set(range(self.cells))) == len(items):
                return "".join(self.symbols[1] if cell in items else blank for cell in range(self.cells))
        except TypeError:
            pass
        raise InvalidPuzzle(
            f"the {field} must be a string, whole rows, or the row-major indexes of different cells", field
        )

    def is_solution(self, solution: Any) -> bool:
        return self.are_solutions(pack([self.to_bits(self.filling(solution, "solution"))], self.cells))

    def with_givens(self, givens: Any) -> Self:
        other = copy.copy(self)
        text = self.filling(givens, "givens", partial=True) if len(givens) else ""
        other.givens = text if text.strip(OPEN) else ""
        return other

    def with_answer(self, answer: Any) -> Self:
        other = copy.copy(self)
        other.answer = None if answer is None else self.filling(answer, "answer")
        return other

    def transformed(self, symmetry: str) -> Self:
        """The puzzle, its givens and its answer under one of `SYMMETRIES`."""
        other, image = copy.copy(self), images(symmetry, self.width, self.height)
        other._move(symmetry)
        other.givens = moved(self.givens, image)
        other.answer = self.answer and moved(self.answer, image)
        return other

    def rotated(self, quarter_turns: int = 1) -> Self:
        """Clockwise."""
        return self.transformed(list(SYMMETRIES)[quarter_turns % 4])

    def reflected(self, axis: str = "left-right") -> Self:
        """`axis` is left-right, top-bottom, diagonal or antidiagonal."""
        if f"{axis} mirror" not in SYMMETRIES:
            raise InvalidArgument("the axis is left-right, top-bottom, diagonal or antidiagonal", "axis")
        return self.transformed(f"{axis} mirror")

    def symmetries(self) -> list[str]:
        """The turns and mirrors, other than the identity, that map the puzzle onto itself."""
        mine = self._unordered()
        return [name for name in list(SYMMETRIES)[1:] if self.transformed(name)._unordered() == mine]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Puzzle) and self.to_json() == other.to_json()

    def __hash__(self) -> int:
        return hash(self.digest)

    def __repr__(self) -> str:
        rules = [f"{key}={value!r}" for key, value in self.to_json().items() if key != "family" and value]
        return f"{type(self).__name__}({', '.join(rules)})"


Entry = Puzzle | Invalid
