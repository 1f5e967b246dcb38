"""Checks a starcert certificate, of a puzzle or of a book, with nothing but Python's standard library.

The puzzle's rules become constraints on variables. For `unique`, "not the stated solution" joins them.
Each step of the proof adds a constraint that follows from those before it, and the last is a
contradiction. So no solution exists but the one stated. A signature, if any, is ignored here.

Variables are numbered from 1. The literal v says that variable v is true, and -v that it is false.
"""

# Joined from the files in verifier_parts/ by `make verifier`. Change those, not this.

import argparse
import base64
import hashlib
import inspect
import json
import math
import os
import re
import string
import sys
import zipfile
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, lru_cache
from itertools import combinations, compress, groupby, pairwise, product, repeat, takewhile
from operator import neg
from typing import Any, NamedTuple

# Refusing


class Refused(Exception):
    """The certificate does not prove its claim."""


def need(condition: object, otherwise: str) -> None:
    """Refuses the certificate, for this reason, unless the condition holds."""
    if not condition:
        raise Refused(otherwise)


def is_text(value: object, pattern: str) -> bool:
    """Whether a value from a certificate is a string that matches the whole pattern."""
    return isinstance(value, str) and re.fullmatch(pattern, value) is not None


# Rules, and what it is to obey them


class Count(NamedTuple):
    """At most `most` of these literals are true; or, if `exact`, just so many. No variable comes twice."""

    literals: list[int]
    most: int
    exact: bool
    weights: list[int] | None = None  # how many times each counts, if not once


class Graph(NamedTuple):
    """The nodes that are on form one piece, or there is none. Nodes are numbered from 1."""

    nodes: list[int]  # for each, the literal that says that it is on
    edges: list[tuple[int, int, int]]  # two nodes, and the literal that says that the edge is in use


class Rules(NamedTuple):
    """A puzzle as constraints on variables."""

    variables: int
    shown: int  # two solutions are the same if they agree on so many of the first variables
    counts: list[Count]
    clauses: list[Sequence[int]]  # of these literals, at least one is true
    write: Callable[[set[int]], str]  # the solution that has these variables true, as a certificate states it
    version: int  # of the format
    graphs: Sequence[Graph] = ()
    distinct: tuple[int, int] = (0, 0)  # how many rows and columns must differ; they are the first counts
    digest_lines: Sequence[str] = ()  # in format 1


def terms_of(count: Count) -> list[tuple[int, int]]:
    """Each literal with its weight."""
    return list(zip(count.literals, count.weights or repeat(1)))


def pieces_of(graph: Graph, true: set[int]) -> list[list[int]]:
    """The pieces that the nodes which are on form, when these literals are true."""
    neighbours: dict[int, list[int]] = {node: [] for node, on in enumerate(graph.nodes, 1) if on in true}
    for a, b, in_use in graph.edges:
        if in_use in true:
            neighbours[a].append(b)
            neighbours[b].append(a)
    pieces = []
    while neighbours:
        piece = []
        waiting = [next(reversed(neighbours))]
        while waiting:
            node = waiting.pop()
            if node in neighbours:
                piece.append(node)
                waiting += neighbours.pop(node)
        pieces.append(piece)
    return pieces


def true_variables(rules: Rules, witness: Any) -> set[int]:
    """The variables that are true in a string of 0 and 1. Refuses one that breaks any rule."""
    need(is_text(witness, "[01]*") and len(witness) == rules.variables, "a solution does not fit the puzzle")
    true = {variable if value == "1" else -variable for variable, value in enumerate(witness, 1)}
    for number, count in enumerate(rules.counts, 1):
        if count.weights is None:
            held = len(true.intersection(count.literals))
        else:
            held = sum(weight for literal, weight in terms_of(count) if literal in true)
        if held > count.most or (count.exact and held < count.most):
            raise Refused(f"a solution breaks rule {number}")
    need(not any(map(true.isdisjoint, rules.clauses)), "a solution breaks a clue or a rule")
    need(all(len(pieces_of(graph, true)) <= 1 for graph in rules.graphs), "a solution is not in one piece")
    rows, columns = rules.distinct
    for parallel in rules.counts[:rows], rules.counts[rows : rows + columns]:
        patterns = {tuple(literal in true for literal in line.literals) for line in parallel}
        need(len(patterns) == len(parallel), "a solution has two equal lines")
    return {literal for literal in true if literal > 0}


def solutions_are_equal_in_size(rules: Rules) -> bool:
    """Whether exact counts divide the shown variables between them, so that every solution has equally many true."""
    uncovered = set(range(1, rules.shown + 1))
    for count in rules.counts:
        if count.exact and count.weights is None and uncovered.issuperset(count.literals):
            uncovered.difference_update(count.literals)
        if not uncovered:
            return True
    return False


def clause_against(rules: Rules, true: set[int]) -> list[int]:
    """The clause that every solution satisfies, except the one with just these shown variables true."""
    if rules.version == 1 and solutions_are_equal_in_size(rules):
        # Any other solution lacks one of these. Proofs in format 1 rest on this shorter clause.
        return [-variable for variable in sorted(true)]
    return [-variable if variable in true else variable for variable in range(1, rules.shown + 1)]


# The families

MakeRules = Callable[..., Rules]

LATEST_VERSION = 3
FAMILIES: dict[str, tuple[MakeRules, set[str], set[str]]] = {}  # with the keys that a puzzle must have, and may have


def family(name: str) -> Callable[[MakeRules], MakeRules]:
    """Marks the function that makes a family's rules. Its arguments are the keys of a puzzle."""

    def register(make_rules: MakeRules) -> MakeRules:
        keys = inspect.signature(make_rules).parameters.values()
        FAMILIES[name] = make_rules, {key.name for key in keys if key.default is key.empty}, {key.name for key in keys}
        return make_rules

    return register


def rules_of(puzzle: Any, version: int = LATEST_VERSION) -> Rules:
    """The rules of a certificate's puzzle. Refuses anything that is not exactly a puzzle."""
    need(isinstance(puzzle, dict) and puzzle.get("family") in list(FAMILIES), "the puzzle's family is unknown")
    make_rules, required, allowed = FAMILIES[puzzle["family"]]
    parts = {key: value for key, value in puzzle.items() if key != "family"}
    need(required <= parts.keys() <= allowed - {"version"}, "the puzzle has missing or unknown keys")
    need(None not in parts.values(), "a part of the puzzle is null")
    try:
        return make_rules(**parts, **({"version": version} if "version" in allowed else {}))
    except (LookupError, TypeError, AttributeError, ValueError):
        raise Refused("the puzzle is malformed, or names something that it lacks") from None


# Grids. In format 1, variable c is true if cell c, counted from 1 and row by row, holds a star or a 1


@cache
def grid_lines(width: int, height: int) -> list[list[int]]:
    """The rows, then the columns."""
    rows = [list(range(row * width + 1, (row + 1) * width + 1)) for row in range(height)]
    return rows + [list(column) for column in zip(*rows)]


def given_clauses(givens: Any, cells: int, symbols: str) -> list[list[int]]:
    """A clause of one literal for each given."""
    if givens == "":
        return []
    need(is_text(givens, f"[{symbols}?]{{{cells}}}") and givens.strip("?"), "the givens do not fit the grid")
    return [[cell if given == symbols[1] else -cell] for cell, given in enumerate(givens, 1) if given != "?"]


def cell_by_cell(cells: int, symbols: str) -> Callable[[set[int]], str]:
    """Writes a solution as one of two symbols for each cell: the first for off, and the second for on."""
    return lambda true: "".join([symbols[cell in true] for cell in range(1, cells + 1)])


def cell_names(width: Any, height: Any, longest: int) -> list[str]:
    """Row by row: A1, B1 and so on. After Z come AA and AB."""
    need(all(type(side) is int and 1 <= side <= longest for side in (width, height)), "a side is not allowed")
    columns = [first + second for first in ("", *"ABCDE") for second in string.ascii_uppercase][:width]
    return [f"{column}{row + 1}" for row in range(height) for column in columns]


def neighbouring_cells(width: int, height: int) -> list[tuple[int, int]]:
    """Each pair that shares a side, sorted. Here cells count from 0."""
    return sorted((a - 1, b - 1) for line in grid_lines(width, height) for a, b in pairwise(line))


# The parts of a puzzle of format 2


def a_list(value: Any) -> list[Any]:
    need(type(value) is list, "a part of the puzzle is not a list")
    return list(value)


def an_object(value: Any) -> dict[str, Any]:
    need(type(value) is dict, "a part of the puzzle is not an object")
    return dict(value)


def a_number(value: Any) -> int:
    need(type(value) is int, "a part of the puzzle is not a whole number")
    return int(value)


def a_token(text: str) -> str:
    """One word of a solution. It is in quotes if it holds a space or a quote, which is then doubled."""
    return '"' + text.replace('"', '""') + '"' if " " in text or '"' in text else text


def a_switch(value: Any) -> bool:
    need(type(value) is bool, "a part of the puzzle is not true or false")
    return bool(value)


def word_by_word(words: list[str]) -> Callable[[set[int]], str]:
    """Writes a solution as a word for each shown variable that is true."""
    return lambda true: " ".join(a_token(word) for variable, word in enumerate(words, 1) if variable in true) or "!"


# Lowering: what the families of formats 2 and 3 write their rules with

LARGEST_LOWERING = 4_000_000  # variables, and literals in rules
LARGEST_TOTAL = 10**16  # of a count's weights and its bound


