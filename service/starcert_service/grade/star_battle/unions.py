"""Sets of cells whose number of stars follows from adding and subtracting units. Each acts as a region."""

from collections.abc import Iterator
from itertools import combinations

from starcert_puzzles.grid import cells_of, sides

from ..technique import Deduction
from .placements import as_region, every_way, forced
from .position import StarPosition, stars_in_words


def _bordering(at: StarPosition) -> set[tuple[int, int]]:
    if "bordering" not in at.lasting:
        at.lasting["bordering"] = {
            (mine, theirs)
            for cell, beside in enumerate(sides(at.n, at.n))
            for other in beside
            for mine, theirs in zip(at.units_of[cell][2:], at.units_of[other][2:])
        }
    pairs: set[tuple[int, int]] = at.lasting["bordering"]
    return pairs


def region_pair(at: StarPosition) -> Iterator[Deduction]:
    for board in at.boards:
        for (first, mine, need), (second, theirs, their_need) in combinations(at.regions(board), 2):
            if (first, second) in _bordering(at):
                stars, dots = forced(at, mine | theirs, need + their_need)
                if stars or dots:
                    way = f"every way to put {need + their_need} stars in {at.say_units([first, second])} together"
                    yield Deduction(stars, dots, mine | theirs, [first, second], f"{way} {every_way(stars, dots)}")


def region_algebra(at: StarPosition, touching: bool) -> Iterator[Deduction]:
    for kind, board in enumerate(at.boards, 2):
        for unit, cells, need in at.live:
            at.pay(2)
            pair = sorted({at.units_of[cell][kind] for cell in cells_of(cells)}) if unit not in board else []
            if len(pair) == 2 and (tuple(pair) in _bordering(at)) == touching:
                rest, left = (at.opens[pair[0]] | at.opens[pair[1]]) & ~cells, sum(at.needs[it] for it in pair) - need
                stars, dots = as_region(at, rest, left) if left >= 0 else (0, 0)
                if stars or dots:
                    reason = (
                        f"{at.unit_names[unit]} lies within {at.say_units(pair)}, which leaves "
                        f"{stars_in_words(left)} for the rest of them ({at.say(rest)})"
                    )
                    yield Deduction(stars, dots, rest, [unit, *pair], reason)


def region_shares(at: StarPosition, sizes: range) -> Iterator[Deduction]:
    """What fits inside and outside a band bounds each region's share of it, and the shares add up."""
    for size in sizes:
        for lines in at.axes:
            for low in lines[: at.n - size + 1]:
                band, need = sum(at.opens[low : low + size]), sum(at.needs[low : low + size])
                for board in at.boards if need else []:
                    yield from _shares(at, board, range(low, low + size), band, need)


def _shares(at: StarPosition, board: range, lines: range, band: int, band_need: int) -> Iterator[Deduction]:
    at.pay(at.n)
    bounds = [
        (unit, need - at.room(cells & ~band, need), at.room(cells & band, need))
        for unit in board
        if (cells := at.opens[unit]) & band and (need := at.needs[unit]) > 0
    ]
    above, below = band_need - sum(it[1] for it in bounds), sum(it[2] for it in bounds) - band_need
    for unit, least, most in bounds:
        share, cells = max(least, most - below), at.opens[unit]
        if share == min(most, least + above) and cells & ~band:
            inside, outside = as_region(at, cells & band, share), as_region(at, cells & ~band, at.needs[unit] - share)
            stars, dots = inside[0] | outside[0], inside[1] | outside[1]
            if stars or dots:
                reason = (
                    f"the regions that cross {at.say_units(lines)} can make up {stars_in_words(band_need)} only if "
                    f"{at.unit_names[unit]} has {stars_in_words(share)} there and {at.needs[unit] - share} elsewhere"
                )
                yield Deduction(stars, dots, band | cells, [*lines, *(it[0] for it in bounds)], reason)
