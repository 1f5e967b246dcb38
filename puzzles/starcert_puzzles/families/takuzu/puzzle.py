"""Takuzu and Tango: as many 0s as 1s in every line, never three alike in a row, and signs between neighbours."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import pairwise
from math import isqrt
from operator import itemgetter
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from starcert_puzzles.bits import unpack
from starcert_puzzles.errors import InvalidArgument, InvalidPuzzle
from starcert_puzzles.grid import SYMMETRIES, Cell, cell_name, cell_named, column_name, images, rows_of, sides
from starcert_puzzles.limits import MAX_SIDE
from starcert_puzzles.puzzle import OPEN, Controls
from starcert_puzzles.source import Source
from starcert_puzzles.two_symbol_grid import TwoSymbolGrid
from starcert_puzzles.words import counted

if TYPE_CHECKING:
    from starcert_puzzles.drawing.scene import Scene

SIGN = re.compile(r"([A-Z]{1,2}[0-9]{1,2}) ?([=x×]) ?([A-Z]{1,2}[0-9]{1,2})")
_CELLS_OF_LINK = itemgetter(0, 1)
_assign = object.__setattr__
_SWAPPED = str.maketrans("01", "10")
_CELL_VALUES = {"None": OPEN, "-1": OPEN, "": OPEN, "True": "1", "False": "0"}  # as lists and arrays hold them


class Link(NamedTuple):
    """A sign, with its cells in reading order."""

    first: Cell
    second: Cell
    same: bool

    @property
    def cells(self) -> tuple[Cell, Cell]:
        return self.first, self.second


@lru_cache(maxsize=16)
def _sign_tables(width: int, height: int) -> tuple[dict[str, Link], dict[Link, str]]:
    """Every sign that a grid can have: by how it is written, and the other way round."""
    names = [cell_name(cell, width) for cell in range(width * height)]
    links = {
        f"{names[first]}{mark}{names[second]}": Link(first, second, mark == "=")
        for first, neighbours in enumerate(sides(width, height))
        for second in neighbours
        for mark in "=x"
        if first < second
    }
    return links, {link: sign for sign, link in links.items()}


class Takuzu(TwoSymbolGrid):
    """`grid` is rows of 0, 1 and . (or ? or None) for an empty cell: a list, or a string with spaces between.

    Signs are written like A1=B1 and A1xA2. With `distinct_lines`, no two rows and no two columns are alike.
    """

    __slots__ = ("shape", "links", "distinct_lines")
    family = "takuzu"
    symbols = "01"
    how_to_change = "`with_givens`, `with_signs` and `with_distinct_lines` give a changed copy"
    shape: tuple[int, int]
    links: tuple[Link, ...]
    distinct_lines: bool

    def __init__(
        self,
        grid: Any,
        signs: Iterable[str] | str = (),
        distinct_lines: bool = False,
        name: str = "",
        answer: Any = None,
        source: Source | None = None,
    ) -> None:
        rows = _rows_from(grid)
        width = len(rows[0])
        self._set(shape=_valid_shape(width, len(rows)))
        for number, row in enumerate(rows, 1):
            if len(row) != width:
                raise InvalidPuzzle(f"row {number} has {counted(len(row), 'cell')}, but row 1 has {width}", "givens")
        givens = self.parse_assignment("".join(rows), "givens", partial=True)
        self._fill(givens, self._links(signs), bool(distinct_lines), name, None, source)
        if answer is not None:
            self.answer = self.parse_assignment(answer, "answer")

    def _fill(self, givens: str, links: tuple[Link, ...], distinct_lines: bool, *labels: Any) -> None:
        """Sets every slot but the shape. It is spelt out, since that is twice as quick as `_set`."""
        _assign(self, "givens", givens if givens.strip(OPEN) else "")
        _assign(self, "links", links)
        _assign(self, "distinct_lines", distinct_lines)
        _assign(self, "name", labels[0])
        _assign(self, "answer", labels[1])
        _assign(self, "source", labels[2])

    def _links(self, signs: Iterable[str] | str) -> tuple[Link, ...]:
        """Signs that are written as starcert writes them are looked up, which is far quicker than parsing them."""
        usual, _ = _sign_tables(*self.shape)
        listed = signs.split() if isinstance(signs, str) else signs
        return self._in_order([usual.get(str(sign)) or self._link(sign) for sign in listed])

    def _link(self, sign: str) -> Link:
        match = SIGN.fullmatch(str(sign))
        if not match:
            raise InvalidPuzzle(f"a sign is written like A1=B1 or A1xA2, not {str(sign)[:20]!r}", "signs")
        try:
            first, second = sorted(cell_named(name, *self.shape) for name in (match[1], match[3]))
        except InvalidArgument as error:
            raise InvalidPuzzle(f"the sign {sign} is outside the grid: {error}", "signs") from None
        if second not in sides(*self.shape)[first]:
            raise InvalidPuzzle(f"the sign {sign} is not between neighbours", "signs")
        return Link(first, second, same=match[2] == "=")

    def _in_order(self, links: Iterable[Link]) -> tuple[Link, ...]:
        ordered = tuple(sorted(set(links)))
        if len(set(map(_CELLS_OF_LINK, ordered))) == len(ordered):
            return ordered
        for link, following in pairwise(ordered):
            if link.cells == following.cells:
                raise InvalidPuzzle(f"there are two signs between {' and '.join(self.cell_names(link.cells))}", "signs")
        return ordered

    def with_valid_clues(self, givens: str, links: tuple[Link, ...]) -> Self:
        """A copy with clues that are written as `givens` and `links` are. It is quick, and tests nothing."""
        other = object.__new__(type(self))
        _assign(other, "shape", self.shape)
        other._fill(givens, links, self.distinct_lines, self.name, self.answer, self.source)
        return other

    def __copy__(self) -> Self:
        return self.with_distinct_lines(self.distinct_lines)  # several times quicker than what copy does by itself

    @classmethod
    def from_rules(cls, rules: Any) -> Self:
        width, height = _valid_shape(rules.width, rules.height)
        givens = rules.givens.replace(" ", "") or OPEN * (width * height)
        if len(givens) != width * height:
            raise InvalidPuzzle(f"the givens must be {width * height} characters, each 0, 1 or ?", "givens")
        if givens.strip("01?"):  # another spelling, or a fault for the constructor to name
            return cls(rows_of(givens, width), rules.signs, rules.distinct_lines)
        puzzle = cls.__new__(cls)
        _assign(puzzle, "shape", (width, height))
        puzzle._fill(givens, puzzle._links(rules.signs), bool(rules.distinct_lines), "", None, None)
        return puzzle

    def to_message(self) -> dict[str, Any] | None:
        return self.to_record()

    @classmethod
    def controls(cls) -> Controls:
        return Controls(ambiguous=cls("0011 1100 .... ...."), impossible=cls("0011 1100 0... ....", ["A3=A4"]))

    @property
    def width(self) -> int:
        return self.shape[0]

    @property
    def height(self) -> int:
        return self.shape[1]

    def sign(self, link: Link) -> str:
        """A link as it is written, such as A1=B1."""
        first, second = self.cell_names(link.cells)
        return f"{first}={second}" if link.same else f"{first}x{second}"

    @property
    def signs(self) -> list[str]:
        """All the links, as they are written."""
        _, written = _sign_tables(*self.shape)
        return self._frozen([written[link] for link in self.links])

    def parse_assignment(self, value: Any, field: str, partial: bool = False) -> str:
        if partial and isinstance(value, str):
            value = value.replace(".", OPEN)
        return super().parse_assignment(value, field, partial)

    def with_links(self, links: Iterable[Link]) -> Self:
        """A copy with these links in place of its own."""
        return self._with(links=self._in_order(links))

    def with_signs(self, signs: Iterable[str] | str) -> Self:
        """A copy with these signs in place of its own."""
        return self._with(links=self._links(signs))

    def with_distinct_lines(self, distinct_lines: bool) -> Self:
        """A copy with the rule of distinct lines on or off."""
        other = object.__new__(type(self))
        _assign(other, "shape", self.shape)
        other._fill(self.givens, self.links, bool(distinct_lines), self.name, self.answer, self.source)
        return other

    def to_json(self) -> dict[str, Any]:
        grid = {"width": self.width, "height": self.height, "givens": self.givens}
        return {"family": self.family, **grid, "signs": list(self.signs), "distinct_lines": self.distinct_lines}

    @property
    def symbol_names(self) -> tuple[str, str]:  # type: ignore[override]
        """One with signs is a Tango."""
        return ("sun", "moon") if self.links else ("0", "1")

    def captions_for_print(self) -> list[str]:
        return ["No two rows are alike, and no two columns."] * self.distinct_lines

    def describe(self) -> str:
        kind = "Tango" if self.links else "Takuzu"
        facts = [f"{self.width}x{self.height} {kind}", counted(len(self.given_cells), "given")]
        if self.links:
            facts.append(counted(len(self.links), "sign"))
        facts.append("distinct lines" if self.distinct_lines else "equal lines allowed")
        return ", ".join(facts)

    def stated_rules(self) -> dict[str, Any]:
        return {"distinct_lines": self.distinct_lines}

    def other_setting(self) -> tuple[str, Self]:
        setting = "with equal lines allowed" if self.distinct_lines else "with distinct lines"
        return setting, self.with_distinct_lines(not self.distinct_lines)

    def _line_faults(self, kind: str, lines: dict[str, str]) -> Iterator[str]:
        first_name_of: dict[str, str] = {}
        for name, line in lines.items():
            if 2 * line.count("1") != len(line):
                yield f"{kind} {name} has {line.count('0')} 0s and {line.count('1')} 1s"
            if "000" in line or "111" in line:
                yield f"{kind} {name} has three alike in a row"
            if self.distinct_lines and line in first_name_of:
                yield f"{kind}s {first_name_of[line]} and {name} are alike"
            first_name_of.setdefault(line, name)

    def _faults(self, text: str) -> Iterator[str]:
        rows = {str(number): row for number, row in enumerate(rows_of(text, self.width), 1)}
        columns = {column_name(column): text[column :: self.width] for column in range(self.width)}
        yield from self._line_faults("row", rows)
        yield from self._line_faults("column", columns)
        for cell, given in enumerate(self.givens):
            if given not in (OPEN, text[cell]):
                yield f"{cell_name(cell, self.width)} is given as {given}"
        for link in self.links:
            if (text[link.first] == text[link.second]) != link.same:
                yield f"the sign {self.sign(link)} is broken"

    def broken_rules(self, solution: str) -> list[str]:
        return list(self._faults(solution))

    def are_solutions(self, packed: bytes) -> bool:
        if len(packed) % self.packed_size:
            return False
        for bits in unpack(packed, self.packed_size):
            if bits >> self.cells or any(self._faults(self.to_text(bits))):
                return False
        return True

    def part_names(self) -> list[str]:
        givens = [f"the given at {name}" for name in self.cell_names(self.given_cells)]
        return givens + [f"the sign {self.sign(link)}" for link in self.links]

    def remainders(self) -> list[Self]:
        givens = [self.with_given(cell, OPEN) for cell in self.given_cells]
        return givens + [self.with_links(set(self.links) - {link}) for link in self.links]

    def scenes(self, marks: str = "", highlights: Mapping[int, str] | None = None) -> list[Scene]:
        from .scene import scene

        return [scene(self, marks, highlights or {})]

    def _turned_rules(self, symmetry: str) -> dict[str, object]:
        image = images(symmetry, *self.shape)
        shape = (self.height, self.width) if SYMMETRIES[symmetry].transpose else self.shape
        ends = ((image[first], image[second], same) for first, second, same in self.links)
        return {"shape": shape, "links": tuple(sorted(Link(min(a, b), max(a, b), same) for a, b, same in ends))}

    def _digest_lines(self) -> list[str]:
        rule = "distinct" if self.distinct_lines else "any"
        return [f"{self.width}x{self.height}", self.givens, " ".join(self.signs), rule]

    def _canonical_form(self) -> bytes:
        shape, givens, links = min(
            (turned.shape, givens, turned.links)
            for turned in map(self.transformed, SYMMETRIES)
            for givens in (turned.givens, turned.givens.translate(_SWAPPED))
        )
        numbers = [*shape, self.distinct_lines, *(number for link in links for number in link)]
        return f"takuzu {' '.join(str(int(number)) for number in numbers)} {givens}".encode()


def _valid_shape(width: int, height: int) -> tuple[int, int]:
    if max(width, height) > MAX_SIDE:
        raise InvalidPuzzle(f"the grid is {width}x{height}; the limit is a side of {MAX_SIDE}", "width")
    if width % 2 or height % 2 or min(width, height) < 2:
        raise InvalidPuzzle(f"the grid is {width}x{height}, but both sides must be even", "width")
    return width, height


def _rows_from(grid: Any) -> list[str]:
    if isinstance(grid, str):
        grid = grid.replace("/", " ").split()
    elif hasattr(grid, "tolist"):
        grid = grid.tolist()
    if not isinstance(grid, list | tuple) or not grid or not all(isinstance(row, list | tuple | str) for row in grid):
        raise InvalidPuzzle("the grid must be rows of 0, 1 and empty cells", "givens")
    rows = [_row_from(row) for row in grid]
    side = isqrt(len(rows[0]))
    is_square_on_one_line = len(rows) == 1 and side > 0 and side * side == len(rows[0])
    return rows_of(rows[0], side) if is_square_on_one_line else rows


def _row_from(row: str | Iterable[Any]) -> str:
    if isinstance(row, str):
        return row
    return "".join(_CELL_VALUES.get(text, text) for text in map(str, row))
