"""`starcert.Model`: variables, rules and clues, stated in Python."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import product, repeat
from typing import Any, Self, TypeVar

from starcert_puzzles.errors import InvalidPuzzle
from starcert_puzzles.general.statement import BOOL, Constraint, Domain, Value
from starcert_puzzles.grid import column_name
from starcert_puzzles.words import shown

from . import shapes
from .layout import FILL, Grid, Place
from .record import ModelRecord
from .terms import (
    AnyVariable,
    Bool,
    Choice,
    Condition,
    Count,
    Derived,
    Literal,
    Quantity,
    Sum,
    Variable,
    holding,
    terms_of,
    texts_if_literals,
    texts_of,
)
from .translation import Translation, as_it_stands
from .validation import is_word

Node = TypeVar("Node", bound=Hashable)


class Model(ModelRecord):
    """Your own rules. Start with an empty one and add to it, or give it the keys of a record.

    >>> model = Model()
    >>> seat, pet = model.integer("seat", 1, 6), model.choice("pet", ["cat", "dog"])
    >>> model.clue("the dog is at an end", (pet == "dog").implies(seat.among([1, 6])))

    Two solutions are the same if they agree on the shown variables. One made with `shown=False` is a helper.
    """

    def copy(self) -> Self:
        """A model that can be added to without changing this one. The variables so far serve both."""
        return self.__copy__()

    # Variables

    def boolean(self, name: str, *, shown: bool = True) -> Bool:
        """A new variable that is true or false."""
        self._declare([name], BOOL, shown)
        return Bool(name)

    def integer(self, name: str, least: int, most: int, *, shown: bool = True) -> Choice:
        """A new variable with a value from `least` to `most`."""
        self._declare([name], {"min": least, "max": most}, shown)
        return Choice(name, range(least, most + 1))

    def choice(self, name: str, values: Iterable[Value], *, shown: bool = True) -> Choice:
        """A new variable with one of these integers, or of these strings."""
        listed = list(values)
        self._declare([name], listed, shown)
        return Choice(name, listed)

    def helper(self) -> Bool:
        """A new bool that is not shown, with a name of its own."""
        return Bool(self._new_helper(BOOL))

    def _new_helper(self, domain: Any) -> str:
        while True:
            self._helpers_made[0] += 1
            if (name := f"_{self._helpers_made[0]}") not in self._validator.variables:
                self._declare([name], domain, False)
                return name

    def booleans(self, name: str, count: int, *, shown: bool = True) -> list[Bool]:
        """New bools called name1, name2 and so on."""
        return [self.boolean(f"{name}{number}", shown=shown) for number in range(1, count + 1)]

    def integers(self, name: str, count: int, least: int, most: int, *, shown: bool = True) -> list[Choice]:
        """New integers called name1, name2 and so on."""
        return [self.integer(f"{name}{number}", least, most, shown=shown) for number in range(1, count + 1)]

    def boolean_grid(self, height: int, width: int, *, blocked: Iterable[Place] = (), symbol: str = FILL) -> Grid[Bool]:
        """A new bool for each cell that is not blocked, called A1, B1 and so on. The model is then drawn on this grid.

        A true one is drawn as `symbol`: "fill", "*" for a star, or other text.
        """
        self.lay_out({"width": width, "height": height, "symbol": symbol})
        return self._grid(height, width, blocked, BOOL, Bool)

    def integer_grid(
        self, height: int, width: int, least: int, most: int, *, blocked: Iterable[Place] = ()
    ) -> Grid[Choice]:
        """Like `boolean_grid`, with integers."""
        return self._grid(
            height, width, blocked, {"min": least, "max": most}, lambda name: Choice(name, range(least, most + 1))
        )

    def _grid(
        self, height: int, width: int, blocked: Iterable[Place], domain: Domain, make: Callable[[str], AnyVariable]
    ) -> Grid[AnyVariable]:
        self.lay_out({"width": width, "height": height})
        grid = Grid[AnyVariable](height, width, self._write)
        walls = set(map(grid.checked, blocked))
        self._layout["blocked"] = list(map(grid.name, sorted(walls)))
        letters = [column_name(column) for column in range(width)]
        places = [place for place in product(range(height), range(width)) if place not in walls]
        names = [f"{letters[column]}{row + 1}" for row, column in places]
        self._declare(names, domain, True)
        grid.update(zip(places, map(make, names)))
        return grid

    def _write(self, cell: str, text: str) -> None:
        self._before_change()
        self._layout.setdefault("text", {})[cell] = text

    # Rules and clues

    def rule(self, *conditions: Condition | Iterable[Condition], name: str = "") -> None:
        """These always hold. Hints call them by the name, if they have one."""
        if name != "" and not is_word(name):
            raise InvalidPuzzle(f"a rule's name is a short string, not {shown(name)}", "rules")
        first = len(self._rules)
        self._add(None, self._constraints(conditions))
        if name:
            names = self._layout.setdefault("rule_names", [])
            names += [""] * (first - len(names)) + [name] * (len(self._rules) - first)

    def clue(self, name: str, *conditions: Condition | Iterable[Condition]) -> None:
        """These hold too, but a setter could strike them out. Audits and hints call them by this name."""
        self._add(name, self._constraints(conditions))

    def _constraints(self, conditions: Iterable[object]) -> list[Constraint]:
        constraints = []
        translation = None
        try:
            for condition in _flattened(conditions):
                if constraint := as_it_stands(condition):
                    constraints.append(constraint)
                    continue
                translation = translation or Translation(
                    self._validator_domain, self._new_helper, partial(self._add, None)
                )
                constraints += translation.constraints(condition)
        except RecursionError:
            raise InvalidPuzzle("this condition is nested too deeply; give a part of it to a helper", "rules") from None
        return constraints

    def _validator_domain(self, name: str) -> Domain:
        return self._validator.domain_of(name)  # a change may replace the validator

    # Conditions

    @staticmethod
    def any_of(literals: Iterable[Condition]) -> Condition:
        """At least one is true."""
        return Condition("any", _conditions(literals))

    @staticmethod
    def count(literals: Iterable[Condition]) -> Quantity:
        """How many of these literals or other conditions are true."""
        listed = _conditions(literals)
        texts = texts_if_literals(listed)
        return Model.sum(listed) if texts is None else Count(texts)

    @staticmethod
    def sum(variables: Iterable[Quantity | int]) -> Quantity:
        """Their total, to compare or to add to. It is far quicker than `+` for many."""
        weights: dict[str | Derived, int] = {}
        constant = 0
        for more, extra in map(terms_of, variables):
            for term, weight in more.items():
                weights[term] = weights.get(term, 0) + weight
            constant += extra
        return Sum(weights, constant)

    @staticmethod
    def different(variables: Iterable[Variable]) -> Condition:
        """No two have the same value."""
        return holding({"different": _names_of(variables)})

    @staticmethod
    def allowed(variables: Iterable[Variable], rows: Iterable[Iterable[Value]]) -> Condition:
        """Their values are one of the rows."""
        return holding({"table": _names_of(variables), "allowed": list(map(list, rows))})

    @staticmethod
    def forbidden(variables: Iterable[Variable], rows: Iterable[Iterable[Value]]) -> Condition:
        """Their values are none of the rows."""
        return holding({"table": _names_of(variables), "forbidden": list(map(list, rows))})

    @staticmethod
    def connected(
        nodes: Mapping[Node, Literal | bool], edges: Iterable[tuple[Node, Node]] | Mapping[tuple[Node, Node], Literal]
    ) -> Condition:
        """The nodes that are on form one piece, or there is none. A mapping gives each edge a literal that it needs."""
        return shapes.connected(nodes, edges)

    def loop(self, edges: Mapping[tuple[Node, Node], Literal], *, through: Iterable[Node] = ()) -> Condition:
        """The true edges form one closed loop, which visits the nodes of `through` and maybe others."""
        return shapes.line(edges, (), through)

    def path(
        self, edges: Mapping[tuple[Node, Node], Literal], start: Node, end: Node, *, through: Iterable[Node] = ()
    ) -> Condition:
        """The true edges form one path from `start` to `end`, which visits the nodes of `through` and maybe others."""
        if start == end:
            raise InvalidPuzzle("a path's two ends must differ; if they are the same, it is a loop", "rules")
        return shapes.line(edges, (start, end), through)

    def runs(self, line: Iterable[Literal], lengths: Sequence[int]) -> Condition:
        """The true literals of the line form runs of these lengths, in order, with gaps between."""
        if not all(type(length) is int and length > 0 for length in lengths):
            raise InvalidPuzzle(f"the lengths of runs are whole numbers above 0, not {shown(lengths)}", "rules")
        return holding({"runs": texts_of(line), "lengths": list(lengths)})

    def xor(self, first: Literal, second: Literal) -> Literal:
        """A literal that is true just when one of the two is, and the other isn't."""
        result = self.helper()
        (a, b, c), (not_a, not_b, not_c) = texts_of([first, second, result]), texts_of([~first, ~second, ~result])
        clauses = [[a, b, not_c], [not_a, not_b, not_c], [a, not_b, c], [not_a, b, c]]
        self._add(None, [{"any": clause} for clause in clauses])
        return result


def _conditions(values: Iterable[Any]) -> list[Condition]:
    listed = list(values)
    if not all(map(isinstance, listed, repeat(Condition))):
        stranger = next(value for value in listed if not isinstance(value, Condition))
        raise InvalidPuzzle(f"{shown(stranger)} is no condition on the model's variables", "rules")
    return listed


def _flattened(conditions: Iterable[object]) -> Iterator[Condition]:
    for each in conditions:
        if isinstance(each, Condition):
            yield each
        elif isinstance(each, Iterable) and not isinstance(each, str | Mapping):
            yield from _flattened(each)
        else:
            _conditions([each])


def _names_of(variables: Iterable[Variable]) -> list[str]:
    try:
        return [variable.name for variable in variables]
    except AttributeError:
        raise InvalidPuzzle("this takes variables, and no sums or literals", "rules") from None