class Lowering:
    """Rules in the making. The shown variables come first, then one that is always true, then the helpers."""

    def __init__(self, shown: int) -> None:
        self.version = 2  # until something is lowered that only format 3 has
        self.shown = shown
        self.variables = 0
        self.size = 0
        self.counts: list[Count] = []
        self.clauses: list[Sequence[int]] = []
        self.graphs: list[Graph] = []
        self.always = self.new_variables(shown + 1)[-1]
        self.clause([self.always])

    def grow(self, size: int) -> None:
        self.size += size
        if self.size > LARGEST_LOWERING:
            raise Refused("the puzzle is too large")

    def new_variables(self, how_many: int) -> range:
        self.grow(how_many)
        self.variables += how_many
        return range(self.variables - how_many + 1, self.variables + 1)

    def clause(self, literals: list[int]) -> None:
        self.grow(len(literals))
        self.clauses.append(literals)

    def count(self, literals: list[int], most: int, exact: bool = False, weights: list[int] | None = None) -> None:
        """A literal may come more than once, or with its opposite. Weights may be negative or 0."""
        terms = len(literals)
        if weights is not None or len(set(map(abs, literals))) < len(literals):
            coefficients = Counter[int]()
            for literal, weight in zip(literals, weights or [1] * len(literals)):
                coefficients[abs(literal)] += weight if literal > 0 else -weight
                most -= 0 if literal > 0 else weight  # w * (not x) = w - w * x
            most -= sum(weight for weight in coefficients.values() if weight < 0)  # and back again
            literals = [variable if weight > 0 else -variable for variable, weight in coefficients.items() if weight]
            weights = [abs(weight) for weight in coefficients.values() if weight]
            self.grow(terms - len(literals))  # those that collecting took away were work too
        self.collected_count(Count(literals, most, exact, weights))

    def collected_count(self, count: Count) -> None:
        """Of different variables, with weights above 0."""
        literals, most, _, weights = count
        self.grow(len(literals))
        need(sum(weights or [len(literals)]) + abs(most) <= LARGEST_TOTAL, "a count's numbers are too large")
        self.counts.append(count)

    def exactly(self, literals: Iterable[int], total: int) -> None:
        self.count(list(literals), total, exact=True)

    def at_most(self, terms: list[tuple[int, dict[int, int]]], most: int) -> None:
        """Variables times weights. Each adds its least product, and a value weighs what it adds beyond that."""
        literals: list[int] = []
        weights: list[int] = []
        for weight, literal_for in terms:
            products = [weight * value for value in literal_for]
            least = min(products)
            most -= least
            literals += literal_for.values()
            weights += [product - least for product in products]
        self.count(literals, most, weights=weights)

    def all_of(self, literals: Iterable[int]) -> int:
        """A literal that is true just when all of these are."""
        needed = [literal for literal in dict.fromkeys(literals) if literal != self.always]
        if len(needed) < 2:
            return needed[0] if needed else self.always
        (helper,) = self.new_variables(1)
        for literal in needed:
            self.clause([-helper, literal])
        self.clause([helper, *(-literal for literal in needed)])
        return helper

    def connected(self, nodes: list[int], edges: Iterable[tuple[int, int, int]]) -> None:
        """Each edge is two nodes, counted from 1, and its own literal."""
        in_use = [(a, b, self.all_of([own, nodes[a - 1], nodes[b - 1]])) for a, b, own in edges]
        self.grow(len(nodes) + len(in_use))
        self.graphs.append(Graph(nodes, in_use))

    def rules(self, write: Callable[[set[int]], str]) -> Rules:
        return Rules(self.variables, self.shown, self.counts, self.clauses, write, self.version, self.graphs)


# Runs, lines, sums by their bounds and sets of digits: the lowerings that format 3 adds

MOST_TERMS_BY_BOUNDS = 200_000  # in all the sums of a puzzle


def lower_runs(lowering: Lowering, cells: list[int], lengths: list[int]) -> None:
    """Each run is pushed to the right of its leftmost place by 0 to `spare` cells, and no less than the run before."""
    need(all(type(length) is int and length > 0 for length in lengths), "a run's length is not allowed")
    lowering.version = 3
    spare = len(cells) - sum(lengths) - len(lengths) + 1
    if not lengths or spare < 0:
        for clause in [[]] if lengths else [[-cell] for cell in cells]:
            lowering.clause(clause)
        return
    lowering.grow(7 * (len(lengths) + 1) * (spare + 1) + 3 * len(cells))
    true, add = lowering.always, lowering.clauses.extend
    off = list(map(neg, cells))
    before = [true, *[-true] * (spare + 1)]  # a run that is imagined to end just before the line
    start = 0
    for length in lengths:
        # For each k from 0 to spare + 1, the literal that says that the run is pushed by at least k.
        pushed = [true, *lowering.new_variables(spare), -true]
        less = list(map(neg, pushed))
        first = 0 if start else 1
        add(zip(pushed[1:spare], less[2:]))
        add(zip(pushed[1:-1], map(neg, before[1:])))
        add(zip(off[start + first - 1 : start + spare], before[first + 1 :], less[first:]))
        add(zip(cells[start:], pushed[1:] + [-true] * (length - 1), [-true] * (length - 1) + less[:-1]))
        before, start = pushed, start + length + 1
    add(zip(off[start - 1 :], before[1:]))


def lower_line(
    lowering: Lowering,
    edges: Sequence[tuple[Hashable, Hashable, int]],
    on: dict[Hashable, int],
    ends: Collection[Hashable] = (),
) -> None:
    """One loop, or with two `ends` one path. `on` has the literals of some nodes, which say that they are visited."""
    lowering.version = 3
    lowering.grow(4 * len(edges))
    meeting: dict[Hashable, list[int]] = defaultdict(list)
    for first, second, edge in edges:
        meeting[first].append(edge)
        meeting[second].append(edge)
    for node in (*on, *ends):
        meeting.setdefault(node, [])
    nodes = []
    for node, literals in meeting.items():
        is_on = lowering.always if node in ends else on.get(node) or lowering.new_variables(1)[0]
        nodes.append(is_on)
        if is_on == lowering.always:
            lowering.exactly(literals, 1 if node in ends else 2)
        elif len({abs(is_on), *map(abs, literals)}) > len(literals):  # so nothing has to be collected
            lowering.counts.append(Count([*literals, -is_on], 2, True, [1] * len(literals) + [2]))
        else:
            lowering.count([*literals, -is_on, -is_on], 2, exact=True)
    number = {node: at for at, node in enumerate(meeting, 1)}
    lowering.graphs.append(Graph(nodes, [(number[first], number[second], edge) for first, second, edge in edges]))
    lowering.clause([edge for _, _, edge in edges])


class Bounds:
    """Lets each variable of a sum feel how large the others are at least, which a count of values alone doesn't."""

    def __init__(self, lowering: Lowering) -> None:
        self.lowering = lowering
        self.terms = 0
        self.steps: dict[int, list[tuple[int, int]]] = {}  # by a variable's first literal

    def steps_of(self, literal_for: dict[int, int]) -> list[tuple[int, int]]:
        """For each value but the least: a helper that says that the variable reaches it, and how far up it is."""
        first = next(iter(literal_for.values()))
        if first not in self.steps:
            lowering, values = self.lowering, sorted(literal_for)
            reaches = [lowering.always, *lowering.new_variables(len(values) - 1), -lowering.always]
            for value, (this, above) in zip(values, pairwise(reaches)):
                has = literal_for[value]
                lowering.clauses += ([this, -above], [-has, this], [-has, -above], [has, -this, above])
            lowering.grow(9 * len(values))
            self.steps[first] = [(helper, high - low) for helper, (low, high) in zip(reaches[1:], pairwise(values))]
        return self.steps[first]

    def add(self, terms: list[tuple[int, dict[int, int]]], most: int) -> None:
        """The variables times their weights add up to at most so much."""
        size = len(terms) * sum(len(literal_for) for _, literal_for in terms)
        if len(terms) < 2 or size <= 2 * len(terms) ** 2 or self.terms + size > MOST_TERMS_BY_BOUNDS:
            return
        self.terms += size
        self.lowering.version = 3
        shares = []  # each variable's steps with positive weights, and the least that it adds
        for weight, literal_for in terms:
            steps, sign = self.steps_of(literal_for) * bool(weight), -1 if weight < 0 else 1
            least = min(weight * value for value in literal_for)
            shares.append(([sign * helper for helper, _ in steps], [abs(weight) * rise for _, rise in steps], least))
        slack = most - sum(least for _, _, least in shares)
        for own, (weight, literal_for) in enumerate(terms):
            beyond = {literal: weight * value - shares[own][2] for value, literal in literal_for.items()}
            literals, weights = [it for it in beyond if beyond[it]], list(filter(None, beyond.values()))
            for more_literals, more_weights, _ in shares[:own] + shares[own + 1 :]:
                literals += more_literals
                weights += more_weights
            self.lowering.collected_count(Count(literals, slack, False, weights))


@lru_cache(maxsize=1024)
def digit_sets(digits: int, size: int, total: int) -> list[tuple[int, ...]]:
    """The sets of so many of the digits from 1 on that have this sum."""
    return [chosen for chosen in combinations(range(1, digits + 1), size) if sum(chosen) == total]


@lru_cache(maxsize=1024)
def sets_by_digit(digits: int, size: int, total: int) -> list[tuple[list[bool], list[bool]]]:
    """For each digit: which of those sets have it, and which lack it."""
    sets = digit_sets(digits, size, total)
    return [([digit in it for it in sets], [digit not in it for it in sets]) for digit in range(1, digits + 1)]


def lower_cage(lowering: Lowering, cells: Sequence[Iterable[int]], total: int | None) -> None:
    """No digit comes twice, and they add up to any total. Each cell has a variable for each digit from 1 on."""
    lowering.version = 3
    places_of_digits = list(map(list, zip(*cells)))
    if total is None:
        lowering.counts += [Count(places, 1, False) for places in places_of_digits]
        return
    digits = len(places_of_digits)
    sets = digit_sets(digits, len(cells), total)
    is_used, is_chosen = lowering.new_variables(digits), list(lowering.new_variables(len(sets)))
    lowering.grow(digits * (len(cells) + len(sets) + 3))
    lowering.counts.append(Count(is_chosen, 1, True))
    for places, used, (having, lacking) in zip(places_of_digits, is_used, sets_by_digit(digits, len(cells), total)):
        lowering.counts += Count([*places, -used], 1, True), Count([*compress(is_chosen, having), -used], 1, True)
        lowering.clauses.append((used, *compress(is_chosen, lacking)))


# What the genres have in common: a grid of clues, and givens

EMPTY = "."
NUMBER = "0|[1-9][0-9]{0,3}"
DIRECTIONS = {"n": (-1, 0), "s": (1, 0), "w": (0, -1), "e": (0, 1)}


@cache
def geometry(width: int, height: int) -> tuple[list[str], list[tuple[int, int]], list[list[int]]]:
    """The cells' names, the pairs of neighbours, and each cell's neighbours in reading order."""
    names, pairs = cell_names(width, height, 64), neighbouring_cells(width, height)
    beside: list[list[int]] = [[] for _ in names]
    for first, second in pairs:
        beside[first].append(second)
        beside[second].append(first)
    return names, pairs, beside


