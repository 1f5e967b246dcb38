"""The plain ways in which a Star Battle can be seen to have gone wrong."""

from collections.abc import Iterator
from itertools import combinations, product

from starcert_puzzles.bits import members_of
from starcert_service.grade.technique import Deduction

from .position import StarPosition, stars_in_words


class CheckedPosition(StarPosition):
    """One that may be impossible."""

    def contradiction(self) -> Deduction | None:
        return next(_in_one_unit(self), None) or next(_by_counting(self), None)


def _in_one_unit(position: StarPosition) -> Iterator[Deduction]:
    for cell in members_of(position.stars):
        if touching := position.near[cell] & position.stars:
            yield Deduction(0, 0, touching | 1 << cell, [], f"stars touch at {position.say(touching | 1 << cell)}")
    for unit, (name, need) in enumerate(zip(position.unit_names, position.needs)):
        if need < 0:
            yield Deduction(0, 0, position.units[unit], [unit], f"{name} has too many stars")
        elif need and not position.fit(position.opens[unit], need):
            yield Deduction(0, 0, position.units[unit], [unit], f"{name} needs {stars_in_words(need)}, and has no room")


def _by_counting(position: StarPosition) -> Iterator[Deduction]:
    """Some regions need more stars than the adjacent lines that they lie in, or the other way round."""
    bands = [axis[start:stop] for axis in position.axes for start, stop in combinations(range(position.n + 1), 2)]
    for lines, board in product(sorted(bands, key=len), position.boards):
        position.pay(2)
        band, _ = position.band(lines)
        regions, live_lines = position.live_among(board), position.live_among(lines)
        within = [region for region in regions if not region[1] & ~band]
        meeting = [region for region in regions if region[1] & band]
        for inner, outer in ((within, live_lines), (live_lines, meeting)):
            more, fewer = (sum(need for _, _, need in units) for units in (inner, outer))
            if more > fewer and outer:
                names = [[unit for unit, _, _ in units] for units in (inner, outer)]
                reason = (
                    f"all that is open of {position.say_units(names[0])}, which must get {stars_in_words(more)}, "
                    f"lies in {position.say_units(names[1])}, which can take only {stars_in_words(fewer)}"
                )
                yield Deduction(0, 0, sum(cells for _, cells, _ in inner), names[0] + names[1], reason)
