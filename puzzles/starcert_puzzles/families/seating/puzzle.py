"""Seating: each list of guests fills the seats, one to a seat, so that every wish is met."""

from __future__ import annotations

import json
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import product
from typing import Any, NamedTuple, Self

from starcert_puzzles.bits import members_of, unpack
from starcert_puzzles.drawing.scene import TableRow
from starcert_puzzles.errors import InvalidPuzzle
from starcert_puzzles.formats.values import parse_json
from starcert_puzzles.frozen import thawed
from starcert_puzzles.general.puzzle import StatedPuzzle, in_one_spelling
from starcert_puzzles.general.statement import Statement, Value
from starcert_puzzles.puzzle import Assignment, Controls
from starcert_puzzles.source import Caution, Source
from starcert_puzzles.words import counted, in_full, in_words, shown

from .findings import cautions, swaps_to
from .rules import statement
from .tables import table as usual_table

KEYS = ("guests", "wishes", "seats", "relations", "table", "start", "par")
MOST_SEATS, MOST_GUESTS, MOST_WISHES = 32, 256, 500
_NAME = re.compile(r"[^=!\x00-\x1f\ud800-\udfff]{1,50}")


class Wish(NamedTuple):
    """Such as Cook, "not beside", Diver."""

    guest: str
    relation: str
    target: str  # a tag or a seat for `at`, and otherwise another guest

    @property
    def has_two_guests(self) -> bool:
        return self.relation not in ("at", "not at")

    def __str__(self) -> str:
        return f"the wish that {self.guest} is {self.relation} {self.target}"


def _names(value: Any, field: str) -> list[str]:
    """Whole numbers are taken as names too."""
    if not isinstance(value, list | tuple):
        raise InvalidPuzzle(f"in the {field}, {shown(value)} should be a list", field)
    names = [str(name) if type(name) is int else name for name in value]
    for name in names:
        if type(name) is not str or not _NAME.fullmatch(name):
            raise InvalidPuzzle(
                f"in the {field}: a name has 1 to 50 characters, and no = or !; not {shown(name)}", field
            )
    return names


def _lists(value: Any, field: str) -> list[list[str]]:
    if not isinstance(value, list | tuple):
        raise InvalidPuzzle(f"the {field} must be a list, not {shown(value)}", field)
    return [_names(item, field) for item in value]


def _by_name(value: Any, field: str) -> dict[str, Any]:
    if not isinstance(value, Mapping):
        raise InvalidPuzzle(f"the {field} must be an object, not {shown(value)}", field)
    return dict(zip(_names(list(value), field), value.values()))


def _valid_par(par: int | None, start: object) -> int | None:
    if par is not None and (type(par) is not int or par < 0 or start is None):
        raise InvalidPuzzle("par is a whole number, and needs a start", "par")
    return par


