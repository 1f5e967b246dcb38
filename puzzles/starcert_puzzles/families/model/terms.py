"""What the builder's operators make: conditions, and the sums that are compared to make them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import product
from math import prod
from typing import NoReturn, TypeVar

from starcert_puzzles.errors import InvalidPuzzle
from starcert_puzzles.general.statement import Constraint, Value, opposite
from starcert_puzzles.words import shown

# A constraint, and some literals any one of which excuses it. A clause is just such literals, and no constraint.
Part = tuple[list[str], Constraint | None]

_MOST_CLAUSES = 100_000  # from multiplying out one | or ~


class Condition:
    """Something that holds or doesn't. Conditions combine with `&`, `|`, `~`, `implies` and `iff`."""

    __slots__ = ("_has_helpers", "_parts")

    def __init__(self, parts: list[Part], has_helpers: bool = False) -> None:
        self._parts = parts
        self._has_helpers = has_helpers

    @property
    def has_helpers(self) -> bool:
        """Whether it says that some values of its own helpers exist. Negating its clauses would not deny that."""
        return getattr(self, "_has_helpers", False)

    @property
    def parts(self) -> list[Part]:
        """All of these hold."""
        return self._parts

    def __and__(self, other: Condition) -> Condition:
        return Condition(self.parts + _parts_of(other), self.has_helpers or other.has_helpers)

    def __or__(self, other: Condition) -> Condition:
        _require_few(len(self.parts) * len(_parts_of(other)))
        parts: list[Part] = []
        for (these, this), (those, that) in product(self.parts, other.parts):
            if this and that:
                raise InvalidPuzzle("only one side of | may be a count or a sum; let a helper bool imply the other")
            if set(map(opposite, these)).isdisjoint(those):
                parts.append((these + those, this or that))
        return Condition(parts, self.has_helpers or other.has_helpers)

    def __invert__(self) -> Condition:
        if self.has_helpers:
            raise InvalidPuzzle("runs, loops and paths can't be negated, or stand before `implies`")
        if len(self.parts) == 1 and (constraint := self.parts[0][1]):
            excuses = [([opposite(literal)], None) for literal in self.parts[0][0]]
            return Condition([*excuses, ([], _negated(constraint))])
        if any(constraint for _, constraint in self.parts):
            raise InvalidPuzzle("~ takes literals and their combinations, or one inequality")
        _require_few(prod(len(literals) for literals, _ in self.parts))
        ways_to_fail = product(*(literals for literals, _ in self.parts))
        return Condition([([opposite(literal) for literal in dict.fromkeys(way)], None) for way in ways_to_fail])

    def implies(self, other: Condition) -> Condition:
        """If this holds, so does the other."""
        return ~self | other

    def iff(self, other: Condition) -> Condition:
        """Both hold, or neither."""
        return self.implies(other) & other.implies(self)

    def __eq__(self, other: object) -> NoReturn:
        raise InvalidPuzzle("conditions are not compared with ==; use `iff`, or the model's `xor`")

    def __bool__(self) -> NoReturn:
        raise TypeError("a condition has no truth value yet: use &, | and ~, and split a <= x <= b in two")


def _parts_of(condition: object) -> list[Part]:
    if not isinstance(condition, Condition):
        raise InvalidPuzzle(f"{shown(condition)} is no condition; & and | bind tightly, so put comparisons in brackets")
    return condition.parts


def _require_few(clauses: int) -> None:
    if clauses > _MOST_CLAUSES:
        raise InvalidPuzzle("this condition is too large to multiply out; give a part of it to a helper bool")


def _negated(constraint: Constraint) -> Constraint:
    terms = {key: value for key, value in constraint.items() if key not in ("min", "max")}
    if len(constraint) != len(terms) + 1:
        raise InvalidPuzzle("~ takes literals and their combinations, or one inequality")
    return terms | ({"max": constraint["min"] - 1} if "min" in constraint else {"min": constraint["max"] + 1})


