"""The rules of a model: constraints on named variables"""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from .lowering import Lowering
from .refusal import need
from .registry import family
from .rules import Count, Rules
from .shapes import Bounds, lower_cage, lower_line, lower_runs
from .values import a_list, a_number, an_object, word_by_word

MODEL_NAME = re.compile(r"[^=!\x00-\x1f]+")
MODEL_WORD = re.compile(r"[^\x00-\x1f]*")
LARGEST_DOMAIN = 10_000
DIGITS = [{"min": 1, "max": digits} for digits in range(2, 10)]  # the domains that a cage may have


def values_of(domain: Any) -> Sequence[Any]:
    """The values of a domain other than "bool"."""
    values: Sequence[Any]
    if type(domain) is dict:
        need(set(domain) == {"min", "max"}, "a range has missing or unknown keys")
        values = range(a_number(domain["min"]), a_number(domain["max"]) + 1)[: LARGEST_DOMAIN + 1]
    else:
        values = a_list(domain)
        are_words = all(type(value) is str and MODEL_WORD.fullmatch(value) for value in values)
        need(are_words or all(type(value) is int for value in values), "a domain is neither integers nor strings")
        need(len(set(values)) == len(values), "a domain repeats a value")
    need(1 <= len(values) <= LARGEST_DOMAIN, "a domain is empty or too large")
    return values


