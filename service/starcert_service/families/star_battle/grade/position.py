"""A Star Battle part-way solved, and the questions that every technique asks of it.

A *unit* is a row, a column or a region. Its *need* is the number of stars that it still lacks. A *band*
is some parallel lines. A *dot* is a cell that is known to hold no star.

A set of cells is an integer, with bit i for cell i. So the sum of sets that share no cell is their union.
`cells & -cells` is the set of only the first cell, and `cells.bit_length() - 1` is the number of the last.
The hot loops write these two out, since a call would cost more than they do.
"""

from collections.abc import Callable, Iterable
from functools import cache, cached_property
from typing import NamedTuple, TypeVar, TypeVarTuple, cast

from starcert_puzzles.bits import bits_of, members_of
from starcert_puzzles.families.star_battle.puzzle import StarBattle
from starcert_puzzles.families.star_battle.rules import regions
from starcert_puzzles.grid import column_name, images, sides, touch
from starcert_service.grade.technique import Position

# These are plain tuples because the hot loops build and unpack them faster than named ones.
Live = tuple[int, int, int]  # a unit that still needs stars: its number, its open cells, its need
Marks = tuple[int, int]  # stars, dots
Limits = tuple[tuple[int, int], ...]  # pairs of some cells and the most stars that they may hold

ROW, COLUMN, FIRST_BOARD = 0, 1, 2  # the kinds of unit: places in a cell's `units_of`
AXES = (ROW, COLUMN)

_Answer = TypeVar("_Answer")
_Arguments = TypeVarTuple("_Arguments")


class _Geometry(NamedTuple):
    near: list[int]  # for each cell, the cells that touch it
    lines: list[int]  # the cells of each row, then of each column
    line_names: list[str]


@cache
def _geometry(n: int) -> _Geometry:
    near = []
    for cell in range(n * n):
        candidates = range(max(0, cell - n - 1), min(n * n, cell + n + 2))
        near.append(bits_of(other for other in candidates if touch(cell, other, n)))
    rows = [bits_of(range(row * n, row * n + n)) for row in range(n)]
    columns = [bits_of(range(column, n * n, n)) for column in range(n)]
    row_names = [f"row {row + 1}" for row in range(n)]
    column_names = [f"column {column_name(column)}" for column in range(n)]
    return _Geometry(near, rows + columns, row_names + column_names)