class Board:
    """Rows of words with single spaces between. Cells count from 0, row by row."""

    def __init__(self, rows: Any, pattern: str) -> None:
        words = [row.split(" ") for row in a_list(rows)]
        self.width, self.height = len(words[0]), len(words)
        self.names, self.pairs, self.beside = geometry(self.width, self.height)
        self.at = [word for row in words for word in row]
        need(all(len(row) == self.width for row in words), "the grid's rows differ in length")
        need(all(re.fullmatch(pattern, word) for word in set(self.at) - {EMPTY}), "the grid holds what is no clue")
        self.cells = range(len(self.at))
        self.clues = [(cell, word) for cell, word in enumerate(self.at) if word != EMPTY]
        self.empty = [cell for cell, word in enumerate(self.at) if word == EMPTY]
        self.rows = [self.cells[start : start + self.width] for start in self.cells[:: self.width]]
        self.columns = [self.cells[start :: self.width] for start in range(self.width)]

    def ray(self, cell: int, direction: str) -> range:
        """The cells from beside this one to the edge."""
        row, column = divmod(cell, self.width)
        line, at = (self.columns[column], row) if direction in "ns" else (self.rows[row], column)
        return line[at + 1 :] if direction in "se" else line[:at][::-1]

    def corridors(self, lines: list[range]) -> list[list[int]]:
        """The longest straight stretches of empty cells in these lines."""
        stretches = (groupby(line, lambda cell: self.at[cell] == EMPTY) for line in lines)
        return [list(cells) for line in stretches for is_empty, cells in line if is_empty]

    def blocks(self) -> list[tuple[int, int, int, int]]:
        """Each square of two by two cells."""
        below = self.width
        return [(cell, cell + 1, cell + below, cell + below + 1) for row in self.rows[:-1] for cell in row[:-1]]

    def regions(self) -> list[list[int]]:
        """The cells that have the same word, in the order of their first cells."""
        cells_of: dict[str, list[int]] = {}
        for cell, word in enumerate(self.at):
            cells_of.setdefault(word, []).append(cell)
        return list(cells_of.values())


class GenreLowering(Lowering):
    """`words` say how a solution writes each shown variable. Each given is such a word, or its opposite."""

    def __init__(self, words: list[str], givens: Any) -> None:
        super().__init__(len(words))
        self.version = 3
        self.words = words
        number = {word: variable for variable, word in enumerate(words, 1)} if a_list(givens) else {}
        for given in givens:
            word = given.replace("!", "", 1)
            need(given in (word, word.replace("=", "!=") if "=" in word else f"!{word}"), "a given is malformed")
            self.clause([number[word] if given == word else -number[word]])

    def add_clauses(self, clauses: Iterable[list[int]]) -> None:
        self.clauses += clauses

    def one_of(self, literals: list[int], or_none: bool = False) -> None:
        """Of different variables."""
        self.grow(len(literals))
        self.counts.append(Count(literals, 1, not or_none))

    def one_piece(self, literal_at: dict[int, int], pairs: Iterable[tuple[int, int]]) -> None:
        """The cells whose literals are true hang together. A helper for each pair of them says that both are."""
        node = {cell: at for at, cell in enumerate(literal_at, 1)}
        inner = [(first, second) for first, second in pairs if first in node and second in node]
        both = self.new_variables(len(inner))
        self.grow(7 * len(inner))
        for helper, (first, second) in zip(both, inner):
            one, other = literal_at[first], literal_at[second]
            self.clauses += ([-helper, one], [-helper, other], [helper, -one, -other])
        edges = [(node[first], node[second], helper) for helper, (first, second) in zip(both, inner)]
        self.graphs.append(Graph(list(literal_at.values()), edges))

    def apart_in_one_piece(self, board: Board) -> None:
        """With a variable for each cell: no two shaded ones are neighbours, and the others hang together."""
        self.add_clauses([-first - 1, -second - 1] for first, second in board.pairs)
        self.one_piece({cell: -cell - 1 for cell in board.cells}, board.pairs)

    def sea(self, board: Board) -> None:
        """With a variable for each cell: the shaded ones hang together, and fill no block."""
        self.add_clauses([-cell - 1 for cell in block] for block in board.blocks())
        self.one_piece({cell: cell + 1 for cell in board.cells}, board.pairs)

    def finished(self) -> Rules:
        return self.rules(word_by_word(self.words))


# The rules of Akari


@family("akari")
def akari(grid: Any, givens: Any) -> Rules:
    """No corridor has two lamps, every white cell is lit, and a wall's number counts the lamps beside it."""
    board = Board(grid, "#|[0-4]")
    lamp = {cell: variable for variable, cell in enumerate(board.empty, 1)}
    lowering = GenreLowering([board.names[cell] for cell in lamp], givens)
    lit_by: dict[int, list[int]] = {cell: [] for cell in lamp}
    for corridor in board.corridors(board.rows + board.columns):
        lamps = [lamp[cell] for cell in corridor]
        if len(lamps) > 1:
            lowering.one_of(lamps, or_none=True)
        for cell in corridor:
            lit_by[cell] += lamps
    lowering.add_clauses(lit_by.values())
    for cell, word in board.clues:
        if word != "#":
            lowering.exactly((lamp[other] for other in board.beside[cell] if other in lamp), int(word))
    return lowering.finished()


# The rules of arrows

ARROW_STEPS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}


@family("arrows")
def arrows_away(width: Any, height: Any, arrows: Any) -> Rules:
    """The game leaves no choice, so it is simply played. Each arrow's variable says that it leaves, as all must."""
    place_of = {name: divmod(cell, width) for cell, name in enumerate(cell_names(width, height, 64))}
    need(1 <= len(a_list(arrows)) <= 1000, "a board has 1 to 1,000 arrows")
    owner: dict[tuple[int, int], int] = {}
    in_the_way = []
    for at, arrow in enumerate(arrows):
        need(set(arrow.keys()) == {"cells", "heading"}, "an arrow has missing or unknown keys")
        body = [place_of[name] for name in a_list(arrow["cells"])]
        need(len(set(body) - owner.keys()) == len(body), "arrows overlap")
        need(all(abs(r - s) + abs(c - d) == 1 for (r, c), (s, d) in pairwise(body)), "an arrow is in pieces")
        owner.update(dict.fromkeys(body, at))
        (row, column), (down, across) = body[-1], ARROW_STEPS[arrow["heading"]]
        in_the_way.append([(row + n * down, column + n * across) for n in range(1, max(width, height))])
    heads = [arrow["cells"][-1] for arrow in arrows]
    need(all(place_of[a] < place_of[b] for a, b in pairwise(heads)), "the arrows are not in order")

    blockers = {at: {owner[place] for place in line if place in owner} for at, line in enumerate(in_the_way)}
    waves = []
    while wave := [at for at, its_own in blockers.items() if blockers.keys().isdisjoint(its_own)]:
        waves.append(" ".join(heads[at] for at in wave))
        blockers = {at: its_own for at, its_own in blockers.items() if at not in wave}
    lowering = Lowering(len(arrows))
    for at in range(len(arrows)):
        lowering.clause([at + 1])
    for at in blockers:  # these never leave
        lowering.clause([-(at + 1)])
    return lowering.rules(lambda true: " / ".join(waves))


# The rules of Hashi


@family("hashi")
def hashi(grid: Any, givens: Any) -> Rules:
    """Islands that see each other have 0, 1 or 2 bridges. None cross, they meet the numbers, and they join all."""
    board = Board(grid, r"[0-8]|\?")
    spans = []  # two islands, and the water between
    for island, _ in board.clues:
        for ray in (board.ray(island, "e"), board.ray(island, "s")):
            length = next((at for at, cell in enumerate(ray) if board.at[cell] != EMPTY), None)
            if length is not None:
                spans.append((island, ray[length], ray[:length]))
    words = [f"{board.names[first]}-{board.names[second]}={bridges}" for first, second, _ in spans for bridges in "012"]
    lowering = GenreLowering(words, givens)
    bridges_at: dict[int, list[int]] = {island: [] for island, _ in board.clues}
    crossed_by: dict[int, int] = {}
    for none, (first, second, water) in zip(range(1, len(words), 3), spans):
        lowering.one_of([none, none + 1, none + 2])
        bridges_at[first] += [-none, none + 2]  # a first bridge, and a second
        bridges_at[second] += [-none, none + 2]
        lowering.add_clauses([crossed_by[cell], none] for cell in water if crossed_by.setdefault(cell, none) != none)
    for island, word in board.clues:
        if word != "?":
            lowering.exactly(bridges_at[island], int(word))
    node = {island: at for at, island in enumerate(bridges_at, 1)}
    edges = [(node[first], node[second], -3 * at - 1) for at, (first, second, _) in enumerate(spans)]
    lowering.connected([lowering.always] * len(node), edges)
    return lowering.finished()


# The rules of Heyawake


@family("heyawake")
def heyawake(grid: Any, regions: Any, givens: Any) -> Rules:
    """A number counts the shaded cells of its room, and no unshaded stretch crosses two borders."""
    board, rooms = Board(grid, NUMBER), Board(regions, NUMBER)
    need(board.names == rooms.names, "the regions do not fit the grid")
    lowering = GenreLowering(board.names, givens)
    lowering.apart_in_one_piece(board)
    for line in board.rows + board.columns:
        borders = [at for at in range(1, len(line)) if rooms.at[line[at - 1]] != rooms.at[line[at]]]
        lowering.add_clauses([cell + 1 for cell in line[first - 1 : second + 1]] for first, second in pairwise(borders))
    cells_of = {rooms.at[room[0]]: room for room in rooms.regions()}
    for cell, word in board.clues:
        lowering.exactly((other + 1 for other in cells_of[rooms.at[cell]]), int(word))
    return lowering.finished()


# The rules of Hitori


@family("hitori")
def hitori(grid: Any, givens: Any) -> Rules:
    """No number stays unshaded twice in a line."""
    board = Board(grid, NUMBER)
    lowering = GenreLowering(board.names, givens)
    lowering.apart_in_one_piece(board)
    for line in board.rows + board.columns:
        unshaded: dict[str, list[int]] = {}
        for cell in line:
            unshaded.setdefault(board.at[cell], []).append(-cell - 1)
        for word, literals in unshaded.items():
            if word != EMPTY and len(literals) > 1:
                lowering.one_of(literals, or_none=True)
    return lowering.finished()


# The rules of Kakuro


