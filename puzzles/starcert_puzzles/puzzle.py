"""What every family of puzzles has in common.

A puzzle's answer is a row of yes-or-no *answer variables*, numbered from 0, and a solution is the set of
those that are true: an integer with bit i for variable i. In Star Battle there is one for each cell, but a
puzzle need not have a grid, and the solvers may add helper variables of their own.
"""

from __future__ import annotations

import copy
from abc import abstractmethod
from collections.abc import Iterable, Mapping
from hashlib import sha256
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self

from .bits import members_of, pack
from .on_grid import OnGrid
from .remarks import Remarks
from .source import Source
from .value import Unchanging
from .words import in_full

if TYPE_CHECKING:
    from .drawing.scene import Scene

OPEN = "?"


class Invalid(NamedTuple):
    """A row or a request that is not a puzzle. It keeps its place in a batch, and its verdict is `invalid`."""

    error: str
    field: str = ""
    name: str = ""
    source: Source | None = None


class Assignment(NamedTuple):
    """Values for some of the answer variables, as two sets of bits."""

    true: int = 0
    false: int = 0

    @property
    def decided(self) -> int:
        return self.true | self.false

    def only(self, variables: int) -> Assignment:
        """The values of just these variables."""
        return Assignment(self.true & variables, self.false & variables)

    def clashes(self, other: Assignment) -> int:
        """The variables to which the two give opposite values."""
        return self.true & other.false | self.false & other.true


class Controls(NamedTuple):
    """Two small puzzles that every gate must fail."""

    ambiguous: Puzzle  # or a second impossible one, unless the family `can_be_ambiguous`
    impossible: Puzzle