def holding(constraint: Constraint) -> Condition:
    """A constraint of a record, as a condition."""
    return Condition([([], constraint)])


class Literal(Condition):
    """A variable has a value, or hasn't."""

    __slots__ = ("text",)

    def __init__(self, text: str) -> None:
        self.text = text

    @property
    def parts(self) -> list[Part]:
        return [([self.text], None)]

    def __invert__(self) -> Literal:
        return Literal(opposite(self.text))

    def __radd__(self, other: object) -> Linear:
        raise InvalidPuzzle(f"the literal {self.text} can't be in a sum; to count literals, use the model's `count`")

    def __repr__(self) -> str:
        return self.text


def texts_of(literals: Iterable[Literal]) -> list[str]:
    """As a record writes them."""
    try:
        return [literal.text for literal in literals]
    except AttributeError:
        raise InvalidPuzzle("this takes literals, such as `lamp`, `~lamp` or `seat == 3`") from None


class Quantity:
    """A whole number that depends on the solution. Comparing one makes a condition."""

    __slots__ = ()

    def between(self, least: int | None, most: int | None) -> Condition:
        """It is within these bounds, which count. None is no bound."""
        raise NotImplementedError

    def _less(self, other: Quantity | int) -> tuple[Quantity, int]:
        """`self - other` as a quantity, and the number that it is compared with."""
        if not isinstance(other, int):
            raise InvalidPuzzle(f"a count is compared with a whole number, not {shown(other)}")
        return self, other

    def __bool__(self) -> NoReturn:
        raise TypeError("a variable, a sum or a count has no truth value yet: compare it, and use &, | and ~")

    def __eq__(self, other: Quantity | int) -> Condition:  # type: ignore[override]
        quantity, number = self._less(other)
        return quantity.between(number, number)

    def __ne__(self, other: Quantity | int) -> Condition:  # type: ignore[override]
        raise InvalidPuzzle("a sum or a count takes no !=; let a helper bool imply <, and its opposite >")

    def __le__(self, other: Quantity | int) -> Condition:
        quantity, number = self._less(other)
        return quantity.between(None, number)

    def __lt__(self, other: Quantity | int) -> Condition:
        quantity, number = self._less(other)
        return quantity.between(None, number - 1)

    def __ge__(self, other: Quantity | int) -> Condition:
        quantity, number = self._less(other)
        return quantity.between(number, None)

    def __gt__(self, other: Quantity | int) -> Condition:
        quantity, number = self._less(other)
        return quantity.between(number + 1, None)


def _bounds(least: int | None, most: int | None, offset: int = 0) -> dict[str, int]:
    if not isinstance(least, int | None) or not isinstance(most, int | None):
        raise InvalidPuzzle("the bounds of `between` are whole numbers; for others, state two comparisons")
    return {key: bound - offset for key, bound in (("min", least), ("max", most)) if bound is not None}


class Count(Quantity):
    """How many of some literals are true."""

    __slots__ = ("_literals",)

    def __init__(self, literals: list[str]) -> None:
        self._literals = literals

    def between(self, least: int | None, most: int | None) -> Condition:
        return holding({"count": self._literals, **_bounds(least, most)})


