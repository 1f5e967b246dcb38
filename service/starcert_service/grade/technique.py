"""What a technique is, for any family."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from starcert_puzzles.grid import cell_name, cells_of, in_words
from starcert_puzzles.puzzle import OPEN, Puzzle


class Deduction(NamedTuple):
    """Sets of cells are integers, with bit i for cell i. It marks at least one open cell."""

    stars: int
    dots: int
    cells: int  # what it rests on
    units: Sequence[int]
    reason: str


class Technique(NamedTuple):
    name: str
    tier: str
    weight: int
    find: Callable[[Any], Iterator[Deduction]]
    applies: Callable[[Any], object] = bool  # to the puzzle of this position
    leans_on_uniqueness: bool = False
    enabled: bool = True


class OutOfWork(Exception):
    pass


class Position:
    """A puzzle part-way solved. Every technique is sound in any position that a solution agrees with."""

    unit_names: list[str]
    board_of: list[int]  # for each unit; 0 for a line

    def __init__(self, puzzle: Puzzle, marks: str, work: int) -> None:
        self.work, self.width = work, puzzle.width
        self.open, self.stars = (1 << puzzle.cells) - 1, 0
        for known in filter(None, (puzzle.givens, marks)):
            self.stars |= puzzle.to_bits(known)
            self.open &= puzzle.to_bits("".join(puzzle.symbols[it == OPEN] for it in known))

    def mark(self, stars: int, dots: int) -> None:
        self.stars |= stars
        self.open &= ~(stars | dots)

    def pay(self, work: int) -> None:
        self.work -= work
        if self.work < 0:
            raise OutOfWork

    def names(self, cells: int) -> list[str]:
        return [cell_name(cell, self.width) for cell in cells_of(cells)]

    def say(self, cells: int) -> str:
        return in_words(self.names(cells), 8)

    def say_units(self, units: Sequence[int]) -> str:
        """Units of a kind go together: 'rows 1, 2 and 5, and regions A and C of board 2'."""
        groups: dict[tuple[str, ...], list[str]] = {}
        for kind, name, *board in (self.unit_names[unit].split(" ", 2) for unit in units):
            groups.setdefault((kind, *board), []).append(name)
        return in_words(
            " ".join([kind + "s" * (len(names) > 1), in_words(names), *board])
            for (kind, *board), names in groups.items()
        )
