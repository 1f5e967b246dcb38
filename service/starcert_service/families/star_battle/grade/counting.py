"""Lines against regions, or against the lines that cross them.

If some units that share no open cell lie within some parallel lines and need as many stars as the
lines do, they supply all of the lines' stars. If they cover the lines' open cells instead, the lines
supply all of theirs. Either way, the cells that only one side has are dots.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate, combinations
from math import comb
from operator import or_

from starcert_service.grade.technique import Deduction

from .position import AXES, COLUMN, FIRST_BOARD, ROW, Live, StarPosition, stars_in_words


def equal_needs(position: StarPosition, inner: Sequence[int], outer: Sequence[int]) -> Iterator[Deduction]:
    """The `inner` units supply all the stars of the `outer` ones, so the rest of those is dots.

    The caller knows that `inner` lies within `outer`, and that their needs are equal.
    """
    opens = position.opens
    inner_cells = outer_cells = 0
    for unit in inner:
        inner_cells |= opens[unit]
    for unit in outer:
        outer_cells |= opens[unit]
    dots = outer_cells & ~inner_cells
    if dots:
        inner = [unit for unit in inner if opens[unit]]
        outer = [unit for unit in outer if opens[unit]]
        need = sum(position.needs[unit] for unit in inner)
        reason = (
            f"what is open of {position.say_units(inner)} lies within {position.say_units(outer)}, "
            f"and each side needs {stars_in_words(need)}"
        )
        yield Deduction(0, dots, inner_cells, [*inner, *outer], reason)


class Crossing:
    """Some units that share no cell, against the lines of one axis. Lines are counted from 0 along that axis.

    Each unit gets one *token* for each star that it needs, and a token is a bit. So a set of units is an
    integer, and its need is its number of bits. A unit *meets* a line if they share an open cell.
    """

    def __init__(self, position: StarPosition, units: range, axis: int) -> None:
        self.axis = axis
        self.lines = lines = position.axes[axis]  # their numbers as units
        self.needs = position.needs[lines.start : lines.stop]  # of each line
        self.tokens: dict[int, int] = {}  # of each unit that needs stars
        self.meets = meets = [0] * position.n  # for each line, the units that meet it
        given_out = 0
        for unit in units:
            need = position.needs[unit]
            if need > 0:
                self.tokens[unit] = tokens = ((1 << need) - 1) << given_out
                given_out += need
                for line in position.span(position.opens[unit])[axis]:
                    meets[line] |= tokens
        # before[i] is the units that meet a line before line i, and onwards[i] those that meet it or a later one.
        self.before = list(accumulate(meets, or_, initial=0))
        self.onwards = list(accumulate(reversed(meets), or_, initial=0))
        self.onwards.reverse()

    def units_with(self, chosen: int) -> list[int]:
        """The units that own these tokens."""
        return [unit for unit, tokens in self.tokens.items() if tokens & chosen]

    def compare(
        self, position: StarPosition, lines: Sequence[int], need: int, meeting: int, elsewhere: int
    ) -> Iterator[Deduction]:
        """Sets the lines' `need` against the units within them, and then against the units that cover them.

        `meeting` is the units that meet these lines, and `elsewhere` those that meet any other line.
        """
        line_units = [self.lines[line] for line in lines]
        within = meeting & ~elsewhere
        if within.bit_count() == need:
            yield from equal_needs(position, self.units_with(within), line_units)
        elif meeting.bit_count() == need:
            yield from equal_needs(position, line_units, self.units_with(meeting))


def adjacent_lines(position: StarPosition, sizes: Sequence[int]) -> Iterator[Deduction]:
    """Regions of one board lie within some adjacent lines, or cover them, and both sides need equally many stars.

    The inner side then supplies all the stars of the outer side, so the rest of that is dots.
    """
    for size in sizes:
        if size >= position.n:
            continue
        for board in position.boards:
            for axis in AXES:
                yield from _adjacent_lines(position, position.cached(Crossing, board, axis), size)


def _adjacent_lines(position: StarPosition, crossing: Crossing, size: int) -> Iterator[Deduction]:
    position.pay(position.n)
    for start in range(position.n - size + 1):
        stop = start + size
        meeting = 0
        for tokens in crossing.meets[start:stop]:
            meeting |= tokens
        elsewhere = crossing.before[start] | crossing.onwards[stop]
        if not meeting & elsewhere:  # no region sticks out, so both sides have the same cells
            continue
        need = sum(crossing.needs[start:stop])
        if meeting.bit_count() == need or (meeting & ~elsewhere).bit_count() == need:
            yield from crossing.compare(position, range(start, stop), need, meeting, elsewhere)


def lines_apart(position: StarPosition, size: int) -> Iterator[Deduction]:
    """As `adjacent_lines`, for any `size` parallel lines: the count of stars doesn't depend on their being adjacent."""
    for board in position.boards:
        for axis in AXES:
            yield from _any_lines(position, position.cached(Crossing, board, axis), size)


