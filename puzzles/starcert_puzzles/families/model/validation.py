"""Tests a model's variables and constraints one by one, and keeps its size within the limits."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from starcert_puzzles.errors import InvalidPuzzle
from starcert_puzzles.general.statement import BOOL, Constraint, Domain, Value, split_literal, values_of
from starcert_puzzles.limits import MAX_DOMAIN, MAX_LOWERED, MAX_NAME, MAX_TOTAL, MAX_VALUE, MAX_VARIABLES
from starcert_puzzles.words import counted, in_words, shown

_NAME = re.compile(rf"[^=!\x00-\x1f\ud800-\udfff]{{1,{MAX_NAME}}}")
_WORD = re.compile(rf"[^\x00-\x1f\ud800-\udfff]{{0,{MAX_NAME}}}")
_OTHER_KEYS = {
    "any": set(),
    "count": {"min", "max"},
    "sum": {"min", "max"},
    "different": set(),
    "table": {"allowed", "forbidden"},
    "connected": {"edges"},
    "runs": {"lengths"},
    "loop": {"through"},
    "path": {"ends", "through"},
}
_OVERHEAD = 3  # of a constraint, so that very many small ones count too
_SIZE_OF_A_CAGE = 160  # which a sum with a total may be lowered to


def is_word(value: object) -> bool:
    """Whether a value may be a string of a domain, or the name of a clue or a node."""
    return isinstance(value, str) and _WORD.fullmatch(value) is not None


def a_list(value: Any, what: str) -> list[Any]:
    """Raises InvalidPuzzle for anything else."""
    if not isinstance(value, list | tuple):
        raise InvalidPuzzle(f"{what} must be a list, not {shown(value)}")
    return list(value)


def an_object(value: Any, what: str) -> dict[Any, Any]:
    """Raises InvalidPuzzle for anything else."""
    if type(value) is not dict and not isinstance(value, Mapping):
        raise InvalidPuzzle(f"{what} must be an object, not {shown(value)}")
    return dict(value)


def _integer(value: Any, what: str, largest: int) -> int:
    if type(value) is not int:
        raise InvalidPuzzle(f"{what} must be a whole number, not {shown(value)}")
    if abs(value) > largest:
        raise InvalidPuzzle(f"{what} is beyond the limit of {largest:,}")
    return value


def _valid_domain(domain: Any) -> Domain:
    if isinstance(domain, Mapping) and set(domain) == {"min", "max"}:
        valid: Domain = {key: _integer(domain[key], f"its {key}", MAX_VALUE) for key in ("min", "max")}
    elif not isinstance(domain, list | tuple):
        raise InvalidPuzzle(f'a domain is "bool", an object with min and max, or a list; not {shown(domain)}')
    elif all(isinstance(value, str) for value in domain):
        valid = list(domain)
        if not all(map(is_word, valid)):
            raise InvalidPuzzle(f"a value has at most {MAX_NAME} characters, and no control characters")
    else:
        valid = [_integer(value, "each value, unless all are strings,", MAX_VALUE) for value in domain]
    values = values_of(valid)
    if not 1 <= len(values) <= MAX_DOMAIN:
        raise InvalidPuzzle(f"it has {len(values):,} values, but a domain has 1 to {MAX_DOMAIN:,}")
    if isinstance(valid, list) and len(set(valid)) < len(valid):
        raise InvalidPuzzle("its domain repeats a value")
    return valid


@lru_cache(maxsize=64)
def _kind_with(keys: tuple[Any, ...]) -> str | None:
    """The kind of a constraint that has these keys, if they name just one."""
    kinds = _OTHER_KEYS.keys() & keys
    if len(kinds) != 1:
        return None
    if unknown := set(keys) - _OTHER_KEYS[kind := kinds.pop()] - {kind}:
        raise InvalidPuzzle(f"{kind} takes no key {shown(unknown.pop())}")
    return kind


class Validator:
    """A model's variables so far. Each method raises InvalidPuzzle, or gives its argument in the usual form."""

    def __init__(self) -> None:
        self.variables: dict[str, Domain] = {}
        self.size = 0  # no less than the variables and literals of a certificate's lowering
        self._good_literals: set[str] = set()

    def copy(self) -> "Validator":
        other = Validator()
        other.variables, other.size, other._good_literals = dict(self.variables), self.size, set(self._good_literals)
        return other

    def _grow(self, size: int) -> None:
        if self.size + size > MAX_LOWERED:
            raise InvalidPuzzle(f"the model is too large: lowered, it passes the limit of {MAX_LOWERED:,} literals")
        self.size += size

    def declare(self, names: list[str], domain: Any) -> None:
        """Different names for variables with one domain. It takes all of them, or else none."""
        name = names[0] if names else ""
        try:
            for name in names:
                if not isinstance(name, str) or not _NAME.fullmatch(name):
                    raise InvalidPuzzle(f"a name has 1 to {MAX_NAME} characters, and no =, ! or control character")
                if name in self.variables:
                    raise InvalidPuzzle("it is declared twice")
            if len(self.variables) + len(names) > MAX_VARIABLES:
                raise InvalidPuzzle(f"a model has at most {MAX_VARIABLES:,} variables")
            if domain == BOOL:
                self._grow(len(names))
                self._good_literals.update(names, [f"!{name}" for name in names])
            else:
                domain = _valid_domain(domain)
                self._grow(2 * len(values_of(domain)) * len(names))
        except InvalidPuzzle as error:
            raise InvalidPuzzle(f"the variable {shown(name)}: {error}", "variables") from None
        self.variables.update(dict.fromkeys(names, domain))

    def domain_of(self, name: Any) -> Domain:
        if not isinstance(name, str) or name not in self.variables:
            raise InvalidPuzzle(f"there is no variable {shown(name)}")
        return self.variables[name]

    def _value(self, name: str, value: Any) -> Value:
        domain = self.domain_of(name)
        if domain == BOOL and isinstance(value, bool):
            return int(value)
        if type(value) not in (int, str) or value not in (domain if isinstance(domain, list) else values_of(domain)):
            raise InvalidPuzzle(f"{shown(value)} is not a value of {shown(name)}")
        valid: Value = value
        return valid

    def _literal(self, text: Any) -> str:
        if not isinstance(text, str):
            raise InvalidPuzzle(f'a literal is written like "lamp", "!lamp", "seat=3" or "seat!=3", not {shown(text)}')
        if text not in self._good_literals:
            name, value, _ = split_literal(text)
            domain = self.domain_of(name)
            if "=" not in text:
                raise InvalidPuzzle(f"{shown(name)} is no bool, so a literal must give it a value")
            is_of_strings = isinstance(domain, list) and isinstance(domain[0], str)
            is_integer = not is_of_strings and re.fullmatch("0|-?[1-9][0-9]{0,18}", value)
            self._value(name, int(value) if is_integer else value)
            self._good_literals.add(text)
        return text

    def _literals(self, texts: Any, kind: str) -> list[str]:
        try:
            if isinstance(texts, list) and self._good_literals.issuperset(texts):  # the usual case, kept quick
                return texts[:]
        except TypeError:
            pass
        return [self._literal(text) for text in a_list(texts, kind)]

    def constraint(self, given: Any) -> Constraint:
        if type(given) is dict and len(given) == 1 and "any" in given:
            literals = self._literals(given["any"], "any")
            self._grow(_OVERHEAD + len(literals))
            return {"any": literals}
        given = an_object(given, "a constraint")
        kind = _kind_with(tuple(given))
        if not kind:
            raise InvalidPuzzle(f"a constraint has one of the keys {in_words(_OTHER_KEYS, last='or')}: {shown(given)}")
        bounds = {key: _integer(given[key], f"its {key}", MAX_TOTAL) for key in ("min", "max") if key in given}
        if kind in ("any", "count"):
            literals = self._literals(given[kind], kind)
            self._grow(_OVERHEAD + 2 * len(literals))
            return {kind: literals, **bounds}
        if kind == "sum":
            self._grow(_SIZE_OF_A_CAGE * (len(bounds) == 2))
            return {"sum": self._weights(an_object(given["sum"], "sum")), **bounds}
        if kind == "different":
            return {"different": self._names(given["different"], "different")}
        if kind == "runs":
            return self._runs(given)
        if kind in ("loop", "path"):
            return self._line(given, kind)
        return self._table(given) if kind == "table" else self._connected(given)

    def _names(self, names: Any, kind: str) -> list[str]:
        valid = a_list(names, kind)
        self._grow(_OVERHEAD + 2 * sum(len(values_of(self.domain_of(name))) for name in valid))
        return valid

    def _weights(self, weights: dict[Any, Any]) -> dict[str, int]:
        total = 0
        for name in self._names(list(weights), "sum"):
            values: Any = values_of(self.variables[name])
            if isinstance(values[0], str):
                raise InvalidPuzzle(f"{shown(name)} has strings for values, so it can't be in a sum")
            if type(weight := weights[name]) is not int or abs(weight) > MAX_TOTAL:
                _integer(weight, f"the weight of {shown(name)}", MAX_TOTAL)
            ends = (values[0], values[-1]) if isinstance(values, range) else values
            total += abs(weight) * (len(values) - 1 or 1) * max(map(abs, ends))
        if total > MAX_TOTAL:
            raise InvalidPuzzle(
                f"its weights, times its domains' sizes and largest values, pass the limit of {MAX_TOTAL:,}"
            )
        return weights

    def _table(self, given: Constraint) -> Constraint:
        if len(given) != 2:
            raise InvalidPuzzle("a table has either allowed or forbidden rows")
        names = self._names(given["table"], "table")
        key = "allowed" if "allowed" in given else "forbidden"
        rows = [a_list(row, "a row") for row in a_list(given[key], key)]
        self._grow(len(rows) * (2 + 3 * len(names)))
        for number, row in enumerate(rows, 1):
            if len(row) != len(names):
                raise InvalidPuzzle(
                    f"row {number} has {counted(len(row), 'value')}, for {counted(len(names), 'variable')}"
                )
        return {"table": names, key: [list(map(self._value, names, row)) for row in rows]}

    def _runs(self, given: Constraint) -> Constraint:
        cells, lengths = self._literals(given["runs"], "runs"), a_list(given.get("lengths"), "lengths")
        if not all(type(length) is int and 0 < length <= MAX_LOWERED for length in lengths):
            raise InvalidPuzzle(f"the lengths of runs are from 1 to {MAX_LOWERED:,}, not {shown(lengths)}")
        spare = max(0, len(cells) - sum(lengths) - len(lengths) + 1)
        self._grow(_OVERHEAD + 4 * (len(lengths) + 1) * (spare + 1) + 2 * len(cells))
        return {"runs": cells, "lengths": lengths}

    def _line(self, given: Constraint, kind: str) -> Constraint:
        edges = [a_list(edge, "an edge") for edge in a_list(given[kind], kind)]
        self._grow(_OVERHEAD + 6 * len(edges))
        pairs = set()
        for edge in edges:
            if len(edge) != 3 or not all(map(is_word, edge[:2])):
                raise InvalidPuzzle(f"an edge is the names of two nodes and a literal, not {shown(edge)}")
            if edge[0] == edge[1] or frozenset(edge[:2]) in pairs:
                raise InvalidPuzzle(f"the edge {shown(edge[:2])} joins a node to itself, or is there twice")
            pairs.add(frozenset(edge[:2]))
            self._literal(edge[2])
        visited = {"through": a_list(given.get("through", []), "through")}
        if kind == "path":
            visited["ends"] = ends = a_list(given.get("ends"), "ends")
            if len(ends) != 2 or ends[0] == ends[1]:
                raise InvalidPuzzle("a path has two different ends; if they are the same, it is a loop")
        nodes = {node for pair in pairs for node in pair}
        for node in (node for listed in visited.values() for node in listed):
            if not isinstance(node, str) or node not in nodes:
                raise InvalidPuzzle(f"the node {shown(node)} is on no edge")
        return {kind: edges, **visited}

    def _connected(self, given: Constraint) -> Constraint:
        nodes = an_object(given["connected"], "connected")
        edges = [a_list(edge, "an edge") for edge in a_list(given.get("edges"), "edges")]
        self._grow(_OVERHEAD + len(nodes) + 12 * len(edges))
        for node, literal in nodes.items():
            if not is_word(node):
                raise InvalidPuzzle(f"a node's name is a string of at most {MAX_NAME} characters, not {shown(node)}")
            if literal is not True:
                self._literal(literal)
        for edge in edges:
            if len(edge) not in (2, 3):
                raise InvalidPuzzle(f"an edge is two nodes and maybe a literal, not {shown(edge)}")
            for node in edge[:2]:
                if not isinstance(node, str) or node not in nodes:
                    raise InvalidPuzzle(f"there is no node {shown(node)}")
            if len(edge) == 3:
                self._literal(edge[2])
        return {"connected": nodes, "edges": edges}
