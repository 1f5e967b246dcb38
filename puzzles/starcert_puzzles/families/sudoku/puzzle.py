"""Sudoku: each symbol once in every row, column and region."""

from __future__ import annotations

import json
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache, cached_property, lru_cache
from math import isqrt
from typing import Any, Self

from starcert_puzzles.bits import bits_of, members_of, unpack
from starcert_puzzles.drawing.scene import FOCUS, Scene, Square
from starcert_puzzles.errors import InvalidPuzzle
from starcert_puzzles.frozen import thawed
from starcert_puzzles.general.evaluation import holds
from starcert_puzzles.general.grid_puzzle import CELL_NAME, StatedGrid, listed
from starcert_puzzles.general.statement import Constraint, Statement
from starcert_puzzles.grid import SYMMETRIES, Cell, column_name, images, moved, sides
from starcert_puzzles.puzzle import Assignment, Controls, Puzzle
from starcert_puzzles.source import Source
from starcert_puzzles.words import counted, shown

from . import variants as variant_rules

_SAID = {
    "antiknight": "Cells a knight's move apart differ.",
    "antiking": "Cells a king's move apart differ.",
    "nonconsecutive": "Neighbours don't differ by 1.",
}
SYMBOLS = "123456789ABCDEFGHIJKLMNOP"
EMPTY = "."
MOST_BOARDS = 16
_LABELS = "ABCDEFGHIJKLMNOPQRSTUVWXY"
_TIDY = str.maketrans("0?-_*abcdefghijklmnop", ".....ABCDEFGHIJKLMNOP", " \t\r\n/|")

_set_givens, _set_name, _set_answer, _set_source = (vars(Puzzle)[slot].__set__ for slot in Puzzle.__slots__)


@cache
def usual_box(side: int) -> tuple[int, int]:
    """Rows and columns: as square as can be, and no taller than wide."""
    rows = max(divisor for divisor in range(1, isqrt(side) + 1) if side % divisor == 0)
    return rows, side // rows


def _symbols_in(value: Any, field: str) -> str:
    """From text, or from rows of numbers and None."""
    if isinstance(value, str):
        return value.translate(_TIDY)
    items = listed(value.tolist() if hasattr(value, "tolist") else value, field)
    items = [item for row in items for item in (row if isinstance(row, list | tuple) else [row])]
    numbers = {None: EMPTY, 0: EMPTY, "": EMPTY} | dict(enumerate(SYMBOLS, 1))
    if not all(
        isinstance(item, str) or (not isinstance(item, list | dict | bool) and item in numbers) for item in items
    ):
        raise InvalidPuzzle(f"the {field} must be symbols, or numbers from 1 to the side; not {shown(value)}", field)
    return "".join(numbers.get(item, item) for item in items).translate(_TIDY)


def _focus_last(highlight: tuple[int, str]) -> bool:
    return highlight[1] == FOCUS


