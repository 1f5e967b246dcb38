"""The rules of seating"""

from typing import Any

from .lowering import Lowering
from .refusal import is_text, need
from .registry import family
from .rules import Rules
from .values import a_list, an_object, word_by_word


@family("seating")
def seating(seats: Any, relations: Any, guests: Any, wishes: Any) -> Rules:
    """Each list of guests fills the seats, one to a seat, and every wish is met."""
    order = sorted(an_object(seats), key=lambda seat: (len(seat), seat))
    everyone = [guest for names in a_list(guests) for guest in a_list(names)]
    tags = [tag for seat in order for tag in a_list(seats[seat])]
    names = [*order, *everyone, *tags, *an_object(relations)]
    need(all(is_text(name, r"[^=!\x00-\x1f]{1,50}") for name in names), "a name is not allowed")
    need(1 <= len(set(everyone)) == len(everyone) <= 256 and len(order) <= 32, "the guests or the seats are malformed")
    need(all(len(names) == len(order) for names in guests), "a list of guests does not fill the seats")
    need(set(order).isdisjoint(tags), "a name is both a seat and a tag")
    pairs_of = {"with": {(seat, seat) for seat in order}}
    for name, pairs in relations.items():
        need(name not in ("at", "with") and not name.startswith("not "), "a relation's name is not allowed")
        pairs_of[name] = {(a, b) for a, b in map(a_list, a_list(pairs))}
        need(all(a in seats and b in seats for a, b in pairs_of[name]), "a relation names an unknown seat")

    lowering = Lowering(len(everyone) * len(order))
    sits = {guest: dict(zip(order, range(at * len(order) + 1, lowering.always))) for at, guest in enumerate(everyone)}
    for guest in everyone:
        lowering.exactly(sits[guest].values(), 1)
    for names in guests:
        for seat in order:
            lowering.exactly((sits[guest][seat] for guest in names), 1)
    for guest, words, target in map(a_list, a_list(wishes)):
        relation = words.removeprefix("not ")
        wanted = relation == words
        if relation == "at":
            need(target in order or target in tags, "a wish names an unknown seat or tag")
            lowering.clause([sits[guest][seat] for seat in order if (target in [seat, *seats[seat]]) == wanted])
            continue
        need(guest != target, "a wish needs two different guests")
        pairs, first, second = pairs_of[relation], sits[guest], sits[target]
        for seat in order:
            lowering.clause([-first[seat], *(second[other] for other in order if ((seat, other) in pairs) == wanted)])
            lowering.clause([-second[seat], *(first[other] for other in order if ((other, seat) in pairs) == wanted)])
    return lowering.rules(word_by_word([f"{guest}={seat}" for guest in everyone for seat in order]))
