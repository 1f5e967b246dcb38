"""A Sudoku part-way solved, with the candidates that a player would pencil in."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache, reduce
from operator import or_

from starcert_puzzles.bits import bits_of, members_of
from starcert_puzzles.families.sudoku.puzzle import SYMBOLS, Sudoku
from starcert_puzzles.words import in_full
from starcert_service.grade.general.position import StatedPosition
from starcert_service.grade.technique import Deduction, Position


@lru_cache(maxsize=16)
def _geometry(cells: int, units: tuple[tuple[int, ...], ...]) -> tuple[list[int], list[int]]:
    """Each unit's cells, and each cell's peers."""
    masks, peers = list(map(bits_of, units)), [0] * cells
    for unit, mask in zip(units, masks):
        for cell in unit:
            peers[cell] |= mask & ~(1 << cell)
    return masks, peers


class Candidates(Position):
    """Digits count from 0, and sets of cells or digits are bits. A placed digit leaves its peers without a step."""

    def __init__(self, puzzle: Sudoku, marks: str, work: int) -> None:
        super().__init__(puzzle, marks, work)
        self.puzzle, self.side = puzzle, puzzle.side
        units = puzzle.units
        self.unit_names = [*units, *(puzzle.statement.clues if puzzle.variants else puzzle.given_clues)]
        self.board_of = [0] * len(self.unit_names)
        self.units, self.peers = _geometry(puzzle.cells, tuple(map(tuple, units.values())))
        self.digits = [(1 << self.side) - 1] * puzzle.cells  # by cell; none once it is filled
        self.places = [(1 << puzzle.cells) - 1] * self.side  # by digit
        self._everything = (1 << puzzle.answer_variables) - 1
        self.mark(self.stars, self._everything & ~self.open & ~self.stars)

    def mark(self, stars: int, dots: int) -> None:
        lost = [0] * self.side
        for variable in members_of(dots):
            lost[variable % self.side] |= 1 << variable // self.side
        filled = 0
        for cell, digit in (divmod(variable, self.side) for variable in members_of(stars)):
            filled |= 1 << cell
            lost[digit] |= self.peers[cell]
        for digit, cells in enumerate(lost):
            gone = self.places[digit] & (cells | filled)
            self.places[digit] ^= gone
            for cell in members_of(gone):
                self.digits[cell] ^= 1 << digit
                dots |= 1 << cell * self.side + digit
        super().mark(stars, dots)

    def contradiction(self) -> Deduction | None:
        side = self.side
        for unit, cells in enumerate(self.units):
            placed = [self.stars >> cell * side & (1 << side) - 1 for cell in members_of(cells)]
            digits = reduce(or_, placed) | bits_of(it for it, places in enumerate(self.places) if places & cells)
            if twice := next((it for it in placed if it and placed.count(it) > 1), 0):
                return Deduction(0, 0, 0, [unit], f"{self.unit_names[unit]} has {self.say_digits(twice)} twice")
            if missing := (1 << side) - 1 & ~digits:
                reason = f"{self.unit_names[unit]} has no place for {self.say_digits(missing, 'or')}"
                return Deduction(0, 0, bits_of(cell * side for cell in members_of(cells)), [unit], reason)
        for cell, digits in enumerate(self.digits):
            if not digits and not self.stars >> cell * side & (1 << side) - 1:
                return Deduction(0, 0, 1 << cell * side, [], f"every digit is ruled out at {self.say_cells(1 << cell)}")
        return None

    def variables(self, cells: int, digits: int) -> int:
        """The candidates among these cells and digits."""
        return sum((self.digits[cell] & digits) << cell * self.side for cell in members_of(cells))

    def unseen_from(self, cell: int) -> int:
        """The digits that stand in none of its peers."""
        seen = reduce(or_, (self.stars >> peer * self.side for peer in members_of(self.peers[cell])))
        return ~seen & (1 << self.side) - 1

    def seen_by_all(self, cells: Iterable[int]) -> int:
        """The cells that are peers of every one."""
        seen = -1
        for cell in cells:
            seen &= self.peers[cell]
        return seen

    def removing(self, cells: int, digits: int, pattern: int, units: Sequence[int], reason: str) -> Deduction:
        """A step that takes these digits from these cells. `pattern` is the candidates that it rests on."""
        return Deduction(0, self.variables(cells, digits), pattern, units, reason)

    def say_cells(self, cells: int, last: str = "and") -> str:
        return in_full((self.puzzle.names[cell] for cell in members_of(cells)), last)

    @staticmethod
    def say_digits(digits: int, last: str = "and") -> str:
        return in_full((SYMBOLS[digit] for digit in members_of(digits)), last)

    @cached_property
    def _general(self) -> StatedPosition:
        return StatedPosition(self.puzzle, "", self.work)

    def general_steps(self, find: Callable[[StatedPosition], Iterator[Deduction]]) -> Iterator[Deduction]:
        """The first that one of the general techniques finds here."""
        general = self._general
        general.work = self.work
        general.mark(general.open & self.stars, general.open & ~self.open & ~self.stars)
        step = next(find(general), None)
        self.pay(self.work - general.work)
        if step:
            yield step._replace(units=[len(self.units) + clue for clue in step.units])


def generally(find: Callable[[StatedPosition], Iterator[Deduction]]) -> Callable[[Candidates], Iterator[Deduction]]:
    """A general technique, as one of Sudoku's."""
    return lambda position: position.general_steps(find)
