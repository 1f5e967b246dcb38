"""Lowering: what the families of formats 2 and 3 write their rules with"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from .refusal import Refused, need
from .rules import Count, Graph, Rules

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
