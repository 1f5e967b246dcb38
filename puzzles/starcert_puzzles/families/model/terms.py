"""What the builder's operators make: trees of arithmetic, comparison and logic. translation.py makes constraints."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NoReturn, TypeVar

from starcert_puzzles.errors import InvalidPuzzle
from starcert_puzzles.general.statement import Constraint, Value, opposite
from starcert_puzzles.words import shown


class Derived:
    """A term that no variable holds yet: a function of some quantities, or without one the truth of a condition."""

    __slots__ = ("function", "operands")

    def __init__(self, function: Callable[..., int] | None, operands: Sequence[Any]) -> None:
        self.function = function
        self.operands = operands


_text = operator.attrgetter("text")

Terms = tuple[dict[str | Derived, int], int]  # the weights of variables by name and of other terms, and a constant


class Quantity:
    """A whole number that depends on the solution. Its operators mean what they do for Python's integers."""

    __slots__ = ()

    def terms(self) -> Terms:
        """It as a weighted sum."""
        raise NotImplementedError

    def between(self, least: int | None, most: int | None) -> Condition:
        """It is within these bounds, which count. None is no bound."""
        if not isinstance(least, int | None) or not isinstance(most, int | None):
            raise InvalidPuzzle("the bounds of `between` are whole numbers; for others, state two comparisons")
        return Condition("between", (self, least, most))

    def _compared(self, other: Quantity | int, least: int | None, most: int | None) -> Condition:
        """`self - other` is within the bounds."""
        if not isinstance(other, int):
            return (self - other).between(least, most)
        return Condition(
            "between", (self, None if least is None else least + other, None if most is None else most + other)
        )

    def __eq__(self, other: Quantity | int) -> Condition:  # type: ignore[override]
        return self._compared(other, 0, 0)

    def __ne__(self, other: Quantity | int) -> Condition:  # type: ignore[override]
        return ~self._compared(other, 0, 0)

    def __le__(self, other: Quantity | int) -> Condition:
        return self._compared(other, None, 0)

    def __lt__(self, other: Quantity | int) -> Condition:
        return self._compared(other, None, -1)

    def __ge__(self, other: Quantity | int) -> Condition:
        return self._compared(other, 0, None)

    def __gt__(self, other: Quantity | int) -> Condition:
        return self._compared(other, 1, None)

    def __add__(self, other: Quantity | int) -> Quantity:
        (weights, constant), (more, extra) = self.terms(), terms_of(other)
        return Sum(weights | {term: weights.get(term, 0) + weight for term, weight in more.items()}, constant + extra)

    def __mul__(self, factor: Quantity | int) -> Quantity:
        if not isinstance(factor, int):
            return _derived(operator.mul, self, factor)
        weights, constant = self.terms()
        return Sum({term: factor * weight for term, weight in weights.items()}, factor * constant)

    __radd__ = __add__
    __rmul__ = __mul__

    def __neg__(self) -> Quantity:
        return self * -1

    def __sub__(self, other: Quantity | int) -> Quantity:
        return self + Sum(*terms_of(other)) * -1

    def __rsub__(self, other: int) -> Quantity:
        return -self + other

    def __abs__(self) -> Quantity:
        return _derived(abs, self)

    def __floordiv__(self, other: Quantity | int) -> Quantity:
        return _derived(operator.floordiv, self, other)

    def __rfloordiv__(self, other: int) -> Quantity:
        return _derived(operator.floordiv, other, self)

    def __mod__(self, other: Quantity | int) -> Quantity:
        return _derived(operator.mod, self, other)

    def __rmod__(self, other: int) -> Quantity:
        return _derived(operator.mod, other, self)

    def __pow__(self, exponent: int) -> Quantity:
        if type(exponent) is not int or not 0 <= exponent <= 64:
            raise InvalidPuzzle(f"an exponent is a whole number from 0 to 64, not {shown(exponent)}")
        return _derived(pow, self, exponent)

    def __bool__(self) -> NoReturn:
        raise TypeError("this has no truth value yet: compare it, use &, | and ~, and split a <= x <= b in two")


def terms_of(quantity: object) -> Terms:
    """Of a quantity or a whole number."""
    if isinstance(quantity, int):
        return {}, int(quantity)
    if not isinstance(quantity, Quantity):
        raise InvalidPuzzle(f"{shown(quantity)} is neither a whole number nor made of the model's variables")
    return quantity.terms()


def _derived(function: Callable[..., int], *operands: object) -> Quantity:
    return Sum({Derived(function, list(map(terms_of, operands))): 1}, 0)


