"""Lookahead. If a star in a cell leads, by sound steps, to a unit that can't be filled, the cell is a dot."""

from collections.abc import Iterator, Sequence
from itertools import chain, combinations, product
from typing import NamedTuple

from starcert_puzzles.bits import members_of
from starcert_puzzles.words import in_full
from starcert_service.grade.technique import Consequence, Deduction

from .placements import forced
from .position import COLUMN, FIRST_BOARD, ROW, Live, StarPosition, stars_in_words

UNTIL_STUCK = 1024  # rounds: each but the last closes a cell, and no grid has more cells
_CELLS_PER_STAR = 5  # a deep trial skips the placements of a unit that has more room than this


def half_lookahead(position: StarPosition, one_board: bool) -> Iterator[Deduction]:
    """A cell is a dot if a star there would, by its own shadow alone, leave some unit no room for its stars.

    With `one_board`, the shadow and that unit come from the lines and a single board's regions.
    """
    if one_board and len(position.boards) > 1:
        lines = position.live_among(range(position.first_region))
        for kind, board in enumerate(position.boards, FIRST_BOARD):
            yield from _no_room(position, lines + position.live_among(board), (ROW, COLUMN, kind))
    else:
        yield from _no_room(position, position.live, None)


def _no_room(position: StarPosition, units: list[Live], kinds: tuple[int, ...] | None) -> Iterator[Deduction]:
    """The cells whose shadow, through units of these kinds (or all), leaves one of `units` no room."""
    # One way to fill each unit. A star whose shadow misses that way can't spoil the unit.
    ways = [(position.fit(cells, need), unit, cells, need) for unit, cells, need in units]
    for cell in members_of(position.open):
        position.pay(len(ways) // 4)
        star = 1 << cell
        closed = position.shadow(cell, kinds)
        for way, unit, cells, need in ways:
            if way & closed:
                left = need - 1 if cells & star else need
                if left and not position.fit(cells & ~closed & ~star, left):
                    yield _no_room_deduction(position, cell, unit, kinds)
                    break


def _no_room_deduction(position: StarPosition, cell: int, unit: int, kinds: tuple[int, ...] | None) -> Deduction:
    star, cells = 1 << cell, position.opens[unit]
    homes = position.units_of[cell]
    if kinds is not None:
        homes = [homes[kind] for kind in kinds]
    # The step also rests on each unit that the star would fill, if that closes more than touch does.
    untouched = cells & ~position.near[cell]
    filled = [home for home in homes if position.needs[home] == 1 and position.opens[home] & untouched]
    effect = f"leave {position.unit_names[unit]} no room for its stars"
    if others := [position.unit_names[home] for home in filled if home != unit]:
        effect = f"fill {in_full(others)}, and {effect}"
    reason = f"a star at {position.say(star)} would {effect}"
    return Deduction(0, star, cells, [unit, *filled], reason)


class Failure(NamedTuple):
    """How a trial ended in a contradiction."""

    stars: int  # those that were assumed, and those that were forced on the way
    unit: int  # the one that is blamed
    forcing: Sequence[tuple[int, int]] = ()  # in order: each unit that forced stars, and those stars


def try_stars(position: StarPosition, assumed: int, rounds: int, deep: bool = False) -> Failure | None:
    """Assumes some stars, and follows up to `rounds` rounds of what they force. Returns how that fails, if it does.

    A round casts the shadows of the new stars, and then finds the units' last cells. A `deep` round
    also finds what their placements force.
    """
    free = position.open
    needs = position.needs.copy()
    stars = 0
    new_stars = assumed
    last_cells_of: list[tuple[int, int]] = []  # each unit that forced stars, and those stars
    for _ in range(rounds + 1):
        position.pay(len(position.live))
        stars |= new_stars
        for cell in members_of(new_stars):
            star = 1 << cell
            if not free & star:  # another step of the same round has closed it
                return Failure(stars, _unit_to_blame(position, cell, needs, last_cells_of), last_cells_of)
            free &= ~(position.near[cell] | star)
            for unit in position.units_of[cell]:
                needs[unit] -= 1
                if needs[unit] == 0:
                    free &= ~position.units[unit]

        new_stars = 0
        free_before = free
        for unit, cells, _ in position.live:
            need = needs[unit]
            if not need:
                continue
            cells &= free
            size = cells.bit_count()
            if size < need or (deep and not position.fit(cells, need)):
                return Failure(stars, unit, last_cells_of)
            if size == need:
                new_stars |= cells
                last_cells_of.append((unit, cells))
            elif deep and size <= _CELLS_PER_STAR * need:
                more_stars, dots = forced(position, cells, need)
                new_stars |= more_stars
                last_cells_of.append((unit, more_stars))
                free &= ~dots
        if not new_stars and free == free_before:
            break
    return None


def _unit_to_blame(position: StarPosition, cell: int, needs: list[int], forcing: list[tuple[int, int]]) -> int:
    """For a star on a closed cell: the unit that needed it, or else one that it would overfill."""
    needing = (unit for unit, stars in forcing if stars >> cell & 1)
    full = (unit for unit in position.units_of[cell] if needs[unit] == 0)
    return next(chain(needing, full), position.units_of[cell][ROW])


def _chain(position: StarPosition, assumed: int, failure: Failure) -> list[Consequence]:
    chain, told = [Consequence(assumed, 0, "")], assumed
    for unit, stars in failure.forcing:
        if new := stars & failure.stars & ~told:
            chain.append(Consequence(new, 0, position.unit_names[unit]))
            told |= new
    return chain


def _failure_in_words(position: StarPosition, assumed: int, failure: Failure) -> str:
    """What the assumed stars would do: 'would force a star at B2 (for row 2), and then leave row 3 no way ...'."""
    ending = f"leave {position.unit_names[failure.unit]} no way to have just {stars_in_words(position.k)}"
    following = failure.stars & ~assumed
    if not following:
        return f"would {ending}"
    links = (f"{position.say(link.stars)} (for {link.reason})" for link in _chain(position, assumed, failure)[1:])
    stars = "stars" if following.bit_count() > 1 else "a star"
    return f"would force {stars} at {', then '.join(links)}, and then {ending}"


def lookahead(position: StarPosition, rounds: int, deep: bool = False) -> Iterator[Deduction]:
    """A cell is a dot if a star there fails its trial. Each step of a trial is forced, so the star is to blame."""
    for cell in members_of(position.open):
        star = 1 << cell
        failure = try_stars(position, star, rounds, deep)
        if failure:
            rests_on = (failure.stars | position.opens[failure.unit]) & ~star
            reason = f"a star at {position.say(star)} {_failure_in_words(position, star, failure)}"
            yield Deduction(0, star, rests_on, [failure.unit], reason, _chain(position, star, failure))


def both_or_neither(position: StarPosition) -> Iterator[Deduction]:
    """Some regions and some adjacent lines have equal needs, and the same open cells but for one on each side.

    Those two cells must hold equally many stars: both one, or both none. If two stars there would, by their
    shadows alone, leave some unit no room, both are dots. A longer chain is a lookahead, and is rated as one.
    """
    bands = [axis[start:stop] for axis in position.axes for start, stop in combinations(range(position.n + 1), 2)]
    for board, lines in product(position.boards, bands):
        position.pay(position.n)
        band, need = position.band(lines)
        for regions, pair in _near_matches(position.live_among(board), band, need):
            failure = try_stars(position, pair, rounds=0) or _no_room_beside(position, pair)
            if failure:
                reason = (
                    f"what is open of {position.say_units(regions)} matches {position.say_units(lines)} "
                    f"but for {position.say(pair)}, which are both stars or neither; "
                    f"two stars there {_failure_in_words(position, pair, failure)}"
                )
                yield Deduction(0, pair, band & ~pair, [*regions, *lines], reason)


def _no_room_beside(position: StarPosition, stars: int) -> Failure | None:
    """The first unit whose other stars can't be placed outside the shadows of these."""
    closed = stars
    for cell in members_of(stars):
        closed |= position.shadow(cell, None)
    for unit, cells, need in position.live:
        left = need - (cells & stars).bit_count()
        if left > 0 and not position.fit(cells & ~closed, left):
            return Failure(stars, unit)
    return None


def _near_matches(regions: list[Live], band: int, band_need: int) -> Iterator[tuple[list[int], int]]:
    """Regions with the band's need, that cover it but for one cell and stick out by one; and those two cells."""
    outside = ~band
    close = [(unit, cells, need) for unit, cells, need in regions if cells & band and (cells & outside).bit_count() < 2]
    sticking_out = [unit for unit, cells, _ in close if cells & outside]
    # Try them all together, and then without each one that sticks out.
    for left_out in [None, *sticking_out]:
        area = area_need = 0
        for unit, cells, need in close:
            if unit != left_out:
                area |= cells
                area_need += need
        extra, missing = area & outside, band & ~area
        if area_need == band_need and extra.bit_count() == 1 and missing.bit_count() == 1:
            yield [unit for unit, _, _ in close if unit != left_out], extra | missing
