"""Lookahead. If a star in a cell leads, by sound steps, to a unit that can't be filled, the cell is a dot."""

from collections.abc import Iterator
from itertools import combinations, product
from typing import NamedTuple

from starcert_puzzles.grid import cells_of

from ..technique import Deduction
from .placements import forced
from .position import Live, StarPosition, stars_in_words

ANY = 1024  # rounds


def half_lookahead(at: StarPosition, one_board: bool) -> Iterator[Deduction]:
    views: list[tuple[tuple[int, ...] | None, list[Live]]] = [(None, at.live)]
    if one_board and len(at.boards) > 1:
        views = [
            ((0, 1, kind), [it for it in at.live if it[0] < 2 * at.n or it[0] in board])
            for kind, board in enumerate(at.boards, 2)
        ]
    for kinds, units in views:
        # A star can only spoil a unit by closing part of any one way to fill it.
        ways = [(at.fit(cells, need), unit, cells, need) for unit, cells, need in units]
        for cell in cells_of(at.open):
            at.pay(len(ways) // 4)
            closed = at.shadow(cell, kinds)
            for way, unit, cells, need in ways:
                if way & closed:
                    need -= cells >> cell & 1
                    if need and not at.fit(cells & ~closed & ~(1 << cell), need):
                        homes = [at.units_of[cell][kind] for kind in kinds] if kinds else at.units_of[cell]
                        full = [it for it in homes if at.needs[it] == 1 and at.opens[it] & cells & ~at.near[cell]]
                        reason = (
                            f"a star at {at.say(1 << cell)} would leave {at.unit_names[unit]} no room for its stars"
                        )
                        yield Deduction(0, 1 << cell, cells, [unit, *full], reason)
                        break


class Trial(NamedTuple):
    rounds: int
    stars: int  # those that were forced on the way
    unit: int  # the one that failed


def try_stars(at: StarPosition, first: int, most_rounds: int, deep: bool = False) -> Trial | None:
    """Follows the stars' shadows and last cells. Returns how that fails, if it does."""
    free, stars, fresh, needs = at.open, 0, first, at.needs[:]
    for rounds in range(most_rounds + 1):
        at.pay(len(at.live))
        for cell in cells_of(fresh):
            if not free >> cell & 1:  # a star of the same round has closed it
                return Trial(rounds, stars | fresh, at.units_of[cell][0])
            free &= ~(at.near[cell] | 1 << cell)
            for unit in at.units_of[cell]:
                needs[unit] -= 1
                free &= ~at.units[unit] if needs[unit] == 0 else -1
        stars, fresh, before = stars | fresh, 0, free
        for unit, cells, _ in at.live:
            if need := needs[unit]:
                cells &= free
                size = cells.bit_count()
                if size < need or (deep and not at.fit(cells, need)):
                    return Trial(rounds, stars, unit)
                if size == need:
                    fresh |= cells
                elif deep and size <= 5 * need:
                    more, dots = forced(at, cells, need)
                    fresh, free = fresh | more, free & ~dots
        if not fresh and free == before:
            break
    return None


def _story(at: StarPosition, assumed: int, trial: Trial) -> str:
    following = trial.stars & ~assumed
    then = f"force {'stars' if following & following - 1 else 'a star'} at {at.say(following)}, and then " * bool(
        following
    )
    return f"would {then}leave {at.unit_names[trial.unit]} no way to have just {stars_in_words(at.k)}"


def lookahead(at: StarPosition, rounds: int, deep: bool = False) -> Iterator[Deduction]:
    for cell in cells_of(at.open):
        if trial := try_stars(at, 1 << cell, rounds, deep):
            reason = f"a star at {at.say(1 << cell)} {_story(at, 1 << cell, trial)}"
            yield Deduction(0, 1 << cell, (trial.stars | at.opens[trial.unit]) & ~(1 << cell), [trial.unit], reason)


def _near_matches(at: StarPosition, board: range, lines: range) -> Iterator[tuple[list[int], int]]:
    """Regions with the lines' need, that cover them but for one cell and stick out by one; and those two cells."""
    at.pay(at.n)
    band, need = sum(at.opens[line] for line in lines), sum(at.needs[line] for line in lines)
    close = [it for it in at.regions(board) if it[1] & band and (it[1] & ~band).bit_count() < 2]
    for left_out in [None, *(it for it in close if it[1] & ~band)]:
        regions = [it for it in close if it is not left_out]
        area = sum(cells for _, cells, _ in regions)
        if (area & ~band).bit_count() == 1 == (band & ~area).bit_count() and sum(it[2] for it in regions) == need:
            yield [unit for unit, _, _ in regions], area ^ band


def both_or_neither(at: StarPosition) -> Iterator[Deduction]:
    """Two sides with equal needs that differ by one cell each have those two cells equal."""
    bands = [axis[low:high] for axis in at.axes for low, high in combinations(range(at.n + 1), 2)]
    for board, lines in product(at.boards, bands):
        for regions, pair in _near_matches(at, board, lines):
            if trial := try_stars(at, pair, ANY):
                reason = (
                    f"what is open of {at.say_units(regions)} matches {at.say_units(lines)} but for {at.say(pair)}, "
                    f"which are both stars or neither; two stars there {_story(at, pair, trial)}"
                )
                yield Deduction(0, pair, sum(at.opens[line] for line in lines) & ~pair, [*regions, *lines], reason)
