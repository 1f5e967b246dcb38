"""Seating's part in an audit: wishes to add, and par."""

from collections.abc import Iterator
from functools import cache, partial
from itertools import combinations

from starcert_puzzles.families.seating.findings import swaps_to
from starcert_puzzles.families.seating.puzzle import Seating, Wish
from starcert_service.api.results import Result
from starcert_service.audit import general
from starcert_service.audit.auditor import Auditor
from starcert_service.audit.clues import NewClue
from starcert_service.audit.report import Edit

_MOST_OFFERED = 600  # wishes about two guests


def true_wishes(puzzle: Seating, seat_of: dict[str, str]) -> Iterator[Wish]:
    """The wishes that this seating meets, but for those that name a seat."""
    tags = sorted({tag for own in puzzle.seats.values() for tag in own})
    for guest, seat in seat_of.items():
        yield from (Wish(guest, "at" if tag in puzzle.seats[seat] else "not at", tag) for tag in tags)
    for guest, other in combinations(seat_of, 2):
        in_one_list = puzzle.list_of[guest] == puzzle.list_of[other]
        for relation in [*puzzle.relations, *([] if in_one_list else ["with"])]:
            wish = Wish(guest, relation, other)
            yield wish if puzzle.is_met(wish, seat_of[guest], seat_of[other]) else Wish(guest, f"not {relation}", other)


def _new_clues(puzzle: Seating, target: int) -> list[NewClue[Seating]]:
    """A wish that names a seat gives the most away, so those come last."""
    seat_of = puzzle.seats_in(target)
    seats_in = cache(lambda difference: puzzle.seats_in(target ^ difference))

    def is_broken(wish: Wish, difference: int) -> bool:
        other = seats_in(difference)
        return not puzzle.is_met(wish, other[wish.guest], other.get(wish.target, ""))

    wishes = sorted(true_wishes(puzzle, seat_of), key=lambda wish: wish.relation.startswith("not "))[:_MOST_OFFERED]
    wishes += [Wish(guest, "at", seat) for guest, seat in seat_of.items()]
    return [
        NewClue(
            partial(is_broken, wish), Edit("wish", "", 0, "", " ".join(wish), f"add {wish}"), partial(_with_wish, wish)
        )
        for wish in wishes
    ]


def _with_wish(wish: Wish, puzzle: Seating) -> Seating:
    return puzzle.with_wishes([*puzzle.wishes, wish])


def _par(puzzle: Seating, result: Result) -> int | None:
    """To the nearest solution, so all of them must be known."""
    if not puzzle.start or not result.count or not result.complete:
        return None
    return min(swaps_to(puzzle, solution) for solution in result.solution_bits)


AUDITOR = Auditor[Seating](general.conflict, partial(general.repairs, offer=_new_clues, what="wishes"), par=_par)