@family("kakuro")
def kakuro(grid: Any, givens: Any) -> Rules:
    """A block's word is the sum below it, a comma, and the sum to its right. No run repeats a digit."""
    board = Board(grid, "#|([1-9][0-9]?)?,([1-9][0-9]?)?")
    digits = {cell: range(9 * at + 1, 9 * at + 10) for at, cell in enumerate(board.empty)}
    lowering = GenreLowering([f"{board.names[cell]}={digit}" for cell in digits for digit in "123456789"], givens)
    for literals in digits.values():
        lowering.one_of(list(literals))
    totals = {}
    for cell, word in board.clues:
        for direction, total in zip("se", word.strip("#").split(",")):
            if total:
                run = tuple(takewhile(digits.__contains__, board.ray(cell, direction)))
                need(run, "a sum has no run")
                totals[direction, run] = int(total)
    for direction, lines in (("e", board.rows), ("s", board.columns)):
        for corridor in board.corridors(lines):
            lower_cage(lowering, [digits[cell] for cell in corridor], totals.get((direction, tuple(corridor))))
    return lowering.finished()


# The rules of LITS


def tetrominoes(board: Board, region: list[int]) -> list[tuple[int, ...]]:
    """Every four cells of a region that hang together, sorted."""
    inside = set(region)
    pieces = {frozenset([cell]) for cell in region}
    for _ in range(3):
        grown = ((piece, other) for piece in pieces for cell in piece for other in board.beside[cell])
        pieces = {piece | {other} for piece, other in grown if other in inside and other not in piece}
    return sorted(tuple(sorted(piece)) for piece in pieces)


def letter_of(piece: tuple[int, ...], board: Board) -> str:
    """By the most cells that it has in one line, and the most neighbours that one cell has."""
    rows, columns = zip(*(divmod(cell, board.width) for cell in piece))
    longest = max(*map(rows.count, rows), *map(columns.count, columns))
    if longest == 3:
        return "T" if any(len(set(board.beside[cell]).intersection(piece)) == 3 for cell in piece) else "L"
    return "I" if longest == 4 else "O" if len(set(rows)) == len(set(columns)) else "S"


@family("lits")
def lits(regions: Any, givens: Any) -> Rules:
    """Each region has one piece, and two that are neighbours differ in their letters."""
    board = Board(regions, NUMBER)
    lowering = GenreLowering(board.names, givens)
    lowering.sea(board)
    letters_at: dict[str, range] = {}
    for region in board.regions():
        pieces = [(piece, letter) for piece in tetrominoes(board, region) if (letter := letter_of(piece, board)) != "O"]
        chosen = lowering.new_variables(len(pieces))
        letters = letters_at[board.at[region[0]]] = lowering.new_variables(4)
        lowering.one_of(list(chosen))
        lowering.exactly((cell + 1 for cell in region), 4)
        covering = {cell: [-cell - 1] for cell in region}
        of_letter = {letter: [-helper] for letter, helper in zip("LITS", letters)}
        for helper, (piece, letter) in zip(chosen, pieces):
            of_letter[letter].append(helper)
            for cell in piece:
                covering[cell].append(helper)
        for literals in (*covering.values(), *of_letter.values()):
            lowering.one_of(literals)
    for first, second in board.pairs:
        if board.at[first] != board.at[second]:
            both = zip(letters_at[board.at[first]], letters_at[board.at[second]])
            lowering.add_clauses([-first - 1, -second - 1, -one, -other] for one, other in both)
    return lowering.finished()


# The rules of Masyu


@family("masyu")
def masyu(grid: Any, givens: Any) -> Rules:
    """The loop goes straight through a white pearl and turns beside it. It turns on a black one, with long arms."""
    board = Board(grid, "[wb]")
    step = {pair: variable for variable, pair in enumerate(board.pairs, 1)}
    lowering = GenreLowering([f"{board.names[first]}-{board.names[second]}" for first, second in step], givens)
    edges = [(first, second, variable) for (first, second), variable in step.items()]
    lower_line(lowering, edges, {cell: lowering.always for cell, _ in board.clues})

    def arm(cell: int, direction: str) -> list[int]:
        """The first two steps from a cell. One beyond the edge is never taken."""
        cells = [cell, *board.ray(cell, direction)[:2]]
        steps = [step[min(pair), max(pair)] for pair in pairwise(cells)]
        return [*steps, -lowering.always, -lowering.always][:2]

    for cell, colour in board.clues:
        for one, other in ("ns", "we"):
            (near, far), (back, far_back) = arm(cell, one), arm(cell, other)
            if colour == "w":
                lowering.add_clauses([[-near, back], [near, -back], [-near, -far, -far_back]])
            else:
                lowering.add_clauses([[near, back], [-near, -back], [-near, far], [-back, far_back]])
    return lowering.finished()


# The rules of a model: constraints on named variables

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


# The rules of a nonogram


@family("nonogram")
def nonogram(row_runs: Any, column_runs: Any, givens: Any) -> Rules:
    """Each row and column has its runs, unless those are null."""
    width, height = len(a_list(column_runs)), len(a_list(row_runs))
    lowering = GenreLowering(cell_names(width, height, 150), givens)
    for line, lengths in zip(grid_lines(width, height), row_runs + column_runs):
        if lengths is not None:
            lower_runs(lowering, line, a_list(lengths))
    return lowering.finished()


# The rules of Nurikabe


def within_reach(board: Board, start: int, size: int) -> list[int]:
    """The cells that an island of this size could hold, without touching another clue."""
    reached, latest = {start}, [start]
    for _ in range(size - 1):
        onward = {other for cell in latest for other in board.beside[cell]} - reached
        latest = [
            it for it in onward if all(board.at[near] == EMPTY or near == start for near in (it, *board.beside[it]))
        ]
        reached.update(latest)
        if not latest:
            break
    return sorted(reached)


@family("nurikabe")
def nurikabe(grid: Any, givens: Any) -> Rules:
    """Each unshaded cell is on one island. An island hangs together, has its size, and touches no other."""
    board = Board(grid, r"[1-9][0-9]{0,3}|\?")
    lowering = GenreLowering(board.names, givens)
    lowering.sea(board)
    owners = [[cell + 1] for cell in board.cells]
    for start, word in board.clues:
        cells = within_reach(board, start, len(board.at) if word == "?" else int(word))
        holds = dict(zip(cells, lowering.new_variables(len(cells))))
        lowering.clause([holds[start]])
        if word != "?":
            lowering.exactly(holds.values(), int(word))
        for cell, helper in holds.items():
            owners[cell].append(helper)
            for other in board.beside[cell]:
                lowering.clauses.append([-helper, other + 1, holds[other]] if other in holds else [-helper, other + 1])
        lowering.one_piece(holds, ((cell, other) for cell in cells for other in board.beside[cell] if cell < other))
    for literals in owners:
        lowering.one_of(literals)
    return lowering.finished()


# The rules of packing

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


# The rules of seating


@family("seating")
def seating(seats: Any, relations: Any, guests: Any, wishes: Any) -> Rules:
    """Each list of guests fills the seats, one to a seat, and every wish is met."""
    order = sorted(an_object(seats), key=lambda seat: (len(seat), seat))
    everyone = [guest for names in a_list(guests) for guest in a_list(names)]
    tags = [tag for seat in order for tag in a_list(seats[seat])]
    names = [*order, *everyone, *tags, *an_object(relations)]
    need(all(is_text(name, r"[^=!\x00-\x1f]{1,50}") for name in names), "a name is not allowed")
    need(1 <= len(set(everyone)) == len(everyone) <= 256 and len(order) <= 32, "the guests or the seats are malformed")
    need(all(len(names) == len(order) for names in guests), "a list of guests does not fill the seats")
    need(set(order).isdisjoint(tags), "a name is both a seat and a tag")
    pairs_of = {"with": {(seat, seat) for seat in order}}
    for name, pairs in relations.items():
        need(name not in ("at", "with") and not name.startswith("not "), "a relation's name is not allowed")
        pairs_of[name] = {(a, b) for a, b in map(a_list, a_list(pairs))}
        need(all(a in seats and b in seats for a, b in pairs_of[name]), "a relation names an unknown seat")

    lowering = Lowering(len(everyone) * len(order))
    sits = {guest: dict(zip(order, range(at * len(order) + 1, lowering.always))) for at, guest in enumerate(everyone)}
    for guest in everyone:
        lowering.exactly(sits[guest].values(), 1)
    for names in guests:
        for seat in order:
            lowering.exactly((sits[guest][seat] for guest in names), 1)
    for guest, words, target in map(a_list, a_list(wishes)):
        relation = words.removeprefix("not ")
        wanted = relation == words
        if relation == "at":
            need(target in order or target in tags, "a wish names an unknown seat or tag")
            lowering.clause([sits[guest][seat] for seat in order if (target in [seat, *seats[seat]]) == wanted])
            continue
        need(guest != target, "a wish needs two different guests")
        pairs, first, second = pairs_of[relation], sits[guest], sits[target]
        for seat in order:
            lowering.clause([-first[seat], *(second[other] for other in order if ((seat, other) in pairs) == wanted)])
            lowering.clause([-second[seat], *(first[other] for other in order if ((other, seat) in pairs) == wanted)])
    return lowering.rules(word_by_word([f"{guest}={seat}" for guest in everyone for seat in order]))


# The rules of Shikaku


