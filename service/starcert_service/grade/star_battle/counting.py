"""Lines against regions, or against the lines that cross them.

If some units that share no open cell lie within some parallel lines and need as many stars as the
lines do, they supply all of the lines' stars. If they cover the lines' open cells instead, the lines
supply all of theirs. Either way, the cells that only one side has are dots.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from math import comb

from starcert_puzzles.grid import cells_of

from ..technique import Deduction
from .position import Live, StarPosition, stars_in_words


def equal_needs(at: StarPosition, inner: Sequence[int], outer: Sequence[int]) -> Iterator[Deduction]:
    """The caller knows that `inner` lies within `outer`, and that their needs are equal."""
    inside = around = 0
    for unit in inner:
        inside |= at.opens[unit]
    for unit in outer:
        around |= at.opens[unit]
    if around & ~inside:
        inner, outer = ([unit for unit in side if at.opens[unit]] for side in (inner, outer))
        need = stars_in_words(sum(at.needs[unit] for unit in inner))
        reason = f"what is open of {at.say_units(inner)} lies within {at.say_units(outer)}, and each side needs {need}"
        yield Deduction(0, around & ~inside, inside, [*inner, *outer], reason)


def _span(at: StarPosition, cells: int) -> tuple[list[int], list[int]]:
    """The rows and the columns that hold these cells."""
    if cells not in at.lasting:
        rows, columns = {cell // at.n for cell in cells_of(cells)}, {cell % at.n for cell in cells_of(cells)}
        at.lasting[cells] = (sorted(rows), sorted(columns))
    span: tuple[list[int], list[int]] = at.lasting[cells]
    return span


class Crossing:
    """One family of units against the lines of one axis.

    Each unit gets as many bits as it needs stars, so that the need of a set of them is a count of bits.
    """

    def __init__(self, at: StarPosition, family: range, axis: int) -> None:
        self.first, self.meets, self.bits = axis * at.n, [0] * at.n, list[tuple[int, int]]()
        self.needs = at.needs[self.first : self.first + at.n]
        self.all = 0
        for unit in family:
            if at.needs[unit] > 0:
                bits = (1 << at.needs[unit]) - 1 << self.all.bit_length()
                self.all |= bits
                self.bits.append((unit, bits))
                for line in _span(at, at.opens[unit])[axis]:
                    self.meets[line] |= bits
        self.before, self.after = [0], [0] * (at.n + 1)  # the units that meet lines before, and from, each
        for line, meeting in enumerate(self.meets):
            self.before.append(self.before[-1] | meeting)
            self.after[at.n - 1 - line] = self.after[at.n - line] | self.meets[~line]

    def units(self, chosen: int) -> list[int]:
        return [unit for unit, bits in self.bits if bits & chosen]

    def compare(
        self, at: StarPosition, lines: Sequence[int], need: int, meeting: int, beyond: int
    ) -> Iterator[Deduction]:
        own = [self.first + line for line in lines]
        if (meeting & ~beyond).bit_count() == need:
            yield from equal_needs(at, self.units(meeting & ~beyond), own)
        elif meeting.bit_count() == need:
            yield from equal_needs(at, own, self.units(meeting))


def adjacent_lines(at: StarPosition, sizes: Sequence[int]) -> Iterator[Deduction]:
    for size in sizes:
        for board in at.boards if size < at.n else []:
            for axis in (0, 1):
                it: Crossing = at.current(Crossing, board, axis)
                at.pay(at.n)
                for low in range(at.n - size + 1):
                    meeting = 0
                    for bits in it.meets[low : low + size]:
                        meeting |= bits
                    beyond = it.before[low] | it.after[low + size]
                    need = sum(it.needs[low : low + size])
                    if meeting & beyond and need in (meeting.bit_count(), (meeting & ~beyond).bit_count()):
                        yield from it.compare(at, range(low, low + size), need, meeting, beyond)


def _any_lines(at: StarPosition, it: Crossing, size: int) -> Iterator[Deduction]:
    waiting = [line for line, need in enumerate(it.needs) if need > 0]
    # Only a unit that meets few enough lines can lie within `size` of them.
    narrow = sum(bits for unit, bits in it.bits if len(_span(at, at.opens[unit])[it.first > 0]) <= size)
    at.pay(comb(len(waiting), size))
    for lines in combinations(waiting, size):
        need = meeting = beyond = 0
        for line in lines:
            need += it.needs[line]
            meeting |= it.meets[line]
        if meeting.bit_count() == need or (meeting & narrow).bit_count() >= need:
            for line in range(at.n):
                beyond |= 0 if line in lines else it.meets[line]
            yield from it.compare(at, lines, need, meeting, beyond)


def lines_apart(at: StarPosition, size: int) -> Iterator[Deduction]:
    for board in at.boards:
        for axis in (0, 1):
            yield from _any_lines(at, at.current(Crossing, board, axis), size)


def rows_and_columns(at: StarPosition, size: int) -> Iterator[Deduction]:
    for axis in (0, 1):
        yield from _any_lines(at, at.current(Crossing, at.axes[1 - axis], axis), size)


def _disjoint(at: StarPosition, options: list[Live], need: int, used: int = 0) -> Iterator[list[int]]:
    """Sets of these regions that share no open cell and have this need in all."""
    at.pay(len(options))
    for index, (unit, cells, own) in enumerate(options):
        if not cells & used and own <= need:
            rests = _disjoint(at, options[index + 1 :], need - own, used | cells) if own < need else iter([[]])
            yield from ([unit, *rest] for rest in rests)


def _covers(at: StarPosition, cells: int, need: int) -> list[tuple[int, ...]]:
    """Sets of regions that share no open cell, cover these cells and have this need in all."""
    found, opens, needs = [], at.opens, at.needs
    drafts: list[tuple[int, int, tuple[int, ...]]] = [(0, need, ())]
    for used, left, units in drafts:
        for unit in at.units_of[(cells & ~used).bit_length() - 1][2:]:
            if 0 < needs[unit] <= left and not opens[unit] & used:
                covered = not cells & ~(used | opens[unit])
                if needs[unit] < left and not covered:
                    drafts.append((used | opens[unit], left - needs[unit], (*units, unit)))
                elif needs[unit] == left and covered:
                    found.append((*units, unit))
        if len(drafts) > at.work:
            break
    at.pay(len(drafts))
    return found


def across_boards(at: StarPosition, size: int) -> Iterator[Deduction]:
    for axis, family in enumerate(at.axes):
        narrow = [it for it in at.live if it[0] >= 2 * at.n and len(_span(at, it[1])[axis]) <= size]
        for band in combinations(at.regions(family), size):
            lines, opens, needs = zip(*band)
            cells, need = sum(opens), sum(needs)
            inside = [it for it in narrow if not it[1] & ~cells]
            for inner in _disjoint(at, inside, need) if len(inside) * at.k >= need else ():
                yield from equal_needs(at, inner, lines)
            for outer in _covers(at, cells, need):
                yield from equal_needs(at, lines, outer)
