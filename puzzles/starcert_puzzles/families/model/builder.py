"""`starcert.Model`: variables, rules and clues, stated in Python."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from typing import Self, TypeVar

from starcert_puzzles.errors import InvalidPuzzle
from starcert_puzzles.general.statement import BOOL, Constraint, Value, opposite, values_of
from starcert_puzzles.grid import column_name
from starcert_puzzles.words import shown

from . import shapes
from .layout import FILL, Grid, Place
from .record import ModelRecord
from .terms import AnyVariable, Bool, Choice, Condition, Count, Linear, Literal, Sum, Variable, holding, texts_of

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
        self._declare(name, BOOL, shown)
        return Bool(name)

    def integer(self, name: str, least: int, most: int, *, shown: bool = True) -> Choice:
        """A new variable with a value from `least` to `most`."""
        self._declare(name, {"min": least, "max": most}, shown)
        return Choice(name, range(least, most + 1))

    def choice(self, name: str, values: Iterable[Value], *, shown: bool = True) -> Choice:
        """A new variable with one of these integers, or of these strings."""
        listed = list(values)
        self._declare(name, listed, shown)
        return Choice(name, listed)

    def helper(self) -> Bool:
        """A new bool that is not shown, with a name of its own."""
        while True:
            self._helpers_made[0] += 1
            if (name := f"_{self._helpers_made[0]}") not in self._validator.variables:
                return self.boolean(name, shown=False)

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
        return self._grid(height, width, blocked, self.boolean)

    def integer_grid(
        self, height: int, width: int, least: int, most: int, *, blocked: Iterable[Place] = ()
    ) -> Grid[Choice]:
        """Like `boolean_grid`, with integers."""
        return self._grid(height, width, blocked, lambda name: self.integer(name, least, most))

    def _grid(
        self, height: int, width: int, blocked: Iterable[Place], declare: Callable[[str], AnyVariable]
    ) -> Grid[AnyVariable]:
        self.lay_out({"width": width, "height": height})
        grid = Grid[AnyVariable](height, width, self._write)
        walls = set(map(grid.checked, blocked))
        self._layout["blocked"] = list(map(grid.name, sorted(walls)))
        letters = [column_name(column) for column in range(width)]
        for row in range(height):
            for column, letter in enumerate(letters):
                if (row, column) not in walls:
                    grid[row, column] = declare(f"{letter}{row + 1}")
        return grid

    def _write(self, cell: str, text: str) -> None:
        self._before_change()
        self._layout.setdefault("text", {})[cell] = text

    # Rules and clues

    def rule(self, *conditions: Condition | Iterable[Condition]) -> None:
        """These always hold."""
        self._add(None, list(self._constraints(conditions)))

    def clue(self, name: str, *conditions: Condition | Iterable[Condition]) -> None:
        """These hold too, but a setter could strike them out. Audits and hints call them by this name."""
        self._add(name, list(self._constraints(conditions)))

    def _constraints(self, conditions: Iterable[object]) -> Iterator[Constraint]:
        for condition in conditions:
            if isinstance(condition, Condition):
                for excuses, constraint in condition.parts:
                    if constraint is None:
                        yield {"any": excuses}
                    else:
                        yield from self._unless(excuses, constraint) if excuses else [constraint]
            elif isinstance(condition, Iterable) and not isinstance(condition, str | Mapping):
                yield from self._constraints(condition)
            else:
                raise InvalidPuzzle(f"{shown(condition)} is no condition on the model's variables", "rules")

    def _unless(self, excuses: list[str], constraint: Constraint) -> Iterator[Constraint]:
        """Each side of a count or a sum gets a term so large that it meets the bound alone, if there is an excuse."""
        if "count" in constraint:
            literals = constraint["count"]
            opposites = list(map(opposite, literals))
            sides = (
                (literals, constraint.get("min", 0)),
                (opposites, len(literals) - constraint.get("max", len(literals))),
            )
            for side, least in sides:
                if least > len(side):
                    yield {"any": excuses}
                elif least > 0:
                    yield {"count": side + excuses * least, "min": least}
        elif "sum" in constraint:
            is_excused = self.helper().name
            yield {"any": [f"!{is_excused}", *excuses]}
            weights = constraint["sum"]
            domains = {name: values_of(self._validator.domain_of(name)) for name in weights}
            reach = sum(abs(weight) * max(abs(int(v)) for v in domains[name]) for name, weight in weights.items())
            for key, sign in (("min", 1), ("max", -1)):
                if key in constraint:
                    yield {"sum": weights | {is_excused: sign * (reach + abs(constraint[key]))}, key: constraint[key]}
        else:
            raise InvalidPuzzle("only literals, counts and sums can be implied, or stand beside |", "rules")

    # Conditions

    @staticmethod
    def any_of(literals: Iterable[Literal]) -> Condition:
        """At least one is true."""
        return Condition([(texts_of(literals), None)])

    @staticmethod
    def count(literals: Iterable[Literal]) -> Count:
        """How many are true, to compare with a number."""
        return Count(texts_of(literals))

    @staticmethod
    def sum(variables: Iterable[Variable]) -> Linear:
        """Their total, to compare or to add to. It is far quicker than `+` for many."""
        return Sum(dict(Counter(_names_of(variables))), 0)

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
        return shapes.line(edges, (), through, self.helper) & self.any_of(edges.values())

    def path(
        self, edges: Mapping[tuple[Node, Node], Literal], start: Node, end: Node, *, through: Iterable[Node] = ()
    ) -> Condition:
        """The true edges form one path from `start` to `end`, which visits the nodes of `through` and maybe others."""
        if start == end:
            raise InvalidPuzzle("a path's two ends must differ; if they are the same, it is a loop", "rules")
        return shapes.line(edges, (start, end), through, self.helper)

    def runs(self, line: Iterable[Literal], lengths: Sequence[int]) -> Condition:
        """The true literals of the line form runs of these lengths, in order, with gaps between."""
        return shapes.runs(texts_of(line), lengths, self.helper)

    def xor(self, first: Literal, second: Literal) -> Literal:
        """A literal that is true just when one of the two is, and the other isn't."""
        result = self.helper()
        (a, b, c), (not_a, not_b, not_c) = texts_of([first, second, result]), texts_of([~first, ~second, ~result])
        clauses = [[a, b, not_c], [not_a, not_b, not_c], [a, not_b, c], [not_a, b, c]]
        self._add(None, [{"any": clause} for clause in clauses])
        return result


def _names_of(variables: Iterable[Variable]) -> list[str]:
    try:
        return [variable.name for variable in variables]
    except AttributeError:
        raise InvalidPuzzle("this takes variables, and no sums or literals", "rules") from None
