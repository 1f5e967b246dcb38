"""The rules of packing"""

from collections.abc import Iterable
from itertools import product
from typing import Any

from .grids import cell_names
from .lowering import LARGEST_LOWERING, Lowering
from .refusal import is_text, need
from .registry import family
from .rules import Rules
from .values import a_list, a_number, a_switch, word_by_word

Places = tuple[tuple[int, int], ...]  # rows and columns from 0, sorted


def at_top_left(places: Iterable[tuple[int, int]]) -> Places:
    rows, columns = zip(*places)
    top, left = min(rows), min(columns)
    return tuple(sorted((row - top, column - left) for row, column in zip(rows, columns)))


def ways_to_lie(shape: Any, turn: bool, flip: bool) -> set[Places]:
    """All that the allowed moves make of a piece."""
    need(1 <= len(a_list(shape)) <= 32 and all(is_text(row, "[x.]{1,32}") for row in shape), "a shape is malformed")
    places = [(row, column) for row, text in enumerate(shape) for column, symbol in enumerate(text) if symbol == "x"]
    need(1 <= len(places) <= 40, "a piece has 1 to 40 cells")
    ways = set()
    for _ in range(4 if turn else 1):
        ways.add(at_top_left(places))
        if flip:
            ways.add(at_top_left((row, -column) for row, column in places))
        places = [(column, -row) for row, column in places]
    return ways


@family("packing")
def packing(page: Any, pieces: Any, turn: Any, flip: Any) -> Rules:
    """Each open cell is covered once, and each kind of piece is placed as often as there are of it."""
    width, height = len(a_list(page)[0]), len(page)
    names = cell_names(width, height, 32)
    need(all(is_text(row, f"[.#]{{{width}}}") for row in page), "the page is malformed")
    open_places = [(row, column) for row, column in product(range(height), range(width)) if page[row][column] == "."]
    kind_of: dict[Places, int] = {}  # by way to lie
    for kind, piece in enumerate(a_list(pieces)):
        need(set(piece.keys()) == {"shape", "count"} and 1 <= a_number(piece["count"]) <= 1024, "a piece is malformed")
        ways = ways_to_lie(piece["shape"], a_switch(turn), a_switch(flip))
        need(ways.isdisjoint(kind_of), "two kinds of piece are alike")
        kind_of.update(dict.fromkeys(ways, kind))
    need(kind_of and sum(map(len, kind_of)) * len(names) <= LARGEST_LOWERING, "it has no pieces, or is too large")

    covering: dict[tuple[int, int], list[int]] = {place: [] for place in open_places}
    placements = []
    for (way, kind), (top, left) in product(kind_of.items(), open_places):
        moved = [(top + row, left + column - way[0][1]) for row, column in way]  # its first cell goes there
        if all(map(covering.__contains__, moved)):
            placements.append((moved, kind))
    placements.sort()
    lowering = Lowering(len(placements))
    of_kind: list[list[int]] = [[] for _ in pieces]
    for variable, (places, kind) in enumerate(placements, 1):
        of_kind[kind].append(variable)
        for place in places:
            covering[place].append(variable)
    for variables in covering.values():
        lowering.exactly(variables, 1)
    for piece, variables in zip(pieces, of_kind):
        lowering.exactly(variables, piece["count"])
    words = ["+".join(names[row * width + column] for row, column in places) for places, _ in placements]
    return lowering.rules(word_by_word(words))