class Sum(Quantity):
    """What arithmetic makes."""

    __slots__ = ("_terms",)

    def __init__(self, weights: dict[str | Derived, int], constant: int) -> None:
        self._terms = weights, constant

    def terms(self) -> Terms:
        return self._terms


class Count(Quantity):
    """How many of some literals are true."""

    __slots__ = ("literals",)

    def __init__(self, literals: list[str]) -> None:
        self.literals = literals

    def terms(self) -> Terms:
        return {Derived(None, [Literal(text)]): 1 for text in self.literals}, 0


class Condition(Quantity):
    """Something that holds or doesn't. It takes `&`, `|`, `^`, `~`, `implies` and `iff`. In a sum it is 1 or 0."""

    __slots__ = ("kind", "operands")

    def __init__(self, kind: str, operands: Sequence[Any]) -> None:
        self.kind = kind
        self.operands = operands

    def terms(self) -> Terms:
        return {Derived(None, [self]): 1}, 0

    def _joined(self, kind: str, other: object) -> Condition:
        """A chain stays flat, so that a long one is not deep."""
        if not isinstance(other, Condition):
            raise InvalidPuzzle(f"{shown(other)} is no condition; & and | bind tightly, so put comparisons in brackets")
        first, second = (it.operands if it.kind == kind else [it] for it in (self, other))
        return Condition(kind, [*first, *second])

    def __and__(self, other: Condition) -> Condition:
        return self._joined("all", other)

    def __or__(self, other: Condition) -> Condition:
        return self._joined("any", other)

    def __xor__(self, other: Condition) -> Condition:
        return self.iff(~other)

    def __invert__(self) -> Condition:
        return Condition("not", [self])

    def implies(self, other: Condition) -> Condition:
        """If this holds, so does the other."""
        return ~self | other

    def iff(self, other: Condition) -> Condition:
        """Both hold, or neither."""
        return self.implies(other) & other.implies(self)


def holding(constraint: Constraint) -> Condition:
    """A constraint of a record, as a condition."""
    return Condition("constraint", [constraint])


class Literal(Condition):
    """A variable has a value, or hasn't."""

    __slots__ = ("text",)
    kind = "literal"

    def __init__(self, text: str) -> None:
        self.text = text

    def __invert__(self) -> Literal:
        return Literal(opposite(self.text))

    def __repr__(self) -> str:
        return self.text


def texts_if_literals(conditions: Sequence[Any]) -> list[str] | None:
    """As a record writes them, or None if any of these conditions is no literal."""
    try:
        return list(map(_text, conditions))
    except AttributeError:
        return None


def texts_of(literals: Iterable[Literal]) -> list[str]:
    """As a record writes them."""
    try:
        return [literal.text for literal in literals]
    except AttributeError:
        raise InvalidPuzzle("this takes literals, such as `lamp`, `~lamp` or `seat == 3`") from None


class Variable(Quantity):
    """A variable of a model, which knows it by its name. `x == 3` and `x != 3` are literals."""

    __slots__ = ()
    name: str
    values: Sequence[Value]

    def terms(self) -> Terms:
        return {self.name: 1}, 0

    def has(self, value: Value) -> Literal:
        """The same as `==` with a value, for a type checker that wants to see a literal."""
        return Literal(f"{self.name}={int(value) if isinstance(value, bool) else value}")

    def among(self, values: Iterable[Value]) -> Condition:
        """It has one of these values."""
        return Condition("any", list(map(self.has, values)))

    def __eq__(self, other: Quantity | Value) -> Condition:  # type: ignore[override]
        if isinstance(other, Variable):
            return Condition("same", (self.name, other.name))
        return self.has(other) if isinstance(other, Value) else super().__eq__(other)

    def __ne__(self, other: Quantity | Value) -> Condition:  # type: ignore[override]
        return ~(self == other)

    def __hash__(self) -> int:
        return id(self)

    def __repr__(self) -> str:
        return self.name


class Choice(Variable):
    """A variable with integers or strings for values."""

    __slots__ = ("name", "values")

    def __init__(self, name: str, values: Sequence[Value]) -> None:
        self.name = name
        self.values = values


class Bool(Variable, Literal):  # its == and + are those of a variable
    """A variable that is a literal by itself. In a sum it counts as 0 or 1."""

    __slots__ = ("name",)
    values = (0, 1)

    def __init__(self, name: str) -> None:
        self.name = self.text = name

    def __invert__(self) -> Literal:
        return Literal(f"!{self.name}")


AnyVariable = TypeVar("AnyVariable", bound=Variable)
