"""The lowering of certificate format 2, for the second verifier. Written from docs/certificate-format-2.md alone.

The first part is the same for every family. Then comes the family "model". The others are in second_games.py.
A family is made from a puzzle. It has that puzzle's `lowering`, and `solution_text` of a set of true literals.
Whatever the format does not allow raises ValueError.
"""

from collections import Counter
from typing import NamedTuple

MAX_COUNT_SIZE = 10**16
MAX_LOWERED_SIZE = 4_000_000


def need(condition):
    if not condition:
        raise ValueError("refused")


def fields(value, names):
    """Return the values of an object that must have exactly these keys."""
    need(type(value) is dict and set(value) == set(names.split()))
    return [value[name] for name in names.split()]


def typed(value, kind):
    """Return a value that must have exactly this type. isinstance would let true and false pass as numbers."""
    need(type(value) is kind)
    return value


def look_up(table, name):
    need(type(name) is str and name in table)
    return table[name]


# The general lowering


class Count(NamedTuple):
    weights: dict[int, int]  # by literal
    bound: int
    exact: bool

    def size(self):
        return sum(self.weights.values()) + abs(self.bound)

    def holds(self, true):
        total = sum(weight for literal, weight in self.weights.items() if literal in true)
        return total == self.bound if self.exact else total <= self.bound


def collect(terms, bound, exact=False):
    """Make a count of (literal, weight) pairs, so that no variable is in it twice and every weight is positive."""
    coefficients = Counter()
    for literal, weight in terms:
        if literal > 0:
            coefficients[literal] += weight
        else:  # w (-x) is w - w x
            coefficients[-literal] -= weight
            bound -= weight
    weights = {}
    for variable, coefficient in coefficients.items():
        if coefficient > 0:
            weights[variable] = coefficient
        elif coefficient < 0:  # -w x is w (-x) - w
            weights[-variable] = -coefficient
            bound -= coefficient
    return Count(weights, bound, exact)


def unweighted(literals):
    return [(literal, 1) for literal in literals]


def opposites(literals):
    return [-literal for literal in literals]


class Graph(NamedTuple):
    nodes: dict[int, int]  # each node's literal, by its number
    edges: list[tuple[int, int, int]]  # two nodes' numbers, and the literal that says that the edge is in use

    def holds(self, true):
        neighbours = {node: [] for node, literal in self.nodes.items() if literal in true}
        for first, second, in_use in self.edges:
            if in_use in true and first in neighbours and second in neighbours:
                neighbours[first].append(second)
                neighbours[second].append(first)
        # Walk from any one node, and strike out each that is reached. One piece leaves none.
        waiting = list(neighbours)[:1]
        while waiting:
            waiting += neighbours.pop(waiting.pop(), [])
        return not neighbours


class Lowering:
    """Variables and rules, in the order in which a family makes them. Proofs cite them by that order."""

    def __init__(self):
        self.variable_count = 0
        self.shown_count = None
        self.always = None  # the variable that the format calls T
        self.counts = []
        self.clauses = []  # lists and not sets, because a counting step counts a clause's repeats
        self.graphs = []
        self.size = 0

    def grow(self, amount):
        self.size += amount
        need(self.size <= MAX_LOWERED_SIZE)

    def new_variable(self):
        self.grow(1)
        self.variable_count += 1
        return self.variable_count

    def end_shown_variables(self):
        """Make T. A family calls this once, after its shown variables and before any clause."""
        self.shown_count = self.variable_count
        self.always = self.new_variable()
        self.add_clause([self.always])

    def add_clause(self, literals):
        self.grow(len(literals))
        self.clauses.append(literals)

    def add_count(self, terms, bound, exact=False):
        count = collect(terms, bound, exact)
        need(count.size() <= MAX_COUNT_SIZE)
        self.grow(len(count.weights))
        self.counts.append(count)

    def all_of(self, literals):
        literals = [literal for literal in dict.fromkeys(literals) if literal != self.always]
        if not literals:
            return self.always
        if len(literals) == 1:
            return literals[0]
        helper = self.new_variable()
        for literal in literals:
            self.add_clause([-helper, literal])
        self.add_clause([helper, *opposites(literals)])
        return helper

    def connect(self, node_literals, edges):
        """Add a graph. An edge is two nodes' numbers, counted from 1, and its own literal."""
        nodes = dict(enumerate(node_literals, 1))
        edges = [(first, second, self.all_of([own, nodes[first], nodes[second]])) for first, second, own in edges]
        self.grow(len(nodes) + len(edges))
        self.graphs.append(Graph(nodes, edges))

    def allows(self, true):
        """Say whether a set with one literal of every variable obeys every rule."""
        return (
            all(count.holds(true) for count in self.counts)
            and all(true.intersection(clause) for clause in self.clauses)
            and all(graph.holds(true) for graph in self.graphs)
        )


