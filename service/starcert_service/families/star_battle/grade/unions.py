"""Sets of cells whose number of stars follows from adding and subtracting units. Each acts as a region."""

from collections.abc import Iterator
from itertools import combinations

from starcert_puzzles.bits import members_of
from starcert_service.grade.technique import Deduction

from .placements import as_region, forced, what_every_way_does
from .position import FIRST_BOARD, StarPosition, stars_in_words


def region_pair(position: StarPosition) -> Iterator[Deduction]:
    """Two bordering regions together hold the sum of their needs.

    A solution has one of the ways to place that many stars there, so what all the ways agree on holds.
    """
    for board in position.boards:
        regions = position.live_among(board)
        for (first, first_cells, first_need), (second, second_cells, second_need) in combinations(regions, 2):
            if (first, second) not in position.bordering:
                continue
            cells, need = first_cells | second_cells, first_need + second_need
            stars, dots = forced(position, cells, need)
            if stars or dots:
                reason = (
                    f"every way to put {need} stars in {position.say_units([first, second])} together "
                    f"{what_every_way_does(stars, dots)}"
                )
                yield Deduction(stars, dots, cells, [first, second], reason)


def region_algebra(position: StarPosition, bordering: bool) -> Iterator[Deduction]:
    """A unit lies within two regions of one board, so the rest of those holds their needs less its own.

    That rest then acts as a region. `bordering` says whether to take regions that share an edge, or the others.
    """
    for kind, board in enumerate(position.boards, FIRST_BOARD):
        for unit, cells, need in position.live:
            position.pay(2)
            if unit in board:
                continue
            regions = {position.units_of[cell][kind] for cell in members_of(cells)}
            if len(regions) != 2:
                continue
            first, second = sorted(regions)
            share_an_edge = (first, second) in position.bordering
            rest_need = position.needs[first] + position.needs[second] - need
            if share_an_edge != bordering or rest_need < 0:
                continue
            rest = (position.opens[first] | position.opens[second]) & ~cells
            stars, dots = as_region(position, rest, rest_need)
            if stars or dots:
                reason = (
                    f"{position.unit_names[unit]} lies within {position.say_units([first, second])}, which leaves "
                    f"{stars_in_words(rest_need)} for the rest of them ({position.say(rest)})"
                )
                yield Deduction(stars, dots, rest, [unit, first, second], reason)


def region_shares(position: StarPosition, sizes: range) -> Iterator[Deduction]:
    """A region's *share* of some adjacent lines is how many of its stars lie in them.

    What fits inside and outside the lines bounds each share, and the shares add up to the lines' need.
    If that leaves a region one possible share, its parts inside and outside each act as a region.
    """
    for size in sizes:
        for axis in position.axes:
            for start in range(position.n - size + 1):
                lines = axis[start : start + size]
                band, need = position.band(lines)
                if need:
                    for board in position.boards:
                        yield from _fixed_shares(position, board, lines, band, need)


def _fixed_shares(position: StarPosition, board: range, lines: range, band: int, band_need: int) -> Iterator[Deduction]:
    position.pay(position.n)
    bounds = []  # for each region that crosses the band: its number, and its least and its greatest share
    sum_of_least = sum_of_most = 0
    for unit in board:
        cells, need = position.opens[unit], position.needs[unit]
        if cells & band and need > 0:
            least = need - position.room(cells & ~band, need)
            most = position.room(cells & band, need)
            bounds.append((unit, least, most))
            sum_of_least += least
            sum_of_most += most

    for unit, least, most in bounds:
        # The region must give what the others can't, and can't give what the others must.
        others_least, others_most = sum_of_least - least, sum_of_most - most
        share = max(least, band_need - others_most)
        greatest_share = min(most, band_need - others_least)
        cells = position.opens[unit]
        if share != greatest_share or not cells & ~band:
            continue
        elsewhere = position.needs[unit] - share
        stars_inside, dots_inside = as_region(position, cells & band, share)
        stars_outside, dots_outside = as_region(position, cells & ~band, elsewhere)
        stars, dots = stars_inside | stars_outside, dots_inside | dots_outside
        if stars or dots:
            reason = (
                f"the regions that cross {position.say_units(lines)} can make up {stars_in_words(band_need)} only if "
                f"{position.unit_names[unit]} has {stars_in_words(share)} there and {elsewhere} elsewhere"
            )
            regions = [region for region, _, _ in bounds]
            yield Deduction(stars, dots, band | cells, [*lines, *regions], reason)