def rows_and_columns(position: StarPosition, size: int) -> Iterator[Deduction]:
    """Some rows lie within columns that need as many stars, or the other way round.

    The inner lines then supply all the stars of the outer ones, so the rest of those is dots.
    """
    rows, columns = position.axes
    yield from _any_lines(position, position.cached(Crossing, columns, ROW), size)
    yield from _any_lines(position, position.cached(Crossing, rows, COLUMN), size)


def _any_lines(position: StarPosition, crossing: Crossing, size: int) -> Iterator[Deduction]:
    """Compares every choice of `size` lines that need stars with the units that cross them."""
    needs, meets = crossing.needs, crossing.meets
    live_lines = [line for line, need in enumerate(needs) if need > 0]
    # Only a unit that meets few enough lines can lie within `size` of them.
    narrow = 0
    for unit, tokens in crossing.tokens.items():
        if len(position.span(position.opens[unit])[crossing.axis]) <= size:
            narrow |= tokens
    position.pay(comb(len(live_lines), size))
    for lines in combinations(live_lines, size):
        need = meeting = 0
        for line in lines:
            need += needs[line]
            meeting |= meets[line]
        if meeting.bit_count() == need or (meeting & narrow).bit_count() >= need:
            elsewhere = 0
            for line in range(position.n):
                if line not in lines:
                    elsewhere |= meets[line]
            yield from crossing.compare(position, lines, need, meeting, elsewhere)


def across_boards(position: StarPosition, size: int) -> Iterator[Deduction]:
    """As `lines_apart`, with regions from any of the boards.

    Regions of different boards can overlap. Only those that share no open cell are taken together, so
    no star is counted twice.
    """
    regions = position.live_among(range(position.first_region, len(position.units)))
    for axis in AXES:
        # Only a region that meets few enough lines can lie within `size` of them.
        narrow = [(unit, cells, need) for unit, cells, need in regions if len(position.span(cells)[axis]) <= size]
        for chosen in combinations(position.live_among(position.axes[axis]), size):
            lines, opens, needs = zip(*chosen)
            band, band_need = sum(opens), sum(needs)
            outside = ~band
            within = [(unit, cells, need) for unit, cells, need in narrow if not cells & outside]
            if len(within) * position.k >= band_need:
                for inner in _disjoint_regions(position, within, band_need):
                    yield from equal_needs(position, inner, lines)
            for outer in _covers(position, band, band_need):
                yield from equal_needs(position, lines, outer)


def _disjoint_regions(position: StarPosition, regions: list[Live], total: int, used: int = 0) -> Iterator[list[int]]:
    """Sets of these regions that need `total` stars in all, and share no open cell with each other or with `used`."""
    position.pay(len(regions))
    for index, (unit, cells, need) in enumerate(regions):
        if cells & used:
            continue
        if need == total:
            yield [unit]
        elif need < total:
            for others in _disjoint_regions(position, regions[index + 1 :], total - need, used | cells):
                yield [unit, *others]


def _covers(position: StarPosition, cells: int, total: int) -> list[tuple[int, ...]]:
    """Sets of regions that share no open cell, cover these cells and need `total` stars in all."""
    opens, needs = position.opens, position.needs
    covers = []
    # A breadth-first search: the list grows while it is walked. A draft is the cells of its regions,
    # the need that is left for more regions, and the regions.
    drafts: list[tuple[int, int, tuple[int, ...]]] = [(0, total, ())]
    for used, left, regions in drafts:
        last_uncovered = (cells & ~used).bit_length() - 1
        for unit in position.units_of[last_uncovered][FIRST_BOARD:]:
            if 0 < needs[unit] <= left and not opens[unit] & used:
                now_used = used | opens[unit]
                uncovered = cells & ~now_used
                if needs[unit] < left and uncovered:
                    drafts.append((now_used, left - needs[unit], (*regions, unit)))
                elif needs[unit] == left and not uncovered:
                    covers.append((*regions, unit))
        if len(drafts) > position.work:
            break  # the payment below then raises OutOfWork
    position.pay(len(drafts))
    return covers
