"""Regions of different boards that overlap.

Two sets of cells with equal needs have equally many stars outside what they share. So if one has no
such cells, the other's are dots; and if stars in the two outside parts would see each other, there
are none in either.
"""

from collections.abc import Iterator
from itertools import combinations, permutations

from starcert_puzzles.grid import cells_of

from ..technique import Deduction
from .counting import equal_needs
from .position import StarPosition, stars_in_words


def region_in_region(at: StarPosition, size: int) -> Iterator[Deduction]:
    for board, other in permutations(at.boards, 2):
        others = at.regions(other)
        around = {unit: {it[0] for it in others if it[1] & cells} for unit, cells, _ in at.regions(board)}
        at.pay(len(around) * len(others))
        for inner in combinations([unit for unit in around if len(around[unit]) <= size], size):
            outer = sorted(set[int]().union(*map(around.__getitem__, inner)))
            if len(outer) == size and sum(at.needs[it] for it in inner) == sum(at.needs[it] for it in outer):
                yield from equal_needs(at, inner, outer)


def partial_overlap(at: StarPosition) -> Iterator[Deduction]:
    for board, other in combinations(at.boards, 2):
        others = at.regions(other)
        for first, mine, need in at.regions(board):
            at.pay(len(others))
            for second, theirs, their_need in others:
                only_mine, only_theirs = mine & ~theirs, theirs & ~mine
                if (
                    need == their_need
                    and mine & theirs
                    and only_mine
                    and only_theirs
                    and all(not only_theirs & ~at.sight(cell) for cell in cells_of(only_mine))
                ):
                    reason = (
                        f"{at.say_units([first, second])} each need {stars_in_words(need)}: a star at "
                        f"{at.say(only_mine)} would need one at {at.say(only_theirs)}, and the other way round, "
                        "but those see each other"
                    )
                    yield Deduction(0, only_mine | only_theirs, mine & theirs, [first, second], reason)
