"""The proof checker"""

import re
from collections import Counter, defaultdict
from itertools import pairwise
from typing import NamedTuple

from .refusal import Refused, need
from .rules import Rules

WORK_LIMIT = 2_000_000_000  # roughly in literals looked at
MEMORY_LIMIT = 300_000_000  # roughly in bytes
STEP = re.compile(r"[a-z]( -?[1-9][0-9]{0,8})*")


class Sum(NamedTuple):
    """The weights of the true literals add up to at most the bound."""

    step: int
    weights: dict[int, int]  # all positive
    bound: int


def rises(numbers: list[int], highest: int) -> bool:
    """Whether the numbers are from 1 to `highest`, each above the one before."""
    return all(a < b for a, b in pairwise([0, *numbers, highest + 1]))


class ProofChecker:
    """The constraints so far, and the literals that they force."""

    def __init__(self, rules: Rules, work: int) -> None:
        self.rules = rules
        self.work_left = work
        self.memory_left = MEMORY_LIMIT
        self.step = 0
        self.contradicted = False
        self.true: set[int] = set()
        self.forgotten: set[int] = set()
        self.clauses_watching: dict[int, list[tuple[int, list[int]]]] = defaultdict(list)  # each with its step
        self.sums_with: dict[int, list[Sum]] = defaultdict(list)
        for variables, most, exact in rules.counts:
            self.add_sum(dict.fromkeys(variables, 1), most)
            if exact:
                self.add_sum(dict.fromkeys(variables, -1), -most)
        for clause in rules.clauses:
            self.add_clause(clause)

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
            self.pay(10 + len(self.sums_with[literal]))
            for constraint in self.sums_with[literal]:
                if constraint.step not in self.forgotten:
                    forced = self.forced_by(constraint)
                    if forced is None:
                        return True
                    queue.update(forced)
            queue.update(self.forced_by_clauses(-literal))
        return False

    def lemma(self, literals: list[int]) -> None:
        """A clause whose denial propagates to a conflict: reverse unit propagation, or RUP."""
        in_range = all(abs(literal) <= self.rules.variables for literal in literals)
        need(in_range, "it names a cell that is not in the grid")
        before = set(self.true)
        follows = self.contradicted or self.leads_to_conflict([-literal for literal in literals])
        self.true = before
        need(follows, "the lemma does not follow")
        self.add_clause(literals)

    def counting_step(self, numbers: list[int]) -> None:
        """A sum of multiples of the counts. Only an exact one may be subtracted."""
        need(numbers and len(numbers) % 2 == 0, "it needs pairs of a rule and a multiplier")
        cited, multipliers = numbers[::2], numbers[1::2]
        need(rises(cited, len(self.rules.counts)), "its rules must exist and come in rising order")
        coefficients = Counter[int]()
        bound = 0
        for rule, multiplier in zip(cited, multipliers):
            variables, most, exact = self.rules.counts[rule - 1]
            need(exact or multiplier > 0, "it has a negative multiplier on a block")
            self.pay(len(variables))
            coefficients.update(dict.fromkeys(variables, multiplier))
            bound += multiplier * most
        self.add_sum(coefficients, bound)

    def distinct_lines(self, numbers: list[int]) -> None:
        """Two parallel lines do not both have their 1s at exactly these positions."""
        pair, positions = numbers[:2], numbers[2:]
        rows, columns = self.rules.distinct
        are_parallel = len(pair) == 2 and rises(pair, rows + columns) and (pair[0] <= rows) == (pair[1] <= rows)
        need(are_parallel, "it needs two parallel lines that must differ")
        first, second = (self.rules.counts[line - 1] for line in pair)
        is_half = len(positions) == first.most and rises(positions, len(first.variables))
        need(is_half, "it needs half of a line's positions, in rising order")
        self.add_clause([-line.variables[position - 1] for line in (first, second) for position in positions])

    def forget(self, steps: list[int]) -> None:
        """The constraints of these steps take no further part."""
        need(all(0 < step < self.step for step in steps), "it forgets a step that does not come before it")
        self.forgotten.update(steps)


def check_proof(rules: Rules, proof: bytes, work: int = WORK_LIMIT) -> None:
    """Raises Refused, naming the step, unless the proof shows that the rules can't all hold."""
    checker = ProofChecker(rules, work)
    kinds = {"l": checker.lemma, "c": checker.counting_step, "d": checker.distinct_lines, "f": checker.forget}
    start = 0
    while (end := proof.find(b"\n", start)) >= 0:
        checker.step += 1
        line = proof[start:end].decode("latin-1")
        start = end + 1
        try:
            need(len(line) <= 32768 and STEP.fullmatch(line), "it is not written as a step")
            need(line[0] in kinds, "it is of no known kind")
            checker.pay(200 + len(line) + len(checker.true))
            kinds[line[0]]([int(number) for number in line.split()[1:]])
        except Refused as refusal:
            raise Refused(f"step {checker.step}: {refusal}") from None
    need(proof == b"l\n" or proof.endswith(b"\nl\n"), "the proof does not end in a contradiction")