class StarPosition(Position):
    """An n x n grid with k stars in each unit. Units are numbered: rows, columns, then each board's regions."""

    def __init__(self, puzzle: StarBattle, marks: str, work: int) -> None:
        super().__init__(puzzle, marks, work)
        self.puzzle = puzzle
        self.n = n = puzzle.size
        self.k = puzzle.stars
        self.open &= ~bits_of(puzzle.voids)

        geometry = _geometry(n)
        self.near = geometry.near
        self.axes = (range(n), range(n, 2 * n))  # the units that are rows, and those that are columns
        self.first_region = 2 * n  # every unit before this one is a line
        self.boards: list[range] = []  # the units of each board that has regions
        self.units = list(geometry.lines)  # the cells of each unit
        self.unit_names = list(geometry.line_names)
        self.board_of = [0] * len(self.units)
        self.units_of = [[cell // n, n + cell % n] for cell in range(n * n)]  # row, column, a region of each board
        for number, board in enumerate(puzzle.boards, 1):
            self._add_regions(number, board)

        self.needs = [self.k - (unit & self.stars).bit_count() for unit in self.units]
        self.unshaded = self.stars  # stars that may still have open cells in their shadow

        # Answers that stay true as marks are added. A search pays only the first time.
        self._fits: dict[tuple[int, int], int] = {}
        self._spans: dict[int, tuple[list[int], list[int]]] = {}
        self.known_placements: dict[tuple[int, int, Limits], Marks] = {}  # see placements.forced
        self.known_tilings: dict[tuple[int, int, int], list[int]] = {}  # see tiles._all_tiles

        self.mark(0, 0)  # sets `opens` and `live`

    def _add_regions(self, number: int, board: str) -> None:
        first = len(self.units)
        of_board = f" of board {number}" if len(self.puzzle.boards) > 1 else ""
        for label, cells in sorted(regions(board).items()):
            unit = len(self.units)
            for cell in cells:
                self.units_of[cell].append(unit)
            self.units.append(bits_of(cells))
            self.unit_names.append(f"region {label}{of_board}")
            self.board_of.append(number)
        if len(self.units) > first:
            self.boards.append(range(first, len(self.units)))

    def mark(self, stars: int, dots: int) -> None:
        for cell in members_of(stars & ~self.stars):
            for unit in self.units_of[cell]:
                self.needs[unit] -= 1
        self.stars |= stars
        self.unshaded |= stars
        self.open = free = self.open & ~(stars | dots)
        self.opens = opens = [cells & free for cells in self.units]  # the open cells of each unit
        self.live: list[Live] = [(unit, opens[unit], need) for unit, need in enumerate(self.needs) if need > 0]
        self._since_last_mark: dict[tuple[object, ...], object] = {}

    def cached(self, work_out: Callable[["StarPosition", *_Arguments], _Answer], *arguments: *_Arguments) -> _Answer:
        """`work_out(self, *arguments)`, remembered until the next mark."""
        key = (work_out, arguments)
        answer = self._since_last_mark.get(key)
        if answer is None:
            answer = self._since_last_mark[key] = work_out(self, *arguments)
        return cast(_Answer, answer)

    def live_among(self, units: range) -> list[Live]:
        """Those of a board's regions, or of an axis's lines, that still need stars."""
        opens, needs = self.opens, self.needs
        return [(unit, opens[unit], needs[unit]) for unit in units if needs[unit] > 0]

    def band(self, lines: range) -> tuple[int, int]:
        """The open cells and the need of some adjacent lines."""
        return sum(self.opens[lines.start : lines.stop]), sum(self.needs[lines.start : lines.stop])

    def span(self, cells: int) -> tuple[list[int], list[int]]:
        """The rows and the columns that hold these cells, each counted from 0. Index it by axis."""
        span = self._spans.get(cells)
        if span is None:
            rows = {cell // self.n for cell in members_of(cells)}
            columns = {cell % self.n for cell in members_of(cells)}
            span = self._spans[cells] = (sorted(rows), sorted(columns))
        return span

    def sight(self, cell: int) -> int:
        """The cells that this one *sees*: they touch it, or share with it a line that needs one star."""
        homes = self.units_of[cell]
        row, column = homes[ROW], homes[COLUMN]
        seen = self.near[cell]
        if self.needs[row] == 1:
            seen |= self.units[row]
        if self.needs[column] == 1:
            seen |= self.units[column]
        return seen & ~(1 << cell)

    def shadow(self, cell: int, kinds: Iterable[int] | None = None) -> int:
        """What a star here would close: its neighbours, and the units that it would fill, of these kinds or all."""
        homes = self.units_of[cell]
        if kinds is not None:
            homes = [homes[kind] for kind in kinds]
        closed = self.near[cell]
        for unit in homes:
            if self.needs[unit] == 1:
                closed |= self.units[unit]
        return closed & ~(1 << cell)

    def seeing_all(self, cells: int) -> int:
        """The open cells that see every one of these."""
        if not cells:
            return 0
        # The first and the last cell are far apart, so taking both early often ends the loop at once.
        last = cells.bit_length() - 1
        seen = self.open & self.sight(last)
        while cells and seen:
            first = cells & -cells
            seen &= self.sight(first.bit_length() - 1)
            cells ^= first
        return seen

    def fit(self, cells: int, need: int) -> int:
        """Some `need` of these cells, no two touching; 0 if there are none such. `need` is at least 1."""
        if need < 2:
            return cells & -cells
        way = self._fits.get((cells, need))
        if way is None:
            self.pay(4)
            way = 0
            rest = cells
            while rest.bit_count() >= need:
                first = rest & -rest
                rest ^= first
                others = self.fit(rest & ~self.near[first.bit_length() - 1], need - 1)
                if others:
                    way = first | others
                    break
            self._fits[cells, need] = way
        return way

    def room(self, cells: int, most: int) -> int:
        """How many stars fit in these cells, up to `most`."""
        count = 0
        while count < most and self.fit(cells, count + 1):
            count += 1
        return count

    @cached_property
    def bordering(self) -> set[tuple[int, int]]:
        """The pairs of one board's regions that share an edge, in both orders."""
        regions_of = [homes[FIRST_BOARD:] for homes in self.units_of]
        pairs: set[tuple[int, int]] = set()
        for cell, beside in enumerate(sides(self.n, self.n)):
            for other in beside:
                pairs.update(zip(regions_of[cell], regions_of[other]))
        return pairs

    @cached_property
    def symmetries(self) -> list[tuple[str, tuple[int, ...]]]:
        """Each turn or mirror that maps the puzzle onto itself: its name, and where each cell goes."""
        return [(name, images(name, self.n, self.n)) for name in self.puzzle.symmetries()]


def stars_in_words(count: int) -> str:
    if count == 0:
        return "no star"
    if count == 1:
        return "one star"
    return f"{count} stars"
