"""Takuzu and Tango: as many 0s as 1s in every line, never three alike in a row, and signs between neighbours."""

from __future__ import annotations

import copy
import re
from collections.abc import Iterable, Iterator, Mapping
from math import isqrt
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from starcert_puzzles.errors import InvalidArgument, InvalidPuzzle
from starcert_puzzles.grid import (
    SYMMETRIES,
    Cell,
    cell_name,
    cell_named,
    column_name,
    counted,
    images,
    rows_of,
    sides,
    unpack,
)
from starcert_puzzles.limits import MAX_SIDE
from starcert_puzzles.puzzle import OPEN, Puzzle, Source

if TYPE_CHECKING:
    from starcert_puzzles.drawing.scene import Panel

SIGN = re.compile(r"([A-Z]{1,2}[0-9]{1,2}) ?([=x×]) ?([A-Z]{1,2}[0-9]{1,2})")
_SWAPPED = str.maketrans("01", "10")


class Link(NamedTuple):
    """A sign, with its cells in reading order."""

    first: Cell
    second: Cell
    same: bool


class Takuzu(Puzzle):
    """`grid` is rows of 0, 1 and . (or ? or None) for an empty cell: a list, or a string with spaces between.

    Signs are written like A1=B1 and A1xA2. With `distinct_lines`, no two rows and no two columns are alike.
    """

    __slots__ = ("shape", "links", "distinct_lines")
    family = "takuzu"
    symbols = "01"
    symbol_names = ("0", "1")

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
        self.shape = _valid_shape(len(rows[0]), len(rows))
        for number, row in enumerate(rows, 1):
            if len(row) != len(rows[0]):
                raise InvalidPuzzle(
                    f"row {number} has {counted(len(row), 'cell')}, but row 1 has {len(rows[0])}", "givens"
                )
        givens = self.filling("".join(rows), "givens", partial=True)
        self.givens = givens if givens.strip(OPEN) else ""
        self.links = self._in_order(map(self._link, signs.split() if isinstance(signs, str) else signs))
        self.distinct_lines, self.name, self.source = bool(distinct_lines), name, source
        self.answer = None if answer is None else self.filling(answer, "answer")

    def _link(self, sign: str) -> Link:
        if not (match := SIGN.fullmatch(str(sign))):
            raise InvalidPuzzle(f"a sign is written like A1=B1 or A1xA2, not {str(sign)[:20]!r}", "signs")
        try:
            first, second = sorted(cell_named(name, *self.shape) for name in (match[1], match[3]))
        except InvalidArgument as error:
            raise InvalidPuzzle(f"the sign {sign} is outside the grid: {error}", "signs") from None
        if second not in sides(*self.shape)[first]:
            raise InvalidPuzzle(f"the sign {sign} is not between neighbours", "signs")
        return Link(first, second, match[2] == "=")

    def _in_order(self, links: Iterable[Link]) -> tuple[Link, ...]:
        ordered = tuple(sorted(set(links)))
        for link, following in zip(ordered, ordered[1:]):  # noqa: RUF007
            if link[:2] == following[:2]:
                raise InvalidPuzzle(f"there are two signs between {' and '.join(self.cell_names(link[:2]))}", "signs")
        return ordered

    @property
    def width(self) -> int:
        return self.shape[0]

    @property
    def height(self) -> int:
        return self.shape[1]

    def sign(self, link: Link) -> str:
        return "x="[link.same].join(self.cell_names(link[:2]))

    @property
    def signs(self) -> list[str]:
        return list(map(self.sign, self.links))

    def filling(self, value: Any, field: str, partial: bool = False) -> str:
        return super().filling(
            value.replace(".", OPEN) if partial and isinstance(value, str) else value, field, partial
        )

    def with_links(self, links: Iterable[Link]) -> Self:
        other = copy.copy(self)
        other.links = self._in_order(links)
        return other

    def with_distinct_lines(self, distinct_lines: bool) -> Self:
        other = copy.copy(self)
        other.distinct_lines = bool(distinct_lines)
        return other

    def __copy__(self) -> Takuzu:
        it = Takuzu.__new__(Takuzu)
        it.shape, it.links, it.distinct_lines = self.shape, self.links, self.distinct_lines
        it.givens, it.name, it.answer, it.source = self.givens, self.name, self.answer, self.source
        return it

    def to_json(self) -> dict[str, Any]:
        grid = {"width": self.width, "height": self.height, "givens": self.givens}
        return {"family": self.family, **grid, "signs": self.signs, "distinct_lines": self.distinct_lines}

    @classmethod
    def from_rules(cls, rules: Any) -> Self:
        width, height = _valid_shape(rules.width, rules.height)
        if len(rules.givens) not in (0, width * height):
            raise InvalidPuzzle(f"the givens must be {width * height} characters, each 0, 1 or ?", "givens")
        return cls(rows_of(rules.givens or OPEN * width * height, width), rules.signs, rules.distinct_lines)

    def describe(self) -> str:
        clues = [
            counted(len(self.givens.replace(OPEN, "")), "given"),
            *[counted(len(self.links), "sign")] * bool(self.links),
        ]
        rule = "distinct lines" if self.distinct_lines else "equal lines allowed"
        return f"{self.width}x{self.height} {'Tango' if self.links else 'Takuzu'}, {', '.join(clues)}, {rule}"

    def stated_rules(self) -> dict[str, Any]:
        return {"distinct_lines": self.distinct_lines}

    def rival_reading(self) -> tuple[str, Self]:
        reading = "with equal lines allowed" if self.distinct_lines else "with distinct lines"
        return reading, self.with_distinct_lines(not self.distinct_lines)

    def _faults(self, text: str) -> Iterator[str]:
        rows = {str(number): row for number, row in enumerate(rows_of(text, self.width), 1)}
        columns = {column_name(column): text[column :: self.width] for column in range(self.width)}
        for kind, lines in (("row", rows), ("column", columns)):
            first_like: dict[str, str] = {}
            for name, line in lines.items():
                if 2 * line.count("1") != len(line):
                    yield f"{kind} {name} has {line.count('0')} 0s and {line.count('1')} 1s"
                if "000" in line or "111" in line:
                    yield f"{kind} {name} has three alike in a row"
                if self.distinct_lines and first_like.setdefault(line, name) != name:
                    yield f"{kind}s {first_like[line]} and {name} are alike"
        for cell, given in enumerate(self.givens):
            if given not in (OPEN, text[cell]):
                yield f"{cell_name(cell, self.width)} is given as {given}"
        for link in self.links:
            if (text[link.first] == text[link.second]) != link.same:
                yield f"the sign {self.sign(link)} is broken"

    def broken_rules(self, solution: str) -> list[str]:
        return list(self._faults(solution))

    def are_solutions(self, packed: bytes) -> bool:
        return len(packed) % ((self.cells + 7) // 8) == 0 and not any(
            bits >> self.cells or any(self._faults(self.to_text(bits))) for bits in unpack(packed, self.cells)
        )

    def parts(self) -> list[tuple[str, Self]]:
        givens = self.givens
        return [
            (f"the given at {cell_name(cell, self.width)}", self.with_givens(givens[:cell] + OPEN + givens[cell + 1 :]))
            for cell, given in enumerate(givens)
            if given != OPEN
        ] + [(f"the sign {self.sign(link)}", self.with_links(set(self.links) - {link})) for link in self.links]

    def panels(self, marks: str = "", highlights: Mapping[Cell, str] | None = None) -> list[Panel]:
        from starcert_puzzles.drawing.scene import Panel

        signs = {(first, second): "×="[same] for first, second, same in self.links}
        return [Panel(self.width, "", "A" * self.cells, self.givens, marks, dict(highlights or {}), signs)]

    def _move(self, symmetry: str) -> None:
        image = images(symmetry, *self.shape)
        self.shape = (self.height, self.width) if SYMMETRIES[symmetry][0] else self.shape
        ends = ((image[first], image[second], same) for first, second, same in self.links)
        self.links = tuple(sorted(Link(min(a, b), max(a, b), same) for a, b, same in ends))

    def _digested(self) -> list[str]:
        rule = "distinct" if self.distinct_lines else "any"
        return [f"{self.width}x{self.height}", self.givens, " ".join(self.signs), rule]

    def _canonical(self) -> bytes:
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
    rows = (
        grid.replace("/", " ").split() if isinstance(grid, str) else grid.tolist() if hasattr(grid, "tolist") else grid
    )
    if not isinstance(rows, list | tuple) or not rows or not all(isinstance(row, list | tuple | str) for row in rows):
        raise InvalidPuzzle("the grid must be rows of 0, 1 and empty cells", "givens")
    spelt = {"None": OPEN, "-1": OPEN, "": OPEN, "True": "1", "False": "0"}
    texts = [row if isinstance(row, str) else "".join(spelt.get(str(it), str(it)) for it in row) for row in rows]
    side = isqrt(len(texts[0]))
    return rows_of(texts[0], side) if len(texts) == 1 and side * side == len(texts[0]) > 0 else texts
