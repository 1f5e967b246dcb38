"""What a setter should know about a table's start and its wishes."""

from __future__ import annotations

from typing import TYPE_CHECKING

from starcert_puzzles.source import Caution

if TYPE_CHECKING:
    from .puzzle import Seating


def cautions(puzzle: Seating) -> list[Caution]:
    """A guest is unhappy if one of their own wishes is broken."""
    found = [
        Caution("unbreakable-wish", f"no seating can break {wish}")
        for wish in puzzle.wishes
        if all(puzzle.is_met(wish, *way) for way in puzzle.ways_to_seat(wish))
    ]
    if puzzle.start:
        unhappy, guests = len({wish.guest for wish in puzzle.broken_wishes(puzzle.start)}), len(puzzle.list_of)
        if not unhappy:
            found.append(Caution("solved-start", "its start is already right"))
        elif 3 * unhappy < guests:
            found.append(Caution("few-unhappy", f"at the start, only {unhappy} of its {guests} guests are unhappy"))
    return found


def swaps_to(puzzle: Seating, solution: int) -> int:
    """The fewest from the start. Each puts one guest right, and the last of a cycle puts two."""
    assert puzzle.start
    goal, seat_of = puzzle.seats_in(solution), dict(puzzle.start)
    swaps = 0
    for guests in puzzle.guests:
        for guest in guests:
            if seat_of[guest] != goal[guest]:
                other = next(other for other in guests if seat_of[other] == goal[guest])
                seat_of[guest], seat_of[other] = seat_of[other], seat_of[guest]
                swaps += 1
    return swaps
