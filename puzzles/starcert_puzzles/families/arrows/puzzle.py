"""Arrows: one can leave when every cell from its head to the edge is empty, and all must leave."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple, Self

from starcert_puzzles.bits import bits_of, members_of
from starcert_puzzles.drawing.scene import Scene, Square
from starcert_puzzles.errors import InvalidPuzzle
from starcert_puzzles.frozen import thawed
from starcert_puzzles.general.grid_puzzle import StatedGrid, listed, valid_shape
from starcert_puzzles.general.statement import BOOL, Constraint, Statement
from starcert_puzzles.grid import SYMMETRIES, Cell, sides
from starcert_puzzles.puzzle import Assignment, Controls
from starcert_puzzles.source import Source
from starcert_puzzles.words import counted, in_full, in_words, plural, shown

HEADINGS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
LONGEST_SIDE = 64
MOST_ARROWS = 1000
_GLYPHS = {"up": "↑", "down": "↓", "left": "←", "right": "→"}


class Arrow(NamedTuple):
    """Sorted by their heads."""

    head: Cell
    cells: tuple[Cell, ...]  # from tail to head
    heading: str


class Arrows(StatedGrid):
    """Each arrow is a mapping of its `cells`, from tail to head, and its `heading`. It is named by its head's cell.

    In a wave, every free arrow leaves. The solution is the waves, such as D1 E4 / C3. Marks are those that have left.
    """

    family = "arrows"
    can_be_ambiguous = False
    how_to_change = "`without` gives a changed copy"

    def __init__(
        self,
        width: int,
        height: int,
        arrows: Iterable[Mapping[str, Any]],
        name: str = "",
        answer: Any = None,
        source: Source | None = None,
    ) -> None:
        self.shape = valid_shape(width, height, LONGEST_SIDE)
        self.bodies = sorted(self._arrow(arrow, number) for number, arrow in enumerate(listed(arrows, "arrows"), 1))
        if not 1 <= len(self.bodies) <= MOST_ARROWS:
            raise InvalidPuzzle(f"a board has 1 to {MOST_ARROWS:,} arrows", "arrows")
        ((cell, times),) = Counter(cell for arrow in self.bodies for cell in arrow.cells).most_common(1)
        if times > 1:
            raise InvalidPuzzle(f"arrows overlap at {self.names[cell]}", "arrows")
        super().__init__(name, answer, source)

    def _arrow(self, given: Any, number: int) -> Arrow:
        if not isinstance(given, Mapping) or given.keys() - {"name", "id", "color", "colour"} != {"cells", "heading"}:
            raise InvalidPuzzle(
                f"each of the arrows has just cells and a heading, but number {number} is {shown(given)}", "arrows"
            )
        cells = tuple(self.cells_named(listed(given["cells"], "arrows"), "arrows"))
        if not cells or any(b not in sides(*self.shape)[a] for a, b in pairwise(cells)):
            raise InvalidPuzzle(f"arrow {number} needs cells, each beside the one before", "arrows")
        if given["heading"] not in list(HEADINGS):
            raise InvalidPuzzle(
                f"arrow {number} must head up, down, left or right, not {shown(given['heading'])}", "arrows"
            )
        return Arrow(cells[-1], cells, given["heading"])

    @property
    def arrows(self) -> list[dict[str, Any]]:
        """In the reading order of their heads."""
        return self._frozen([{"cells": self.cell_names(it.cells), "heading": it.heading} for it in self.bodies])

    def to_json(self) -> dict[str, Any]:
        return {"family": self.family, "width": self.width, "height": self.height, "arrows": thawed(self.arrows)}

    @classmethod
    def from_rules(cls, rules: Any) -> Self:
        return cls(rules.width, rules.height, rules.arrows)

    @classmethod
    def from_message(cls, message: Any) -> Self:
        return cls(message.width, message.height, [{"cells": it.cells, "heading": it.heading} for it in message.arrows])

    def to_message(self) -> dict[str, Any] | None:
        return self.to_record()

    @classmethod
    def controls(cls) -> Controls:
        coiled = cls(2, 2, [{"cells": "A1 A2 B2 B1", "heading": "left"}])
        return Controls(coiled, cls(3, 1, [{"cells": "A1", "heading": "right"}, {"cells": "C1", "heading": "left"}]))

    def describe(self) -> str:
        return f"{self.width}x{self.height}, {counted(len(self.bodies), 'arrow')}"

    # The rules

    @cached_property
    def blockers(self) -> list[set[int]]:
        """For each arrow, those that are in its way, maybe itself."""
        owner = {cell: at for at, arrow in enumerate(self.bodies) for cell in arrow.cells}
        found = []
        for arrow in self.bodies:
            (row, column), (down, across) = divmod(arrow.head, self.width), HEADINGS[arrow.heading]
            line = [(row + n * down, column + n * across) for n in range(1, max(self.shape))]
            cells = [r * self.width + c for r, c in line if 0 <= r < self.height and 0 <= c < self.width]
            found.append({owner[cell] for cell in cells if cell in owner})
        return self._frozen(found)

    def free_after(self, gone: set[int]) -> list[int]:
        """The arrows that can leave once these have."""
        return [at for at, blockers in enumerate(self.blockers) if at not in gone and blockers <= gone]

    @cached_property
    def waves(self) -> list[list[int]]:
        """As long as any arrow is free."""
        waves: list[list[int]] = []
        gone: set[int] = set()
        while wave := self.free_after(gone):
            waves.append(wave)
            gone.update(wave)
        return self._frozen(waves)

    def shown_variables(self) -> dict[str, str]:
        return {self.names[arrow.head]: BOOL for arrow in self.bodies}

    def state(self) -> Statement:
        """A helper says that an arrow has left within so many waves. It allows one wave more than there seem to be."""
        heads, last = list(self.shown_variables()), len(self.waves) + 1
        gone = [[f"{head} by {wave}" for head in heads] for wave in range(last)] + [heads]
        rules: list[Constraint] = [{"count": gone[0], "max": 0}, {"count": heads, "min": len(heads)}]
        for before, after in pairwise(gone):
            for has_left, blockers in zip(after, self.blockers):
                rules += ({"any": [f"!{has_left}", before[blocker]]} for blocker in blockers)
        return Statement(dict.fromkeys((name for names in gone for name in names), BOOL), heads, rules, {})

    def part_names(self) -> list[str]:
        return []

    def without(self, clues: Collection[str]) -> Self:
        """A copy without the arrows that have these heads."""
        return type(self)(*self.shape, [arrow for arrow in self.arrows if arrow["cells"][-1] not in clues])

    # The answer: a variable for each arrow, which says that it leaves, and in its own wave

    def to_text(self, bits: int) -> str:
        return " / ".join(" ".join(self.variable_names(at for at in wave if bits >> at & 1)) for wave in self.waves)

    def to_bits(self, text: str) -> int:
        stated = [wave.split() for wave in text.split("/")]
        times = Counter(name for wave in stated for name in wave)
        right = [
            at for wave, names in zip(self.waves, stated) for at in wave if self.names[self.bodies[at].head] in names
        ]
        return bits_of(at for at in right if times[self.names[self.bodies[at].head]] == 1)

    def parse_assignment(self, value: Any, field: str, partial: bool = False) -> str:
        """From text, or from a list of waves."""
        waves = value.split("/") if isinstance(value, str) else listed(value, field)
        arrows = [self.numbering.parse(map(str, listed(wave, field)), field).true for wave in waves]
        if partial:
            return self.marks_for(Assignment(bits_of({at for wave in arrows for at in members_of(wave)})))
        return " / ".join(" ".join(self.variable_names(members_of(wave))) for wave in arrows).strip(" /")

    def broken_rules(self, solution: str) -> list[str]:
        right = self.to_bits(solution)
        wrong = self.variable_names(at for at in range(len(self.bodies)) if not right >> at & 1)
        return [f"it doesn't have {in_words(wrong, 6)} in the right wave"] if wrong else []

    def say_values(self, values: Assignment) -> str:
        names = self.variable_names(members_of(values.true))
        return f"the {plural('arrow', len(names))} at {in_full(names)} can leave" if names else ""

    def scenes(self, marks: str = "", highlights: Mapping[int, str] | None = None) -> list[Scene]:
        """Arrows that have left are gone, unless they are highlighted."""
        lit, gone = highlights or {}, self.values_in(marks).true
        return [self._scene({at: "" for at in range(len(self.bodies)) if at in lit or not gone >> at & 1}, lit)]

    def solution_scenes(self, solution: str, highlights: Mapping[int, str] | None = None) -> list[Scene]:
        """Each head has the number of its wave."""
        numbers = {at: str(number) for number, wave in enumerate(self.waves if solution else (), 1) for at in wave}
        return [self._scene({at: numbers.get(at, "") for at in range(len(self.bodies))}, highlights or {})]

    def _scene(self, notes: Mapping[int, str], lit: Mapping[int, str]) -> Scene:
        scene = Scene(self.width, [Square()] * self.cells)
        for at, note in notes.items():
            arrow = self.bodies[at]
            for cell in arrow.cells:
                scene.squares[cell] = Square(tint=at)
            scene.squares[arrow.head] = Square(_GLYPHS[arrow.heading] + note, highlight=lit.get(at, ""), tint=at)
            scene.lines.update((min(pair), max(pair)) for pair in pairwise(arrow.cells))
        return scene

    def _turned(self, symmetry: str, shape: tuple[int, int], name_of: Mapping[str, str]) -> Self:
        transpose, flip_rows, flip_columns = SYMMETRIES[symmetry]

        def turned(heading: str) -> str:
            down, across = HEADINGS[heading][::-1] if transpose else HEADINGS[heading]
            step = (-down if flip_rows else down, -across if flip_columns else across)
            return next(name for name, its_step in HEADINGS.items() if its_step == step)

        arrows = [
            {"cells": [name_of[name] for name in it["cells"]], "heading": turned(it["heading"])} for it in self.arrows
        ]
        return type(self)(*shape, arrows)
