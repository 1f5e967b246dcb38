"""A Takuzu part-way solved. `stars` holds the 1s, and a deduction's `dots` are 0s.

A set of cells is an integer, with bit i for cell i. So `cells >> step` is the cells that come `step`
before one of these, and shifts test a pattern at every place in the grid at once.
"""

from collections.abc import Sequence

from starcert_puzzles.bits import bits_of
from starcert_puzzles.families.takuzu.puzzle import Takuzu
from starcert_puzzles.grid import column_name
from starcert_service.grade.technique import Deduction, Position


class BinaryPosition(Position):
    """Units are numbered: rows, then columns."""

    def __init__(self, puzzle: Takuzu, marks: str, work: int) -> None:
        super().__init__(puzzle, marks, work)
        self.puzzle = puzzle
        self.words = puzzle.symbol_names
        width, height = puzzle.shape
        rows = [range(row * width, (row + 1) * width) for row in range(height)]
        columns = [range(column, puzzle.cells, width) for column in range(width)]
        self.lines = rows + columns  # the cells of each unit, in order
        self.units = [bits_of(line) for line in self.lines]  # the same, as sets
        self.axes = (range(height), range(height, height + width))  # the units that are rows, and the columns
        self.unit_names = [f"row {row + 1}" for row in range(height)]
        self.unit_names += [f"column {column_name(column)}" for column in range(width)]
        self.board_of = [0] * len(self.lines)
        self.signs = {(first, second): same for first, second, same in puzzle.links}  # True for =, False for x
        self.all_cells = (1 << puzzle.cells) - 1
        # Across, then down: the step to the next cell, and the cells where three in a row can start.
        self.directions = [
            (1, bits_of(cell for row in rows for cell in row[:-2])),
            (width, bits_of(cell for column in columns for cell in column[:-2])),
        ]
        self.known_completions: dict[tuple[int, int, int], tuple[int, int]] = {}  # see lines.completions

    def having(self, value: int) -> int:
        """The cells that are known to hold this value."""
        return self.stars if value else self.all_cells & ~self.stars & ~self.open

    def line_of(self, cell: int, step: int) -> int:
        """The unit through this cell, in the direction that has this step."""
        row, column = divmod(cell, self.width)
        return row if step == 1 else self.puzzle.height + column


def set_to(value: int, cells: int, rests_on: int, units: Sequence[int], reason: str) -> Deduction:
    """The deduction that these cells hold this value."""
    if value:
        return Deduction(cells, 0, rests_on, units, reason)
    return Deduction(0, cells, rests_on, units, reason)
