"""Any stated puzzle as a model. This is the encoders' own reading: the checkers lower the same rules differently."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from copy import copy
from functools import cache, partial
from typing import Any

from starcert_puzzles.general.puzzle import StatedPuzzle
from starcert_puzzles.general.statement import BOOL, Constraint, Statement, split_literal, values_of

from . import shapes
from .model import AtMost, Clause, Graph, Model, Native, Rule, Unit, Values
from .sums import sum_clauses

_MOST_IN_A_CAGE = 9  # different values


class Encoder:
    """Numbers a statement's variables, and turns its constraints into rules on those and on new helpers."""

    def __init__(self, statement: Statement, keeps_natives: bool = False) -> None:
        self.natives: list[Native] | None = [] if keeps_natives else None
        self.last_variable = 0
        self.values: dict[str, Values] = {}
        self.domains: list[Unit] = []  # each variable but a bool has one value
        self._declare(statement, statement.show)
        self.answer_variables = self.last_variable
        self._declare(statement, [name for name in statement.variables if name not in self.values])
        self.true = self.new_variable()
        self.literal = cache(self._literal)
        self._differing = {frozenset(rule["different"]) for rule in statement.rules if "different" in rule}

    def new_variable(self) -> int:
        self.last_variable += 1
        return self.last_variable

    def _declare(self, statement: Statement, names: Iterable[str]) -> None:
        for name in names:
            domain = statement.variables[name]
            if domain == BOOL:
                variable = self.new_variable()
                self.values[name] = {0: -variable, 1: variable}
            else:
                self.values[name] = {value: self.new_variable() for value in values_of(domain)}
                self.domains.append(Unit(list(self.values[name].values()), 1, "variable", name))

    def _literal(self, text: str | bool) -> int:
        if isinstance(text, bool):
            return self.true
        name, value, is_equal = split_literal(text)
        values = self.values[name]
        literal = values[value] if value in values else values[int(value)]
        return literal if is_equal else -literal

    def rule(self, constraints: Iterable[Constraint]) -> Rule:
        """All of these constraints."""
        clauses: list[Clause] = []
        limits: list[AtMost] = []
        graphs: list[Graph] = []
        before: list[Constraint] = []  # the latest that is no clause or count
        for constraint in constraints:
            if "any" in constraint:
                clauses.append(list(map(self.literal, constraint["any"])))
            elif "count" in constraint:
                self._count(constraint, clauses, limits)
            elif "connected" in constraint:
                graphs.append(self._graph(constraint, clauses))
            elif "runs" in constraint or "through" in constraint:
                self._shape(constraint, clauses, limits, graphs)
            elif "sum" in constraint and self.natives is None and self._is_a_cage(constraint, before):
                clauses += shapes.cage(
                    [self.values[it] for it in constraint["sum"]], constraint["max"], self.new_variable
                )
            else:
                self._on_variables(constraint, clauses, limits)
                before = [constraint]
        return Rule((), clauses, limits, graphs)

    def _count(self, constraint: Constraint, clauses: list[Clause], limits: list[AtMost]) -> None:
        literals = list(map(self.literal, constraint["count"]))
        least, most = constraint.get("min", 0), constraint.get("max", len(literals))
        if most < len(literals):
            limits.append(AtMost(literals, most))
        if least == 1:
            clauses.append(literals)
        elif least > 1:
            limits.append(AtMost([-literal for literal in literals], len(literals) - least))

    def _graph(self, constraint: Constraint, clauses: list[Clause]) -> Graph:
        index_of = {node: at for at, node in enumerate(constraint["connected"])}
        nodes = list(map(self.literal, constraint["connected"].values()))
        edges = []
        for first, second, *literals in constraint["edges"]:
            a, b = index_of[first], index_of[second]
            own = self.literal(literals[0] if literals else True)
            in_use = own
            if not nodes[a] == nodes[b] == self.true:
                in_use = self.new_variable()
                clauses += ([-in_use, needed] for needed in (own, nodes[a], nodes[b]))
            edges.append((a, b, own, in_use))
        return Graph(nodes, edges)

    def _shape(self, constraint: Constraint, clauses: list[Clause], limits: list[AtMost], graphs: list[Graph]) -> None:
        edges = constraint.get("loop") or constraint.get("path") or []
        literals = list(map(self.literal, constraint.get("runs") or [own for _, _, own in edges]))
        if self.natives is not None and literals:
            self.natives.append(Native(constraint, [{0: -literal, 1: literal} for literal in literals]))
        elif "runs" in constraint:
            clauses += shapes.runs(literals, constraint["lengths"], self.new_variable)
        else:
            for rule in self.line(constraint).values():
                clauses += rule.clauses
                limits += rule.limits
                graphs += rule.graphs

    def line(self, constraint: Constraint) -> dict[str | None, Rule]:
        """A loop or a path: what holds at each node, and under None what holds of the whole."""
        edges = [(a, b, self.literal(own)) for a, b, own in constraint.get("loop") or constraint.get("path", ())]
        return shapes.line(edges, constraint["through"], constraint.get("ends", ()), self.true, self.new_variable)

    def _is_a_cage(self, constraint: Constraint, beside: Sequence[Constraint]) -> bool:
        """Whether it is the total of a few small variables that differ, by the rules or by what stands beside it."""
        weights = constraint["sum"]
        if constraint.get("min", "none") != constraint.get("max") or set(weights.values()) != {1}:
            return False
        differ = frozenset(weights) in self._differing or any(
            set(it.get("different", ())) == set(weights) for it in beside
        )
        return differ and len({value for name in weights for value in self.values[name]}) <= _MOST_IN_A_CAGE

    def _on_variables(self, constraint: Constraint, clauses: list[Clause], limits: list[AtMost]) -> None:
        kind = next(key for key in ("sum", "different", "table") if key in constraint)
        variables = [self.values[name] for name in constraint[kind]]
        if self.natives is not None and variables:
            self.natives.append(Native(constraint, variables))
        elif kind == "sum":
            terms = [
                [(literal, weight * int(value)) for value, literal in values.items()]
                for weight, values in zip(constraint["sum"].values(), variables)
            ]
            clauses += sum_clauses(terms, constraint.get("min"), constraint.get("max"), self.new_variable)
        elif kind == "different":
            takers = _takers(variables)
            limits += (AtMost(literals, 1) for literals in takers if len(literals) > 1)
            if len(takers) <= len(variables):  # then no value can be spared
                clauses += takers
        elif "forbidden" in constraint:
            clauses += ([-values[value] for values, value in zip(variables, row)] for row in constraint["forbidden"])
        else:
            clauses += self._allowed(variables, constraint["allowed"])

    def _allowed(self, variables: Sequence[Values], rows: Sequence[Sequence[Any]]) -> list[Clause]:
        choices = [self.new_variable() for _ in rows]
        clauses: list[Clause] = [choices]
        for at, values in enumerate(variables):
            support: dict[Any, list[int]] = {value: [-literal] for value, literal in values.items()}
            for choice, row in zip(choices, rows):
                clauses.append([-choice, values[row[at]]])
                support[row[at]].append(choice)
            clauses += support.values()
        return clauses

    def model(self, rule: Rule) -> Model:
        """The model in which just this rule holds. It has every helper that has been made so far."""
        return Model(
            self.answer_variables,
            list(self.domains),
            clauses=[[self.true], *rule.clauses],
            helpers=self.last_variable - self.answer_variables,
            limits=list(rule.limits),
            graphs=list(rule.graphs),
            natives=self.natives or [],
        )


