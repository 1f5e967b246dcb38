"""Nurikabe's techniques. A set of cells is an integer, with bit i for cell i, and the sea is what is shaded."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations
from typing import NamedTuple

from starcert_puzzles.bits import bits_of, members_of
from starcert_puzzles.families.nurikabe import Nurikabe
from starcert_service.grade.refutation import by_walking_or_cases
from starcert_service.grade.supposing import what_if
from starcert_service.grade.technique import Deduction, Position, Techniques
from starcert_service.grade.technique import Technique as Row


class Island(NamedTuple):
    """The unshaded cells that hang together with a clue, or with none yet."""

    name: str
    cells: int
    clues: int
    room: int  # how many more cells it may take
    is_short: bool  # whether it must take more


class Chart(Position):
    """A clue's cell is unshaded without a step."""

    def __init__(self, puzzle: Nurikabe, marks: str, work: int) -> None:
        super().__init__(puzzle, marks, work)
        self.puzzle, self.unit_names, self.board_of = puzzle, [], []
        self.grid = (1 << puzzle.cells) - 1
        self._has_left = bits_of(cell for cell in range(puzzle.cells) if cell % self.width)
        self._clues = bits_of(puzzle.clue_cells)
        corners = members_of((self._has_left & self.grid >> self.width) >> 1)
        self.blocks = [(3 | 3 << self.width) << corner for corner in corners]
        given = puzzle.values_in(" ".join(puzzle.given_literals))
        self.mark(given.true, given.false | self._clues)

    def mark(self, stars: int, dots: int) -> None:
        super().mark(stars, dots)
        self._islands: list[Island] | None = None

    def around(self, cells: int) -> int:
        """These cells and their neighbours."""
        sideways = cells << 1 & self._has_left | (cells & self._has_left) >> 1
        return (cells | sideways | cells << self.width | cells >> self.width) & self.grid

    def spread(self, cells: int, within: int, most_steps: int = 10**6) -> int:
        """The cells that can be reached from these."""
        while most_steps > 0 and (grown := cells | self.around(cells) & within) != cells:
            self.pay(1)
            cells, most_steps = grown, most_steps - 1
        return cells

    def pieces(self, cells: int) -> Iterator[int]:
        while cells:
            yield (piece := self.spread(cells & -cells, cells))
            cells ^= piece

    def first_name(self, cells: int) -> str:
        return self.say(cells & -cells)

    @property
    def islands(self) -> list[Island]:
        if self._islands is None:
            self._islands = list(map(self._island, self.pieces(self.grid & ~self.open & ~self.stars)))
            self.pay(2 * len(self._islands))
        return self._islands

    def _island(self, cells: int) -> Island:
        if not (clues := cells & self._clues):
            return Island(f"the clueless land at {self.first_name(cells)}", cells, 0, 0, True)
        cell = clues.bit_length() - 1
        word = self.puzzle.words[cell]
        room = (self.puzzle.cells if word == "?" else int(word)) - cells.bit_count()
        return Island(f"the island of {self.puzzle.clue_name(cell)}", cells, clues, room, room > 0 and word != "?")

    def reaches(self) -> Iterator[tuple[Island, int]]:
        """Each island with a clue, and the cells that it could still take without touching another."""
        with_clues = [island for island in self.islands if island.clues]
        all_cells = sum(island.cells for island in with_clues)
        for island in with_clues:
            yield island, self.spread(island.cells, ~self.stars & ~self.around(all_cells ^ island.cells), island.room)

    def contradiction(self) -> Deduction | None:
        reason, cells = next(self._faults(), ("", 0))
        return Deduction(0, 0, cells, [], reason) if reason else None

    def _faults(self) -> Iterator[tuple[str, int]]:
        yield from ((f"{self.say(it)} is shaded, but has a clue", it) for it in [self.stars & self._clues] if it)
        yield from ((f"{self.say(it)} are a shaded 2x2", it) for it in self.blocks if it & self.stars == it)
        for island in self.islands:
            if island.clues.bit_count() > 1:
                yield f"the clues at {self.say(island.clues)} are on one island", island.cells
            elif island.room < 0:
                yield f"{island.name} is too large", island.cells
            elif island.is_short and not self.around(island.cells) & self.open:
                yield f"{island.name} is shut in", self.around(island.cells)
        part = self.spread(self.stars & -self.stars, self.stars | self.open)
        if rest := self.stars & ~part:
            smaller = min(part, self.spread(rest & -rest, self.stars | self.open), key=int.bit_count)
            yield (
                f"the sea at {self.first_name(smaller & self.stars)} is cut off from the rest",
                self.around(smaller) | rest,
            )
        reached = 0
        for island, cells in self.reaches():
            reached |= cells
            if island.is_short and (cells & ~island.cells).bit_count() < island.room:
                yield f"{island.name} has too little room", self.grid & ~self.open
        if stray := self.grid & ~self.open & ~self.stars & ~reached:
            yield f"no island can reach {self.first_name(stray)}", self.grid & ~self.open


