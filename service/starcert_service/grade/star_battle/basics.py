"""The rules themselves: a unit holds exactly k stars, and no two touch."""

from collections.abc import Iterator

from starcert_puzzles.grid import cells_of

from ..technique import Deduction
from .position import StarPosition, stars_in_words


def last_cells(at: StarPosition) -> Iterator[Deduction]:
    for unit, cells, need in at.live:
        if cells.bit_count() == need:
            reason = f"{at.unit_names[unit]} needs {stars_in_words(need)} and has no other cell left"
            yield Deduction(cells, 0, at.units[unit], [unit], reason)


def stars_shadow(at: StarPosition) -> Iterator[Deduction]:
    for star in cells_of(at.unshaded):
        full = [unit for unit in at.units_of[star] if at.needs[unit] == 0 and at.opens[unit]]
        dots = touched = at.near[star] & at.open
        for unit in full:
            dots |= at.opens[unit]
        if dots:
            effects = ["rules out its neighbours"] * bool(touched) + [f"fills {at.say_units(full)}"] * bool(full)
            yield Deduction(0, dots, 1 << star, full, f"the star at {at.say(1 << star)} {' and '.join(effects)}")
        else:
            at.unshaded &= ~(1 << star)