def rectangles_around(
    board: Board, cell: int, area: int | None, clues_in_rows: list[int]
) -> list[tuple[int, int, int, int]]:
    """Each of that area, or of any, with no other clue: its height, its width, its top and its left."""
    row, column = divmod(cell, board.width)
    found = []
    for height in range(1, board.height + 1):
        widths = range(1, board.width + 1) if area is None else [area // height] * (area % height == 0)
        for width in widths:
            for top in range(max(0, row - height + 1), min(row, board.height - height) + 1):
                for left in range(max(0, column - width + 1), min(column, board.width - width) + 1):
                    columns = (1 << width) - 1 << left
                    if sum((clues & columns).bit_count() for clues in clues_in_rows[top : top + height]) == 1:
                        found.append((height, width, top, left))
    return found


@family("shikaku")
def shikaku(grid: Any, givens: Any) -> Rules:
    """Each cell is in one rectangle. Two neighbours have a border between them, unless they are in the same."""
    board = Board(grid, r"[1-9][0-9]{0,3}|\?")
    lowering = GenreLowering([f"{board.names[first]}|{board.names[second]}" for first, second in board.pairs], givens)
    clues_in_rows = [0] * board.height  # a bit for each column
    for cell, _ in board.clues:
        clues_in_rows[cell // board.width] |= 1 << cell % board.width
    covering: list[list[int]] = [[] for _ in board.cells]
    for cell, word in board.clues:
        rectangles = rectangles_around(board, cell, None if word == "?" else int(word), clues_in_rows)
        for helper, (height, width, top, left) in zip(lowering.new_variables(len(rectangles)), rectangles):
            lowering.grow(height * width)
            for row in board.rows[top : top + height]:
                for inside in row[left : left + width]:
                    covering[inside].append(helper)
    for helpers in covering:
        lowering.one_of(helpers)
    for border, (first, second) in enumerate(board.pairs, 1):
        lowering.one_of([border, *sorted(set(covering[first]).intersection(covering[second]))])
    return lowering.finished()


# The rules of Slitherlink


@family("slitherlink")
def slitherlink(grid: Any, givens: Any) -> Rules:
    """One loop runs from corner to corner. A number counts its cell's sides that the loop takes."""
    board = Board(grid, "[0-4]")
    words: list[str] = []
    edges = []
    sides_of: list[list[int]] = [[] for _ in board.cells]
    for cell in board.cells:
        row, column = divmod(cell, board.width)
        corner, down = cell + row, board.width + 1  # its top left one, and the step to the next row of corners
        sides = [("n", corner, corner + 1)] * (row == 0) + [("w", corner, corner + down)] * (column == 0)
        for side, first, second in (
            *sides,
            ("e", corner + 1, corner + down + 1),
            ("s", corner + down, corner + down + 1),
        ):
            beyond = board.ray(cell, side)[:1]
            words.append(f"{board.names[cell]}|{board.names[beyond[0]] if beyond else side}")
            edges.append((first, second, len(words)))
            for touched in (cell, *beyond):
                sides_of[touched].append(len(words))
    lowering = GenreLowering(words, givens)
    lower_line(lowering, edges, {})
    for cell, word in board.clues:
        lowering.exactly(sides_of[cell], int(word))
    return lowering.finished()


# The rules of Star Battle


@cache
def no_touching(size: int) -> list[Count]:
    """Two cells touch exactly if some 2x2 block holds both."""
    corners = (row * size + column + 1 for row in range(size - 1) for column in range(size - 1))
    return [Count([cell, cell + 1, cell + size, cell + size + 1], 1, exact=False) for cell in corners]


@family("star_battle")
def star_battle(boards: Any, stars: Any, givens: Any) -> Rules:
    """So many stars in each row, column and region of every board, and none touching."""
    need(isinstance(boards, list) and 1 <= len(boards) <= 16, "a puzzle has 1 to 16 boards")
    need(all(is_text(board, r"[A-Za-z0-9*]{1,1024}") for board in boards), "a board is not a string of labels")
    need(type(stars) is int and 1 <= stars <= 1_000_000, "the star count is out of range")
    size = math.isqrt(len(boards[0]))
    voids = [cell for cell, label in enumerate(boards[0], 1) if label == "*"]
    units = list(grid_lines(size, size))
    digest_lines = [str(stars), givens]
    for board in boards:
        regions = defaultdict(list)
        for cell, label in enumerate(board, 1):
            regions[label].append(cell)
        need(len(board) == size * size and regions.pop("*", []) == voids, "the boards do not share one square grid")
        need(len(regions) in (1, size), "a board has the wrong number of regions")
        if len(regions) > 1:
            units += regions.values()
        renaming = dict(zip(regions, string.ascii_uppercase + string.ascii_lowercase))
        digest_lines.append(board.translate(str.maketrans(renaming)))
    counts = [Count(unit, stars, True) for unit in units] + no_touching(size)
    clauses = [[-cell] for cell in voids] + given_clauses(givens, size * size, ".x")
    cells = size * size
    return Rules(cells, cells, counts, list(clauses), cell_by_cell(cells, ".x"), 1, digest_lines=digest_lines)


# The rules of Sudoku

SUDOKU_SYMBOLS = "123456789ABCDEFGHIJKLMNOP"


def sudoku_units(side: int, box: Any, boards: Any, diagonals: Any) -> list[list[int]]:
    """The sets of cells, counted from 1, that hold each symbol once."""
    need(bool(a_list(box)) != bool(a_list(boards)) and len(boards) <= 16, "a Sudoku has a box, or 1 to 16 boards")
    divisions = boards
    if box:
        rows, columns = map(a_number, box)
        need(rows > 0 and rows * columns == side, "the box does not fit the grid")
        divisions = [[(row // rows, column // columns) for row in range(side) for column in range(side)]]
    need(all(is_text(board, f"[A-Y]{{{side * side}}}") for board in boards), "a board does not fit the grid")
    units = list(grid_lines(side, side))
    for division in divisions:
        regions: dict[Any, list[int]] = {}
        for cell, label in enumerate(division, 1):
            regions.setdefault(label, []).append(cell)
        if len(regions) > 1:
            need(all(len(region) == side for region in regions.values()), "a region has the wrong number of cells")
            units += regions.values()
    if a_switch(diagonals):
        units += [[at * side + at + 1 for at in range(side)], [at * side + side - at for at in range(side)]]
    return units


@lru_cache(maxsize=4)
def sudoku_counts(side: int, units: tuple[tuple[int, ...], ...]) -> list[Count]:
    """One for each cell, and then one for each unit and symbol."""
    has_symbol = {cell: range((cell - 1) * side + 1, cell * side + 1) for cell in range(1, side * side + 1)}
    in_units = (places for unit in units for places in zip(*(has_symbol[cell] for cell in unit)))
    return [Count(list(literals), 1, True) for literals in (*has_symbol.values(), *in_units)]


@family("sudoku")
def sudoku(
    givens: Any,
    box: Any,
    boards: Any,
    diagonals: Any,
    cages: Any = None,
    thermos: Any = None,
    arrows: Any = None,
    dots: Any = None,
    antiknight: Any = None,
    antiking: Any = None,
    nonconsecutive: Any = None,
    windoku: Any = None,
) -> Rules:
    """Each cell has one symbol, and each row, column and region has each symbol once."""
    side = math.isqrt(len(givens))
    symbols = SUDOKU_SYMBOLS[:side]
    need(4 <= side <= 25 and is_text(givens, f"[{symbols}.]{{{side * side}}}"), "the givens are not a Sudoku's")
    lowering = Lowering(side**3)
    lowering.clauses += ([cell * side + symbols.index(given) + 1] for cell, given in enumerate(givens) if given != ".")
    lowering.counts += sudoku_counts(side, tuple(map(tuple, sudoku_units(side, box, boards, diagonals))))
    lowering.grow(len(lowering.clauses) + side * len(lowering.counts))
    need(all(it is None or a_list(it) for it in (cages, thermos, arrows, dots)), "a variant that is stated is empty")
    variants = SudokuVariants(lowering, side)
    variants.add_lines(cages or [], thermos or [], arrows or [], dots or [])
    variants.add_switches(antiknight, antiking, nonconsecutive, windoku)
    return lowering.rules(lambda true: "".join(symbols[(it - 1) % side] for it in sorted(true) if it <= side**3))


# The rules of Sudoku's variants

DOTS: dict[str, Callable[[int, int], bool]] = {
    "white": lambda a, b: abs(a - b) == 1,
    "black": lambda a, b: a == 2 * b or b == 2 * a,
}


class SudokuVariants:
    """Adds to a lowering that has a variable for each cell and digit."""

    def __init__(self, lowering: Lowering, side: int) -> None:
        self.lowering = lowering
        self.side = side
        self.digits = [range(cell * side + 1, (cell + 1) * side + 1) for cell in range(side * side)]

    def cells(self, names: Any, least: int) -> list[range]:
        self.lowering.version = 3
        need(len(set(a_list(names))) == len(names) >= least, "a variant's cells repeat, or are too few")
        return [self.digits[cell_names(self.side, self.side, 25).index(name)] for name in names]

    def relate(self, first: range, second: range, fit: Callable[[int, int], bool]) -> None:
        """Each digit of either cell needs one of the other that fits it."""
        self.lowering.version = 3
        for a, literal in enumerate(first, 1):
            self.lowering.clause([-literal, *(other for b, other in enumerate(second, 1) if fit(a, b))])
        for b, literal in enumerate(second, 1):
            self.lowering.clause([-literal, *(other for a, other in enumerate(first, 1) if fit(a, b))])

    def add_lines(self, cages: Any, thermos: Any, arrows: Any, dots: Any) -> None:
        for cage in map(an_object, a_list(cages)):
            need(cage.keys() - {"sum"} == {"cells"} and self.side <= 9, "a cage is malformed")
            lower_cage(self.lowering, self.cells(cage["cells"], 1), a_number(cage["sum"]) if "sum" in cage else None)
        for thermo in a_list(thermos):
            for lower, higher in pairwise(self.cells(thermo, 2)):
                self.relate(lower, higher, lambda a, b: a < b)
        bounds = Bounds(self.lowering)
        for arrow in a_list(arrows):
            circle, *shaft = (dict(enumerate(cell, 1)) for cell in self.cells(arrow, 2))
            for sign in (1, -1):
                terms = [(-sign, circle), *((sign, cell) for cell in shaft)]
                self.lowering.at_most(terms, 0)
                bounds.add(terms, 0)
        for dot in map(an_object, a_list(dots)):
            need(dot.keys() == {"cells", "colour"}, "a dot is malformed")
            first, second = self.cells(dot["cells"], 2)
            self.relate(first, second, DOTS[dot["colour"]])

    def add_switches(self, antiknight: Any, antiking: Any, nonconsecutive: Any, windoku: Any) -> None:
        switches = antiknight, antiking, nonconsecutive, windoku
        need(all(it is None or it is True for it in switches), "a variant that is stated must be true")
        if not any(switches):
            return
        self.lowering.version = 3
        for first, second in combinations(range(self.side**2), 2):
            apart = sorted((second // self.side - first // self.side, abs(second % self.side - first % self.side)))
            if (antiknight and apart == [1, 2]) or (antiking and apart == [1, 1]):
                for one, other in zip(self.digits[first], self.digits[second]):
                    self.lowering.clause([-one, -other])
            if nonconsecutive and apart == [0, 1]:
                for near, far in ((first, second), (second, first)):
                    for one, other in zip(self.digits[near], self.digits[far][1:]):
                        self.lowering.clause([-one, -other])
        need(not windoku or self.side == 9, "only a 9x9 has windows")
        for corner in (10, 14, 46, 50) if windoku else ():
            window = [self.digits[corner + 9 * row + column] for row in range(3) for column in range(3)]
            for places in zip(*window):
                self.lowering.exactly(places, 1)


# The rules of Takuzu and Tango


def sign_clauses(width: int, height: int, signs: list[Any]) -> list[list[int]]:
    """The cells beside = are alike, and those beside x differ."""
    columns = [*string.ascii_uppercase, "AA", "AB", "AC", "AD", "AE", "AF"][:width]
    names = dict(enumerate((f"{column}{row + 1}" for row in range(height) for column in columns), 1))
    neighbours = [pair for line in grid_lines(width, height) for pair in pairwise(line)]
    cells_beside = {f"{names[a]}{mark}{names[b]}": (a, b) for a, b in neighbours for mark in "=x"}
    need(all(isinstance(sign, str) and sign in cells_beside for sign in signs), "a sign is not between neighbours")
    need(all(cells_beside[sign] < cells_beside[after] for sign, after in pairwise(signs)), "the signs are not in order")
    clauses = []
    for sign in signs:
        a, b = cells_beside[sign]
        clauses += [[a, -b], [-a, b]] if "=" in sign else [[a, b], [-a, -b]]
    return clauses


@family("takuzu")
def takuzu(width: Any, height: Any, givens: Any, signs: Any, distinct_lines: Any) -> Rules:
    """Half of each line is 1s, no three in a row are alike, and every sign holds."""
    need(all(type(side) is int and side in range(2, 33, 2) for side in (width, height)), "a side is not allowed")
    need(isinstance(signs, list) and type(distinct_lines) is bool, "the signs or the rule of lines are malformed")
    lines = grid_lines(width, height)
    counts = [Count(line, len(line) // 2, exact=True) for line in lines]
    triples = [line[at : at + 3] for line in lines for at in range(len(line) - 2)]
    clauses = given_clauses(givens, width * height, "01")
    clauses += triples + [[-cell for cell in triple] for triple in triples]
    clauses += sign_clauses(width, height, signs)
    digest_lines = [f"{width}x{height}", givens, " ".join(signs), "distinct" if distinct_lines else "any"]
    cells = width * height
    distinct = (height, width) if distinct_lines else (0, 0)
    return Rules(cells, cells, counts, list(clauses), cell_by_cell(cells, "01"), 1, (), distinct, digest_lines)


# The rules of Yajilin


@family("yajilin")
def yajilin(grid: Any, givens: Any) -> Rules:
    """The loop visits each empty cell that is not shaded. An arrow counts the shaded cells in its direction."""
    board = Board(grid, rf"({NUMBER})[nswe]|\?")
    shaded = {cell: variable for variable, cell in enumerate(board.empty, 1)}
    pairs = [(first, second) for first, second in board.pairs if first in shaded and second in shaded]
    words = [board.names[cell] for cell in shaded] + [
        f"{board.names[first]}-{board.names[second]}" for first, second in pairs
    ]
    lowering = GenreLowering(words, givens)
    steps = [(first, second, variable) for variable, (first, second) in enumerate(pairs, len(shaded) + 1)]
    lower_line(lowering, steps, {cell: -variable for cell, variable in shaded.items()})
    lowering.add_clauses([-shaded[first], -shaded[second]] for first, second in pairs)
    for cell, word in board.clues:
        if word != "?":
            lowering.exactly((shaded[it] for it in board.ray(cell, word[-1]) if it in shaded), int(word[:-1]))
    return lowering.finished()


# The rules of Zip


@family("zip")
def zip_path(width: Any, height: Any, numbers: Any, walls: Any, voids: Any) -> Rules:
    """The steps form one path. Its stretch k runs from the number k to the next, so the numbers come in order."""
    names = cell_names(width, height, 32)
    marked = a_list(numbers) + a_list(voids)
    need(len(numbers) >= 2 and len(set(marked) & set(names)) == len(marked), "the numbers or the voids are malformed")
    pairs = [(names[a], names[b]) for a, b in neighbouring_cells(width, height)]
    need(set(a_list(walls)) <= {f"{a}|{b}" for a, b in pairs}, "a wall is not between neighbours")
    cells = [name for name in names if name not in voids]
    steps = dict(enumerate(filter(set(voids).isdisjoint, pairs), 1))
    lowering = Lowering(len(steps))

    beside: dict[str, dict[int, str]] = defaultdict(dict)  # by cell, then by step
    for step, (a, b) in steps.items():
        beside[a][step], beside[b][step] = b, a
        if f"{a}|{b}" in walls:
            lowering.clause([-step])
    for cell in cells:
        lowering.exactly(beside[cell], 1 if cell in (numbers[0], numbers[-1]) else 2)
    node = {cell: at for at, cell in enumerate(cells, 1)}
    lowering.connected([lowering.always] * len(cells), [(node[a], node[b], step) for step, (a, b) in steps.items()])

    number = {cell: at for at, cell in enumerate(numbers)}
    on_stretch = {cell: lowering.new_variables(len(numbers) - 1) for cell in cells if cell not in number}
    for cell, stretches in on_stretch.items():
        lowering.exactly(stretches, 1)
        for step, other in beside[cell].items():
            if other in number:
                lowering.clause([-step, *stretches[max(0, number[other] - 1) : number[other] + 1]])
            else:
                lowering.grow(3 * len(stretches))
                lowering.clauses += [(-step, -here, there) for here, there in zip(stretches, on_stretch[other])]
    for cell, at in number.items():
        for step, other in beside[cell].items():
            if other in number and abs(number[other] - at) != 1:
                lowering.clause([-step])
        plain = [(step, on_stretch[other]) for step, other in beside[cell].items() if other not in number]
        for (one, its_stretches), (another, other_stretches) in combinations(plain, 2):
            for k in range(max(0, at - 1), min(at + 1, len(numbers) - 1)):  # no stretch both enters and leaves
                lowering.clause([-one, -its_stretches[k], -another, -other_stretches[k]])

    def write(true: set[int]) -> str:
        path = numbers[:1]
        while len(path) < len(cells):
            path += [other for step, other in beside[path[-1]].items() if step in true and other not in path[-2:]]
        return " ".join(path)

    return lowering.rules(write)


# The proof checker

WORK_LIMIT = 2_000_000_000  # roughly in literals looked at
MEMORY_LIMIT = 300_000_000  # roughly in bytes
STEP = re.compile(r"[a-z]( -?[1-9][0-9]{0,8})*")
LONGEST_STEP = {1: 32_768, 2: 1_000_000, 3: 1_000_000}  # by the format's version
LARGEST_SUM = 10**18


class Sum(NamedTuple):
    """The weights of the true literals add up to at most the bound."""

    step: int
    weights: dict[int, int]  # all positive
    bound: int


def rises(numbers: list[int], highest: int) -> bool:
    """Whether the numbers are from 1 to `highest`, each above the one before."""
    return all(a < b for a, b in pairwise([0, *numbers, highest + 1]))


def as_count(clause: Sequence[int]) -> Count:
    """Not all of a clause's literals are false. Only a counting step may use this, since a variable may come twice."""
    return Count([-literal for literal in clause], len(clause) - 1, exact=False)


class ProofChecker:
    """The constraints so far, and the literals that they force."""

    def __init__(self, rules: Rules, work: int) -> None:
        self.rules = rules
        self.work_left = work
        self.memory_left = 10 * MEMORY_LIMIT  # for the rules, whose size has its own limit
        self.step = 0
        self.contradicted = False
        self.true: set[int] = set()
        self.trail: list[int] = []  # the same literals, in the order in which they became true
        self.forgotten: set[int] = set()
        self.clauses_watching: dict[int, list[tuple[int, list[int]]]] = defaultdict(list)  # each with its step
        self.sums_with: dict[int, list[Sum]] = defaultdict(list)
        for count in rules.counts:
            self.add_multiples([(count, 1)])
            if count.exact:
                self.add_multiples([(count, -1)])
        for clause in rules.clauses:
            self.add_clause(clause)
        self.memory_left = MEMORY_LIMIT

    def pay(self, work: int, memory: int = 0) -> None:
        self.work_left -= work
        self.memory_left -= memory
        need(self.work_left >= 0 and self.memory_left >= 0, "checking it exceeds the work limit")

    def add_clause(self, literals: Sequence[int]) -> None:
        """At least one of the literals is true."""
        self.pay(len(literals), memory=300 + 40 * len(literals))
        clause = [literal for literal in dict.fromkeys(literals) if -literal not in self.true]
        if len(clause) > 1:
            for literal in clause[:2]:
                self.clauses_watching[literal].append((self.step, clause))
        elif not clause or self.leads_to_conflict(clause):
            self.contradicted = True

    def add_multiples(self, multiples: list[tuple[Count, int]]) -> None:
        """The sum of these counts, each times its multiplier."""
        coefficients = Counter[int]()
        bound = 0
        for count, multiplier in multiples:
            self.pay(len(count.literals))
            bound += multiplier * count.most
            for literal, weight in terms_of(count):
                if literal > 0:
                    coefficients[literal] += multiplier * weight
                else:  # w * (not x) = w - w * x
                    coefficients[-literal] -= multiplier * weight
                    bound -= multiplier * weight
        self.add_sum(coefficients, bound)

    def add_sum(self, coefficients: dict[int, int], bound: int) -> None:
        """The coefficients of the true variables add up to at most the bound."""
        self.pay(len(coefficients), memory=300 + 200 * len(coefficients))
        weights = {}
        for variable, coefficient in coefficients.items():
            if coefficient > 0:
                weights[variable] = coefficient
            elif coefficient < 0:  # -w * x = w * (not x) - w
                weights[-variable] = -coefficient
                bound -= coefficient
        if set(weights.values()) == {1} and bound == len(weights) - 1:  # "not all of them" is quicker as a clause
            self.add_clause([-literal for literal in weights])
            return
        added = Sum(self.step, weights, bound)
        for literal in weights:
            self.sums_with[literal].append(added)
        forced = self.forced_by(added)
        if forced is None or self.leads_to_conflict(forced):
            self.contradicted = True

    def forced_by(self, constraint: Sum) -> list[int] | None:
        """The literals that a sum forces now, or None if it can't hold."""
        _, weights, bound = constraint
        self.pay(2 * len(weights))
        slack = bound - sum(weight for literal, weight in weights.items() if literal in self.true)
        if slack < 0:
            return None
        return [-literal for literal, weight in weights.items() if weight > slack and literal not in self.true]

    def forced_by_clauses(self, falsified: int) -> list[int]:
        """A clause watches its first two literals; while neither is false, it forces nothing."""
        forced = []
        for step, clause in self.clauses_watching.pop(falsified, []):
            self.pay(len(clause))
            if step in self.forgotten:
                continue
            if clause[0] == falsified:
                clause[0], clause[1] = clause[1], clause[0]
            for at in range(2, len(clause)):
                if -clause[at] not in self.true:
                    clause[1], clause[at] = clause[at], clause[1]
                    break
            else:
                forced.append(clause[0])
            self.clauses_watching[clause[1]].append((step, clause))
        return forced

    def leads_to_conflict(self, literals: list[int]) -> bool:
        """Makes these literals true, and all that they force."""
        queue = set(literals)
        while queue:
            literal = queue.pop()
            if -literal in self.true:
                return True
            if literal in self.true:
                continue
            self.true.add(literal)
            self.trail.append(literal)
            self.pay(10 + len(self.sums_with[literal]))
            for constraint in self.sums_with[literal]:
                if constraint.step not in self.forgotten:
                    forced = self.forced_by(constraint)
                    if forced is None:
                        return True
                    queue.update(forced)
            queue.update(self.forced_by_clauses(-literal))
        return False

    def undo(self, kept: int) -> None:
        """Goes back to when so many literals were true."""
        self.true.difference_update(self.trail[kept:])
        del self.trail[kept:]

    def lemma(self, literals: list[int]) -> None:
        """A clause whose denial propagates to a conflict: reverse unit propagation, or RUP."""
        in_range = all(abs(literal) <= self.rules.variables for literal in literals)
        need(in_range, "it names a variable that the puzzle lacks")
        fixed = len(self.trail)
        follows = self.contradicted or self.leads_to_conflict([-literal for literal in literals])
        self.undo(fixed)
        need(follows, "the lemma does not follow")
        self.add_clause(literals)

    def counting_step(self, numbers: list[int]) -> None:
        """A sum of multiples of the counts. Only an exact one may be subtracted."""
        need(numbers and len(numbers) % 2 == 0, "it needs pairs of a rule and a multiplier")
        cited, multipliers = numbers[::2], numbers[1::2]
        counts, clauses = self.rules.counts, self.rules.clauses
        citable = len(counts) if self.rules.version == 1 else len(counts) + len(clauses)
        need(rises(cited, citable), "its rules must exist and come in rising order")
        multiples = []
        size = 0
        for rule, multiplier in zip(cited, multipliers):
            count = counts[rule - 1] if rule <= len(counts) else as_count(clauses[rule - 1 - len(counts)])
            need(count.exact or multiplier > 0, "it has a negative multiplier on a rule that is not exact")
            size += abs(multiplier) * (sum(count.weights or [len(count.literals)]) + abs(count.most))
            need(size <= LARGEST_SUM, "its numbers are too large")
            multiples.append((count, multiplier))
        self.add_multiples(multiples)

    def distinct_lines(self, numbers: list[int]) -> None:
        """Two parallel lines do not both have their 1s at exactly these positions."""
        pair, positions = numbers[:2], numbers[2:]
        rows, columns = self.rules.distinct
        are_parallel = len(pair) == 2 and rises(pair, rows + columns) and (pair[0] <= rows) == (pair[1] <= rows)
        need(are_parallel, "it needs two parallel lines that must differ")
        first, second = (self.rules.counts[line - 1] for line in pair)
        is_half = len(positions) == first.most and rises(positions, len(first.literals))
        need(is_half, "it needs half of a line's positions, in rising order")
        self.add_clause([-line.literals[position - 1] for line in (first, second) for position in positions])

    def cut(self, numbers: list[int]) -> None:
        """If a node inside a set and a node outside it are both on, some edge in use leaves the set."""
        need(len(numbers) >= 3 and 1 <= numbers[0] <= len(self.rules.graphs), "it needs a graph and two nodes")
        graph = self.rules.graphs[numbers[0] - 1]
        inside, outside, nodes = numbers[1], numbers[2], set(numbers[3:])
        need(rises(numbers[3:], len(graph.nodes)), "its nodes must exist and come in rising order")
        is_a_cut = inside in nodes and outside not in nodes and 1 <= outside <= len(graph.nodes)
        need(is_a_cut, "it needs one node inside its set, and one outside")
        self.pay(len(graph.edges))
        leaving = [in_use for a, b, in_use in graph.edges if (a in nodes) != (b in nodes)]
        self.add_clause([-graph.nodes[inside - 1], -graph.nodes[outside - 1], *leaving])

    def forget(self, steps: list[int]) -> None:
        """The constraints of these steps take no further part."""
        need(all(0 < step < self.step for step in steps), "it forgets a step that does not come before it")
        self.forgotten.update(steps)


def check_proof(rules: Rules, proof: bytes, work: int = WORK_LIMIT) -> None:
    """Raises Refused, naming the step, unless the proof shows that the rules can't all hold."""
    checker = ProofChecker(rules, work)
    kinds = {
        "l": checker.lemma,
        "c": checker.counting_step,
        "d": checker.distinct_lines,
        "k": checker.cut,
        "f": checker.forget,
    }
    start = 0
    while (end := proof.find(b"\n", start)) >= 0:
        checker.step += 1
        line = proof[start:end].decode("latin-1")
        start = end + 1
        try:
            need(len(line) <= LONGEST_STEP[rules.version] and STEP.fullmatch(line), "it is not written as a step")
            need(line[0] in kinds, "it is of no known kind")
            checker.pay(200 + len(line))
            kinds[line[0]]([int(number) for number in line.split()[1:]])
        except Refused as refusal:
            raise Refused(f"step {checker.step}: {refusal}") from None
    need(proof == b"l\n" or proof.endswith(b"\nl\n"), "the proof does not end in a contradiction")


# The certificate

MAX_BYTES = 64 * 2**20
PAYLOAD_TYPE = "application/vnd.starcert.certificate+json"
KEYS = {"format", "version", "puzzle", "digest", "verdict", "solutions", "proof", "budget", "engines"}
KEYS_OF_VERSION = {1: KEYS, 2: KEYS | {"witnesses"}, 3: KEYS | {"witnesses"}}
MOST_PARTS = {1: 10_000, 2: 5_000_000, 3: 5_000_000}  # by version
NUMBERS = {1: "[0-9]{1,19}", 2: "-?[0-9]{1,19}", 3: "-?[0-9]{1,19}"}
SOLUTIONS_STATED = {"none": 0, "unique": 1, "multiple": 2}


def parse(data: bytes, most_parts: int = MOST_PARTS[1], numbers: str | None = NUMBERS[1]) -> dict[str, Any]:
    """A JSON object, under stricter rules than JSON's own, so that it can't mean two things or take much memory."""

    def pairs(items: list[tuple[str, Any]]) -> dict[str, Any]:
        need(len(dict(items)) == len(items), "a JSON key is repeated")
        return dict(items)

    def integer(text: str) -> int:
        need(is_text(text, numbers or "") and text != "-0", "a number is negative, too large or not whole")
        return int(text)

    need(len(data) <= MAX_BYTES, "it is larger than the limit of 64 MiB")
    need(sum(map(data.count, (b"[", b"{", b","))) <= most_parts, "it has too many parts to be a certificate")
    try:
        strict: dict[str, Any] = {"parse_int": integer, "parse_float": integer, "parse_constant": integer}
        document = json.loads(data.decode("utf-8-sig"), object_pairs_hook=pairs, **(strict if numbers else {}))
    except (ValueError, RecursionError) as error:
        raise Refused(f"it is not JSON: {error}") from None
    need(isinstance(document, dict), "it is not a JSON object")
    return dict(document)


def from_base64(text: Any, what: str) -> bytes:
    """Refuses all but the one spelling that an encoder writes."""
    try:
        data = base64.b64decode(text)
    except (ValueError, TypeError):
        data = b""
    need(base64.b64encode(data).decode() == text, f"{what} is not base64")
    return data


def from_any_base64(text: Any, what: str) -> bytes:
    """An envelope may also use the URL-safe alphabet, and leave out the padding."""
    need(isinstance(text, str), f"{what} is not base64")
    standard = text.replace("-", "+").replace("_", "/")
    return from_base64(standard + "=" * (-len(standard) % 4), what)


def is_signed(data: bytes) -> bool:
    """Whether a valid certificate, of a puzzle or of a book, is in an envelope. No signature is checked here."""
    return b"payloadType" in data and "payloadType" in parse(data, MOST_PARTS[2], numbers=None)


def unwrap(data: bytes, payload_type: str, most_parts: int = MOST_PARTS[1]) -> bytes:
    """The document, out of its signed envelope if it is in one. That may hold other people's keys and numbers."""
    outer = parse(data, most_parts, numbers=None) if b"payloadType" in data else {}
    if outer.get("payloadType") != payload_type:
        return data
    need({"payload", "signatures"} <= set(outer), "the envelope has missing keys")
    # Other keys are ignored, as DSSE asks. But none may make the envelope look like a certificate itself.
    need(not (KEYS - {"version"}) & set(outer), "the envelope has a certificate's keys beside its payload")
    return from_any_base64(outer["payload"], "the envelope's payload")


def open_certificate(data: bytes) -> dict[str, Any]:
    """A certificate's contents, not yet verified."""
    data = unwrap(data, PAYLOAD_TYPE, MOST_PARTS[2 if b'"witnesses"' in data else 1])
    limits = 2 if b'"witnesses"' in data else 1  # the version that it looks like
    document = parse(data, MOST_PARTS[limits], NUMBERS[limits])
    need(document.get("format") == "starcert-certificate", "it is not a starcert certificate")
    version = document.get("version")
    if type(version) is not int or version not in KEYS_OF_VERSION:
        raise Refused("its format version is unknown")
    need(set(document) == KEYS_OF_VERSION[version], "it has missing or unknown keys")
    return document if min(version, 2) == limits else parse(data, MOST_PARTS[version], NUMBERS[version])


def proof_of(document: dict[str, Any]) -> bytes:
    """The proof's text."""
    need(document["proof"], "the proof is missing")
    inflater = zlib.decompressobj()
    try:
        proof = inflater.decompress(from_base64(document["proof"], "the proof"), MAX_BYTES + 1)
    except zlib.error:
        raise Refused("the proof is not zlib data") from None
    need(len(proof) <= MAX_BYTES, "the proof, decompressed, is larger than the limit of 64 MiB")
    need(inflater.eof and not inflater.unused_data, "the proof is cut short or has something after it")
    return proof


def digest_of(puzzle: dict[str, Any], rules: Rules) -> str:
    """Covers every rule. From format 2 on, that is the puzzle's own JSON in one fixed spelling."""
    lines = rules.digest_lines if rules.version == 1 else [json.dumps(puzzle, sort_keys=True, separators=(",", ":"))]
    return hashlib.sha256("\n".join([puzzle["family"], *lines]).encode()).hexdigest()


def stated_solutions(document: dict[str, Any], rules: Rules) -> list[set[int]]:
    """The shown variables that are true in each. Refuses a solution that breaks a rule."""
    solutions = document["solutions"]
    fitting = isinstance(solutions, list) and len(solutions) == SOLUTIONS_STATED[document["verdict"]]
    need(fitting, "the number of solutions does not fit the verdict")
    need(all(isinstance(solution, str) for solution in solutions), "a solution does not fit the puzzle")
    if rules.version == 1:  # a solution is its own witness
        witnesses = [solution.translate(str.maketrans(".x", "01")) for solution in solutions]
    else:
        witnesses = document["witnesses"]
        need(isinstance(witnesses, list) and len(witnesses) == len(solutions), "each solution needs one witness")
    found = [true_variables(rules, witness) for witness in witnesses]
    need(list(map(rules.write, found)) == solutions, "a solution does not fit the puzzle, or its witness")
    return [{variable for variable in true if variable <= rules.shown} for true in found]


def premises(document: dict[str, Any]) -> Rules:
    """Checks all but the proof. Returns what the proof has to show impossible."""
    rules = rules_of(document["puzzle"], document["version"])
    verdict = document["verdict"]
    need(rules.version == document["version"], "its puzzle's family belongs to another version of the format")
    need(document["digest"] == digest_of(document["puzzle"], rules), "the digest is not that of the puzzle")
    need(verdict in list(SOLUTIONS_STATED), "the verdict is not none, unique or multiple")
    found = stated_solutions(document, rules)
    if verdict == "multiple":
        need(found[0] != found[1], "the two solutions are the same")
        need(document["proof"] is None, "a verdict of multiple takes no proof")
    if verdict == "unique":
        rules.clauses.append(clause_against(rules, found[0]))
    return rules


def verify(data: bytes, check: Callable[[Rules, bytes], None] = check_proof) -> dict[str, Any]:
    """The certificate's contents, if it proves them. Raises Refused otherwise."""
    document = open_certificate(data)
    rules = premises(document)
    if document["verdict"] != "multiple":
        check(rules, proof_of(document))
    return document


# A book certificate, and the archive beside it that holds a certificate for each row

BOOK_FORMAT = "starcert-book-certificate"
BOOK_PAYLOAD_TYPE = "application/vnd.starcert.book-certificate+json"
BOOK_KEYS = {"format", "version", "books", "archive_sha256", "passed"}
MOST_BOOK_PARTS = 1_000_000
ARCHIVE = "certificates.zip"
INDEX = "rows.jsonl"  # in the archive
LONGEST_INDEX_LINE = 2**20
ROW_VERDICTS = ("unique", "none", "multiple", "unknown", "invalid")


class Row(NamedTuple):
    """A line of the archive's index. Books and rows count from 1."""

    book: int
    row: int
    verdict: str
    certificate: bytes | None


def is_book_certificate(data: bytes) -> bool:
    """Whether it says that it is one. A wrong answer is safe, since each verifier refuses the other kind."""
    try:
        outer = parse(data, MOST_BOOK_PARTS, numbers=None) if b"book-certificate" in data else {}
    except Refused:
        return False
    return outer.get("format") == BOOK_FORMAT or outer.get("payloadType") == BOOK_PAYLOAD_TYPE


def member_name(book: int, row: int) -> str:
    """The name of a row's certificate in the archive. It goes by position, so that no puzzle's name decides it."""
    return f"{book:03}/{row:07}.json"


def open_book_certificate(data: bytes) -> dict[str, Any]:
    """A book certificate's contents, not yet verified."""
    document = parse(unwrap(data, BOOK_PAYLOAD_TYPE, MOST_BOOK_PARTS), MOST_BOOK_PARTS)
    need(document.get("format") == BOOK_FORMAT, "it is not a book certificate")
    need(type(document.get("version")) is int and document["version"] == 1, "its format version is unknown")
    need(set(document) == BOOK_KEYS, "it has missing or unknown keys")
    need(isinstance(document["books"], list) and document["books"], "it lists no book")
    for book in document["books"]:
        need(isinstance(book, dict) and set(book) == {"file", "sha256", "verdicts"}, "a book is malformed")
        need(is_text(book["file"], "(?s).*") and is_text(book["sha256"], "[0-9a-f]*"), "a book is malformed")
    return document


@contextmanager
def open_archive(document: dict[str, Any], folder: str) -> Iterator[zipfile.ZipFile]:
    """The archive that the certificate was issued with."""
    try:
        with open(os.path.join(folder, ARCHIVE), "rb") as file:
            intact = hashlib.file_digest(file, "sha256").hexdigest() == document["archive_sha256"]
            need(intact, f"{ARCHIVE} is not the archive that it was issued with")
            archive = zipfile.ZipFile(file)
            need(len(set(archive.namelist())) == len(archive.namelist()), "the archive holds a name twice")
            compressions = {member.compress_type for member in archive.infolist()}
            need(compressions <= {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}, "the archive is not deflated")
            yield archive
    except Refused:
        raise
    except (OSError, EOFError, KeyError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error) as error:
        raise Refused(f"{ARCHIVE}, beside it, can't be read: {getattr(error, 'strerror', error)}") from None


def _indexed_rows(archive: zipfile.ZipFile) -> Iterator[Row]:
    members_read = 1  # the index itself
    with archive.open(INDEX) as index:
        while line := index.readline(LONGEST_INDEX_LINE):
            record = parse(line)
            book, row, verdict = record.get("book"), record.get("row"), record.get("verdict")
            if type(book) is not int or type(row) is not int or verdict not in ROW_VERDICTS:
                raise Refused(f"a line of {INDEX} is malformed")
            place = f"book {book}, row {row}"
            certificate = None
            if record.get("certified"):
                members_read += 1
                with archive.open(member_name(book, row)) as member:
                    certificate = member.read(MAX_BYTES + 1)
                need(len(certificate) <= MAX_BYTES, f"{place}: its certificate is above 64 MiB")
            else:
                need(verdict not in ("unique", "none"), f"{place}: it is called {verdict} without a certificate")
            yield Row(book, row, str(verdict), certificate)
    need(members_read == len(archive.namelist()), "the archive holds something that no row accounts for")


def rows_of(document: dict[str, Any], archive: zipfile.ZipFile) -> Iterator[Row]:
    """Every row, with its certificate not yet verified. They must be in order, and add up to the books' totals.

    Of a row without a certificate there is only the issuer's word, so its verdict is "unknown".
    """
    books = document["books"]
    tallies: list[Counter[str]] = []
    for row in _indexed_rows(archive):
        if row.book == len(tallies) + 1:
            tallies.append(Counter())
        need(1 <= row.book == len(tallies) <= len(books), "the rows are not those of its books")
        tallies[-1][row.verdict] += 1
        need(row.row == tallies[-1].total(), f"{books[row.book - 1]['file']}: the rows are not numbered in order")
        yield row if row.certificate is not None else row._replace(verdict="unknown")
    need(len(tallies) == len(books), "one of its books has no rows")
    for book, tally in zip(books, tallies):
        need(dict(tally) == book["verdicts"], f"{book['file']}: its totals are not those of its rows")


def verify_book(data: bytes, folder: str) -> Iterator[tuple[Row, dict[str, Any] | None]]:
    """Each row, with its puzzle if it has a certificate. The book is valid only if this runs to its end."""
    document = open_book_certificate(data)
    with open_archive(document, folder) as archive:
        for row in rows_of(document, archive):
            if row.certificate is None:
                yield row, None
                continue
            place = f"book {row.book}, row {row.row}"
            try:
                proved = verify(row.certificate)
            except Refused as refusal:
                raise Refused(f"{place}: {refusal}") from None
            need(proved["verdict"] == row.verdict, f"{place}: its certificate says {proved['verdict']}")
            yield row, proved["puzzle"]


# The command

EXPECTATIONS = ("unique", "none", "multiple", "any")


def _claim_of_book(data: bytes, folder: str, listing: bool, expected: str) -> str:
    verdicts = Counter[str]()
    lines = []
    for row, puzzle in verify_book(data, folder):
        verdict = row.verdict if puzzle else "without a certificate"
        verdicts[verdict] += 1
        if listing:
            digest = f" {digest_of(puzzle, rules_of(puzzle))[:8]}" if puzzle else ""
            lines.append(f"\n  book {row.book}, row {row.row}: {verdict}: {json.dumps(puzzle)}{digest}")
    tally = ", ".join(f"{count} {verdict}" for verdict, count in verdicts.items())
    need(expected == "any" or set(verdicts) == {expected}, f"its puzzles are {tally}, and not all {expected}")
    if open_book_certificate(data)["passed"] is not True:
        need(expected != "unique", "its issuer says that the book failed the gate")
        tally += "; its issuer says that the book failed the gate"
    lines.append(f"\n  the book's digest is {open_book_certificate(data)['archive_sha256']}")
    lines.append("\n  not checked: that these are the puzzles of your copy, or that its answers are right")
    advice = "" if listing else "; --list prints them, to compare with your book"
    return f"its puzzles are {tally}{advice}{''.join(lines)}"


def _claim_of_puzzle(data: bytes, expected: str) -> str:
    document = verify(data)
    need(expected in ("any", document["verdict"]), f"it proves the verdict {document['verdict']}, not {expected}")
    return f"the verdict is {document['verdict']} for {json.dumps(document['puzzle'])}"


def _claim(path: str, listing: bool, expected: str) -> str:
    """What the certificate proves. Raises Refused if it doesn't, or if that is not what was expected."""
    path = os.path.join(path, "book-certificate.json") if os.path.isdir(path) else path
    with open(path, "rb") as file:
        data = file.read(MAX_BYTES + 1)
    if is_book_certificate(data):
        claim = _claim_of_book(data, os.path.dirname(path), listing, expected)
    else:
        claim = _claim_of_puzzle(data, expected)
    return f"{claim}\n  its signature was not checked" if is_signed(data) else claim


def main(arguments: list[str]) -> int:
    """The exit status: 0 if every certificate is valid, and proves what was expected."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument(
        "paths", nargs="+", metavar="CERTIFICATE", help="of a puzzle, or the folder of a book's release"
    )
    parser.add_argument("--list", action="store_true", help="print every puzzle of a book")
    parser.add_argument("--expect", choices=EXPECTATIONS, default="unique", help="default: unique, and a passed gate")
    options = parser.parse_args(arguments)
    status = 0
    for path in options.paths:
        try:
            print(f"{path}: valid: {_claim(path, options.list, options.expect)}")
        except (Refused, OSError) as error:
            print(f"{path}: NOT VALID: {error}")
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
