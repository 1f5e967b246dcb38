"""Exact cover, with colours, as Knuth's programs and Aaron Windsor's write it.

Option 3 is the bool o3, and each item is a clue.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from starcert_puzzles.errors import InvalidPuzzle
from starcert_puzzles.formats.context import Context
from starcert_puzzles.words import counted, shown

from .builder import Model
from .terms import Bool

Option = dict[str, str]  # each item, with its colour or ""

_COMMENT = re.compile(r"^\|.*|//.*")
_ITEM = re.compile(r"[^|:]{1,40}")
_WORD = re.compile(r"[\w.+-]+(:[\w.+-]+)?")
_LINES_TO_RECOGNISE = 30


def _rows(lines: Iterable[str]) -> Iterator[list[str]]:
    """The words of each line that has any. One that ends in a backslash goes on in the next."""
    words: list[str] = []
    for line in lines:
        words += _COMMENT.sub("", line.strip()).split()
        if words and words[-1] == "\\":
            words.pop()
        elif words:
            yield words
            words = []
    if words:
        raise InvalidPuzzle("the last line ends in a backslash, so the file may have been cut short")


def _items(words: list[str]) -> tuple[list[str], list[str]]:
    """The primary ones, and the secondary."""
    bar = words.index("|") if "|" in words else len(words)
    primary, secondary = words[:bar], words[bar + 1 :]
    for item in primary + secondary:
        if not _ITEM.fullmatch(item):
            raise InvalidPuzzle(f"{shown(item)} can't be an item; starcert reads no multiplicities")
    if len({*primary, *secondary}) < len(primary) + len(secondary):
        raise InvalidPuzzle("an item is listed twice")
    return primary, secondary


def _option(words: list[str], primary: set[str], secondary: set[str]) -> Option:
    option: Option = {}
    for word in words:
        item, colon, colour = word.partition(":")
        if item not in primary and item not in secondary:
            raise InvalidPuzzle(f"there is no item {shown(item)}")
        if item in option:
            raise InvalidPuzzle(f"the item {shown(item)} is twice in one option")
        if colon and (item in primary or not colour):
            raise InvalidPuzzle(f"{shown(word)}: only a secondary item takes a colour, which can't be empty")
        option[item] = colour
    return option


def _could_be_a_grid(rows: list[list[str]]) -> bool:
    """Most rows are as long as the first, which would make them options of every item."""
    return 2 * sum(len(row) == len(rows[0]) for row in rows) > len(rows)


def recognises(head: str) -> bool:
    """Its first lines read as items and options, and are not the rows of a grid."""
    lines = head.split("\n", 200)
    rows: list[list[str]] = []
    with suppress(InvalidPuzzle):
        rows += islice(_rows(lines[:-1] if len(head) >= 1 << 16 or len(lines) > 200 else lines), _LINES_TO_RECOGNISE)
    if len(rows) < 2 or (_could_be_a_grid(rows) and "|" not in rows[0]):
        return False
    if not all(_WORD.fullmatch(word) or word == "|" for row in rows for word in row):
        return False
    try:
        primary, secondary = map(set, _items(rows[0]))
        for row in rows[1:]:
            _option(row, primary, secondary)
    except InvalidPuzzle:
        return False
    return len(rows[0]) > 1


def read(lines: Iterable[str], context: Context) -> dict[str, Any]:
    """The record of a file's one model."""
    assumed: list[str] = []
    rows = _rows(lines)
    primary, secondary = _items(next(rows, []))
    if not primary:
        raise InvalidPuzzle("there is no primary item")
    must_cover, may_cover = set(primary), set(secondary)
    model = Model()
    covering: dict[str, list[tuple[Bool, str]]] = defaultdict(list)  # by item: the options, and their colours
    labels = {}
    idle = []
    for number, words in enumerate(rows, 1):
        option = _option(words, must_cover, may_cover)
        chosen = model.boolean(f"o{number}")
        labels[chosen.name] = " ".join(words)[:80]
        for item, colour in option.items():
            covering[item].append((chosen, colour))
        if must_cover.isdisjoint(option):
            idle.append(~chosen)
    if idle:
        model.rule(idle)
        assumed.append(f"{counted(len(idle), 'option')} without a primary item can never be chosen")
    for item in primary:
        model.clue(f"item {item}", model.count(chosen for chosen, _ in covering[item]) == 1)
    for item in secondary:
        _share(model, item, covering[item])
    model.lay_out({"labels": labels})
    return {"$puzzle": model, "$assumed": assumed}


def _share(model: Model, item: str, options: list[tuple[Bool, str]]) -> None:
    """The item goes to one option without a colour, or to one colour, or to nothing."""
    has_colour = {colour: model.helper() for colour in dict.fromkeys(colour for _, colour in options if colour)}
    takers = [*has_colour.values(), *(chosen for chosen, colour in options if not colour)]
    coloured = [chosen.implies(has_colour[colour]) for chosen, colour in options if colour]
    if len(takers) > 1:
        model.clue(f"item {item}", model.count(takers) <= 1, coloured)
