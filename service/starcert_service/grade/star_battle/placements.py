"""Placements. A solution holds one of the ways to place a set's stars, so a cell that all ways use is a
star, and one that all leave out or touch is a dot. A large region has millions of ways, so they are
never listed: for each cell, one way that spares it is sought."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from starcert_puzzles.grid import cells_of

from ..technique import Deduction
from .position import StarPosition, stars_in_words

Limits = tuple[tuple[int, int], ...]  # of these cells, at most this many
Fit = Callable[[int, int, int], int]  # (cells, need, those chosen already) -> a whole way, or 0


def _fit_apart(at: StarPosition, cells: int, need: int, chosen: int) -> int:
    rest = at.fit(cells, need) if need else 0
    return rest | chosen if rest or not need else 0


def _fit_within(at: StarPosition, limits: Limits, cells: int, need: int, chosen: int) -> int:
    if not need:
        return chosen
    at.pay(len(limits))
    for area, most in limits:
        if (area & chosen).bit_count() >= most:
            cells &= ~area
    while at.fit(cells, need):
        lowest = cells & -cells
        cells ^= lowest
        if way := _fit_within(at, limits, cells & ~at.near[lowest.bit_length() - 1], need - 1, chosen | lowest):
            return way
    return 0


def _analyse(at: StarPosition, cells: int, need: int, fit: Fit) -> tuple[int, int]:
    near, used, always, touched = at.near, 0, -1, -1

    def found(way: int) -> bool:
        nonlocal used, always, touched
        if not way:
            return False
        used, always, around = used | way, always & way, 0
        while way:
            star = way.bit_length() - 1
            around |= near[star]
            way ^= 1 << star
        touched &= around
        return True

    if not found(fit(cells, need, 0)):
        return 0, 0
    at.pay(cells.bit_count())
    unused = 0
    while rest := cells & ~used & ~unused:
        cell = rest.bit_length() - 1
        if not found(fit(cells & ~near[cell] ^ 1 << cell, need - 1, 1 << cell)):
            unused |= 1 << cell
    for cell in cells_of(always):
        if always >> cell & 1:
            found(fit(cells ^ 1 << cell, need, 0))
    for cell in cells_of(touched & at.open & ~cells):
        if touched >> cell & 1:
            found(fit(cells & ~near[cell], need, 0))
    return always, unused | touched


def forced(at: StarPosition, cells: int, need: int, limits: Limits = ()) -> tuple[int, int]:
    """The stars and the dots that follow from these open cells holding exactly `need` stars."""
    if need == 0:
        return 0, cells
    known = at.lasting.get((cells, need, limits))
    if known is None:
        fit = partial(_fit_within, at, limits) if limits else partial(_fit_apart, at)
        known = at.lasting[cells, need, limits] = _analyse(at, cells, need, fit)
    return known[0], known[1] & at.open


def as_region(at: StarPosition, cells: int, need: int) -> tuple[int, int]:
    """Placements, and sees too much."""
    stars, dots = forced(at, cells, need)
    return stars, dots | (at.seeing_all(cells) if need == 1 else 0)


def every_way(stars: int, dots: int) -> str:
    effects = ["uses the same cell" + "s" * (stars.bit_count() > 1)] * bool(stars)
    return " and ".join(effects + ["leaves out or touches the same cell" + "s" * (dots.bit_count() > 1)] * bool(dots))


def _deduction(at: StarPosition, unit: int, stars: int, dots: int, heeded: Sequence[int] = ()) -> Deduction:
    within = f", within the needs of {at.say_units(heeded)}," if heeded else ""
    way = f"every way to put {stars_in_words(at.needs[unit])} in {at.unit_names[unit]}{within}"
    return Deduction(stars, dots, at.opens[unit], [unit, *heeded], f"{way} {every_way(stars, dots)}")


def without_touching(at: StarPosition, starring: bool) -> Iterator[Deduction]:
    known = at.lasting
    for unit, cells, need in at.live:
        size = cells.bit_count()
        # A star rules out at most 9 cells, and 3 of a line, so a roomy unit forces nothing.
        if size > (3 if unit < 2 * at.n else 9) * (need - starring) + starring:
            continue
        stars, dots = known.get((cells, need, ())) or forced(at, cells, need)
        if stars if starring else dots & at.open:
            yield _deduction(at, unit, stars, dots & at.open)


def within_needs(at: StarPosition, all_boards: bool) -> Iterator[Deduction]:
    for unit, cells, need in at.live:
        if need < 2:
            continue
        tight = [it for it in at.live if it[2] < need and (it[1] & cells).bit_count() > it[2]]
        own = [board for board in at.boards if unit in board or unit < 2 * at.n] or [range(0)]
        for board in [range(len(at.units))] if all_boards else own:
            if heeded := [it for it in tight if it[0] < 2 * at.n or it[0] in board]:
                stars, dots = forced(at, cells, need, tuple((it[1] & cells, it[2]) for it in heeded))
                if stars or dots:
                    yield _deduction(at, unit, stars, dots, [it[0] for it in heeded])
