"""Seating's rules, stated for the encoders."""

from __future__ import annotations

from typing import TYPE_CHECKING

from starcert_puzzles.general.statement import Constraint, Statement

if TYPE_CHECKING:
    from .puzzle import Seating, Wish


def _constraints(puzzle: Seating, wish: Wish) -> list[Constraint]:
    """Wherever one of its guests sits, the other needs a seat that suits."""
    ways = [way for way in puzzle.ways_to_seat(wish) if puzzle.is_met(wish, *way)]
    if not wish.has_two_guests:
        return [{"any": [f"{wish.guest}={seat}" for seat, _ in ways]}]
    sides = (wish.guest, wish.target, ways), (wish.target, wish.guest, [(b, a) for a, b in ways])
    return [
        {"any": [f"{guest}!={seat}", *(f"{other}={b}" for a, b in pairs if a == seat)]}
        for guest, other, pairs in sides
        for seat in puzzle.seats
    ]


def statement(puzzle: Seating) -> Statement:
    """A variable for each guest, whose value is a seat."""
    rules: list[Constraint] = [{"different": guests} for guests in puzzle.guests]
    clues = {name: _constraints(puzzle, wish) for name, wish in puzzle.clues.items()}
    names = ["one guest to a seat"] * len(rules)
    return Statement(puzzle.shown_variables(), list(puzzle.list_of), rules, clues, names)
