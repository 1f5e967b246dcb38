"""A new value in the shape and the notation that the user's file has for the old one."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from ..formats.cells import Place, pair_in, place_and_rest, place_in
from ..formats.grids import is_box_line
from ..formats.values import LocatedList, LocatedObject

_NO_CELLS = re.compile(r"""(?:"[^"\n]*"|\b\w+)\s*:|\\n|//.*|#\s.*""")  # keys, line breaks in a string, and comments
_IN_A_CELL = r"""[^\s,;|/\[\]{}"']"""
_CELL_TOKENS = [
    re.compile(rf""""[^"]*"|'[^']*'|{_IN_A_CELL}+"""),
    re.compile(f"{_IN_A_CELL}+"),
    re.compile(f"{_IN_A_CELL}\ufe0f?"),
    re.compile(r"(?m)(?:^|(?<=[,;\t]))[^,;\t\n]*"),
]
_LONGEST_HEADER = 3  # numbers
_CELL_NAME = re.compile(r"[A-Z]{1,2}[0-9]{1,3}")
_INTEGER = re.compile(r"(?<![A-Za-z_\d])\d+")


def with_cells(text: str, old: str, new: str) -> str | None:
    """The text of a grid, with just the cells changed in which two row-major strings differ."""
    masked = _NO_CELLS.sub(lambda match: " " * len(match[0]), text)
    without_lines = "\n".join(" " * len(line) if is_box_line(line.strip()) else line for line in masked.split("\n"))
    for tokens in (list(pattern.finditer(it)) for it in (masked, without_lines) for pattern in _CELL_TOKENS):
        if len(old) != len(new) or not 0 <= len(tokens) - len(old) <= _LONGEST_HEADER:
            continue
        cells = list(zip(tokens[len(tokens) - len(old) :], old, new))
        spelt = {symbol: token[0] for token, symbol, _ in cells}
        if all(spelt[symbol] == token[0] for token, symbol, _ in cells):
            for token, symbol, other in reversed(cells):
                if symbol != other:
                    text = text[: token.start()] + spelt.get(other, _like(other, spelt)) + text[token.end() :]
            return text
    return None


def _like(symbol: str, spelt: dict[str, str]) -> str:
    """A symbol that the grid doesn't have yet, in quotes if the others are."""
    quote = next((token[0] for token in spelt.values() if token.startswith(('"', "'"))), "")
    is_in_numbers = symbol.isalpha() and any(key.isalpha() and token.isdigit() for key, token in spelt.items())
    return f"{quote}{int(symbol, 36) if is_in_numbers else symbol.replace('?', '.')}{quote}"


class Fact(NamedTuple):
    """One item of a list: a wall, a sign, a given, a number or a star."""

    cells: tuple[Place, ...]
    mark: str
    number: int  # its place in the list, from 1


class Sample(NamedTuple):
    """How the file writes a fact."""

    text: str
    fact: Fact
    width: int


def facts_in(value: Any, width: int) -> list[Fact]:
    """From starcert's own spelling: words with the names of cells, or a row-major string."""
    words = value.split() if isinstance(value, str) else value
    if all(isinstance(word, str) and _CELL_NAME.match(word) for word in words):
        named = [(tuple(filter(None, map(place_in, _CELL_NAME.findall(it)))), _CELL_NAME.sub("", it)) for it in words]
    else:
        cells = enumerate(value if isinstance(value, str) and width else "")
        named = [((Place(*divmod(cell, width)),), symbol) for cell, symbol in cells if symbol not in "?."]
    return [Fact(cells, mark, number) for number, (cells, mark) in enumerate(named, 1)]


def samples_in(value: LocatedList | LocatedObject, texts: list[str], facts: list[Fact], width: int) -> list[Sample]:
    """The items of a list or an object, each with the fact that it states. There are none unless all are known."""
    by_cells = {frozenset(fact.cells): fact for fact in facts}
    samples = []
    for item, text in zip(value, texts):
        pair = pair_in(item, width) if facts and len(facts[0].cells) == 2 else None
        cells = pair[:2] if pair else tuple(filter(None, place_and_rest(item, width)[:1]))
        if fact := by_cells.get(frozenset(cells)):
            samples.append(Sample(text, fact._replace(cells=cells), width))
    if len(samples) < len(texts) == len(facts):  # such as a column for each row
        samples = [Sample(text, fact, width) for text, fact in zip(texts, facts)]
    return samples if len(samples) == len(texts) else []


def _numbers_of(fact: Fact, width: int) -> list[int]:
    """Every number that a file might write for a fact."""
    of_cells = [number for row, column in fact.cells for number in (row, column, row * width + column)]
    return [*of_cells, fact.number, int(fact.mark) if fact.mark.isdigit() else -1]


def _direction(fact: Fact) -> tuple[int, int]:
    return fact.cells[-1].row - fact.cells[0].row, fact.cells[-1].column - fact.cells[0].column


def with_facts(own: list[Sample], others: Sequence[Sample], facts: list[Fact], width: int) -> list[str] | None:
    """The text of each fact: as it was, or in imitation of the samples. None if they don't show how."""
    samples = [*own, *others]
    written = [[int(number) for number in _INTEGER.findall(sample.text)] for sample in samples]
    if len(set(map(len, written))) != 1:
        return None
    meant = list(zip(*(_numbers_of(sample.fact, sample.width) for sample in samples)))
    slots = [meant.index(numbers) if numbers in meant else None for numbers in zip(*written)]
    kept = {(frozenset(sample.fact.cells), sample.fact.mark): at for at, sample in enumerate(own)}
    if [sample.fact.number for sample in own] != list(range(1, len(own) + 1)):  # so the file has its own order
        facts = sorted(facts, key=lambda fact: kept.get((frozenset(fact.cells), fact.mark), len(own)))
    texts = []
    for fact in facts:
        at = kept.get((frozenset(fact.cells), fact.mark))
        if at is not None:
            like, fact = own[at], fact._replace(cells=own[at].fact.cells)
        else:
            like = min(samples, key=lambda it: (it.fact.mark != fact.mark, _direction(it.fact) != _direction(fact)))
        texts.append(_renumbered(like.text, slots, _numbers_of(fact, width)))
    return texts


def _renumbered(text: str, slots: list[int | None], numbers: list[int]) -> str:
    in_turn = iter(slots)
    return _INTEGER.sub(lambda old: old[0] if (slot := next(in_turn)) is None else str(numbers[slot]), text)
