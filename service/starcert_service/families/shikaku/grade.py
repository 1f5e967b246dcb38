"""Shikaku's techniques: what all the rectangles that are left for a clue, or for a cell, have in common."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial, reduce
from operator import and_, or_
from typing import NamedTuple

from starcert_puzzles.bits import bits_of
from starcert_puzzles.families.shikaku import Shikaku
from starcert_puzzles.words import in_full
from starcert_service.grade.refutation import by_walking_or_cases
from starcert_service.grade.supposing import what_if
from starcert_service.grade.technique import Deduction, Position, Techniques
from starcert_service.grade.technique import Technique as Row


class Rectangle(NamedTuple):
    """Its sides are sets of answer variables."""

    name: str
    clue: str
    around: int
    inside: int


class Dividing(Position):
    """A rectangle is *left* unless a border crosses it, or a side around it is known to be none."""

    def __init__(self, puzzle: Shikaku, marks: str, work: int) -> None:
        super().__init__(puzzle, marks, work)
        self.puzzle, self.unit_names, self.board_of = puzzle, [], []
        given = puzzle.values_in(" ".join(puzzle.given_literals))
        self.mark(given.true, given.false)
        sides_of = defaultdict(list)
        for side, pair in enumerate(puzzle.pairs):
            for cell in pair:
                sides_of[cell].append(side)
        self.of_clue: dict[str, list[Rectangle]] = {puzzle.clue_name(cell): [] for cell in puzzle.clue_cells}
        self.of_cell: dict[str, list[Rectangle]] = {name: [] for name in puzzle.names}
        for clue in puzzle.clue_cells:
            for cells in puzzle.rectangles(clue):
                around = touched = 0
                for sides in (bits_of(sides_of[cell]) for cell in cells):
                    around, touched = around ^ sides, touched | sides
                names = puzzle.named(cells)
                rectangle = Rectangle(f"{names[0]}:{names[-1]}", puzzle.clue_name(clue), around, touched ^ around)
                for holder in (self.of_clue[rectangle.clue], *(self.of_cell[name] for name in names)):
                    holder.append(rectangle)

    def left(self, rectangles: list[Rectangle]) -> list[Rectangle]:
        self.pay(1 + len(rectangles) // 4)
        joined = ~self.open & ~self.stars
        return [it for it in rectangles if not it.inside & self.stars and not it.around & joined]

    def against(self, rectangles: list[Rectangle]) -> int:
        """The marks that rule any of these out."""
        return reduce(or_, (it.inside & self.stars | it.around & ~self.open & ~self.stars for it in rectangles), 0)

    def agreed(self, rectangles: list[Rectangle], left: list[Rectangle], reason: str) -> Iterator[Deduction]:
        """The sides on which all those that are left agree."""
        borders = self.open & reduce(and_, (it.around for it in left))
        joined = self.open & reduce(and_, (it.inside for it in left))
        if borders | joined:
            said = reason.format(in_full((it.name for it in left), "or"))
            yield Deduction(borders, joined, self.against(rectangles), [], said)

    def contradiction(self) -> Deduction | None:
        for groups, fault in ((self.of_clue, "{} has no room"), (self.of_cell, "no clue can reach {}")):
            for name, rectangles in groups.items():
                if not self.left(rectangles):
                    return Deduction(0, 0, self.against(rectangles), [], fault.format(name))
        return None


def _by_clue(position: Dividing, is_only: bool) -> Iterator[Deduction]:
    for clue, rectangles in position.of_clue.items():
        if (left := position.left(rectangles)) and (len(left) == 1) == is_only:
            yield from position.agreed(rectangles, left, f"{clue} has room only for {{}}")


def _by_cell(position: Dividing, by_one_clue: bool) -> Iterator[Deduction]:
    for cell, rectangles in position.of_cell.items():
        left = position.left(rectangles)
        if left and (len({it.clue for it in left}) == 1) == by_one_clue:
            reason = (
                f"only {left[0].clue} can reach {cell}, with {{}}" if by_one_clue else f"{cell} can only be in {{}}"
            )
            yield from position.agreed(rectangles, left, reason)


_EASY = [
    Row("only rectangle", "Beginner", 1, partial(_by_clue, is_only=True)),
    Row("common cells", "Beginner", 3, partial(_by_clue, is_only=False)),
    Row("only one reaches", "Medium", 8, partial(_by_cell, by_one_clue=True)),
    Row("ways to cover a cell", "Hard", 20, partial(_by_cell, by_one_clue=False)),
]
_trial = partial(what_if, easy=[row.find for row in _EASY], is_terse=True)
_ROWS = [
    *_EASY,
    Row("short trial of a side", "Hard", 30, partial(_trial, most_rounds=2)),
    Row("long trial of a side", "Expert", 60, partial(_trial, most_rounds=10**6)),
]

TABLE = Techniques[Shikaku](Dividing, _ROWS, refute=by_walking_or_cases)