# The family "model"

MAX_DOMAIN_SIZE = 10_000


def has_no_control_character(text):
    return all(character >= " " for character in text)


def is_plain_name(name):
    return name != "" and "=" not in name and "!" not in name and has_no_control_character(name)


def domain_values(domain):
    """Return the values of a range or a list."""
    if type(domain) is dict:
        least, most = (typed(end, int) for end in fields(domain, "min max"))
        need(1 <= most - least + 1 <= MAX_DOMAIN_SIZE)
        return list(range(least, most + 1))
    need(1 <= len(typed(domain, list)) <= MAX_DOMAIN_SIZE)
    of_integers = all(type(value) is int for value in domain)
    of_strings = all(type(value) is str and has_no_control_character(value) for value in domain)
    need(of_integers or of_strings)
    need(len(set(domain)) == len(domain))
    return domain


def bounded_fields(constraint, key):
    """Return what a count or a sum is of, its `min` and its `max`. A bound that is left out is None."""
    need(set(constraint) <= {key, "min", "max"})
    least, most = (typed(constraint[bound], int) if bound in constraint else None for bound in ("min", "max"))
    return constraint[key], least, most


def quoted(word):
    if " " in word or '"' in word:
        return '"' + word.replace('"', '""') + '"'
    return word


def text_of_words(words):
    return " ".join(map(quoted, words)) or "!"