class ModelLowering(Lowering):
    """Gives each value of each variable a literal, and lowers constraints on those."""

    def __init__(self, variables: dict[str, Any], show: list[str], version: int) -> None:
        need(all(map(MODEL_NAME.fullmatch, variables)), "a variable's name is not allowed")
        need(len(set(show)) == len(show), "a variable is shown twice")
        super().__init__(sum(1 if variables[name] == "bool" else len(values_of(variables[name])) for name in show))
        self.bounds = Bounds(self) if version > 2 else None
        self.domains = variables
        self.all_different: set[frozenset[str]] = set()  # the variables of each `different` so far
        self.literal_for: dict[str, dict[Any, int]] = {}  # by variable, then by value
        self.literal_written: dict[str, int] = {}
        self.words: list[str] = []  # how a solution says that each shown variable is true
        for name in show:
            self.words += self.declare(name, variables[name], len(self.words) + 1)
        for name in sorted(variables.keys() - set(show)):
            self.new_variables(len(self.declare(name, variables[name], self.variables + 1)))

    def declare(self, name: str, domain: Any, first: int) -> list[str]:
        """Numbers a variable from `first` on. Returns the literals, as they are written, that it has numbered."""
        if domain == "bool":
            self.literal_for[name] = {0: -first, 1: first}
            self.literal_written[name] = first
            self.literal_written[f"!{name}"] = -first
            return [name]
        literals = self.literal_for[name] = {value: first + at for at, value in enumerate(values_of(domain))}
        self.exactly(literals.values(), 1)
        written = [f"{name}={value}" for value in literals]
        self.literal_written.update(zip(written, literals.values()))
        return written

    def literal(self, text: Any) -> int:
        if text not in self.literal_written:  # then it has != in it, or gives a bool a value
            left, value = text.split("=", 1)
            name = left.removesuffix("!")
            need(name in self.literal_for, "a literal names no variable")
            if name in self.literal_written:  # only a bool is a literal by its name alone
                literal = self.literal_for[name][{"0": 0, "1": 1}[value]]
            else:
                literal = self.literal_written[f"{name}={value}"]
            self.literal_written[text] = literal if name == left else -literal
        return self.literal_written[text]

    def literals(self, texts: Any) -> list[int]:
        need(type(texts) is list, "a part of the puzzle is not a list")
        try:
            return list(map(self.literal_written.__getitem__, texts))  # the usual case, kept quick
        except KeyError:
            return list(map(self.literal, texts))

    def add(self, constraint: Any) -> None:
        keys = set(constraint.keys())
        if keys == {"any"}:
            self.clause(self.literals(constraint["any"]))
        elif keys - {"min", "max"} == {"count"}:
            self.add_count(constraint)
        elif keys - {"min", "max"} == {"sum"}:
            self.add_sum(constraint)
        elif keys == {"different"}:
            self.add_different(a_list(constraint["different"]))
        elif keys == {"table", "allowed"}:
            self.add_allowed(a_list(constraint["table"]), a_list(constraint["allowed"]))
        elif keys == {"table", "forbidden"}:
            for row in self.rows_of_literals(a_list(constraint["table"]), a_list(constraint["forbidden"])):
                self.clause([-literal for literal in row])
        elif keys == {"runs", "lengths"}:
            lower_runs(self, self.literals(constraint["runs"]), a_list(constraint["lengths"]))
        elif keys == {"loop", "through"}:
            self.add_line(a_list(constraint["loop"]), a_list(constraint["through"]), [])
        elif keys == {"path", "ends", "through"}:
            need(len(a_list(constraint["ends"])) == 2, "a path has two ends")
            self.add_line(a_list(constraint["path"]), a_list(constraint["through"]), constraint["ends"])
        else:
            need(keys == {"connected", "edges"}, "a constraint has missing or unknown keys")
            self.add_connected(an_object(constraint["connected"]), a_list(constraint["edges"]))

    def add_count(self, constraint: dict[str, Any]) -> None:
        literals = self.literals(constraint["count"])
        bounds = {key: a_number(bound) for key, bound in constraint.items() if key != "count"}
        if len(bounds) == 2 and bounds["min"] == bounds["max"]:
            self.count(literals, bounds["max"], exact=True)
            return
        if "max" in bounds:
            self.count(literals, bounds["max"])
        if "min" in bounds:
            self.count([-literal for literal in literals], len(literals) - bounds["min"])

    def add_sum(self, constraint: dict[str, Any]) -> None:
        weights = sorted(an_object(constraint["sum"]).items())  # since the order of an object's keys never matters
        terms = [(a_number(weight), self.literal_for[name]) for name, weight in weights]
        need(all(type(next(iter(values))) is int for _, values in terms), "a sum has a variable of strings")
        if self.bounds and self.is_a_cage(constraint):
            lower_cage(self, [literal_for.values() for _, literal_for in terms], a_number(constraint["max"]))
            return
        for key, sign in (("max", 1), ("min", -1)):
            if key in constraint:
                signed = [(sign * weight, literal_for) for weight, literal_for in terms]
                self.at_most(signed, sign * a_number(constraint[key]))
                if self.bounds:
                    self.bounds.add(signed, sign * constraint[key])

    def is_a_cage(self, constraint: dict[str, Any]) -> bool:
        """Whether a sum gives the total of digits that are known to differ."""
        weights = constraint["sum"]
        if len(constraint) < 3 or a_number(constraint["min"]) != constraint["max"] or set(weights.values()) != {1}:
            return False
        first, *others = (self.domains[name] for name in weights)
        return frozenset(weights) in self.all_different and first in DIGITS and others == [first] * len(others)

    def add_line(self, edges: list[Any], through: list[Any], ends: list[Any]) -> None:
        need(all(type(edge) is list and len(edge) == 3 for edge in edges), "an edge is malformed")
        pairs = {frozenset(edge[:2]) for edge in edges}
        need(len(pairs) == len(edges) and all(len(pair) == 2 for pair in pairs), "an edge repeats, or has one end")
        nodes = {node for pair in pairs for node in pair}
        need(all(type(node) is str for node in nodes) and nodes >= {*through, *ends}, "a node is on no edge")
        need(len(set(ends)) == len(ends), "a path's ends are the same")
        lower_line(self, [(a, b, self.literal(own)) for a, b, own in edges], dict.fromkeys(through, self.always), ends)

    def add_different(self, names: list[Any]) -> None:
        """With no more values than variables, every value has to be taken."""
        self.all_different.add(frozenset(names))
        takers = defaultdict(list)
        for name in names:
            self.grow(len(self.literal_for[name]))
            for value, literal in self.literal_for[name].items():
                takers[value].append(literal)
        exact = len(takers) == len(names)
        if len(set(names)) == len(names) and not any(self.domains[name] == "bool" for name in names):
            self.grow(sum(map(len, takers.values())))
            self.counts += [Count(literals, 1, exact) for literals in takers.values()]  # there is nothing to collect
            return
        for literals in takers.values():
            self.count(literals, 1, exact)

    def rows_of_literals(self, names: list[Any], rows: list[Any]) -> list[list[int]]:
        columns = [self.literal_for[name] for name in names]
        need(all(type(row) is list and len(row) == len(names) for row in rows), "a row does not fit its table")
        need(all(type(value) in (int, str) for row in rows for value in row), "a table holds no value")
        return [[column[value] for column, value in zip(columns, row)] for row in rows]

    def add_allowed(self, names: list[Any], rows: list[Any]) -> None:
        """A helper for each row says that it is the one. A value needs a row that has it."""
        chosen = dict(zip(self.new_variables(len(rows)), self.rows_of_literals(names, rows)))
        self.clause(list(chosen))
        for at, name in enumerate(names):
            rows_with: dict[int, list[int]] = {literal: [] for literal in self.literal_for[name].values()}
            for helper, row in chosen.items():
                self.clause([-helper, row[at]])
                rows_with[row[at]].append(helper)
            for literal, helpers in rows_with.items():
                self.clause([-literal, *helpers])

    def add_connected(self, nodes: dict[str, Any], edges: list[Any]) -> None:
        number = {name: at for at, name in enumerate(sorted(nodes), 1)}
        need(all(type(edge) is list and len(edge) in (2, 3) for edge in edges), "an edge is malformed")
        self.connected(
            [self.always if nodes[name] is True else self.literal(nodes[name]) for name in number],
            [(number[a], number[b], self.literal(own[0]) if own else self.always) for a, b, *own in edges],
        )


@family("model")
def model(variables: Any, show: Any, rules: Any, clues: Any, version: int = 2) -> Rules:
    """Every rule and every clue holds."""
    lowering = ModelLowering(an_object(variables), a_list(show), version)
    for constraints in [rules, *(clues[name] for name in sorted(an_object(clues)))]:
        for constraint in a_list(constraints):
            lowering.add(constraint)
    return lowering.rules(word_by_word(lowering.words))
