"""Regions of different boards that overlap.

Two sets of cells with equal needs have equally many stars outside what they share. So if one has no
such cells, the other's are dots; and if stars in the two outside parts would see each other, there
are none in either.
"""

from collections.abc import Iterator
from itertools import combinations, permutations

from starcert_puzzles.bits import members_of
from starcert_service.grade.technique import Deduction

from .counting import equal_needs
from .position import StarPosition, stars_in_words


def region_in_region(position: StarPosition, size: int) -> Iterator[Deduction]:
    """`size` regions of one board lie within as many of another board, and both sides need equally many stars.

    The inner regions then supply all the stars of the outer ones, so the rest of those is dots.
    """
    needs = position.needs
    for inner_board, outer_board in permutations(position.boards, 2):
        outer_regions = position.live_among(outer_board)
        overlaps = {
            unit: {other for other, other_cells, _ in outer_regions if other_cells & cells}
            for unit, cells, _ in position.live_among(inner_board)
        }
        position.pay(len(overlaps) * len(outer_regions))
        candidates = [unit for unit, others in overlaps.items() if len(others) <= size]
        for inner in combinations(candidates, size):
            outer: set[int] = set()
            for unit in inner:
                outer |= overlaps[unit]
            if len(outer) == size and sum(needs[unit] for unit in inner) == sum(needs[unit] for unit in outer):
                yield from equal_needs(position, inner, sorted(outer))


def partial_overlap(position: StarPosition) -> Iterator[Deduction]:
    """Two overlapping regions with equal needs have equally many stars outside the overlap.

    So a star in one outside part needs a star in the other. If those parts see each other, both are dots.
    """
    for first_board, second_board in combinations(position.boards, 2):
        second_regions = position.live_among(second_board)
        for first, first_cells, need in position.live_among(first_board):
            position.pay(len(second_regions))
            for second, second_cells, second_need in second_regions:
                shared = first_cells & second_cells
                if not shared or need != second_need:
                    continue
                only_first, only_second = first_cells & ~shared, second_cells & ~shared
                if only_first and only_second and _see_each_other(position, only_first, only_second):
                    reason = (
                        f"{position.say_units([first, second])} each need {stars_in_words(need)}: "
                        f"a star at {position.say(only_first)} would need one at {position.say(only_second)}, "
                        "and the other way round, but those see each other"
                    )
                    yield Deduction(0, only_first | only_second, shared, [first, second], reason)


def _see_each_other(position: StarPosition, cells: int, others: int) -> bool:
    """Whether each of the cells sees all of the others."""
    return not any(others & ~position.sight(cell) for cell in members_of(cells))
