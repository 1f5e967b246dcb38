"""Turns the builder's trees into a record's constraints. Helpers hold what has no constraint of its own."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations, product
from math import prod
from typing import Any

from starcert_puzzles.errors import InvalidPuzzle
from starcert_puzzles.general.statement import BOOL, Constraint, Domain, opposite, values_of
from starcert_puzzles.limits import MAX_DOMAIN
from starcert_puzzles.words import shown

from .terms import Condition, Count, Derived, Literal, Quantity, Terms, holding, texts_if_literals

# Some literals, any one of which excuses a constraint. A clause is just such literals, and no constraint.
Part = tuple[list[str], Constraint | None]
Linear = tuple[dict[str, int], int]

_MOST_MULTIPLIED_OUT = 1_000  # clauses from one |, beyond which a helper stands for a side
_MOST_ROWS_DIRECTLY = 1_000  # of a table over the operands' own variables
_MOST_ROWS = 200_000


def as_it_stands(condition: Condition) -> Constraint | None:
    """The constraint that a condition already is, if it is one of the usual kinds. They need no translation."""
    if condition.kind == "any":
        texts = texts_if_literals(condition.operands)
        return None if texts is None else {"any": texts}
    if condition.kind == "between" and isinstance(condition.operands[0], Count):
        count, least, most = condition.operands
        return {"count": count.literals, **_bounds(least, most)}
    return condition.operands[0] if condition.kind == "constraint" else None


def _bounds(least: int | None, most: int | None) -> dict[str, int]:
    bounds = {} if least is None else {"min": int(least)}
    return bounds if most is None else bounds | {"max": int(most)}


class Translation:
    """Whatever the other variables are, its helpers can meet the rules that it gives them. So they lose no solution."""

    def __init__(
        self,
        domain_of: Callable[[str], Domain],
        new_helper: Callable[[Any], str],
        add_rules: Callable[[list[Constraint]], None],
    ) -> None:
        self._domain_of = domain_of
        self._new_helper = new_helper
        self._add_rules = add_rules
        self._holders: dict[Derived, str] = {}
        self._known: dict[tuple[int, bool], tuple[Condition, list[Part]]] = {}  # or nested `iff`s would double the work

    def constraints(self, condition: Condition) -> list[Constraint]:
        """They can all be met just when the condition holds."""
        return self._written(self._parts(condition, True))

    def _written(self, parts: Iterable[Part]) -> list[Constraint]:
        written: list[Constraint] = []
        for excuses, constraint in parts:
            if constraint is None:
                written.append({"any": excuses})
            else:
                written += self._unless(excuses, constraint) if excuses else [constraint]
        return written

    def _values(self, name: str) -> Sequence[Any]:
        return values_of(self._domain_of(name))

    # Logic

    def _parts(self, condition: Condition, holds: bool) -> list[Part]:
        if isinstance(condition, Literal):
            return [([condition.text if holds else opposite(condition.text)], None)]
        if (key := (id(condition), holds)) not in self._known:
            self._known[key] = condition, self._new_parts(condition.kind, condition.operands, holds)
        return self._known[key][1]

    def _new_parts(self, kind: str, operands: Sequence[Any], holds: bool) -> list[Part]:
        if kind == "not":
            return self._parts(operands[0], not holds)
        if kind == "same":
            return self._same(operands[0], operands[1], holds)
        if kind == "between":
            return self._parts(self._between(*operands), holds)
        if kind == "constraint":
            return [([], operands[0])] if holds else self._parts(self._negated(operands[0]), True)
        if kind == "any" and holds and (texts := texts_if_literals(operands)) is not None:
            return [(texts, None)]
        sides = [self._parts(operand, holds) for operand in operands]
        return [part for side in sides for part in side] if (kind == "all") == holds else self._either(sides)

    def _either(self, sides: list[list[Part]]) -> list[Part]:
        are_clauses = [len(side) == 1 and side[0][1] is None for side in sides]
        literals = [literal for side, is_clause in zip(sides, are_clauses) if is_clause for literal in side[0][0]]
        parts: list[Part] = [(list(dict.fromkeys(literals)), None)]
        for side in (side for side, is_clause in zip(sides, are_clauses) if not is_clause):
            has_two_constraints = any(it for _, it in parts) and any(it for _, it in side)
            is_multiplied = len(parts) > 1 and len(side) > 1
            if has_two_constraints or (is_multiplied and len(parts) * len(side) > _MOST_MULTIPLIED_OUT):
                side = [([self._implying(side)], None)]
            parts = [
                (list(dict.fromkeys(these + those)), this or that)
                for (these, this), (those, that) in product(parts, side)
                if set(map(opposite, these)).isdisjoint(those)
            ]
        return parts

    def _implying(self, parts: list[Part]) -> str:
        """A new bool that can be true only if the parts hold."""
        helper = self._new_helper(BOOL)
        self._add_rules(self._written(([f"!{helper}", *excuses], constraint) for excuses, constraint in parts))
        return helper

    def _same(self, first: str, second: str, holds: bool) -> list[Part]:
        """That two variables have the same value, or that they don't."""
        shared = set(self._values(first)).intersection(self._values(second))
        if not holds:
            return [([f"{first}!={it}", f"{second}!={it}"], None) for it in self._values(first) if it in shared]
        return [
            ([f"{one}!={value}", *[f"{other}={value}"] * (value in shared)], None)
            for one, other in ((first, second), (second, first))
            for value in self._values(one)
        ]

    def _negated(self, constraint: Constraint) -> Condition:
        rest = {key: value for key, value in constraint.items() if key not in ("min", "max", "allowed", "forbidden")}
        if "count" in rest or "sum" in rest:
            sides = (("min", "max", -1), ("max", "min", 1))
            beyond = [rest | {other: constraint[key] + step} for key, other, step in sides if key in constraint]
            return Condition("any", list(map(holding, beyond)))
        if "different" in rest:
            return Condition("any", [Condition("same", pair) for pair in combinations(rest["different"], 2)])
        if "table" in rest:
            key, other = ("allowed", "forbidden") if "allowed" in constraint else ("forbidden", "allowed")
            return holding(rest | {other: constraint[key]})
        raise InvalidPuzzle(f"`{next(iter(rest))}` can't be negated, or stand before `implies`", "rules")

    def _unless(self, excuses: list[str], constraint: Constraint) -> Iterator[Constraint]:
        """The constraint holds, or one of the excuses is true."""
        if "count" in constraint:
            yield from _count_unless(excuses, constraint)
        elif "sum" in constraint:  # each side gets a term so large that it meets the bound alone
            is_excused, weights = self._new_helper(BOOL), constraint["sum"]
            yield {"any": [f"!{is_excused}", *excuses]}
            reach = sum(abs(weight) * max(map(abs, self._numbers(name))) for name, weight in weights.items())
            for key, sign in (("min", 1), ("max", -1)):
                if key in constraint:
                    yield {"sum": weights | {is_excused: sign * (reach + abs(constraint[key]))}, key: constraint[key]}
        elif "different" in constraint:
            pairs = combinations(constraint["different"], 2)
            yield from ({"any": excuses + clause} for pair in pairs for clause, _ in self._same(*pair, False))
        elif "table" in constraint:
            rows = constraint["allowed" if "allowed" in constraint else "forbidden"]
            if any(len(row) != len(constraint["table"]) for row in rows):
                raise InvalidPuzzle("a row of a table needs a value for each variable", "rules")
            rows = [[f"{name}={value}" for name, value in zip(constraint["table"], _plain(row))] for row in rows]
            if "allowed" in constraint:
                yield {"any": excuses + [self._implying([([it], None) for it in row]) for row in rows]}
            else:
                yield from ({"any": [*excuses, *map(opposite, row)]} for row in rows)
        elif "runs" in constraint:
            yield from self._runs_unless(excuses, constraint["runs"], constraint["lengths"])
        else:
            raise InvalidPuzzle(f"`{next(iter(constraint))}` can't be implied, or stand beside |", "rules")

    def _runs_unless(self, excuses: list[str], cells: list[str], lengths: list[int]) -> Iterator[Constraint]:
        """The runs are on a copy of the line, which is free if there is an excuse."""
        if sum(lengths) + len(lengths) - 1 > len(cells):
            yield {"any": excuses}
            return
        copies = [self._new_helper(BOOL) for _ in cells]
        yield {"runs": copies, "lengths": lengths}
        for cell, copy in zip(cells, copies):
            yield {"any": [*excuses, opposite(cell), copy]}
            yield {"any": [*excuses, cell, opposite(copy)]}

    # Arithmetic

    def _numbers(self, name: str) -> Sequence[int]:
        values = self._values(name)
        if isinstance(values[0], str):
            raise InvalidPuzzle(f"{shown(name)} has strings for values, which are no numbers", "rules")
        return values

    def _between(self, quantity: Quantity, least: int | None, most: int | None) -> Condition:
        bounds = _bounds(least, most)
        if isinstance(quantity, Count):
            return holding({"count": quantity.literals, **bounds})
        weights, constant = self._linear(quantity.terms())
        if len(weights) != 1:
            return holding({"sum": weights, **{key: bound - constant for key, bound in bounds.items()}})
        ((name, weight),) = weights.items()
        totals = ((value, weight * value + constant) for value in self._numbers(name))
        fitting = (value for value, total in totals if bounds.get("min", total) <= total <= bounds.get("max", total))
        return Condition("any", [Literal(f"{name}={value}") for value in fitting])

    def _linear(self, terms: Terms) -> Linear:
        weights = Counter[str]()
        for term, weight in terms[0].items():
            if isinstance(term, Derived) and term not in self._holders:
                self._holders[term] = self._tabulated(term) if term.function else self._truth(term.operands[0])
            weights[self._holders[term] if isinstance(term, Derived) else term] += weight
        return dict(weights), terms[1]

    def _truth(self, condition: Condition) -> str:
        """A new bool that is true just when the condition holds."""
        helper = self._new_helper(BOOL)
        self._add_rules(self.constraints(Literal(helper).iff(condition)))
        return helper

    def _in_one_variable(self, linear: Linear) -> Linear:
        weights, constant = linear
        if len(weights) < 2:
            return linear
        totals = {0}
        for name, weight in weights.items():
            _require_few(len(totals) * len(self._numbers(name)), 10 * _MOST_ROWS)
            totals = {total + weight * value for total in totals for value in self._numbers(name)}
            _require_few(len(totals), MAX_DOMAIN)
        helper = self._new_helper(sorted(totals))
        self._add_rules([{"sum": weights | {helper: -1}, "min": 0, "max": 0}])
        return {helper: 1}, constant

    def _tabulated(self, term: Derived) -> str:
        """A new variable with the function's value, by a table."""
        assert term.function

        def domains() -> dict[str, Sequence[int]]:
            return {name: self._numbers(name) for weights, _ in operands for name in weights}

        operands = list(map(self._linear, term.operands))
        if prod(map(len, domains().values())) > _MOST_ROWS_DIRECTLY:
            operands = list(map(self._in_one_variable, operands))
        names = domains()
        _require_few(prod(map(len, names.values())), _MOST_ROWS)
        rows = []
        for values in product(*names.values()):
            value_of = dict(zip(names, values))
            arguments = (sum(it * value_of[name] for name, it in weights.items()) + rest for weights, rest in operands)
            try:
                rows.append([*values, term.function(*arguments)])
            except ZeroDivisionError:
                raise InvalidPuzzle("a divisor can be 0; give its variable a domain without that", "rules") from None
        results = sorted({row[-1] for row in rows})
        _require_few(len(results), MAX_DOMAIN)
        helper = self._new_helper(results)
        self._add_rules([{"table": [*names, helper], "allowed": rows}])
        return helper


def _count_unless(excuses: list[str], constraint: Constraint) -> Iterator[Constraint]:
    """On each side, an excuse counts so often that it meets the bound alone."""
    literals = constraint["count"]
    least_false = len(literals) - constraint.get("max", len(literals))
    for side, least in ((literals, constraint.get("min", 0)), (list(map(opposite, literals)), least_false)):
        if least > len(side):
            yield {"any": excuses}
        elif least > 0:
            yield {"count": side + excuses * least, "min": least}


def _plain(row: Iterable[Any]) -> Iterator[Any]:
    return (int(value) if isinstance(value, bool) else value for value in row)


def _require_few(values: int, limit: int) -> None:
    if values > limit:
        raise InvalidPuzzle(f"a part of this arithmetic has more than {limit:,} cases; use smaller domains", "rules")
