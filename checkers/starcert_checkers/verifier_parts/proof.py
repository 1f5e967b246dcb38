"""The proof checker"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from .refusal import Refused, need
from .rules import Count, Rules, terms_of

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
