"""The shared lowerings of certificate format 3, for the second verifier.

Written from docs/certificate-format-3.md alone. Each adds helpers and rules to a lowering of second_lowering.py.
"""

from itertools import combinations, pairwise

from second_games import add_exactly, pairs_among
from second_lowering import Graph, unweighted

MAX_BOUNDS_SIZE = 200_000


def new_helpers(lowering, things):
    return {thing: lowering.new_variable() for thing in things}


def new_ladder(lowering, length):
    """Return T, so many new helpers, and -T."""
    return [lowering.always, *(lowering.new_variable() for _ in range(length)), -lowering.always]


def add_at_most_one(lowering, literals):
    lowering.add_count(unweighted(literals), 1)


def add_graph(lowering, node_literals, edges):
    """Add a graph whose edges keep their own literals. The nodes are numbered in the order of `node_literals`."""
    numbers = {node: number for number, node in enumerate(node_literals, 1)}
    numbered_edges = [(numbers[first], numbers[second], literal) for first, second, literal in edges]
    lowering.grow(len(numbers) + len(numbered_edges))
    lowering.graphs.append(Graph(dict(enumerate(node_literals.values(), 1)), numbered_edges))


def add_runs(lowering, cells, lengths):
    if not lengths:
        for cell in cells:
            lowering.add_clause([-cell])
        return
    spare = len(cells) - sum(lengths) - len(lengths) + 1
    if spare < 0:
        lowering.add_clause([])
        return

    leftmost = 0
    before = [lowering.always] + [-lowering.always] * (spare + 1)
    for length in lengths:
        shifted = new_ladder(lowering, spare)  # at k: the run starts at least k cells after its leftmost place
        for k in range(1, spare):
            lowering.add_clause([shifted[k], -shifted[k + 1]])
        for k in range(1, spare + 1):
            lowering.add_clause([shifted[k], -before[k]])
        for k in range(0 if leftmost else 1, spare + 1):
            lowering.add_clause([-cells[leftmost + k - 1], before[k + 1], -shifted[k]])
        for k in range(length + spare):
            lowering.add_clause([cells[leftmost + k], shifted[min(k, spare) + 1], -shifted[max(0, k - length + 1)]])
        leftmost += length + 1
        before = shifted
    for k in range(spare):
        lowering.add_clause([-cells[leftmost + k - 1], before[k + 1]])


def add_line(lowering, edges, own_literals, ends=()):
    """Add one loop, or one path between the ends. An edge is two nodes and a literal."""
    edges_at = {}
    for first, second, literal in edges:
        edges_at.setdefault(first, []).append(literal)
        edges_at.setdefault(second, []).append(literal)
    for node in own_literals:
        edges_at.setdefault(node, [])

    visited = {}
    for node, literals in edges_at.items():
        if node in ends:
            visited[node] = lowering.always
            add_exactly(lowering, 1, literals)
            continue
        visited[node] = own_literals[node] if node in own_literals else lowering.new_variable()
        if visited[node] == lowering.always:
            add_exactly(lowering, 2, literals)
        else:
            lowering.add_count([*unweighted(literals), (-visited[node], 2)], 2, exact=True)
    add_graph(lowering, visited, edges)
    lowering.add_clause([literal for _, _, literal in edges])


def above_least(literals, weight):
    """Return a variable's terms, each weighing its product less the least product, and that least product."""
    least = min(weight * value for value in literals)
    return [(literal, weight * value - least) for value, literal in literals.items()], least


class Sums:
    """The sums of one lowering, which share their variables' steps and the allowance for bounds."""

    def __init__(self, lowering):
        self.lowering = lowering
        self.bounds_size = 0
        self.steps = {}  # by a variable's literals: each of its steps, and by how much the value rises there

    def add_at_most(self, summands, bound):
        """Add a sum's count and its bounds. A summand is the literal of each value of a variable, and a weight."""
        shifted = [above_least(literals, weight) for literals, weight in summands]
        all_terms = [term for terms, _ in shifted for term in terms]
        self.lowering.add_count(all_terms, bound - sum(least for _, least in shifted))

        size = len(summands) * len(all_terms)
        if len(summands) >= 2 and len(all_terms) > 2 * len(summands) and self.bounds_size + size <= MAX_BOUNDS_SIZE:
            self.bounds_size += size
            self.add_bounds(summands, bound)

    def add_bounds(self, summands, bound):
        steps = [self.steps_of(literals) for literals, _ in summands]
        for position, summand in enumerate(summands):
            terms, least = above_least(*summand)
            for other, (literals, weight) in enumerate(summands):
                if other != position:
                    terms += [(step, weight * rise) for step, rise in steps[other]]
                    least += weight * min(literals)
            self.lowering.add_count(terms, bound - least)

    def steps_of(self, literals):
        variable = tuple(literals.values())
        if variable not in self.steps:
            values = sorted(literals)
            at_least = new_ladder(self.lowering, len(values) - 1)
            for value, (reached, passed) in zip(values, pairwise(at_least), strict=True):
                self.lowering.add_clause([reached, -passed])
                self.lowering.add_clause([-literals[value], reached])
                self.lowering.add_clause([-literals[value], -passed])
                self.lowering.add_clause([literals[value], -reached, passed])
            rises = [higher - lower for lower, higher in pairwise(values)]
            self.steps[variable] = list(zip(at_least[1:-1], rises, strict=True))
        return self.steps[variable]


def add_cage(lowering, cells, total):
    """Add a cage. A cell is the variable of each of its digits, and the total may be None."""
    digits = list(cells[0])
    if total is None:
        for digit in digits:
            add_at_most_one(lowering, [cell[digit] for cell in cells])
        return
    used = new_helpers(lowering, digits)
    sets = new_helpers(lowering, [chosen for chosen in combinations(digits, len(cells)) if sum(chosen) == total])
    add_exactly(lowering, 1, sets.values())
    for digit in digits:
        add_exactly(lowering, 1, [*(cell[digit] for cell in cells), -used[digit]])
        add_exactly(lowering, 1, [*(helper for chosen, helper in sets.items() if digit in chosen), -used[digit]])
        lowering.add_clause([used[digit], *(helper for chosen, helper in sets.items() if digit not in chosen)])


def add_one_piece(lowering, literals):
    """Require that the cells whose literals are true hang together. `literals` is by cell, in reading order."""
    joined = new_helpers(lowering, pairs_among(literals))
    for (first, second), helper in joined.items():
        lowering.add_clause([-helper, literals[first]])
        lowering.add_clause([-helper, literals[second]])
        lowering.add_clause([helper, -literals[first], -literals[second]])
    add_graph(lowering, literals, [(*pair, helper) for pair, helper in joined.items()])
