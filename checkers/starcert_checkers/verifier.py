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
import json
import math
import os
import re
import string
import sys
import zipfile
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from itertools import combinations, pairwise, product, repeat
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
    clauses: list[list[int]]  # of these literals, at least one is true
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
    columns = [first + second for first in ("", "A", "B") for second in string.ascii_uppercase][:width]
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


# Lowering: what the families of format 2 write their rules with

LARGEST_LOWERING = 4_000_000  # variables, and literals in rules
LARGEST_TOTAL = 10**16  # of a count's weights and its bound


class Lowering:
    """Rules in the making. The shown variables come first, then one that is always true, then the helpers."""

    def __init__(self, shown: int) -> None:
        self.shown = shown
        self.variables = 0
        self.size = 0
        self.counts: list[Count] = []
        self.clauses: list[list[int]] = []
        self.graphs: list[Graph] = []
        self.always = self.new_variables(shown + 1)[-1]
        self.clause([self.always])

    def grow(self, size: int) -> None:
        self.size += size
        need(self.size <= LARGEST_LOWERING, "the puzzle is too large")

    def new_variables(self, how_many: int) -> range:
        self.grow(how_many)
        self.variables += how_many
        return range(self.variables - how_many + 1, self.variables + 1)

    def clause(self, literals: list[int]) -> None:
        self.grow(len(literals))
        self.clauses.append(literals)

    def count(self, literals: list[int], most: int, exact: bool = False, weights: list[int] | None = None) -> None:
        """A literal may come more than once, or with its opposite. Weights may be negative or 0."""
        self.grow(len(literals))
        if weights is not None or len(set(map(abs, literals))) < len(literals):
            coefficients = Counter[int]()
            for literal, weight in zip(literals, weights or [1] * len(literals)):
                coefficients[abs(literal)] += weight if literal > 0 else -weight
                most -= 0 if literal > 0 else weight  # w * (not x) = w - w * x
            most -= sum(weight for weight in coefficients.values() if weight < 0)  # and back again
            literals = [variable if weight > 0 else -variable for variable, weight in coefficients.items() if weight]
            weights = [abs(weight) for weight in coefficients.values() if weight]
        need(sum(weights or [len(literals)]) + abs(most) <= LARGEST_TOTAL, "a count's numbers are too large")
        self.counts.append(Count(literals, most, exact, weights))

    def exactly(self, literals: Iterable[int], total: int) -> None:
        self.count(list(literals), total, exact=True)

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
        return Rules(self.variables, self.shown, self.counts, self.clauses, write, 2, self.graphs)


# The rules of Star Battle


@cache
def no_touching(size: int) -> list[Count]:
    """Two cells touch exactly if some 2x2 block holds both."""
    corners = (row * size + column + 1 for row in range(size - 1) for column in range(size - 1))
    return [Count([cell, cell + 1, cell + size, cell + size + 1], 1, exact=False) for cell in corners]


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
    return Rules(cells, cells, counts, clauses, cell_by_cell(cells, ".x"), 1, digest_lines=digest_lines)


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
    return Rules(cells, cells, counts, clauses, cell_by_cell(cells, "01"), 1, (), distinct, digest_lines)


# The rules of a model: six kinds of constraint on named variables

MODEL_NAME = re.compile(r"[^=!\x00-\x1f]+")
MODEL_WORD = re.compile(r"[^\x00-\x1f]*")
LARGEST_DOMAIN = 10_000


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

    def __init__(self, variables: dict[str, Any], show: list[str]) -> None:
        need(all(map(MODEL_NAME.fullmatch, variables)), "a variable's name is not allowed")
        need(len(set(show)) == len(show), "a variable is shown twice")
        super().__init__(sum(1 if variables[name] == "bool" else len(values_of(variables[name])) for name in show))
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
        """Each variable adds at least its least product. A value's weight is what it adds beyond that."""
        terms = [(a_number(weight), self.literal_for[name]) for name, weight in an_object(constraint["sum"]).items()]
        need(all(type(next(iter(values))) is int for _, values in terms), "a sum has a variable of strings")
        for key, sign in (("max", 1), ("min", -1)):
            if key in constraint:
                most = sign * a_number(constraint[key])
                literals: list[int] = []
                weights: list[int] = []
                for weight, literal_for in terms:
                    products = [sign * weight * value for value in literal_for]
                    least = min(products)
                    most -= least
                    literals += literal_for.values()
                    weights += [product - least for product in products]
                self.count(literals, most, weights=weights)

    def add_different(self, names: list[Any]) -> None:
        """With no more values than variables, every value has to be taken."""
        takers = defaultdict(list)
        for name in names:
            self.grow(len(self.literal_for[name]))
            for value, literal in self.literal_for[name].items():
                takers[value].append(literal)
        for literals in takers.values():
            self.count(literals, 1, exact=len(takers) == len(names))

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


def model(variables: Any, show: Any, rules: Any, clues: Any) -> Rules:
    """Every rule and every clue holds."""
    lowering = ModelLowering(an_object(variables), a_list(show))
    for constraints in [rules, *(clues[name] for name in sorted(an_object(clues)))]:
        for constraint in a_list(constraints):
            lowering.add(constraint)
    return lowering.rules(word_by_word(lowering.words))


