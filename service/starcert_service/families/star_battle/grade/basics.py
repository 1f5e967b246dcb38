"""The rules themselves: a unit holds exactly k stars, and no two touch."""

from collections.abc import Iterator

from starcert_puzzles.bits import members_of
from starcert_service.grade.technique import Deduction

from .position import StarPosition, stars_in_words


def last_cells(position: StarPosition) -> Iterator[Deduction]:
    """A unit with just as many open cells as it needs has stars in all of them: it has nowhere else."""
    for unit, cells, need in position.live:
        if cells.bit_count() == need:
            reason = f"{position.unit_names[unit]} needs {stars_in_words(need)} and has no other cell left"
            yield Deduction(cells, 0, position.units[unit], [unit], reason)


def stars_shadow(position: StarPosition) -> Iterator[Deduction]:
    """A star's neighbours are dots, since stars don't touch. So is the rest of each unit that has all its stars."""
    for cell in members_of(position.unshaded):
        star = 1 << cell
        touched = position.near[cell] & position.open
        full = [unit for unit in position.units_of[cell] if position.needs[unit] == 0 and position.opens[unit]]
        if not touched and not full:
            position.unshaded &= ~star  # skipped from now on
            continue
        dots = touched
        for unit in full:
            dots |= position.opens[unit]
        effects = []
        if touched:
            effects.append("rules out its neighbours")
        if full:
            effects.append(f"fills {position.say_units(full)}")
        yield Deduction(0, dots, star, full, f"the star at {position.say(star)} {' and '.join(effects)}")
