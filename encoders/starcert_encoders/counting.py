"""Finds counting steps: multiples of rules whose sum is impossible, or rules variables out.

An example is "eleven pigeons need eleven holes". A linear program proposes the multipliers. They are rounded and
the sum is redone in integers, so floating point can cost a deduction but can't make a wrong one.
"""

from collections import Counter
from collections.abc import Container, Sequence
from typing import NamedTuple

from ortools.linear_solver import pywraplp

from .model import Multipliers
from .waiting import run_stoppably

_SCALES = (1, 2, 3, 4, 6, 12, 1000, 100_000)
_LARGEST = 5000  # times the largest scale, this stays within the nine digits of a proof
_COST_OF_A_RULE = 1e-4  # so that a step cites few
_MOST_ITERATIONS = 20_000


class Inequality(NamedTuple):
    """The weights of the true literals add up to at most the bound; or, if it is exact, to just that."""

    terms: Sequence[tuple[int, int]]  # a literal and its weight
    bound: int
    exact: bool  # so that it may be subtracted as well as added


class CountingStep(NamedTuple):
    """A sum of rules, which are numbered from 1, and what follows from it."""

    multipliers: Multipliers
    impossible: bool
    ruled_out: list[int]  # variables that must be false


def find_count(
    rules: Sequence[Inequality], fixed: Container[int] = (), only_impossible: bool = False
) -> CountingStep | None:
    """The step that rules out the most, if any. `fixed` holds the literals that are known."""
    rows = [_on_open_variables(rule, fixed) for rule in rules]
    proposal = _propose(rows, only_impossible)
    best = None
    for scale in _SCALES if proposal else ():
        step = _in_integers(rows, {rule: round(value * scale) for rule, value in proposal.items()})
        if step.impossible:
            return step
        if not only_impossible and len(step.ruled_out) > (len(best.ruled_out) if best else 0):
            best = step
    return best


def _on_open_variables(rule: Inequality, fixed: Container[int]) -> Inequality:
    """The same rule, with terms that are variables and weights that may be negative."""
    terms, bound = [], rule.bound
    for literal, weight in rule.terms:
        if literal in fixed:
            bound -= weight
        elif -literal not in fixed:
            terms.append((abs(literal), weight if literal > 0 else -weight))
            bound -= 0 if literal > 0 else weight
    return Inequality(terms, bound, rule.exact)


def _propose(rows: list[Inequality], only_impossible: bool) -> dict[int, float]:
    """Multipliers under which the sum's smallest left side reaches its bound, or none if no sum says anything."""
    lp = pywraplp.Solver.CreateSolver("GLOP")
    lp.SetSolverSpecificParametersAsString(f"max_number_of_iterations: {_MOST_ITERATIONS}")
    goal = lp.Objective()
    goal.SetMaximization()
    slack = lp.Constraint(-lp.infinity(), 0)  # the bound, less the smallest left side
    weight_of = {it: lp.Constraint(0, lp.infinity()) for it in sorted({it for row in rows for it, _ in row.terms})}

    contradiction = lp.NumVar(int(only_impossible), 1, "")
    slack.SetCoefficient(contradiction, 1)
    goal.SetCoefficient(contradiction, len(weight_of) + 1)  # worth more than ruling everything out
    for weight in weight_of.values():
        below_zero = lp.NumVar(0, lp.infinity(), "")
        weight.SetCoefficient(below_zero, 1)
        slack.SetCoefficient(below_zero, 1)
        if not only_impossible:
            ruled_out = lp.NumVar(0, 1, "")
            weight.SetCoefficient(ruled_out, -1)
            goal.SetCoefficient(ruled_out, 1)

    multipliers = []
    for rule, row in enumerate(rows, 1):
        for sign in (1, -1) if row.exact else (1,):
            multiplier = lp.NumVar(0, _LARGEST, "")
            multipliers.append((rule, sign, multiplier))
            goal.SetCoefficient(multiplier, -_COST_OF_A_RULE)
            slack.SetCoefficient(multiplier, float(sign * row.bound))
            for variable, coefficient in row.terms:
                weight_of[variable].SetCoefficient(multiplier, float(sign * coefficient))
    if run_stoppably(lp.Solve, lp.InterruptSolve) != lp.OPTIMAL:
        return {}
    proposal: dict[int, float] = {}
    for rule, sign, multiplier in multipliers:
        proposal[rule] = proposal.get(rule, 0.0) + sign * multiplier.solution_value()
    return proposal


def _in_integers(rows: list[Inequality], rounded: Multipliers) -> CountingStep:
    multipliers = {rule: multiplier for rule, multiplier in rounded.items() if multiplier}
    weights = Counter[int]()
    slack = 0
    for rule, multiplier in multipliers.items():
        for variable, coefficient in rows[rule - 1].terms:
            weights[variable] += multiplier * coefficient
        slack += multiplier * rows[rule - 1].bound
    slack -= sum(weight for weight in weights.values() if weight < 0)
    if slack < 0:
        return CountingStep(multipliers, True, [])
    return CountingStep(multipliers, False, sorted(variable for variable, it in weights.items() if it > slack))