class Seating(StatedPuzzle):
    """`seats` have tags, and `relations` list ordered pairs of seats. `table` is shorthand: row, round or facing.

    A wish is a guest, then `at`, `with` or a relation, maybe after `not `, and then a tag, a seat or another guest.
    `start` is where the guests sit at first, and `par` the number of swaps that the setter states. Neither is a rule.
    """

    family = "seating"
    has_assignments = True
    how_to_change = "`with_wishes`, `without` and `with_start` give a changed copy"

    def __init__(
        self,
        guests: Sequence[Sequence[str]] | Sequence[str],
        wishes: Sequence[Sequence[str]] = (),
        seats: Mapping[str, Sequence[str]] | None = None,
        relations: Mapping[str, Sequence[Sequence[str]]] | None = None,
        table: str | None = None,
        start: Mapping[str, str] | None = None,
        par: int | None = None,
        name: str = "",
        answer: Any = None,
        source: Source | None = None,
    ) -> None:
        is_one_list = isinstance(guests, list | tuple) and all(isinstance(guest, str) for guest in guests)
        self.guests = _lists([guests] if is_one_list else guests, "guests")
        self.list_of = {guest: at for at, names in enumerate(self.guests) for guest in names}
        if not 1 <= len(self.list_of) <= MOST_GUESTS or len(self.guests[0]) > MOST_SEATS:
            raise InvalidPuzzle(f"a table has at most {MOST_SEATS} seats, and 1 to {MOST_GUESTS} guests", "guests")
        if len(self.list_of) < sum(map(len, self.guests)):
            raise InvalidPuzzle("two guests have the same name", "guests")
        self._set_table(table, _by_name(seats or {}, "seats"), _by_name(relations or {}, "relations"))
        self.wishes = self._valid_wishes(wishes)
        self.start = None if start is None else self._valid_start(start)
        self.par = _valid_par(par, start)
        super().__init__(name, answer, source)

    def _set_table(self, table: str | None, seats: dict[str, Any], relations: dict[str, Any]) -> None:
        tags, pairs = ({}, {}) if table is None else usual_table(table, len(self.guests[0]))
        tags |= {seat: tags.get(seat, []) + _names(own, "seats") for seat, own in seats.items()}
        pairs |= {name: pairs.get(name, []) + _lists(own, "relations") for name, own in relations.items()}
        self.seats = {seat: sorted(set(tags[seat])) for seat in sorted(tags, key=lambda seat: (len(seat), seat))}
        for names in self.guests:
            if len(names) != len(self.seats):
                raise InvalidPuzzle(f"{counted(len(names), 'guest')} can't fill {counted(len(tags), 'seat')}", "guests")
        if both := self.seats.keys() & {tag for own in self.seats.values() for tag in own}:
            raise InvalidPuzzle(f"{shown(both.pop())} is both a seat and a tag", "seats")
        self.relations: dict[str, set[tuple[str, str]]] = {}
        for name, own in sorted(pairs.items()):
            if name in ("at", "with") or name.startswith("not "):
                raise InvalidPuzzle(f"a relation can't be called {shown(name)}", "relations")
            if strays := [pair for pair in own if len(pair) != 2 or pair[0] not in tags or pair[1] not in tags]:
                raise InvalidPuzzle(f"in the relation {shown(name)}, {shown(strays[0])} is not two seats", "relations")
            self.relations[name] = {(a, b) for a, b in own}

    def _valid_wishes(self, wishes: Any) -> list[Wish]:
        valid = list(dict.fromkeys(map(self._valid_wish, _lists(wishes, "wishes"))))
        if len(valid) > MOST_WISHES:
            raise InvalidPuzzle(f"a table has at most {MOST_WISHES} wishes", "wishes")
        return valid

    def _valid_wish(self, words: list[str]) -> Wish:
        if len(words) != 3:
            raise InvalidPuzzle(
                f"a wish is a guest, a relation, and a guest, tag or seat; not {shown(words)}", "wishes"
            )
        wish = Wish(*words)
        fault = ""
        if wish.guest not in self.list_of or (wish.has_two_guests and wish.target not in self.list_of):
            fault = f"there is no guest {shown(wish.target if wish.guest in self.list_of else wish.guest)}"
        elif wish.relation.removeprefix("not ") not in ("at", "with", *self.relations):
            fault = f"the relations are {in_words(['at', 'with', *self.relations])}"
        elif wish.has_two_guests and wish.guest == wish.target:
            fault = "it needs two different guests"
        elif not wish.has_two_guests and not self.seats_at(wish.target):
            fault = f"there is no seat or tag {shown(wish.target)}"
        if fault:
            raise InvalidPuzzle(f"{wish}: {fault}", "wishes")
        return wish

    def _valid_start(self, start: Any) -> dict[str, str]:
        seat_of = self.seats_in(self.to_bits(self.parse_assignment(start, "start")))
        if self._shared_seats(seat_of):
            raise InvalidPuzzle("in the start, two guests of one list share a seat", "start")
        return seat_of

    def to_json(self) -> dict[str, Any]:
        return {
            "family": self.family,
            "seats": thawed(self.seats),
            "relations": {name: sorted(map(list, pairs)) for name, pairs in self.relations.items()},
            "guests": thawed(self.guests),
            "wishes": list(map(list, self.wishes)),
        }

    def to_record(self) -> dict[str, Any]:
        game = {"start": thawed(self.start), "par": self.par}
        return self.to_json() | {key: value for key, value in game.items() if value is not None}

    def to_message(self) -> dict[str, Any]:
        return {"family": self.family, "json": json.dumps(self.to_record())}

    @classmethod
    def from_rules(cls, rules: Any) -> Self:
        return cls(rules.guests, rules.wishes, rules.seats, rules.relations)

    @classmethod
    def from_message(cls, message: Any) -> Self:
        record = _by_name(parse_json(message.json, "json"), "json")
        if record.pop("family", cls.family) != cls.family or record.keys() - {*KEYS, "name", "solution"}:
            raise InvalidPuzzle(f"the record must be a seating, whose keys are {in_words(KEYS)}", "json")
        parts: dict[str, Any] = {key: record.get(key) for key in KEYS} | {"wishes": record.get("wishes", [])}
        return cls(**parts, answer=record.get("solution"))

    @classmethod
    def controls(cls) -> Controls:
        guests, apart = ["Ann", "Bob", "Cy"], ["Ann", "not beside", "Bob"]
        return Controls(cls(guests, [apart], table="row"), cls(guests, [apart, ["Cy", "at", "end"]], table="row"))

    def captions_for_print(self) -> list[str]:
        kinds = [f"One to a seat: {', '.join(guests)}." for guests in self.guests if len(self.guests) > 1]
        return kinds + [f"{wish.guest} is {wish.relation} {wish.target}." for wish in self.wishes]

    def describe(self) -> str:
        wishes = "1 wish" if len(self.wishes) == 1 else f"{len(self.wishes)} wishes"
        return f"{counted(len(self.list_of), 'guest')} at {counted(len(self.seats), 'seat')}, {wishes}"

    def grids(self) -> list[str]:
        return []

    # The rules

    def seats_at(self, place: str) -> list[str]:
        """The seat of this name, or those with this tag."""
        return [seat for seat, tags in self.seats.items() if place == seat or place in tags]

    def is_met(self, wish: Wish, seat: str, other_seat: str = "") -> bool:
        """With the wish's guest at one seat, and any second guest at the other."""
        relation = wish.relation.removeprefix("not ")
        if relation == "at":
            holds = wish.target == seat or wish.target in self.seats[seat]
        else:
            holds = seat == other_seat if relation == "with" else (seat, other_seat) in self.relations[relation]
        return holds == (relation == wish.relation)

    def ways_to_seat(self, wish: Wish) -> list[tuple[str, str]]:
        """Every seat for its guest, with every seat that any second guest could then have."""
        if not wish.has_two_guests:
            return [(seat, "") for seat in self.seats]
        may_share = self.list_of[wish.guest] != self.list_of[wish.target]
        return [(a, b) for a, b in product(self.seats, repeat=2) if a != b or may_share]

    def broken_wishes(self, seat_of: Mapping[str, str]) -> list[Wish]:
        """When each guest has this seat."""
        return [
            wish for wish in self.wishes if not self.is_met(wish, seat_of[wish.guest], seat_of.get(wish.target, ""))
        ]

    def _shared_seats(self, seat_of: Mapping[str, str]) -> list[str]:
        taken = [[seat_of[guest] for guest in names] for names in self.guests]
        return [seat for seats in taken for seat in dict.fromkeys(seats) if seats.count(seat) > 1]

    @cached_property
    def clues(self) -> dict[str, Wish]:
        """The wishes by name. Where guests' names make two read alike, the later has its number too."""
        named: dict[str, Wish] = {}
        for number, wish in enumerate(self.wishes, 1):
            named[f"{wish} ({number})" if str(wish) in named else str(wish)] = wish
        return self._frozen(named)

    def shown_variables(self) -> dict[str, list[str]]:
        return {guest: list(self.seats) for guest in self.list_of}

    def state(self) -> Statement:
        return statement(self)

    def part_names(self) -> list[str]:
        return list(self.clues)

    def with_wishes(self, wishes: Iterable[Sequence[str]]) -> Self:
        """A copy with these wishes in the place of its own."""
        return self._with(wishes=self._valid_wishes(list(wishes)))

    def with_start(self, start: Mapping[str, str] | None, par: int | None = None) -> Self:
        """A copy in which the guests sit so at first."""
        return self._with(start=None if start is None else self._valid_start(start), par=_valid_par(par, start))

    def without(self, clues: Collection[str]) -> Self:
        return self.with_wishes(wish for name, wish in self.clues.items() if name not in clues)

    def broken_rules(self, solution: str) -> list[str]:
        seat_of = self.seats_in(self.to_bits(solution))
        shared = [f"two guests share seat {seat}" for seat in self._shared_seats(seat_of)]
        return shared + [f"it breaks {wish}" for wish in self.broken_wishes(seat_of)]

    def are_solutions(self, packed: bytes) -> bool:
        def is_solution(bits: int) -> bool:
            if (
                bits >> self.answer_variables
                or bits.bit_count() != len(self.list_of)
                or self.numbering.without_value(bits)
            ):
                return False
            seat_of = self.seats_in(bits)
            return not self._shared_seats(seat_of) and not self.broken_wishes(seat_of)

        return len(packed) % self.packed_size == 0 and all(map(is_solution, unpack(packed, self.packed_size)))

    def cautions(self) -> list[Caution]:
        return cautions(self)

    def restated_for(self, solution: int) -> Self:
        return self if self.par is None else self.with_start(self.start, swaps_to(self, solution))

    def cautions_given(self, solution: int) -> list[Caution]:
        if self.par is None or self.par == (par := swaps_to(self, solution)):
            return []
        return [Caution("wrong-par", f"it says that its par is {self.par}, but it is {par}")]

    # The answer: a variable for each guest and seat

    @property
    def answer_variables(self) -> int:
        return len(self.list_of) * len(self.seats)

    def seats_in(self, solution: int) -> dict[str, str]:
        """Each guest's seat."""
        return {guest: str(seat) for guest, seat in self.numbering.values(solution).items()}

    def assignment(self, solution: int) -> dict[str, Value]:
        return self.numbering.values(solution)

    def say_values(self, values: Assignment, sits: str = "sits") -> str:
        meanings = self.numbering.meanings
        seated = dict(meanings[variable] for variable in members_of(values.true))
        barred: dict[str, list[Value]] = {}
        for guest, seat in (meanings[variable] for variable in members_of(values.false)):
            if guest not in seated:
                barred.setdefault(guest, []).append(seat)
        said = [f"{guest} {sits} at {seat}" for guest, seat in seated.items()]
        return in_full(said + [f"{guest} can't sit at {in_full(seats, 'or')}" for guest, seats in barred.items()])

    def say_step(self, reason: str, values: Assignment) -> str:
        return f"{self.say_values(values, 'can only sit')}, because {reason}."

    def table(self, values: Assignment, highlights: Mapping[int, str]) -> list[TableRow]:
        """Each guest's seat, its tags, and the guest's wishes."""
        rows = []
        for row in super().table(values, highlights):
            guest, seat = row.cells
            wishes = [f"{wish.relation} {wish.target}" for wish in self.wishes if wish.guest == guest]
            tags = ", ".join(self.seats.get(seat, ()))
            rows.append(row._replace(cells=(guest, seat, f"({tags})" * bool(tags), "; ".join(wishes))))
        return rows

    def notes_for_print(self) -> list[str]:
        """The table, in words if it is a usual one."""
        size = len(self.seats)
        notes = [f"{name}: {', '.join(map('-'.join, sorted(pairs)))}" for name, pairs in self.relations.items()]
        usual = {
            "row": "in a row",
            "round": "around a table",
            "facing": f"along two sides, and 1 faces {size // 2 + 1}",
        }
        for kind in list(usual)[: 2 if size % 2 else 3]:
            if {name: set(map(tuple, pairs)) for name, pairs in usual_table(kind, size)[1].items()} == self.relations:
                notes = [f"Seats 1 to {size} are {usual[kind]}."]
        tags = sorted({tag for own in self.seats.values() for tag in own})
        return notes + [f"{tag}: {in_words(self.seats_at(tag), size)}" for tag in tags]

    def _canonical_form(self) -> bytes:
        """The order of guests and wishes makes no difference."""
        in_order = {"guests": sorted(map(sorted, self.guests)), "wishes": sorted(self.wishes)}
        return in_one_spelling(self.to_json() | in_order).encode()
