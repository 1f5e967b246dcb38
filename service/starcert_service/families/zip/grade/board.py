"""What some steps of a Zip force, and how they can go wrong.

A set of steps is an integer. Bit c is the step from cell c to its right, and bit `cells + c` the one down from it.
`taken` are the steps that the path takes, and `possible` those that it still may, the taken ones among them.
"""

from collections.abc import Iterator
from functools import reduce
from operator import or_
from typing import NamedTuple

from starcert_puzzles.bits import bits_of, members_of
from starcert_puzzles.families.zip.puzzle import Zip

FULL = "{} has all its steps"
CORNER = "{} has no other way"
LOOP = "joining {} and {} would close a loop"
ORDER = "joining {} and {} would put the numbers out of order"
EARLY_END = "joining {} and {} would end the path too soon"


class Move(NamedTuple):
    """Something that is forced. One that takes and drops nothing is a contradiction."""

    reason: str  # with a place for each cell's name
    cells: tuple[int, ...]
    rests_on: int  # steps
    takes: int = 0
    drops: int = 0


class Piece(NamedTuple):
    """A stretch of taken steps, seen from one of its ends."""

    cells: int
    steps: int
    numbers: list[int]  # the nearest first


class Board:
    """One puzzle's cells, steps and numbers."""

    def __init__(self, puzzle: Zip) -> None:
        self.width, self.size = puzzle.width, puzzle.cells
        self.cells = (1 << self.size) - 1 & ~bits_of(puzzle.void_cells)
        self.bit_of = {(a, b): a + self.size * (b - a == self.width) for a, b in puzzle.steps}
        self.pair_of = {bit: pair for pair, bit in self.bit_of.items()}
        self.steps_at = [0] * self.size
        for pair, bit in self.bit_of.items():
            for cell in pair:
                self.steps_at[cell] |= 1 << bit
        self.numbered = list(puzzle.number_cells)
        self.number_at = {cell: number for number, cell in enumerate(self.numbered, 1)}
        self.ends = 1 << self.numbered[0] | 1 << self.numbered[-1]

    def _tally(self, steps: int) -> tuple[int, int, int]:
        """The cells with at least one of these steps, two, and three."""
        across, down = steps & (1 << self.size) - 1, steps >> self.size
        one = two = three = 0
        for cells in (across, across << 1, down, down << self.width):
            one, two, three = one | cells, two | one & cells, three | two & cells
        return one, two, three

    def moves(self, taken: int, possible: int) -> Iterator[Move]:
        """A contradiction, if there is one near at hand, and then all that is forced."""
        (one, two, three), (may_one, may_two, may_three) = self._tally(taken), self._tally(possible)
        ends, inner, free = self.ends, self.cells & ~self.ends, possible & ~taken
        for cell in members_of(ends & ~may_one | inner & ~may_two):
            yield Move("{} is a dead end", (cell,), self.steps_at[cell])
        for cell in members_of(ends & two | three):
            yield Move("{} has too many steps", (cell,), self.steps_at[cell])
        undecided, full = self._tally(free)[0], ends & one | two
        for cell in members_of(undecided & full):
            yield Move(FULL, (cell,), self.steps_at[cell] & taken, drops=self.steps_at[cell] & free)
        for cell in members_of(undecided & ~full & (ends & ~may_two | inner & ~may_three)):
            yield Move(CORNER, (cell,), self.steps_at[cell] & ~possible, takes=self.steps_at[cell] & free)
        if not three:
            yield from self._by_pieces(taken, free, one & ~two, one)

    def _pieces(self, taken: int, tips: int) -> dict[int, Piece]:
        pieces = {}
        for tip in members_of(tips):
            if tip not in pieces:
                cell, path, steps = tip, [tip], 0
                while onward := self.steps_at[cell] & taken & ~steps:
                    steps |= onward
                    path.append(cell := sum(self.pair_of[onward.bit_length() - 1]) - cell)
                numbers = [self.number_at[it] for it in path if it in self.number_at]
                pieces[tip] = Piece(bits_of(path), steps, numbers)
                pieces[cell] = pieces[tip]._replace(numbers=numbers[::-1])
        return pieces

    def _by_pieces(self, taken: int, free: int, tips: int, touched: int) -> Iterator[Move]:
        pieces = self._pieces(taken, tips)
        for tip, piece in pieces.items():
            touched &= ~piece.cells
            if len(piece.numbers) > 1 and any(abs(a - b) != 1 for a, b in zip(piece.numbers, piece.numbers[1:])):
                yield Move("the path from {} meets numbers out of order", (tip,), piece.steps)
            elif len(piece.numbers) == len(self.numbered) and piece.cells != self.cells:
                yield Move("the path through {} ends too soon", (tip,), piece.steps)
        if touched:
            yield Move("there is a loop through {}", (touched.bit_length() - 1,), taken)
        lone = (cell for cell in self.numbered if not self.steps_at[cell] & taken)
        pieces |= {cell: Piece(1 << cell, 0, [self.number_at[cell]]) for cell in lone}
        for cell, own in pieces.items():
            for bit in members_of(self.steps_at[cell] & free):
                beyond = sum(self.pair_of[bit]) - cell
                if beyond > cell and (other := pieces.get(beyond)) and (reason := self._against(own, other)):
                    yield Move(reason, (cell, beyond), own.steps | other.steps, drops=1 << bit)

    def _against(self, one: Piece, other: Piece) -> str:
        if one.cells == other.cells:
            return LOOP
        if one.numbers and other.numbers and abs(one.numbers[0] - other.numbers[0]) != 1:
            return ORDER
        has_all = len(one.numbers) + len(other.numbers) == len(self.numbered)
        return EARLY_END if has_all and one.cells | other.cells != self.cells else ""

    def _spread(self, cells: int, steps: int, barred: int) -> int:
        """The cells that these lead to, without going on from a barred one."""
        across, down, width = steps & (1 << self.size) - 1, steps >> self.size, self.width
        reached = new = cells
        while new:
            new = ((new & across) << 1 | new >> 1 & across | (new & down) << width | new >> width & down) & ~reached
            reached |= new
            new &= ~barred
        return reached

    def out_of_reach(self, taken: int, possible: int) -> Move | None:
        """A number that can't get to the next, or a cell that is on no way between two."""
        numbered = bits_of(self.numbered)
        held = [self._spread(1 << cell, taken, numbered) & ~numbered | 1 << cell for cell in self.numbered]
        all_held, usable = reduce(or_, held), 0
        for at, (first, second) in enumerate(zip(self.numbered, self.numbered[1:])):
            others = all_held & ~held[at] & ~held[at + 1]
            reached = self._spread(1 << first, possible, others | 1 << second)
            if not reached >> second & 1:
                return Move(f"the {at + 1} at {{}} can't get to the {at + 2} at {{}}", (first, second), -1)
            usable |= reached & self._spread(1 << second, possible, others | 1 << first) & ~others
        if stranded := self.cells & ~usable:
            return Move("{} is on no way from one number to the next", (stranded.bit_length() - 1,), -1)
        return None