# The rules of Zip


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
                for here, there in zip(stretches, on_stretch[other]):
                    lowering.clause([-step, -here, there])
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


# The rules of seating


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


def sudoku(givens: Any, box: Any, boards: Any, diagonals: Any) -> Rules:
    """Each cell has one symbol, and each row, column and region has each symbol once."""
    side = math.isqrt(len(givens))
    symbols = SUDOKU_SYMBOLS[:side]
    need(4 <= side <= 25 and is_text(givens, f"[{symbols}.]{{{side * side}}}"), "the givens are not a Sudoku's")
    lowering = Lowering(side**3)
    has_symbol = {cell: range((cell - 1) * side + 1, cell * side + 1) for cell in range(1, side * side + 1)}
    for cell, given in enumerate(givens, 1):
        lowering.exactly(has_symbol[cell], 1)
        if given != ".":
            lowering.clause([has_symbol[cell][symbols.index(given)]])
    for unit in sudoku_units(side, box, boards, diagonals):
        for places in zip(*(has_symbol[cell] for cell in unit)):
            lowering.exactly(places, 1)
    return lowering.rules(lambda true: "".join(symbols[(it - 1) % side] for it in sorted(true) if it <= side**3))


# The rules of arrows

ARROW_STEPS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}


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


# The families

# For each: what makes its rules, and the keys of a puzzle, which are that function's arguments.
FAMILIES: dict[str, tuple[Callable[..., Rules], set[str]]] = {
    "star_battle": (star_battle, {"boards", "stars", "givens"}),
    "takuzu": (takuzu, {"width", "height", "givens", "signs", "distinct_lines"}),
    "model": (model, {"variables", "show", "rules", "clues"}),
    "zip": (zip_path, {"width", "height", "numbers", "walls", "voids"}),
    "seating": (seating, {"seats", "relations", "guests", "wishes"}),
    "packing": (packing, {"page", "pieces", "turn", "flip"}),
    "sudoku": (sudoku, {"givens", "box", "boards", "diagonals"}),
    "arrows": (arrows_away, {"width", "height", "arrows"}),
}


def rules_of(puzzle: Any) -> Rules:
    """The rules of a certificate's puzzle. Refuses anything that is not exactly a puzzle."""
    need(isinstance(puzzle, dict) and puzzle.get("family") in list(FAMILIES), "the puzzle's family is unknown")
    make_rules, keys = FAMILIES[puzzle["family"]]
    need(set(puzzle) == {"family", *keys}, "the puzzle has missing or unknown keys")
    try:
        return make_rules(**{key: puzzle[key] for key in keys})
    except (LookupError, TypeError, AttributeError, ValueError):
        raise Refused("the puzzle is malformed, or names something that it lacks") from None


# The proof checker

WORK_LIMIT = 2_000_000_000  # roughly in literals looked at
MEMORY_LIMIT = 300_000_000  # roughly in bytes
STEP = re.compile(r"[a-z]( -?[1-9][0-9]{0,8})*")
LONGEST_STEP = {1: 32_768, 2: 1_000_000}  # by the format's version
LARGEST_SUM = 10**18


class Sum(NamedTuple):
    """The weights of the true literals add up to at most the bound."""

    step: int
    weights: dict[int, int]  # all positive
    bound: int


def rises(numbers: list[int], highest: int) -> bool:
    """Whether the numbers are from 1 to `highest`, each above the one before."""
    return all(a < b for a, b in pairwise([0, *numbers, highest + 1]))


def as_count(clause: list[int]) -> Count:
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

    def add_clause(self, literals: list[int]) -> None:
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
KEYS_OF_VERSION = {1: KEYS, 2: KEYS | {"witnesses"}}
MOST_PARTS = {1: 10_000, 2: 5_000_000}  # by version
NUMBERS = {1: "[0-9]{1,19}", 2: "-?[0-9]{1,19}"}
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
    return document if version == limits else parse(data, MOST_PARTS[version], NUMBERS[version])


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
    """Covers every rule. In format 2, that is the puzzle's own JSON in one fixed spelling."""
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
    rules = rules_of(document["puzzle"])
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
            lines.append(f"\n  book {row.book}, row {row.row}: {verdict}: {json.dumps(puzzle)}")
    tally = ", ".join(f"{count} {verdict}" for verdict, count in verdicts.items())
    need(expected == "any" or set(verdicts) == {expected}, f"its puzzles are {tally}, and not all {expected}")
    if open_book_certificate(data)["passed"] is not True:
        need(expected != "unique", "its issuer says that the book failed the gate")
        tally += "; its issuer says that the book failed the gate"
    advice = "" if listing else "; --list prints them, to compare with your book"
    return f"its puzzles are {tally}{advice}{''.join(lines)}"


def _claim_of_puzzle(data: bytes, expected: str) -> str:
    document = verify(data)
    need(expected in ("any", document["verdict"]), f"it proves the verdict {document['verdict']}, not {expected}")
    return f"the verdict is {document['verdict']} for {json.dumps(document['puzzle'])}"


def _claim(path: str, listing: bool, expected: str) -> str:
    """What the certificate proves. Raises Refused if it doesn't, or if that is not what was expected."""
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
    parser.add_argument("paths", nargs="+", metavar="CERTIFICATE", help="of a puzzle, or of a book beside its archive")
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