class Linear(Quantity):
    """Variables times whole numbers, and a constant. It takes `+`, `-`, and `*` by a number."""

    __slots__ = ()

    def _terms(self) -> tuple[dict[str, int], int]:
        raise NotImplementedError

    def __add__(self, other: Linear | int) -> Linear:
        if not isinstance(other, Linear | int):
            raise InvalidPuzzle(f"{shown(other)} can't be in a sum; to count literals, use the model's `count`")
        weights, constant = self._terms()
        more, extra = ({}, other) if isinstance(other, int) else other._terms()
        return Sum(weights | {name: weights.get(name, 0) + weight for name, weight in more.items()}, constant + extra)

    def __mul__(self, factor: int) -> Linear:
        if not isinstance(factor, int):
            raise InvalidPuzzle("only a whole number can be a factor; for a product of variables, use a table")
        weights, constant = self._terms()
        return Sum({name: factor * weight for name, weight in weights.items()}, factor * constant)

    __radd__ = __add__
    __rmul__ = __mul__

    def __neg__(self) -> Linear:
        return self * -1

    def __sub__(self, other: Linear | int) -> Linear:
        return self + -other

    def __rsub__(self, other: int) -> Linear:
        return -self + other

    def _less(self, other: Quantity | int) -> tuple[Quantity, int]:
        return (self - other, 0) if isinstance(other, Linear) else super()._less(other)

    def between(self, least: int | None, most: int | None) -> Condition:
        weights, constant = self._terms()
        return holding({"sum": weights, **_bounds(least, most, constant)})


class Sum(Linear):
    """What adding and multiplying variables makes."""

    __slots__ = ("_constant", "_weights")

    def __init__(self, weights: dict[str, int], constant: int) -> None:
        self._weights = weights
        self._constant = constant

    def _terms(self) -> tuple[dict[str, int], int]:
        return self._weights, self._constant


class Variable(Linear):
    """A variable of a model. `x == 3` and `x != 3` are literals, and two variables can be compared too."""

    __slots__ = ()
    name: str
    values: Sequence[Value]

    def _terms(self) -> tuple[dict[str, int], int]:
        return {self.name: 1}, 0

    def has(self, value: Value) -> Literal:
        """The same as `==` with a value, for a type checker that wants to see a literal."""
        return Literal(f"{self.name}={int(value) if isinstance(value, bool) else value}")

    def among(self, values: Iterable[Value]) -> Condition:
        """It has one of these values."""
        return Condition([(texts_of(map(self.has, values)), None)])

    def __eq__(self, other: Quantity | Value) -> Condition:  # type: ignore[override]
        if isinstance(other, Variable):
            return _same_value(self, other) & _same_value(other, self)
        return self.has(other) if isinstance(other, Value) else super().__eq__(other)

    def __ne__(self, other: Quantity | Value) -> Condition:  # type: ignore[override]
        if isinstance(other, Variable):
            shared = [value for value in self.values if value in other.values]
            return Condition([(texts_of([~self.has(value), ~other.has(value)]), None) for value in shared])
        return ~self.has(other) if isinstance(other, Value) else super().__ne__(other)

    def between(self, least: int | None, most: int | None) -> Condition:
        """As a clause, which can be negated and combined freely."""
        if isinstance(self.values[0], str):
            raise InvalidPuzzle(f"{shown(self.name)} has strings for values, which have no order")
        _bounds(least, most)
        numbers = map(int, self.values)
        return self.among(n for n in numbers if (least is None or n >= least) and (most is None or n <= most))

    def __hash__(self) -> int:
        return id(self)

    def __repr__(self) -> str:
        return self.name


def _same_value(first: Variable, second: Variable) -> Condition:
    """Whatever value the first has, the second has too."""
    clauses = ([~first.has(value), *([second.has(value)] if value in second.values else [])] for value in first.values)
    return Condition([(texts_of(clause), None) for clause in clauses])


class Choice(Variable):
    """A variable with integers or strings for values."""

    __slots__ = ("name", "values")

    def __init__(self, name: str, values: Sequence[Value]) -> None:
        self.name = name
        self.values = values


class Bool(Variable, Literal):  # type: ignore[misc]  # its == and + are those of a variable
    """A variable that is a literal by itself. In a sum it counts as 0 or 1."""

    __slots__ = ("name",)
    values = (0, 1)

    def __init__(self, name: str) -> None:
        self.name = self.text = name

    def __invert__(self) -> Literal:
        return Literal(f"!{self.name}")


AnyVariable = TypeVar("AnyVariable", bound=Variable)
