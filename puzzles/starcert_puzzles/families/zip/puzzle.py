"""Zip: one path through every cell, which meets the numbers in order and crosses no wall."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Any, Self

from starcert_puzzles.bits import bits_of, members_of, unpack
from starcert_puzzles.drawing.scene import Edge, Scene, Square
from starcert_puzzles.errors import InvalidPuzzle
from starcert_puzzles.general.grid_puzzle import CELL_NAME, StatedGrid, listed, names_of_cells, valid_shape
from starcert_puzzles.general.statement import BOOL, Statement
from starcert_puzzles.grid import Cell, sides
from starcert_puzzles.limits import MAX_SIDE
from starcert_puzzles.puzzle import Assignment, Controls
from starcert_puzzles.source import Source
from starcert_puzzles.words import counted, in_full, in_words, shown

MOST_NUMBERS = 200


@lru_cache(maxsize=16)
def _edges_by_wall(width: int, height: int) -> dict[str, Edge]:
    """Every wall that a grid can have, written either way round."""
    names = names_of_cells(width, height)
    pairs = ((cell, other) for cell, beside in enumerate(sides(width, height)) for other in beside)
    return {f"{names[cell]}|{names[other]}": (min(cell, other), max(cell, other)) for cell, other in pairs}


class Zip(StatedGrid):
    """The path starts on the first of `numbers` and ends on the last. Walls are written like A1|B1.

    A solution is the path's cells in order, with spaces between. So are marks, as far as the path has come.
    """

    family = "zip"
    how_to_change = "`with_clues` and `without` give a changed copy"

    def __init__(
        self,
        width: int,
        height: int,
        numbers: Iterable[str] | str,
        walls: Iterable[str] | str = (),
        voids: Iterable[str] | str = (),
        name: str = "",
        answer: Any = None,
        source: Source | None = None,
    ) -> None:
        self.shape = valid_shape(width, height, MAX_SIDE)
        self.number_cells = self.cells_named(listed(numbers, "numbers"), "numbers")
        self.void_cells = sorted(set(self.cells_named(listed(voids, "voids"), "voids")))
        usual = _edges_by_wall(width, height)
        self.wall_edges = sorted({usual.get(str(wall)) or self._wall(wall) for wall in listed(walls, "walls")})
        if not 2 <= len(self.number_cells) <= MOST_NUMBERS:
            raise InvalidPuzzle(f"a Zip has 2 to {MOST_NUMBERS} numbers, not {len(self.number_cells)}", "numbers")
        if len({*self.number_cells, *self.void_cells}) < len(self.number_cells) + len(self.void_cells):
            ((cell, _),) = Counter(self.number_cells + self.void_cells).most_common(1)
            fault = "is a void, but has a number" if cell in self.void_cells else "has two numbers"
            raise InvalidPuzzle(f"{self.names[cell]} {fault}", "numbers")
        super().__init__(name, answer, source)

    def _wall(self, wall: Any) -> Edge:
        ends = str(wall).split("|")
        if len(ends) != 2:
            raise InvalidPuzzle(f"a wall is written like A1|B1, not {shown(wall)}", "walls")
        first, second = sorted(self.cells_named(ends, "walls"))
        if second not in sides(*self.shape)[first]:
            raise InvalidPuzzle(f"the wall {wall} is not between neighbours", "walls")
        return first, second

    @property
    def numbers(self) -> list[str]:
        """The numbered cells, in order."""
        return self._frozen([self.names[cell] for cell in self.number_cells])

    @property
    def walls(self) -> list[str]:
        """In reading order."""
        return self._frozen([f"{self.names[first]}|{self.names[second]}" for first, second in self.wall_edges])

    @property
    def voids(self) -> list[str]:
        """In reading order."""
        return self._frozen([self.names[cell] for cell in self.void_cells])

    def to_json(self) -> dict[str, Any]:
        clues = {"numbers": list(self.numbers), "walls": list(self.walls), "voids": list(self.voids)}
        return {"family": self.family, "width": self.width, "height": self.height, **clues}

    @classmethod
    def from_rules(cls, rules: Any) -> Self:
        return cls(rules.width, rules.height, rules.numbers, rules.walls, rules.voids)

    def to_message(self) -> dict[str, Any] | None:
        return self.to_record()

    @classmethod
    def controls(cls) -> Controls:
        return Controls(ambiguous=cls(3, 3, "A1 C3"), impossible=cls(3, 2, "A1 B2 B1 C2", "A1|A2"))

    def describe(self) -> str:
        facts = [f"{self.width}x{self.height} Zip", counted(len(self.number_cells), "number")]
        facts += [counted(len(parts), noun) for parts, noun in ((self.walls, "wall"), (self.voids, "void")) if parts]
        return ", ".join(facts)

    # The clues

    @property
    def wall_clues(self) -> dict[str, Edge]:
        """By name."""
        return {f"the wall between {self.names[a]} and {self.names[b]}": (a, b) for a, b in self.wall_edges}

    @property
    def number_clues(self) -> dict[str, int]:
        """The inner numbers, by name."""
        return {f"the {number} at {name}": number for number, name in enumerate(self.numbers[1:-1], 2)}

    def state(self) -> Statement:
        from .rules import statement

        return statement(self)

    def part_names(self) -> list[str]:
        return [*self.wall_clues, *self.number_clues]

    def with_clues(self, numbers: Iterable[str], walls: Iterable[str]) -> Self:
        """The same grid with these numbers and walls."""
        return type(self)(*self.shape, numbers, walls, self.voids, self.name, self.answer, self.source)

    def without(self, clues: Collection[str]) -> Self:
        struck = {number for name, number in self.number_clues.items() if name in clues}
        numbers = [name for number, name in enumerate(self.numbers, 1) if number not in struck]
        return self.with_clues(numbers, [wall for wall, name in zip(self.walls, self.wall_clues) if name not in clues])

    # The answer: a variable for each pair of neighbours, which says that the path steps between them

    @cached_property
    def steps(self) -> dict[Edge, int]:
        """Each pair of neighbours that are no voids, with its answer variable."""
        voids = set(self.void_cells)
        pairs = ((a, b) for a, beside in enumerate(sides(*self.shape)) for b in beside if a < b)
        return self._frozen({pair: variable for variable, pair in enumerate(filter(voids.isdisjoint, pairs))})

    def shown_variables(self) -> dict[str, str]:
        return {f"{self.names[a]}-{self.names[b]}": BOOL for a, b in self.steps}

    @property
    def answer_variables(self) -> int:
        return len(self.steps) if self.void_cells else 2 * self.cells - self.width - self.height

    def path_of(self, bits: int) -> list[Cell]:
        """From the first number, as far as these steps lead."""
        beside: dict[Cell, list[Cell]] = {}
        for (a, b), variable in self.steps.items():
            if bits >> variable & 1:
                beside.setdefault(a, []).append(b)
                beside.setdefault(b, []).append(a)
        path = {self.number_cells[0]: None}
        while onward := [cell for cell in beside.get(next(reversed(path)), ()) if cell not in path]:
            path[onward[0]] = None
        return list(path)

    def _steps_along(self, path: list[Cell]) -> int:
        pairs = {(min(pair), max(pair)) for pair in pairwise(path)}
        return bits_of(self.steps[pair] for pair in pairs if pair in self.steps)

    def to_text(self, bits: int) -> str:
        return " ".join(self.names[cell] for cell in self.path_of(bits))

    def to_bits(self, text: str) -> int:
        """Steps alone can't show a jump or a path that runs backward, so such an answer has none."""
        path = self.cells_named(text.split(), "answer")
        bits = self._steps_along(path)
        return bits if path[:1] == self.number_cells[:1] and bits.bit_count() == len(path) - 1 else 0

    def values_in(self, marks: str) -> Assignment:
        if "-" in marks:
            return super().values_in(marks)
        return Assignment(self._steps_along(self.cells_named(marks.split(), "marks")))

    def parse_assignment(self, value: Any, field: str, partial: bool = False) -> str:
        """From the cells' names or indexes in order, or from rows that give each cell's step from 0."""
        items = listed(value, field)
        if partial and any("-" in str(item) for item in items):
            return super().parse_assignment(items, field, partial)
        if items and all(isinstance(row, list) for row in items):
            steps = [step for row in items for step in row]
            if len(steps) != self.cells:
                raise InvalidPuzzle(f"the {field}'s rows of steps don't fit the grid", field)
            visited = sorted((step, cell) for cell, step in enumerate(steps) if type(step) is int and step >= 0)
            items = [cell for _, cell in visited if cell not in self.void_cells]
        names = self.names
        path = self.cells_named([names[it] if type(it) is int and 0 <= it < len(names) else it for it in items], field)
        if partial and self._steps_along(path).bit_count() < len(path) - 1:
            raise InvalidPuzzle(f"the {field} must be a path, each of whose cells is beside the one before", field)
        if not path and not partial:
            raise InvalidPuzzle(f"the {field} has no cells", field)
        return " ".join([names[cell] for cell in path])

    def _faults(self, path: list[Cell]) -> Iterator[str]:
        visits, walls = Counter(path), set(self.wall_edges)
        if missed := [name for cell, name in enumerate(self.names) if not visits[cell] and cell not in self.void_cells]:
            yield f"it misses {in_words(missed, 6)}"
        yield from (f"it visits {self.names[cell]} twice" for cell, times in visits.items() if times > 1)
        for a, b in pairwise(path):
            pair = (min(a, b), max(a, b))
            if pair not in self.steps or pair in walls:
                yield f"it can't step from {self.names[a]} to {self.names[b]}"
        if (path[0], path[-1]) != (self.number_cells[0], self.number_cells[-1]):
            yield "it doesn't run from the first number to the last"
        elif not missed and list(filter(set(self.number_cells).__contains__, visits)) != self.number_cells:
            yield "it meets the numbers out of order"

    def broken_rules(self, solution: str) -> list[str]:
        return list(self._faults(self.cells_named(solution.split(), "answer")))

    def are_solutions(self, packed: bytes) -> bool:
        steps_wanted = self.cells - len(self.void_cells) - 1
        return len(packed) % self.packed_size == 0 and all(
            bits.bit_count() == steps_wanted and not any(self._faults(self.path_of(bits)))
            for bits in unpack(packed, self.packed_size)
        )

    def say_values(self, values: Assignment) -> str:
        """The steps that are taken say enough, if there are any."""
        steps = in_full(self.variable_names(members_of(values.true or values.false)))
        return steps and f"the path {'takes' if values.true else 'avoids'} {steps}"

    def scenes(self, marks: str = "", highlights: Mapping[int, str] | None = None) -> list[Scene]:
        pairs = list(self.steps)
        lit = {cell: style for variable, style in (highlights or {}).items() for cell in pairs[variable]}
        numbers = {cell: str(number) for number, cell in enumerate(self.number_cells, 1)}
        squares = [
            Square(numbers.get(cell, ""), cell in numbers, lit.get(cell, ""), blocked=cell in self.void_cells)
            for cell in range(self.cells)
        ]
        lines = {pairs[variable] for variable in members_of(self.values_in(marks).true)}
        return [Scene(self.width, squares, borders=set(self.wall_edges), lines=lines)]

    def _turned(self, symmetry: str, shape: tuple[int, int], name_of: Mapping[str, str]) -> Self:
        def turned(texts: list[str]) -> list[str]:
            return [CELL_NAME.sub(lambda name: name_of[name[0]], text) for text in texts]

        return type(self)(*shape, turned(self.numbers), turned(self.walls), turned(self.voids))

    def _same_puzzles(self) -> list[Self]:
        turned = super()._same_puzzles()
        return turned + [same.with_clues(reversed(same.numbers), same.walls) for same in turned]
