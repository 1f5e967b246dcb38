"""A Takuzu part-way solved. `stars` holds the 1s."""

from collections.abc import Sequence

from starcert_puzzles.families.takuzu.puzzle import Takuzu
from starcert_puzzles.grid import bits_of, column_name

from ..technique import Deduction, Position


class BinaryPosition(Position):
    """Units are numbered: rows, then columns."""

    def __init__(self, puzzle: Takuzu, marks: str, work: int) -> None:
        super().__init__(puzzle, marks, work)
        self.puzzle, (width, height) = puzzle, puzzle.shape
        self.lines = [range(row * width, (row + 1) * width) for row in range(height)]
        self.lines += [range(column, puzzle.cells, width) for column in range(width)]
        self.units = [bits_of(line) for line in self.lines]
        self.unit_names = [f"row {at + 1}" for at in range(height)] + [
            f"column {column_name(at)}" for at in range(width)
        ]
        self.board_of = [0] * len(self.lines)
        self.signs = {(first, second): same for first, second, same in puzzle.links}
        self.everything = (1 << puzzle.cells) - 1
        # For each direction: the step to the next cell, and the cells that begin three in a row.
        self.directions = [
            (1, bits_of(cell for line in self.lines[:height] for cell in line[:-2])),
            (width, bits_of(cell for line in self.lines[height:] for cell in line[:-2])),
        ]
        self.completions: dict[tuple[int, int, int], tuple[int, int]] = {}

    def having(self, value: int) -> int:
        return self.stars if value else self.everything & ~self.stars & ~self.open

    def line_of(self, cell: int, step: int) -> int:
        return cell // self.width if step == 1 else self.puzzle.height + cell % self.width


def setting(value: int, cells: int, rests_on: int, units: Sequence[int], reason: str) -> Deduction:
    return Deduction(cells * value, cells * (1 - value), rests_on, units, reason)