def _finished_islands(chart: Chart) -> Iterator[Deduction]:
    for island in chart.islands:
        if island.clues and not island.room and (shore := chart.around(island.cells) & chart.open):
            yield Deduction(shore, 0, island.cells, [], f"{island.name} is finished")


def _between_islands(chart: Chart) -> Iterator[Deduction]:
    shores = [(it, chart.around(it.cells) & chart.open) for it in chart.islands if it.clues]
    chart.pay(len(shores) ** 2 // 8)
    for (one, its_shore), (other, other_shore) in combinations(shores, 2):
        if between := its_shore & other_shore:
            yield Deduction(between, 0, one.cells | other.cells, [], f"{one.name} must not join {other.name}")


def _pools(chart: Chart) -> Iterator[Deduction]:
    chart.pay(len(chart.blocks) // 8)
    for block in chart.blocks:
        if block & chart.open and (sea := block & chart.stars).bit_count() == 3:
            yield Deduction(0, block ^ sea, sea, [], f"{chart.say(sea)} are shaded, and no 2x2 may be all shaded")


def _islands_way_out(chart: Chart) -> Iterator[Deduction]:
    for island in chart.islands:
        near = chart.around(island.cells)
        if island.is_short and (way := near & chart.open).bit_count() == 1:
            yield Deduction(0, way, near ^ way, [], f"{island.name} must grow, and has just one way out")


def _seas_way_out(chart: Chart) -> Iterator[Deduction]:
    for piece in chart.pieces(chart.stars):
        near, rest = chart.around(piece), chart.stars ^ piece
        if (way := near & chart.open).bit_count() == 1 and rest:
            reason = f"the sea at {chart.first_name(piece)} must join the rest, and has just one way out"
            yield Deduction(way, 0, near ^ way | rest & -rest, [], reason)


def _out_of_reach(chart: Chart) -> Iterator[Deduction]:
    beyond = chart.open
    for _, cells in chart.reaches():
        beyond &= ~cells
    for piece in chart.pieces(beyond):
        reason = "no island can reach so far without growing too large or touching another"
        yield Deduction(piece, 0, chart.grid & ~chart.open, [], reason)


_EASY = [
    Row("finished island", "Beginner", 1, _finished_islands),
    Row("between islands", "Beginner", 2, _between_islands),
    Row("island's only way out", "Beginner", 3, _islands_way_out),
    Row("sea's only way out", "Beginner", 3, _seas_way_out),
    Row("no pool", "Beginner", 4, _pools),
    Row("out of reach", "Medium", 8, _out_of_reach),
]
_ROWS = [
    *_EASY,
    Row("glance", "Medium", 15, partial(what_if, easy=[], most_rounds=0)),
    Row("short trial of a cell", "Hard", 30, partial(what_if, easy=[row.find for row in _EASY], most_rounds=3)),
    Row("long trial of a cell", "Expert", 60, partial(what_if, easy=[row.find for row in _EASY], most_rounds=10**6)),
]

TABLE = Techniques[Nurikabe](Chart, _ROWS, refute=by_walking_or_cases)