class Sudoku(StatedGrid):
    """`givens` is row-major, with 1 to 9 and then A to P, and . for an empty cell; or rows of numbers and None.

    `box` is a box's rows and columns. `boards` replace the boxes: each has a region's label for every cell.
    `variants` are the record's further keys, such as `cages` or `antiknight`.
    """

    family = "sudoku"
    how_to_change = "`with_givens` and `without` give a changed copy"

    def __init__(
        self,
        givens: Any,
        box: Iterable[int] | None = None,
        boards: Iterable[Any] | str = (),
        diagonals: bool = False,
        name: str = "",
        answer: Any = None,
        source: Source | None = None,
        **variants: Any,
    ) -> None:
        text = _symbols_in(givens, "givens")
        self.side = side = isqrt(len(text))
        if side * side != len(text) or not 4 <= side <= len(SYMBOLS):
            raise InvalidPuzzle(f"the givens have {len(text):,} cells, but a Sudoku is 4x4 to 25x25", "givens")
        if type(diagonals) is not bool:
            raise InvalidPuzzle(f"diagonals must be true or false, not {shown(diagonals)}", "diagonals")
        self.shape = (side, side)
        self.diagonals = diagonals
        self.variants = variant_rules.valid_variants(variants, side) if variants else {}
        self.boards = self._valid_boards(boards) if boards else []
        self.box = [] if self.boards else self._valid_box(box)
        self.givens = self._grid(text, "givens", EMPTY)
        super().__init__(name, answer, source)

    def with_valid_givens(self, givens: str) -> Self:
        """A copy without labels, from givens that are written as `givens` is. It is quick, and tests nothing."""
        other = object.__new__(type(self))
        other.__dict__.update(self._rules)
        _set_givens(other, givens)
        _set_name(other, "")
        _set_answer(other, None)
        _set_source(other, None)
        return other

    @cached_property
    def _rules(self) -> dict[str, Any]:
        return self.__getstate__()[0]

    def _grid(self, text: str, field: str, also: str) -> str:
        if len(text) != self.cells:
            raise InvalidPuzzle(f"the {field} must have {self.cells} cells, not {len(text):,}", field)
        if strays := text.strip(SYMBOLS[: self.side] + also):
            raise InvalidPuzzle(f"in the {field}, {strays[0]!r} is not one of {SYMBOLS[: self.side]}", field)
        return text

    def _valid_box(self, box: Iterable[int] | None) -> list[int]:
        sizes = listed(box or usual_box(self.side), "box")
        if not box and sizes[0] == 1:
            raise InvalidPuzzle(f"a side of {self.side} has no boxes, so it needs boards", "boards")
        if (
            len(sizes) != 2
            or not all(type(size) is int and size > 0 for size in sizes)
            or sizes[0] * sizes[1] != self.side
        ):
            raise InvalidPuzzle(
                f"a box is its rows and its columns, whose product is {self.side}; not {shown(box)}", "box"
            )
        return sizes

    def _valid_boards(self, boards: Iterable[Any] | str) -> list[str]:
        given = [boards] if isinstance(boards, str) else listed(boards, "boards")
        if all(isinstance(row, str | list) and len(row) == self.side == len(given) for row in given):
            given = [given]  # the rows of one
        if len(given) > MOST_BOARDS:
            raise InvalidPuzzle(f"a Sudoku has at most {MOST_BOARDS} boards", "boards")
        valid = []
        for number, board in enumerate(given, 1):
            rows = listed(board, "boards")
            labels = [str(label) for row in rows for label in (row if isinstance(row, list | str) else [row])]
            regions = list(dict.fromkeys(labels))
            if len(labels) != self.cells or any(labels.count(it) not in (self.side, self.cells) for it in regions[:26]):
                raise InvalidPuzzle(f"board {number} must have {self.side} regions of {self.side} cells", "boards")
            valid.append("".join(_LABELS[regions.index(label)] for label in labels))
        return sorted(set(valid))

    def to_json(self) -> dict[str, Any]:
        regions = {"box": list(self.box), "boards": list(self.boards), "diagonals": self.diagonals}
        return {"family": self.family, "givens": self.givens, **regions, **thawed(self.variants)}

    @classmethod
    def from_rules(cls, rules: Any) -> Self:
        if rules.box and rules.boards:
            raise InvalidPuzzle("boards replace the boxes, so leave out one of the two", "box")
        variants = {key: getattr(rules, key) for key in variant_rules.KEYS if hasattr(rules, key)}
        return cls(rules.givens, list(rules.box), list(rules.boards), rules.diagonals, **variants)

    def to_message(self) -> dict[str, Any] | None:
        return None if self.variants else self.to_record()

    @classmethod
    def controls(cls) -> Controls:
        return Controls(ambiguous=cls("1234 34.. 2... 4..."), impossible=cls("12.. ..3. ...3 ...."))

    def captions_for_print(self) -> list[str]:
        sharing = [f"These {len(self.boards)} boards share one solution."] * (len(self.boards) > 1)
        return sharing + ["Each shaded diagonal has every digit once."] * self.diagonals

    def describe(self) -> str:
        kind = "jigsaw Sudoku" if self.boards else "Sudoku"
        facts = [f"{self.side}x{self.side} {kind}", counted(self.cells - self.givens.count(EMPTY), "given")]
        for key, value in self.variants.items():
            facts.append(key if value is True else counted(len(value), variant_rules.LISTS[key]))
        return ", ".join(facts + ["with diagonals"] * self.diagonals)

    def grids(self) -> list[str]:
        return [self.givens]

    # The rules

    @property
    def divisions(self) -> list[list[int]]:
        """For the boxes, or for each board: every cell's region, from 0."""
        if self.boards:
            return [list(map(_LABELS.index, board)) for board in self.boards]
        rows, columns = self.box
        return [[r // rows * rows + c // columns for r in range(self.side) for c in range(self.side)]]

    @property
    def units(self) -> dict[str, list[Cell]]:
        """The sets of cells that hold each symbol once, by name."""
        side = self.side
        units = {f"row {row + 1}": list(range(row * side, (row + 1) * side)) for row in range(side)}
        units |= {f"column {column_name(column)}": list(range(column, self.cells, side)) for column in range(side)}
        for number, division in enumerate(self.divisions, 1):
            of_board = f" of board {number}" if len(self.boards) > 1 else ""
            for cell, region in enumerate(division if max(division) else ()):
                name = f"region {_LABELS[region]}{of_board}" if self.boards else f"box {region + 1}"
                units.setdefault(name, []).append(cell)
        if self.diagonals:
            units["the falling diagonal"] = [at * (side + 1) for at in range(side)]
            units["the rising diagonal"] = [(at + 1) * (side - 1) for at in range(side)]
        return units

    @property
    def given_clues(self) -> dict[str, Cell]:
        """By name."""
        return {f"the {given} at {self.names[cell]}": cell for cell, given in enumerate(self.givens) if given != EMPTY}

    def shown_variables(self) -> dict[str, Any]:
        """Variants add digits up, so there they are numbers."""
        return {name: list(range(1, self.side + 1) if self.variants else SYMBOLS[: self.side]) for name in self.names}

    def state(self) -> Statement:
        clues: dict[str, Sequence[Constraint]] = {
            clue: [{"any": [f"{self.names[cell]}={self.givens[cell]}"]}] for clue, cell in self.given_clues.items()
        }
        for name, (key, item) in variant_rules.clues(self.variants).items():
            clues[name] = variant_rules.constraints_of(key, item, self.side)
        if self.variants:
            return self._statement_without_clues()._replace(clues=clues)
        return _plain_statement(self.side, tuple(self.box), tuple(self.boards), self.diagonals)._replace(clues=clues)

    def _statement_without_clues(self) -> Statement:
        names, units = self.names, self.units
        more = list(variant_rules.rules(self.variants, self.side))
        rules: list[Constraint] = [{"different": [names[cell] for cell in unit]} for unit in units.values()]
        rules += [rule for _, rule in more]
        return Statement(self.shown_variables(), names, rules, {}, [*units, *(name for name, _ in more)])

    def part_names(self) -> list[str]:
        return [*self.given_clues, *variant_rules.clues(self.variants)]

    def with_givens(self, givens: Any) -> Self:
        return self._with(givens=self._grid(_symbols_in(givens, "givens") or EMPTY * self.cells, "givens", EMPTY))

    def without(self, clues: Collection[str]) -> Self:
        struck = {cell for name, cell in self.given_clues.items() if name in clues}
        gone = [item for name, (_, item) in variant_rules.clues(self.variants).items() if name in clues]
        kept = {
            key: value is True or [it for it in value if not any(it is one for one in gone)]
            for key, value in self.variants.items()
        }
        givens = "".join(EMPTY if cell in struck else given for cell, given in enumerate(self.givens))
        return self._with(givens=givens, variants={key: value for key, value in kept.items() if value})

    def giving(self, values: Assignment) -> Self:
        return self.with_givens(self.to_text(self.to_bits(self.givens) | values.true))

    def broken_rules(self, solution: str) -> list[str]:
        broken = [
            f"{name} repeats a symbol"
            for name, unit in self.units.items()
            if len({solution[c] for c in unit}) < self.side
        ]
        if self.variants:
            values = {name: int(symbol) for name, symbol in zip(self.names, solution)}
            named = [(name, [rule]) for name, rule in variant_rules.rules(self.variants, self.side)]
            named += [(name, list(self.statement.clues[name])) for name in variant_rules.clues(self.variants)]
            broken += [f"it breaks {name}" for name, rules in named if not all(holds(rule, values) for rule in rules)]
        return broken + [
            f"it lacks {name}" for name, cell in self.given_clues.items() if solution[cell] != self.givens[cell]
        ]

    def are_solutions(self, packed: bytes) -> bool:
        return len(packed) % self.packed_size == 0 and all(
            bits.bit_count() == self.cells and EMPTY not in (text := self.to_text(bits)) and not self.broken_rules(text)
            for bits in unpack(packed, self.packed_size)
        )

    # The answer: a variable for each cell and symbol

    @property
    def answer_variables(self) -> int:
        return self.side**3

    def to_text(self, bits: int) -> str:
        side, all_symbols = self.side, (1 << self.side) - 1
        return "".join(
            (EMPTY + SYMBOLS)[(bits >> cell * side & all_symbols).bit_length()] for cell in range(self.cells)
        )

    def to_bits(self, text: str) -> int:
        return bits_of(cell * self.side + SYMBOLS.index(symbol) for cell, symbol in enumerate(text) if symbol != EMPTY)

    def values_in(self, marks: str) -> Assignment:
        grid, _, literals = marks.partition(" ")
        return Assignment(self.to_bits(grid), super().values_in(literals).false)

    def marks_for(self, values: Assignment) -> str:
        """A grid, and then any candidates that are ruled out in its empty cells."""
        grid = self.to_text(values.true)
        ruled_out = bits_of(variable for variable in members_of(values.false) if grid[variable // self.side] == EMPTY)
        return f"{grid} {super().marks_for(Assignment(false=ruled_out))}".strip()

    def parse_assignment(self, value: Any, field: str, partial: bool = False) -> str:
        """From a grid. Marks may also be literals, such as A1=5 and B2!=3, after a grid or by themselves."""
        if not partial:
            return self._grid(_symbols_in(value, field), field, "")
        words = value.split() if isinstance(value, str) else []
        literals = [word for word in words if "=" in word]
        grid = _symbols_in(" ".join(word for word in words if "=" not in word) if literals else value, field)
        placed = self.numbering.literals(Assignment(self.to_bits(self._grid(grid, field, EMPTY)))) if grid else []
        return self.marks_for(self.numbering.parse(placed + literals, field))

    def scenes(self, marks: str = "", highlights: Mapping[int, str] | None = None) -> list[Scene]:
        lit = {variable // self.side: style for variable, style in sorted((highlights or {}).items(), key=_focus_last)}
        shown_grid = [given if given != EMPTY else mark for given, mark in zip(self.givens, marks or self.givens)]
        units = self.units
        on_diagonals = {cell for name, unit in units.items() if name.endswith("diagonal") for cell in unit}
        squares = [
            Square(symbol.strip(EMPTY), self.givens[cell] != EMPTY, lit.get(cell, ""))
            for cell, symbol in enumerate(shown_grid)
        ]
        for cell in on_diagonals.union(*variant_rules.windows(self.variants)):
            squares[cell] = squares[cell]._replace(tint=1, shaded=True)
        pairs = [(a, b) for a, beside in enumerate(sides(*self.shape)) for b in beside if a < b]
        decorations = self._decorations(squares)
        decorations["candidates"] = self._candidates(marks, shown_grid, lit)
        return [
            Scene(
                self.side,
                squares,
                f"board {number}" * (len(self.boards) > 1),
                {(a, b) for a, b in pairs if of[a] != of[b]},
                **decorations,
            )
            for number, of in enumerate(self.divisions, 1)
        ]

    def _candidates(self, marks: str, grid: list[str], lit: Collection[Cell]) -> dict[Cell, str]:
        """Those of the highlighted cells, once the marks rule any out. Until then a player needs none."""
        ruled_out = self.values_in(marks).false if marks else 0
        units, found = self.units.values(), {}
        for cell in (cell for cell in lit if ruled_out and grid[cell] == EMPTY):
            seen = {grid[other] for unit in units if cell in unit for other in unit}
            left = (it for at, it in enumerate(SYMBOLS[: self.side]) if not ruled_out >> cell * self.side + at & 1)
            found[cell] = "".join(symbol for symbol in left if symbol not in seen)
        return found

    def _decorations(self, squares: list[Square]) -> dict[str, Any]:
        """The variants' parts of a scene. The cages' sums go into the squares."""
        items = {key: self.variants.get(key, ()) for key in variant_rules.LISTS}
        cells = {key: [self.cells_named(variant_rules.cells_of(it), key) for it in items[key]] for key in items}
        for cage, (first, *_) in zip(items["cages"], cells["cages"]):
            squares[first] = squares[first]._replace(caption=str(cage.get("sum", "")))
        dots = zip(items["dots"], cells.pop("dots"))
        return cells | {"edge_marks": {tuple(pair): "○" if dot["colour"] == "white" else "●" for dot, pair in dots}}

    def notes_for_print(self) -> list[str]:
        return [_SAID[key] for key in self.variants if key in _SAID]

    def _turned(self, symmetry: str, shape: tuple[int, int], name_of: Mapping[str, str]) -> Self:
        image = images(symmetry, *self.shape)
        box = self.box[::-1] if SYMMETRIES[symmetry].transpose else self.box
        variants = json.loads(CELL_NAME.sub(lambda name: name_of[name[0]], json.dumps(self.variants)))
        boards = [moved(board, image) for board in self.boards]
        return type(self)(moved(self.givens, image), box, boards, self.diagonals, **variants)

    def _turned_answer(self, answer: str, symmetry: str, name_of: Mapping[str, str]) -> str:
        return moved(answer, images(symmetry, *self.shape))

    def _same_puzzles(self) -> list[Self]:
        def relabelled(givens: str) -> str:
            return givens.translate(str.maketrans(dict(zip(dict.fromkeys(givens.replace(EMPTY, "")), SYMBOLS))))

        turned = super()._same_puzzles()
        return turned if self.variants else [it.with_givens(relabelled(it.givens)) for it in turned]


@lru_cache(maxsize=16)
def _plain_statement(side: int, box: tuple[int, ...], boards: tuple[str, ...], diagonals: bool) -> Statement:
    """That of an empty grid without variants."""
    empty = Sudoku(EMPTY * side * side, box, boards, diagonals)
    return empty._statement_without_clues()._replace(shape=(Sudoku.family, side, box, boards, diagonals))
