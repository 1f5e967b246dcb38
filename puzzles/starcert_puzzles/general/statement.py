"""A puzzle's rules in the terms of a `model` record, and how its answer is numbered and written."""

import re
from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import accumulate
from typing import Any, NamedTuple

from ..bits import bits_of, members_of
from ..errors import InvalidPuzzle
from ..puzzle import Assignment
from ..words import in_words, shown

BOOL = "bool"
NOTHING = "!"  # the text of a solution in which no variable has anything to say

Value = int | str
Domain = Any  # "bool", {"min": 1, "max": 6}, or a list of integers or of strings
Constraint = dict[str, Any]

_TOKEN = re.compile(r'"((?:[^"]|"")*)"|([^ \t\r\n]+)')


class Statement(NamedTuple):
    """Valid, and not to be changed."""

    variables: Mapping[str, Domain]
    show: Sequence[str]
    rules: Sequence[Constraint]
    clues: Mapping[str, Sequence[Constraint]]
    rule_names: Sequence[str] = ()  # what people call the first rules, if anything
    shape: Hashable = None  # if set, all statements that have it differ only in their clues

    def rule_name(self, at: int) -> str:
        """For a sentence."""
        return (self.rule_names[at] if at < len(self.rule_names) else "") or f"rule {at + 1}"


def values_of(domain: Domain) -> Sequence[Value]:
    """In order."""
    if domain == BOOL:
        return (0, 1)
    return range(domain["min"], domain["max"] + 1) if isinstance(domain, dict) else list(domain)


def split_literal(text: str) -> tuple[str, str, bool]:
    """A literal's variable, its value as text, and whether it says that the two are equal."""
    left, equals, value = text.partition("=")
    if not equals:
        return text.removeprefix("!"), "1", not text.startswith("!")
    return left.removesuffix("!"), value, not left.endswith("!")


def opposite(literal: str) -> str:
    """The literal that is true just when this one is false."""
    left, equals, value = literal.partition("=")
    if not equals:
        return literal[1:] if literal[0] == "!" else f"!{literal}"
    return f"{left[:-1]}={value}" if left[-1] == "!" else f"{left}!={value}"


def as_text(words: Iterable[str]) -> str:
    """Words with spaces between. One that holds a space or a quote is put in quotes, as in CSV."""
    return " ".join('"' + word.replace('"', '""') + '"' if " " in word or '"' in word else word for word in words)


def words_in(text: str) -> list[str]:
    """The inverse of `as_text`."""
    return [bare or quoted.replace('""', '"') for quoted, bare in _TOKEN.findall(text)]


class Numbering:
    """The answer variables: one for each shown bool, and one for each value of any other variable that is shown."""

    def __init__(self, domains: Mapping[str, Domain]) -> None:
        self.domains = domains
        self._starts = [0, *accumulate(1 if it == BOOL else len(values_of(it)) for it in domains.values())]
        self.size = self._starts[-1]

    @cached_property
    def spans(self) -> dict[str, range]:
        """The answer variables of each variable."""
        return dict(zip(self.domains, map(range, self._starts, self._starts[1:])))

    @cached_property
    def meanings(self) -> list[tuple[str, Value]]:
        """For each answer variable: the variable and the value that it stands for."""
        return [
            (name, value)
            for name, domain in self.domains.items()
            for value in ((1,) if domain == BOOL else values_of(domain))
        ]

    @cached_property
    def words(self) -> list[str]:
        """For each answer variable: the literal that says that it is true."""
        return [name if self.domains[name] == BOOL else f"{name}={value}" for name, value in self.meanings]

    @cached_property
    def number_of(self) -> dict[str, int]:
        """The inverse of `words`."""
        return {word: number for number, word in enumerate(self.words)}

    def values(self, solution: int) -> dict[str, Value]:
        """Each shown variable's value."""
        true = dict(self.meanings[number] for number in members_of(solution))
        return {name: true.get(name, 0) for name in self.domains}

    def parse(self, literals: Iterable[str], field: str) -> Assignment:
        """What these literals say. Raises InvalidPuzzle for one about no shown variable, or for two that clash."""
        true: set[int] = set()
        false: set[int] = set()
        for literal in literals:
            name, value, is_equal = split_literal(literal)
            if self.domains.get(name) == BOOL and value in ("0", "1"):
                word, is_true = name, is_equal == (value == "1")
            else:
                word, is_true = f"{name}={value}", is_equal
            if word not in self.number_of or (word != name and "=" not in literal):
                fault = "is no value of its variable" if name in self.domains else "names no shown variable"
                raise InvalidPuzzle(f"in the {field}, {shown(literal)} {fault}", field)
            (true if is_true else false).add(self.number_of[word])
        names = [self.meanings[number][0] for number in true]
        if true & false or len(set(names)) < len(names):
            twice = {self.meanings[number][0] for number in true & false} or {n for n in names if names.count(n) > 1}
            raise InvalidPuzzle(f"in the {field}, {in_words(sorted(twice))} can't have two values", field)
        return Assignment(bits_of(true), bits_of(false))

    def literals(self, values: Assignment) -> list[str]:
        """The inverse of `parse`."""
        words = self.words
        false = set(members_of(values.false))
        return [opposite(words[at]) if at in false else words[at] for at in members_of(values.decided)]

    def without_value(self, true: int) -> list[str]:
        """The variables other than bools to which these answer variables give no value."""
        given = {self.meanings[number][0] for number in members_of(true)}
        return [name for name, domain in self.domains.items() if domain != BOOL and name not in given]
