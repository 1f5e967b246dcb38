"""A Star Battle part-way solved, and the questions that every technique asks of it."""

from collections.abc import Callable, Iterable
from functools import cache, cached_property
from typing import Any

from starcert_puzzles.families.star_battle.puzzle import StarBattle
from starcert_puzzles.families.star_battle.rules import regions
from starcert_puzzles.grid import bits_of, cells_of, column_name, images, touch

from ..technique import Position

Live = tuple[int, int, int]  # a unit that still needs stars: its index, its open cells, its need


@cache
def _geometry(n: int) -> tuple[list[int], list[int], list[str]]:
    around = [range(max(0, cell - n - 1), min(n * n, cell + n + 2)) for cell in range(n * n)]
    near = [bits_of(other for other in around[cell] if touch(cell, other, n)) for cell in range(n * n)]
    lines = [bits_of(range(row * n, row * n + n)) for row in range(n)]
    lines += [bits_of(range(column, n * n, n)) for column in range(n)]
    return near, lines, [f"row {at + 1}" for at in range(n)] + [f"column {column_name(at)}" for at in range(n)]


class StarPosition(Position):
    """Units are numbered: rows, columns, then each board's regions."""

    def __init__(self, puzzle: StarBattle, marks: str, work: int) -> None:
        super().__init__(puzzle, marks, work)
        self.puzzle, self.n, self.k = puzzle, puzzle.size, puzzle.stars
        n = self.n
        self.near, lines, names = _geometry(n)
        self.units, self.unit_names, self.board_of = list(lines), list(names), [0] * (2 * n)
        self.units_of = [[cell // n, n + cell % n] for cell in range(n * n)]
        self.boards: list[range] = []
        for number, board in enumerate(puzzle.boards, 1):
            first, of_board = len(self.units), f" of board {number}" * (len(puzzle.boards) > 1)
            for label, cells in sorted(regions(board).items()):
                for cell in cells:
                    self.units_of[cell].append(len(self.units))
                self.units.append(bits_of(cells))
                self.unit_names.append(f"region {label}{of_board}")
                self.board_of.append(number)
            self.boards += [range(first, len(self.units))] if len(self.units) > first else []
        self.axes = (range(n), range(n, 2 * n))
        self.open &= ~bits_of(puzzle.voids)
        self.needs = [self.k - (unit & self.stars).bit_count() for unit in self.units]
        self.unshaded = self.stars  # stars that may still have open cells in their shadow
        self.lasting: dict[Any, Any] = {}  # answers that stay true as marks are added
        self.fits: dict[tuple[int, int], int] = {}
        self.mark(0, 0)

    def mark(self, stars: int, dots: int) -> None:
        for cell in cells_of(stars & ~self.stars):
            for unit in self.units_of[cell]:
                self.needs[unit] -= 1
        self.stars |= stars
        self.unshaded |= stars
        self.open = free = self.open & ~(stars | dots)
        self.opens = [unit & free for unit in self.units]
        self.live: list[Live] = [it for it in zip(range(len(self.units)), self.opens, self.needs) if it[2] > 0]
        self._current: dict[Any, Any] = {}

    def current(self, work_out: Callable[..., Any], *arguments: Any) -> Any:
        """Works something out once for this position."""
        key = (work_out, *arguments)
        if key not in self._current:
            self._current[key] = work_out(self, *arguments)
        return self._current[key]

    def regions(self, board: range) -> list[Live]:
        return [it for it in self.live if it[0] in board]

    def sight(self, cell: int) -> int:
        """The cells that can't be stars along with this one: by touch, or by a line that needs one."""
        row, column = self.units_of[cell][:2]
        seen = self.near[cell]
        if self.needs[row] == 1:
            seen |= self.units[row]
        if self.needs[column] == 1:
            seen |= self.units[column]
        return seen & ~(1 << cell)

    def shadow(self, cell: int, kinds: Iterable[int] | None = None) -> int:
        """What a star here would close. `kinds` picks among the cell's row, column and regions."""
        closed, homes = self.near[cell], self.units_of[cell]
        for unit in homes if kinds is None else [homes[kind] for kind in kinds]:
            if self.needs[unit] == 1:
                closed |= self.units[unit]
        return closed & ~(1 << cell)

    def seeing_all(self, cells: int) -> int:
        """The open cells that see every one of these."""
        seen = self.open & self.sight(cells.bit_length() - 1) if cells else 0
        while cells and seen:
            lowest = cells & -cells
            seen &= self.sight(lowest.bit_length() - 1)
            cells ^= lowest
        return seen

    def fit(self, cells: int, need: int) -> int:
        """Some `need` of these cells, no two touching; 0 if there are none such."""
        if need < 2:
            return cells & -cells
        found = self.fits.get((cells, need))
        if found is None:
            self.pay(4)
            found, rest = 0, cells
            while not found and rest.bit_count() >= need:
                lowest = rest & -rest
                rest ^= lowest
                others = self.fit(rest & ~self.near[lowest.bit_length() - 1], need - 1)
                found = others and others | lowest
            self.fits[cells, need] = found
        return found

    def room(self, cells: int, most: int) -> int:
        """How many stars fit in these cells, up to `most`."""
        count = 0
        while count < most and self.fit(cells, count + 1):
            count += 1
        return count

    @cached_property
    def symmetries(self) -> list[tuple[str, tuple[int, ...]]]:
        return [(name, images(name, self.n, self.n)) for name in self.puzzle.symmetries()]


def stars_in_words(count: int) -> str:
    return {0: "no star", 1: "one star"}.get(count) or f"{count} stars"