class ModelFamily:
    def __init__(self, puzzle):
        _, domains, show, rules, clues = fields(puzzle, "family variables show rules clues")
        self.lowering = Lowering()
        self.value_literals = {}  # for each of the model's variables: the literal of each value, in order
        self.written_literals = {}  # every allowed spelling of a literal, so that no other needs to be parsed
        self.words = {}  # for each variable of the lowering: what a solution's text calls it

        typed(domains, dict)
        for name in typed(show, list):
            self.declare(name, look_up(domains, name))
        self.lowering.end_shown_variables()
        for name in sorted(set(domains) - set(show)):
            self.declare(name, domains[name])

        for constraints in [rules, *(clues[name] for name in sorted(typed(clues, dict)))]:
            for constraint in typed(constraints, list):
                self.lower(constraint)

    def solution_text(self, true):
        shown = range(1, self.lowering.shown_count + 1)
        return text_of_words(self.words[variable] for variable in shown if variable in true)

    def declare(self, name, domain):
        need(is_plain_name(name))
        need(name not in self.value_literals)  # `show` may not repeat a name
        if domain == "bool":
            variable = self.lowering.new_variable()
            literals = {0: -variable, 1: variable}
            self.words[variable] = name
            self.written_literals[name] = variable
            self.written_literals[f"!{name}"] = -variable
        else:
            literals = {value: self.lowering.new_variable() for value in domain_values(domain)}
            self.lowering.add_count(unweighted(literals.values()), 1, exact=True)
            self.words |= {variable: f"{name}={value}" for value, variable in literals.items()}
        self.value_literals[name] = literals
        for value, literal in literals.items():
            self.written_literals[f"{name}={value}"] = literal
            self.written_literals[f"{name}!={value}"] = -literal

    def read_literal(self, text):
        return look_up(self.written_literals, text)

    def read_literals(self, texts):
        return [self.read_literal(text) for text in typed(texts, list)]

    def read_variables(self, names):
        return [look_up(self.value_literals, name) for name in typed(names, list)]

    def read_table(self, names, rows):
        """Return the columns' variables, and each row as the literals of its values."""
        columns = self.read_variables(names)
        literal_rows = []
        for row in typed(rows, list):
            cells = list(zip(columns, typed(row, list), strict=True))
            need(all(type(value) in (int, str) and value in column for column, value in cells))
            literal_rows.append([column[value] for column, value in cells])
        return columns, literal_rows

    def lower(self, constraint):
        kinds = {
            "any": self.lower_any,
            "count": self.lower_count,
            "sum": self.lower_sum,
            "different": self.lower_different,
            "forbidden": self.lower_forbidden,
            "allowed": self.lower_allowed,
            "connected": self.lower_connected,
        }
        named = [key for key in typed(constraint, dict) if key in kinds]
        need(len(named) == 1)
        kinds[named[0]](constraint)

    def lower_any(self, constraint):
        (texts,) = fields(constraint, "any")
        self.lowering.add_clause(self.read_literals(texts))

    def lower_count(self, constraint):
        texts, least, most = bounded_fields(constraint, "count")
        literals = self.read_literals(texts)
        if most is not None and least == most:
            self.lowering.add_count(unweighted(literals), most, exact=True)
            return
        if most is not None:
            self.lowering.add_count(unweighted(literals), most)
        if least is not None:
            self.lowering.add_count(unweighted(opposites(literals)), len(literals) - least)

    def lower_sum(self, constraint):
        weights, least, most = bounded_fields(constraint, "sum")
        summands = []
        for name, weight in typed(weights, dict).items():
            literals = look_up(self.value_literals, name)
            need(all(type(value) is int for value in literals))
            summands.append((literals, typed(weight, int)))
        if most is not None:
            self.add_sum_at_most(summands, most)
        if least is not None:
            self.add_sum_at_most([(literals, -weight) for literals, weight in summands], -least)

    def add_sum_at_most(self, summands, bound):
        terms = []
        for literals, weight in summands:
            least_product = min(weight * value for value in literals)
            terms += [(literal, weight * value - least_product) for value, literal in literals.items()]
            bound -= least_product
        self.lowering.add_count(terms, bound)

    def lower_different(self, constraint):
        (names,) = fields(constraint, "different")
        variables = self.read_variables(names)
        literals_by_value = {}
        for literals in variables:
            for value, literal in literals.items():
                literals_by_value.setdefault(value, []).append(literal)
        every_value_is_taken = len(literals_by_value) == len(variables)
        for literals in literals_by_value.values():
            self.lowering.add_count(unweighted(literals), 1, exact=every_value_is_taken)

    def lower_forbidden(self, constraint):
        _, rows = self.read_table(*fields(constraint, "table forbidden"))
        for row in rows:
            self.lowering.add_clause(opposites(row))

    def lower_allowed(self, constraint):
        columns, rows = self.read_table(*fields(constraint, "table allowed"))
        rows_by_helper = {self.lowering.new_variable(): row for row in rows}
        self.lowering.add_clause(list(rows_by_helper))
        for position, column in enumerate(columns):
            helpers_by_literal = {literal: [] for literal in column.values()}
            for helper, row in rows_by_helper.items():
                self.lowering.add_clause([-helper, row[position]])
                helpers_by_literal[row[position]].append(helper)
            for literal, helpers in helpers_by_literal.items():
                self.lowering.add_clause([-literal, *helpers])

    def lower_connected(self, constraint):
        nodes, written_edges = fields(constraint, "connected edges")
        always = self.lowering.always
        names = sorted(typed(nodes, dict))
        numbers = {name: number for number, name in enumerate(names, 1)}
        node_literals = [always if nodes[name] is True else self.read_literal(nodes[name]) for name in names]
        edges = []
        for edge in typed(written_edges, list):
            need(len(typed(edge, list)) in (2, 3))
            own = self.read_literal(edge[2]) if len(edge) == 3 else always
            edges.append((look_up(numbers, edge[0]), look_up(numbers, edge[1]), own))
        self.lowering.connect(node_literals, edges)