class Puzzle(Unchanging, OnGrid, Remarks):  # not an ABC, which would slow the isinstance test that every row meets
    """A value, whose rules can't be changed. `name`, `answer` and `source` are only labels, and may be assigned."""

    __slots__ = ("givens", "name", "answer", "source")
    family: ClassVar[str]
    places_are_called: ClassVar[str] = "values"  # the parts of an answer, in a sentence
    revision = 0  # of a puzzle that `can_change`
    has_assignments: ClassVar[bool] = False
    can_change: ClassVar[bool] = False  # in place, so that a call must work on a `snapshot`
    can_be_ambiguous: ClassVar[bool] = True
    symbol_names: ClassVar[tuple[str, str]] = ("no", "yes")  # what a false variable and a true one are called
    givens: str  # written like a player's marks; empty if nothing is given
    name: str
    answer: str | None
    source: Source | None

    # The rules

    @abstractmethod
    def to_json(self) -> dict[str, Any]:
        """Every rule of the puzzle, as it stands in a certificate."""

    @classmethod
    @abstractmethod
    def from_rules(cls, rules: Any) -> Self:
        """From an object whose attributes are the keys of `to_json`, such as a protobuf message."""

    def shared_json(self) -> dict[str, Any]:
        """`to_json`, for a caller that will not change it, and so needs no copy."""
        return self.to_json()

    def to_record(self) -> dict[str, Any]:
        """`to_json`, in a form that `from_message` and the readers can't take for another puzzle."""
        return self.to_json()

    def to_message(self) -> dict[str, Any] | None:
        """`family`, and the fields of the family's own message in the proto. Without one, it travels as its record."""
        return None

    @classmethod
    def from_message(cls, message: Any) -> Self:
        """Like `from_rules`, but from a caller, who may use any form that the constructor takes."""
        return cls.from_rules(message)

    @classmethod
    @abstractmethod
    def controls(cls) -> Controls:
        """The puzzles with which a gate is tested before it is trusted with this family."""

    @abstractmethod
    def describe(self) -> str:
        """The puzzle's size and kind, in a few words."""

    @abstractmethod
    def broken_rules(self, solution: str) -> list[str]:
        """The rules that an answer breaks, in words."""

    @abstractmethod
    def are_solutions(self, packed: bytes) -> bool:
        """Whether every one of these packed answers obeys every rule."""

    def is_solution(self, solution: Any) -> bool:
        """Whether an answer obeys every rule. It takes no search, unless the rules have helpers."""
        return self.are_solutions(self.pack([self.to_bits(self.parse_assignment(solution, "solution"))]))

    @abstractmethod
    def part_names(self) -> list[str]:
        """The clues or boards that could be left out."""

    @abstractmethod
    def remainders(self) -> list[Self]:
        """For each of those, the puzzle that would remain."""

    def parts(self) -> list[tuple[str, Self]]:
        """Both together."""
        return list(zip(self.part_names(), self.remainders()))

    @property
    def is_small(self) -> bool:
        """Whether plain backtracking must finish, and agree, before a certificate is issued."""
        return max(self.width, self.height) <= 12

    @property
    def setup_cost(self) -> int:
        """Roughly what a check costs before it searches, in nodes."""
        return 10

    def reading_notes(self) -> list[str]:
        """What was assumed when the puzzle was read from its file."""
        return [note.message for note in self.source.notes] if self.source else []

    def grids(self) -> list[str]:
        """The row-major strings that a setter would copy out: the boards, or else the givens."""
        return [self.givens]

    # The answer

    @property
    @abstractmethod
    def answer_variables(self) -> int:
        """How many yes-or-no variables an answer has."""

    @property
    def packed_size(self) -> int:
        """The number of bytes in one packed solution."""
        return (self.answer_variables + 7) // 8 or 1

    def pack(self, solutions: Iterable[int]) -> bytes:
        """The solutions one after another, each in `packed_size` bytes."""
        return pack(solutions, self.packed_size)

    @abstractmethod
    def variable_names(self, variables: Iterable[int]) -> list[str]:
        """What people call these answer variables."""

    @abstractmethod
    def variable_named(self, name: str) -> int:
        """The inverse of `variable_names`."""

    @abstractmethod
    def to_text(self, bits: int) -> str:
        """A solution as people write it."""

    @abstractmethod
    def to_bits(self, text: str) -> int:
        """The inverse of `to_text`."""

    @abstractmethod
    def parse_assignment(self, value: Any, field: str, partial: bool = False) -> str:
        """An answer in any form that the family takes, as `to_text` writes it. `partial` allows open places."""

    @abstractmethod
    def values_in(self, marks: str) -> Assignment:
        """The values that a partial assignment gives. An empty string gives none."""

    @abstractmethod
    def marks_for(self, values: Assignment) -> str:
        """The inverse of `values_in`."""

    def is_whole(self, marks: str) -> bool:
        """Whether marks are a whole answer, which may be drawn more plainly."""
        return OPEN not in marks

    def say_values(self, values: Assignment) -> str:
        """Some values in words, such as "A1 is a star, and B1 and B2 are dots"."""
        said = []
        for variables, symbol in ((values.true, self.symbol_names[1]), (values.false, self.symbol_names[0])):
            names = self.variable_names(members_of(variables))
            if names:
                said.append(f"{in_full(names)} are {symbol}s" if len(names) > 1 else f"{names[0]} is a {symbol}")
        return ", and ".join(said)

    def say_step(self, reason: str, values: Assignment) -> str:
        """A step of a solution as a sentence."""
        return f"{reason[0].upper()}{reason[1:]}, so {self.say_values(values)}."

    def assignment(self, solution: int) -> dict[str, int | str]:
        """A solution as each variable's or guest's value, if the family `has_assignments`."""
        raise NotImplementedError

    def snapshot(self) -> Self:
        """The puzzle as it is now, whatever is done to it later."""
        return self

    def bare(self) -> Self:
        """A copy with just the rules: no name, answer or source."""
        other = copy.copy(self)
        other.name = ""
        other.answer = other.source = None
        return other

    def with_answer(self, answer: Any) -> Self:
        """A copy with this stored answer, or with none."""
        other = copy.copy(self)
        other.answer = None if answer is None else self.parse_assignment(answer, "answer")
        return other

    def with_givens(self, givens: Any) -> Self:
        """A copy with these givens in place of its own."""
        text = self.parse_assignment(givens, "givens", partial=True) if len(givens) else ""
        return self._with(givens=text if text.strip(OPEN) else "")

    def assuming(self, values: Assignment) -> Puzzle:
        """A copy in which these values are given too. They must not clash with its givens."""
        given = self.values_in(self.givens)
        return self.with_givens(self.marks_for(Assignment(given.true | values.true, given.false | values.false)))

    # Drawing

    @abstractmethod
    def scenes(self, marks: str = "", highlights: Mapping[int, str] | None = None) -> list[Scene]:
        """The puzzle ready to draw, with a player's marks. `highlights` are styles, by answer variable."""

    def solution_scenes(self, solution: str, highlights: Mapping[int, str] | None = None) -> list[Scene]:
        """The puzzle ready to draw with a whole solution, which may need fewer marks than a player's."""
        return self.scenes(solution, highlights)

    # Identity

    @abstractmethod
    def _digest_lines(self) -> list[str]:
        """Every rule, as docs/certificate-format-1.md lays down."""

    @abstractmethod
    def _canonical_form(self) -> bytes:
        """The same bytes for all puzzles that a publisher would call the same."""

    @property
    def digest(self) -> str:
        """Covers every rule and keeps orientation. The same in every release."""
        return sha256("\n".join([self.family, *self._digest_lines()]).encode()).hexdigest()

    @property
    def canonical_key(self) -> str:
        """The same for a puzzle turned, mirrored, relabelled or reordered, and in every release."""
        return sha256(self._canonical_form()).hexdigest()[:32]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Puzzle) and self.to_json() == other.to_json()

    def __hash__(self) -> int:
        return hash(self.digest)

    def __repr__(self) -> str:
        rules = [f"{key}={value!r}" for key, value in self.to_json().items() if key != "family" and value]
        return f"{type(self).__name__}({', '.join(rules)})"


Entry = Puzzle | Invalid
