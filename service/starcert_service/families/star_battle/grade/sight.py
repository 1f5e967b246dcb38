"""Sees too much. A unit that needs one star has it in one of its open cells, so a cell that sees them
all sees a star."""

from collections.abc import Iterator

from starcert_puzzles.bits import members_of
from starcert_service.grade.technique import Deduction

from .position import StarPosition


def is_domino(position: StarPosition, cells: int) -> bool:
    """Whether these are two cells that share an edge."""
    first = cells & -cells
    to_the_right, below = first << 1, first << position.n
    if cells not in (first | to_the_right, first | below):
        return False
    # After the last cell of a row comes the first of the next row, which doesn't touch it.
    return bool(position.near[first.bit_length() - 1] & cells)


def _deduction(position: StarPosition, unit: int, dots: int, verb: str = "see") -> Deduction:
    cells = position.opens[unit]
    name = position.unit_names[unit]
    reason = f"{name} needs a star among {position.say(cells)}, and no star may {verb} all of those"
    return Deduction(0, dots, cells, [unit], reason)


def domino(position: StarPosition) -> Iterator[Deduction]:
    """A unit needs one star from two cells side by side. A cell that sees both sees that star, so it is a dot."""
    for unit, cells, need in position.live:
        if need == 1 and cells.bit_count() == 2 and is_domino(position, cells):
            dots = position.seeing_all(cells)
            if dots:
                yield _deduction(position, unit, dots)


def touched_line(position: StarPosition) -> Iterator[Deduction]:
    """A line needs one star. A cell that touches all of its open cells touches that star, so it is a dot."""
    for unit, cells, need in position.live:
        # No cell touches more than three cells of a line.
        if need == 1 and unit < position.first_region and 0 < cells.bit_count() <= 3:
            dots = position.open & ~cells
            for cell in members_of(cells):
                dots &= position.near[cell]
            if dots:
                yield _deduction(position, unit, dots, "touch")


def sees_too_much(position: StarPosition, fewest: int, most: int) -> Iterator[Deduction]:
    """A unit needs one star from `fewest` to `most` cells. A cell that sees them all sees that star, so it is a dot."""
    for unit, cells, need in position.live:
        if need == 1 and fewest <= cells.bit_count() <= most:
            dots = position.seeing_all(cells)
            if dots:
                yield _deduction(position, unit, dots)
