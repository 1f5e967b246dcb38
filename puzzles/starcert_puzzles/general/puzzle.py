"""The base of every family that states its rules, and gets all else from general code."""

from __future__ import annotations

import json
from abc import abstractmethod
from collections.abc import Collection, Iterable, Mapping
from functools import cached_property
from typing import Any, Self

from .. import known
from ..bits import bits_of, members_of, unpack
from ..drawing.scene import Scene, TableRow
from ..errors import InvalidArgument, InvalidPuzzle
from ..frozen import frozen
from ..puzzle import Assignment, Puzzle
from ..source import Source
from ..words import in_full, in_words, shown
from .evaluation import holds, variables_in
from .statement import BOOL, NOTHING, Domain, Numbering, Statement, Value, as_text, values_of, words_in

SMALL = 1_000_000  # ways to give every variable a value
_MOST_ROWS = 40  # in a table; beyond that, bools that are false or open are left out


def in_one_spelling(value: object) -> str:
    """JSON that is the same for equal values."""
    return json.dumps(value, sort_keys=True, separators=(",", ":"))


class StatedPuzzle(Puzzle):
    """A family supplies `statement`, `without`, and what `Puzzle` still leaves abstract.

    Unless it says otherwise, solutions and marks are written as literals, and it is drawn as a table.
    """

    symbol_names = ("false", "true")
    _is_made = False

    def __init__(self, name: str = "", answer: Any = None, source: Source | None = None) -> None:
        """To be called once the rules are set. From then on they can't be changed."""
        own, refusal = vars(self), self._refusal()
        own.update({key: frozen(value, refusal) for key, value in own.items() if key[0] != "_"}, _is_made=True)
        self._set(givens=getattr(self, "givens", ""), name=name, source=source, answer=None)
        if answer is not None:
            self.answer = self.parse_assignment(answer, "answer")

    def __setattr__(self, key: str, value: object) -> None:
        if self._is_made:
            super().__setattr__(key, value)
        else:
            object.__setattr__(self, key, value)

    def __getstate__(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """What has been worked out and cached is left out of copies and pickles."""
        kind = type(self)
        own = {
            key: value for key, value in vars(self).items() if not isinstance(getattr(kind, key, 0), cached_property)
        }
        return own, {key: getattr(self, key) for key in Puzzle.__slots__}

    # The rules

    @abstractmethod
    def state(self) -> Statement:
        """The rules, for the encoders and for audits and hints. The checkers read the puzzle for themselves."""

    @cached_property
    def statement(self) -> Statement:
        """What `state` gives, worked out once."""
        return self.state()

    @cached_property
    def numbering(self) -> Numbering:
        """Its answer variables."""
        return Numbering(self.shown_variables())

    def shown_variables(self) -> Mapping[str, Domain]:
        """With their domains, in order. A family can say this far more quickly than all its rules."""
        return {name: self.statement.variables[name] for name in self.statement.show}

    @abstractmethod
    def without(self, clues: Collection[str]) -> Self:
        """A copy with these clues struck out."""

    def part_names(self) -> list[str]:
        return list(self.statement.clues)

    def remainders(self) -> list[Self]:
        return [self.without([name]) for name in self.part_names()]

    def variables_of(self, clues: Iterable[str]) -> int:
        """An answer variable for each shown variable that these clues speak of, so that a drawing can mark them."""
        constraints, spans = self.statement.clues, self.numbering.spans
        names = {name for clue in clues for each in constraints[clue] for name in variables_in(each)}
        return bits_of(spans[name][0] for name in names if name in spans)

    @property
    def is_small(self) -> bool:
        ways = 1
        for domain in self.statement.variables.values():
            ways *= len(values_of(domain))
            if ways > SMALL:
                return False
        return True

    @property
    def setup_cost(self) -> int:
        return 20 + self.answer_variables // 2

    def are_solutions(self, packed: bytes) -> bool:
        """The answer says nothing of the helpers, so this may take a search for their values."""
        if len(packed) % self.packed_size:
            return False
        solutions = unpack(packed, self.packed_size)
        return all(not bits >> self.answer_variables and known.completes(self, bits) for bits in solutions)

    def broken_rules(self, solution: str) -> list[str]:
        bits = self.to_bits(solution)
        if self.are_solutions(self.pack([bits])):
            return []
        statement, values = self.statement, self.numbering.values(bits)
        named = [(statement.rule_name(at), [rule]) for at, rule in enumerate(statement.rules)]
        named += [(self.say_clue(name), list(constraints)) for name, constraints in statement.clues.items()]
        broken = [
            name
            for name, constraints in named
            if any(values.keys() >= set(variables_in(each)) and not holds(each, values) for each in constraints)
        ]
        return [f"it breaks {name}" for name in dict.fromkeys(broken)] or ["it breaks a rule that has helpers"]

    def assuming(self, values: Assignment) -> Puzzle:
        """As a model with the same answer variables, since a family's own terms may not say this."""
        statement = self.statement
        rules = [*statement.rules, *({"any": [literal]} for literal in self.numbering.literals(values))]
        record = {"variables": statement.variables, "show": statement.show, "rules": rules, "clues": statement.clues}
        return known.from_json({"family": "model", **record})

    def giving(self, values: Assignment) -> Self | None:
        """A copy that has these values as clues too, or None if the family has no such clues."""
        return None

    def with_givens(self, givens: Any) -> Self:
        raise InvalidPuzzle(f"a {self.family} puzzle has no givens", "givens")

    # The answer

    @property
    def answer_variables(self) -> int:
        return self.numbering.size

    def variable_names(self, variables: Iterable[int]) -> list[str]:
        return [self.numbering.words[variable] for variable in variables]

    def variable_named(self, name: str) -> int:
        if name not in self.numbering.number_of:
            raise InvalidArgument(f"{shown(name)} is no part of this puzzle's answer")
        return self.numbering.number_of[name]

    def to_text(self, bits: int) -> str:
        return as_text(self.numbering.words[variable] for variable in members_of(bits)) or NOTHING

    def to_bits(self, text: str) -> int:
        return self.values_in(text).true

    def values_in(self, marks: str) -> Assignment:
        if not marks:
            return Assignment()
        return self.numbering.parse(_literals_in(marks, "marks"), "marks")

    def marks_for(self, values: Assignment) -> str:
        return as_text(self.numbering.literals(values))

    def parse_assignment(self, value: Any, field: str, partial: bool = False) -> str:
        """From literals, as text or a list, or from a mapping of values. In a whole answer, other bools are false."""
        values = self.numbering.parse(_literals_in(value, field), field)
        if partial:
            return self.marks_for(values)
        if missing := self.numbering.without_value(values.true):
            raise InvalidPuzzle(f"the {field} gives no value to {in_words(missing, 6)}", field)
        return self.to_text(values.true)

    def is_whole(self, marks: str) -> bool:
        values = self.values_in(marks)
        return not values.false and self.are_solutions(self.pack([values.true]))

    def say_values(self, values: Assignment) -> str:
        meanings, domains = self.numbering.meanings, self.numbering.domains
        settled = dict(meanings[variable] for variable in members_of(values.true))
        ruled_out: dict[str, list[Value]] = {}
        for name, value in (meanings[variable] for variable in members_of(values.false)):
            if name not in settled:
                ruled_out.setdefault(name, []).append(value)
        said = [f"{name} is {'true' if domains[name] == BOOL else value}" for name, value in settled.items()]
        alike: dict[str, list[str]] = {}
        for name, excluded in ruled_out.items():
            alike.setdefault("false" if domains[name] == BOOL else f"not {in_full(excluded, 'or')}", []).append(name)
        said += [f"{in_full(names)} {'is' if len(names) == 1 else 'are'} {what}" for what, names in alike.items()]
        return in_full(said)

    # Drawing

    def scenes(self, marks: str = "", highlights: Mapping[int, str] | None = None) -> list[Scene]:
        return self._scenes_with(self.values_in(marks), highlights or {})

    def _scenes_with(self, values: Assignment, highlights: Mapping[int, str]) -> list[Scene]:
        return [Scene(0, [], table=self.table(values, highlights))]

    def solution_scenes(self, solution: str, highlights: Mapping[int, str] | None = None) -> list[Scene]:
        true = self.to_bits(solution)
        every_variable = (1 << self.answer_variables) - 1
        return self.scenes(solution and self.marks_for(Assignment(true, every_variable & ~true)), highlights)

    def table(self, values: Assignment, highlights: Mapping[int, str]) -> list[TableRow]:
        """A row for each shown variable, with its value or with those that it has left."""
        numbering = self.numbering
        true, false = set(members_of(values.true)), set(members_of(values.false))
        rows = []
        for name, span in numbering.spans.items():
            highlight = next((highlights[variable] for variable in span if variable in highlights), "")
            if numbering.domains[name] != BOOL:
                left = [variable for variable in span if variable in true] or [v for v in span if v not in false]
                is_open = len(left) == len(span) > 1
                text = "?" if is_open else in_words((numbering.meanings[variable][1] for variable in left), 8, "or")
            elif span[0] in true or highlight or len(numbering.spans) <= _MOST_ROWS:
                text = "true" if span[0] in true else "false" if span[0] in false else "?"
            else:
                continue
            rows.append(TableRow((name, text), highlight))
        if left_out := len(numbering.spans) - len(rows):
            are_all_false = values.decided.bit_count() == numbering.size
            rows.append(TableRow((f"{left_out:,} more", "false" if are_all_false else "?")))
        return rows

    # Identity

    def _digest_lines(self) -> list[str]:
        return [in_one_spelling(self.shared_json())]

    def _canonical_form(self) -> bytes:
        return in_one_spelling(self.to_json()).encode()


def _literals_in(value: Any, field: str) -> list[str]:
    if isinstance(value, str):
        return [word for word in words_in(value) if word != NOTHING]
    if isinstance(value, Mapping):
        return [f"{name}={int(given) if isinstance(given, bool) else given}" for name, given in value.items()]
    if isinstance(value, list | tuple) and all(isinstance(literal, str) for literal in value):
        return list(value)
    raise InvalidPuzzle(f"the {field} must be literals, such as 'lamp seat=3', or an object of values", field)