def _takers(variables: Sequence[Values]) -> list[list[int]]:
    """For each value, the literals that give it to one of the variables."""
    takers = defaultdict(list)
    for values in variables:
        for value, literal in values.items():
            takers[value].append(literal)
    return list(takers.values())


_LATEST_SHAPE: dict[Hashable, tuple[Encoder, Rule]] = {}  # a book's puzzles mostly share one


def _rules_of(statement: Statement, keeps_natives: bool) -> tuple[Encoder, Rule]:
    """All but the clues, with an encoder that can go on to those."""
    is_shared = statement.shape is not None and not keeps_natives
    if not (is_shared and (made := _LATEST_SHAPE.get(statement.shape))):
        encoder = Encoder(statement, keeps_natives)
        made = encoder, encoder.rule(statement.rules)
        if is_shared:
            _LATEST_SHAPE.clear()
            _LATEST_SHAPE[statement.shape] = made
    return copy(made[0]), made[1]


def _whole(statement: Statement, keeps_natives: bool) -> Model:
    encoder, rules = _rules_of(statement, keeps_natives)
    clues = encoder.rule(each for clue in statement.clues.values() for each in clue)
    clauses, limits = [*rules.clauses, *clues.clauses], [*rules.limits, *clues.limits]
    return encoder.model(Rule((), clauses, limits, [*rules.graphs, *clues.graphs]))


def model(puzzle: StatedPuzzle) -> Model:
    """Every rule and every clue."""
    statement = puzzle.statement
    whole = _whole(statement, keeps_natives=False)
    whole.for_cp = partial(_whole, statement, keeps_natives=True)
    return whole


def with_optional_clues(puzzle: StatedPuzzle) -> tuple[Model, list[Rule]]:
    """The rules as a model, and each clue apart."""
    statement = puzzle.statement
    encoder, rules = _rules_of(statement, keeps_natives=False)
    clues = [encoder.rule(constraints) for constraints in statement.clues.values()]
    return encoder.model(rules), clues
