"""Kakuro's techniques: the combinations of digits that make a sum, and how they fit the candidates."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache, lru_cache, partial, reduce
from itertools import combinations
from operator import and_, or_
from typing import NamedTuple

from starcert_puzzles.bits import bits_of, members_of
from starcert_puzzles.families.kakuro import Kakuro
from starcert_puzzles.words import in_full
from starcert_service.grade.general.refuting import refute
from starcert_service.grade.refutation import by_walking
from starcert_service.grade.report import Step
from starcert_service.grade.supposing import what_if
from starcert_service.grade.technique import Deduction, OutOfWork, Position, Techniques
from starcert_service.grade.technique import Technique as Row

Digits = int  # bit 0 is the digit 1
_EVERY_DIGIT = 0b111111111


class Rest(NamedTuple):
    """What a sum still lacks. White cells are numbered in reading order, and each has nine answer variables."""

    clue: int
    total: int
    cells: list[int]
    candidates: tuple[Digits, ...]
    combinations: list[Digits]  # that make the total of those candidates


@cache
def _combinations(total: int, count: int) -> list[Digits]:
    return [bits_of(digit - 1 for digit in some) for some in combinations(range(1, 10), count) if sum(some) == total]


def _values(digits: Digits) -> list[int]:
    return [at + 1 for at in members_of(digits)]


@lru_cache(maxsize=4096)
def _fitting(candidates: tuple[Digits, ...], total: int) -> list[Digits]:
    """For each cell, the candidates that are part of some way to fill them all."""
    before = [{0}]  # the digits that the cells before each may have used
    for digits in candidates[:-1]:
        before.append({used | 1 << at for used in before[-1] for at in members_of(digits & ~used)})
    fitting, ends = [], set(_combinations(total, len(candidates)))
    for digits, starts in zip(reversed(candidates), reversed(before)):
        steps = [(used, 1 << at) for used in starts for at in members_of(digits & ~used) if used | 1 << at in ends]
        fitting.append(reduce(or_, (digit for _, digit in steps), 0))
        ends = {used for used, _ in steps}
    return fitting[::-1]


class Summing(Position):
    """A digit leaves the candidates of its runs as it is placed. That is no step: a player does it in passing."""

    def __init__(self, puzzle: Kakuro, marks: str, work: int) -> None:
        super().__init__(puzzle, marks, work)
        self.puzzle, self.cell_names = puzzle, list(puzzle.shown_variables())
        number_of = {name: at for at, name in enumerate(self.cell_names)}
        self.sums = [(total, [number_of[name] for name in run]) for _, total, run in puzzle.sums()]
        self.unit_names = [name for name, _, _ in puzzle.sums()]
        self.board_of = [0] * len(self.sums)
        self._ones_of_mates = [0] * len(self.cell_names)  # the first variables of the other cells in a cell's runs
        for run in ([number_of[name] for name in names] for names in puzzle.runs()):
            for cell in run:
                self._ones_of_mates[cell] |= bits_of(9 * other for other in run if other != cell)
        given = puzzle.values_in(" ".join(puzzle.given_literals))
        self.mark(self.stars | given.true, given.false)

    def mark(self, stars: int, dots: int) -> None:
        for cell, digit in (divmod(variable, 9) for variable in members_of(stars)):
            dots |= _EVERY_DIGIT << 9 * cell | self._ones_of_mates[cell] << digit
        super().mark(stars, dots)

    def candidates(self, cell: int) -> Digits:
        return self.open >> 9 * cell & _EVERY_DIGIT

    def placed(self, cell: int) -> Digits:
        return self.stars >> 9 * cell & _EVERY_DIGIT

    def rests(self) -> Iterator[Rest]:
        for clue, (total, run) in enumerate(self.sums):
            self.pay(len(run))
            cells = [cell for cell in run if not self.placed(cell)]
            total -= sum(self.placed(cell).bit_length() for cell in run)
            if cells or total:
                candidates = tuple(map(self.candidates, cells))
                lacking = ~reduce(or_, candidates, 0)
                ways = (way for way in _combinations(total, len(cells)) if not way & lacking)
                yield Rest(clue, total, cells, candidates, [way for way in ways if all(way & it for it in candidates)])

    def grounds(self, cells: list[int]) -> int:
        """Their own variables, and the digits in their runs that have taken candidates from them."""
        mates = reduce(or_, (self._ones_of_mates[cell] for cell in cells if not self.placed(cell)), 0)
        return sum(_EVERY_DIGIT << 9 * cell for cell in cells) | self.stars & mates * _EVERY_DIGIT

    def step(self, rest: Rest, stars: int, dots: int, reason: str) -> Deduction:
        """`reason` goes on from what the sum needs."""
        needs = f"needs {rest.total} in {in_full(self.cell_names[cell] for cell in rest.cells)}"
        if not rest.cells or rest.total < 1:
            needs = "has come to " + str(self.sums[rest.clue][0] - rest.total) + " already" * bool(rest.cells)
            reason = ""
        grounds = self.grounds(self.sums[rest.clue][1])
        return Deduction(stars, dots, grounds, [rest.clue], f"{self.unit_names[rest.clue]} {needs}{reason}")

    def say_combinations(self, rest: Rest) -> str:
        is_narrowed = len(rest.combinations) < len(_combinations(rest.total, len(rest.cells)))
        ways = in_full(("+".join(map(str, _values(it))) for it in rest.combinations), "or")
        return f", which {'with their candidates ' * is_narrowed}can only be {ways}"

    def contradiction(self) -> Deduction | None:
        for cell, name in enumerate(self.cell_names):
            if not self.candidates(cell) | self.placed(cell):
                return Deduction(0, 0, self.grounds([cell]), [], f"no digit is left for {name}")
        for variable in members_of(self.stars):
            if again := self.stars & self._ones_of_mates[variable // 9] << variable % 9:
                both = again | 1 << variable
                places = in_full(self.cell_names[it // 9] for it in members_of(both))
                return Deduction(0, 0, both, [], f"{variable % 9 + 1} comes twice in a run, at {places}")
        for rest in (it for it in self.rests() if not it.combinations):
            is_possible = _combinations(rest.total, len(rest.cells))
            makers = "no different digits" if not is_possible and len(rest.cells) > 1 else "none of the candidates"
            return self.step(rest, 0, 0, f", which {makers} can make")
        return None


def _last_candidate(position: Summing) -> Iterator[Deduction]:
    position.pay(len(position.cell_names))
    for cell, name in enumerate(position.cell_names):
        if (digits := position.candidates(cell)).bit_count() == 1:
            yield Deduction(digits << 9 * cell, 0, position.grounds([cell]), [], f"{name} has one candidate left")


def _rest_of_a_sum(position: Summing) -> Iterator[Deduction]:
    for rest in position.rests():
        if len(rest.cells) == 1 and rest.combinations:
            yield position.step(rest, rest.combinations[0] << 9 * rest.cells[0], 0, "")


def _by_combinations(position: Summing, is_only: bool) -> Iterator[Deduction]:
    for rest in position.rests():
        if len(rest.cells) > 1 and rest.combinations and (len(rest.combinations) == 1) == is_only:
            unused = ~reduce(or_, rest.combinations)
            if dots := sum((digits & unused) << 9 * cell for cell, digits in zip(rest.cells, rest.candidates)):
                yield position.step(rest, 0, dots, position.say_combinations(rest))


def _needed_digit(position: Summing) -> Iterator[Deduction]:
    for rest in position.rests():
        for at in members_of(reduce(and_, rest.combinations) if rest.combinations else 0):
            cell, *others = (cell for cell, digits in zip(rest.cells, rest.candidates) if digits >> at & 1)
            if not others:
                only = f", and only {position.cell_names[cell]} can take the {at + 1}"
                yield position.step(rest, 1 << 9 * cell + at, 0, position.say_combinations(rest) + only)


def _no_fit(position: Summing, sizes: range) -> Iterator[Deduction]:
    for rest in (it for it in position.rests() if len(it.cells) in sizes):
        position.pay(len(rest.cells) ** 2)
        for cell, digits, fitting in zip(rest.cells, rest.candidates, _fitting(rest.candidates, rest.total)):
            if unfit := digits & ~fitting:
                yield position.step(rest, 0, unfit << 9 * cell, _say_unfit(position, rest, cell, _values(unfit)))


def _say_unfit(position: Summing, rest: Rest, cell: int, digits: list[int]) -> str:
    names = position.cell_names
    others = {names[other]: _values(its) for other, its in zip(rest.cells, rest.candidates) if other != cell}
    totals = set(digits)  # that could be made if digits might repeat
    for values in others.values():
        totals = {total + value for total in totals for value in values}
    listed = in_full(f"{name} ({in_full(values, 'or')})" for name, values in others.items())
    failure = "can't make up the rest" + " without a repeat" * (rest.total in totals)
    return f", and with {in_full(digits, 'or')} at {names[cell]}, the candidates of {listed} {failure}"


_EASY = [
    Row("last candidate", "Beginner", 1, _last_candidate),
    Row("rest of a sum", "Beginner", 1, _rest_of_a_sum),
    Row("only combination", "Beginner", 2, partial(_by_combinations, is_only=True)),
    Row("in no combination", "Beginner", 3, partial(_by_combinations, is_only=False)),
    Row("no partner", "Beginner", 3, partial(_no_fit, sizes=range(2, 3))),
    Row("needed digit", "Medium", 6, _needed_digit),
    Row("no fit", "Medium", 10, partial(_no_fit, sizes=range(3, 5))),
    Row("no fit in a long run", "Hard", 20, partial(_no_fit, sizes=range(5, 10))),
]
_trial = partial(what_if, easy=[row.find for row in _EASY])
_ROWS = [
    *_EASY,
    Row("short trial of a digit", "Expert", 40, partial(_trial, most_rounds=4)),
    Row("long trial of a digit", "Grandmaster", 100, partial(_trial, most_rounds=10**6)),
]


def _refute(puzzle: Kakuro, clues: Sequence[str], work: int) -> list[Step]:
    """Steps show where the fault is, so they come first. A mistyped sum always shows in the totals."""
    with suppress(OutOfWork):
        if steps := by_walking(puzzle, clues, work):
            return steps
    position = Summing(puzzle, "", work)
    ways = [[it for it, name in enumerate(position.unit_names) if f" {way} " in name] for way in ("across", "down")]
    across, down = (sum(position.sums[clue][0] for clue in way) for way in ways)
    covered = [sum(len(position.sums[clue][1]) for clue in way) for way in ways]
    if across == down or covered != [len(position.cell_names)] * 2:
        return refute(puzzle, clues, work)
    reason = f"the sums across come to {across}, and the sums down to {down}, though both add up every white cell once"
    return [position.tell("contradiction", Deduction(0, 0, 0, range(len(position.sums)), reason))]


TABLE = Techniques[Kakuro](Summing, _ROWS, refute=_refute)
