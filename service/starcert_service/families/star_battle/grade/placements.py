"""Placements. A solution holds one of the ways to place a set's stars, so a cell that all ways use is a
star, and one that all leave out or touch is a dot. A large region has millions of ways, so they are
never listed: for each cell, one way that spares it is sought."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from starcert_puzzles.bits import members_of
from starcert_service.grade.technique import Deduction

from .position import Limits, Marks, StarPosition, stars_in_words

# Called with (cells, need, chosen). Adds `need` of the cells to the stars that are chosen already, and
# returns the whole way, or 0 if there is none.
FindWay = Callable[[int, int, int], int]

_EVERY_CELL = -1  # all bits are set

# The most cells that one star takes up: its own and those that it touches.
_TAKEN_OF_LINE = 3
_TAKEN_OF_REGION = 9


def _way_apart(position: StarPosition, cells: int, need: int, chosen: int) -> int:
    """A `FindWay` whose only rule is that stars don't touch."""
    if not need:
        return chosen
    rest = position.fit(cells, need)
    return chosen | rest if rest else 0


def _way_within(position: StarPosition, limits: Limits, cells: int, need: int, chosen: int) -> int:
    """A `FindWay` that also keeps within the limits."""
    if not need:
        return chosen
    position.pay(len(limits))
    for area, most in limits:
        if (area & chosen).bit_count() >= most:
            cells &= ~area
    while position.fit(cells, need):
        first = cells & -cells
        cells ^= first
        rest = cells & ~position.near[first.bit_length() - 1]
        way = _way_within(position, limits, rest, need - 1, chosen | first)
        if way:
            return way
    return 0


def _common_to_all_ways(position: StarPosition, cells: int, need: int, find_way: FindWay) -> Marks:
    """The cells that every way uses, and those that every way leaves out or touches. Nothing, if there is no way."""
    near = position.near
    # What holds of the ways that have been found so far.
    used_by_some = 0
    used_by_all = touched_by_all = _EVERY_CELL

    def record(way: int) -> None:
        nonlocal used_by_some, used_by_all, touched_by_all
        used_by_some |= way
        used_by_all &= way
        touched = 0
        while way:
            last = way.bit_length() - 1
            touched |= near[last]
            way ^= 1 << last
        touched_by_all &= touched

    way = find_way(cells, need, 0)
    if not way:
        return 0, 0
    record(way)
    position.pay(cells.bit_count())

    # Seek a way through each cell that no way has used yet.
    used_by_none = 0
    while untried := cells & ~used_by_some & ~used_by_none:
        cell = untried.bit_length() - 1
        star = 1 << cell
        if way := find_way(cells & ~(near[cell] | star), need - 1, star):
            record(way)
        else:
            used_by_none |= star

    # Seek a way without each cell that all have used. A way found for one cell can settle later ones too.
    for cell in members_of(used_by_all):
        star = 1 << cell
        if used_by_all & star and (way := find_way(cells & ~star, need, 0)):
            record(way)

    # Likewise, seek a way that keeps clear of each outside cell that all have touched.
    for cell in members_of(touched_by_all & position.open & ~cells):
        if touched_by_all & (1 << cell) and (way := find_way(cells & ~near[cell], need, 0)):
            record(way)

    return used_by_all, used_by_none | touched_by_all


def forced(position: StarPosition, cells: int, need: int, limits: Limits = ()) -> Marks:
    """The stars and the dots that follow from these open cells holding exactly `need` stars."""
    if need == 0:
        return 0, cells
    marks = position.known_placements.get((cells, need, limits))
    if marks is None:
        find_way = partial(_way_within, position, limits) if limits else partial(_way_apart, position)
        marks = _common_to_all_ways(position, cells, need, find_way)
        position.known_placements[cells, need, limits] = marks
    stars, dots = marks
    return stars, dots & position.open


def as_region(position: StarPosition, cells: int, need: int) -> Marks:
    """As `forced`; and if the cells hold one star, a cell that sees them all is a dot too."""
    stars, dots = forced(position, cells, need)
    if need == 1:
        dots |= position.seeing_all(cells)
    return stars, dots


def what_every_way_does(stars: int, dots: int) -> str:
    """The end of a sentence that begins 'every way to put ...'."""
    effects = []
    if stars:
        effects.append(f"uses {_the_same(stars)}")
    if dots:
        effects.append(f"leaves out or touches {_the_same(dots)}")
    return " and ".join(effects)


def _the_same(cells: int) -> str:
    return "the same cells" if cells.bit_count() > 1 else "the same cell"


def _deduction(position: StarPosition, unit: int, stars: int, dots: int, heeded: Sequence[int] = ()) -> Deduction:
    subject = f"every way to put {stars_in_words(position.needs[unit])} in {position.unit_names[unit]}"
    if heeded:
        subject += f", within the needs of {position.say_units(heeded)},"
    reason = f"{subject} {what_every_way_does(stars, dots)}"
    return Deduction(stars, dots, position.opens[unit], [unit, *heeded], reason)


def without_touching(position: StarPosition, for_stars: bool) -> Iterator[Deduction]:
    """Of the ways to place a unit's stars so that none touch, a solution holds one.

    So a cell that all ways use is a star, and one that all leave out or touch is a dot. `for_stars`
    says which of the two a step must have. The step then marks both.
    """
    for unit, cells, need in position.live:
        # A unit with more cells than its stars can take up forces nothing.
        taken = _TAKEN_OF_LINE if unit < position.first_region else _TAKEN_OF_REGION
        most_cells = taken * (need - 1) + 1 if for_stars else taken * need
        if cells.bit_count() > most_cells:
            continue
        stars, dots = forced(position, cells, need)
        wanted = stars if for_stars else dots
        if wanted:
            yield _deduction(position, unit, stars, dots)


def within_needs(position: StarPosition, all_boards: bool) -> Iterator[Deduction]:
    """As `without_touching`, less the ways that give another unit more stars than it needs: no solution does that.

    The other units are the lines, and the regions of one board at a time or of `all_boards` at once.
    """
    for unit, cells, need in position.live:
        if need < 2:
            continue
        # The units that some way could overfill.
        tight = [
            (other, other_cells & cells, other_need)
            for other, other_cells, other_need in position.live
            if other_need < need and (other_cells & cells).bit_count() > other_need
        ]
        for regions in _regions_to_heed(position, unit, all_boards):
            heeded, limits = [], []
            for other, shared, most in tight:
                if other < position.first_region or other in regions:
                    heeded.append(other)
                    limits.append((shared, most))
            if heeded:
                stars, dots = forced(position, cells, need, tuple(limits))
                if stars or dots:
                    yield _deduction(position, unit, stars, dots, heeded)


def _regions_to_heed(position: StarPosition, unit: int, all_boards: bool) -> list[range]:
    """The groups of regions whose needs may limit this unit's ways. Each group is tried by itself."""
    if all_boards:
        return [range(position.first_region, len(position.units))]
    if unit < position.first_region and position.boards:
        return position.boards
    return [range(0)]  # only lines are heeded: a region shares no cell with the others of its board
