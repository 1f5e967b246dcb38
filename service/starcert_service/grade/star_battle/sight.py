"""Sees too much. A unit that needs one star has it in one of its open cells, so a cell that sees them
all sees a star."""

from collections.abc import Iterator

from starcert_puzzles.grid import cells_of

from ..technique import Deduction
from .position import StarPosition


def is_domino(at: StarPosition, cells: int) -> bool:
    lowest = cells & -cells
    return cells in (lowest * 3, lowest | lowest << at.n) and bool(at.near[lowest.bit_length() - 1] & cells)


def _deduction(at: StarPosition, unit: int, dots: int, verb: str = "see") -> Deduction:
    cells = at.opens[unit]
    reason = f"{at.unit_names[unit]} needs a star among {at.say(cells)}, and no star may {verb} all of those"
    return Deduction(0, dots, cells, [unit], reason)


def domino(at: StarPosition) -> Iterator[Deduction]:
    for unit, cells, need in at.live:
        if need == 1 and cells.bit_count() == 2 and is_domino(at, cells) and (dots := at.seeing_all(cells)):
            yield _deduction(at, unit, dots)


def touched_line(at: StarPosition) -> Iterator[Deduction]:
    for unit, cells, need in at.live:
        if need == 1 and unit < 2 * at.n and 0 < cells.bit_count() <= 3:
            dots = at.open & ~cells
            for cell in cells_of(cells):
                dots &= at.near[cell]
            if dots:
                yield _deduction(at, unit, dots, "touch")


def sees_too_much(at: StarPosition, fewest: int, most: int) -> Iterator[Deduction]:
    for unit, cells, need in at.live:
        if need == 1 and fewest <= cells.bit_count() <= most and (dots := at.seeing_all(cells)):
            yield _deduction(at, unit, dots)
