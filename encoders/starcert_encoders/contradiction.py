"""Finds multiples of some inequalities whose sum is impossible, as in "eleven pigeons need eleven holes".

A linear program proposes the multipliers. They are rounded and the sum is redone in integers, so floating point can
cost a proof but can't make a wrong one.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ortools.linear_solver import pywraplp

from .model import Multipliers
from .waiting import run_stoppably

_SCALES = (1, 2, 3, 4, 6, 12, 1000, 100_000)
_LARGEST = 5000  # times the largest scale, this stays within the nine digits of a proof
_MOST_ITERATIONS = 20_000


class Inequality(NamedTuple):
    """The weights of the true literals add up to at most the bound; or, if it is exact, to just that."""

    terms: Sequence[tuple[int, int]]  # a literal and its weight
    bound: int
    exact: bool


def _on_variables(inequality: Inequality) -> tuple[Counter[int], int]:
    """Each variable's coefficient, and the bound."""
    coefficients = Counter[int]()
    bound = inequality.bound
    for literal, weight in inequality.terms:
        coefficients[abs(literal)] += weight if literal > 0 else -weight
        bound -= 0 if literal > 0 else weight
    return coefficients, bound


def find_contradiction(inequalities: Sequence[Inequality]) -> Multipliers | None:
    """A multiplier for some of the inequalities, which are numbered from 1."""
    rows = list(map(_on_variables, inequalities))
    proposal = _propose(rows, [inequality.exact for inequality in inequalities])
    for scale in _SCALES if proposal else ():
        multipliers = {number: rounded for number, value in proposal.items() if (rounded := round(value * scale))}
        total = Counter[int]()
        bound = 0
        for number, multiplier in multipliers.items():
            coefficients, its_bound = rows[number - 1]
            total.update({variable: multiplier * coefficient for variable, coefficient in coefficients.items()})
            bound += multiplier * its_bound
        if sum(coefficient for coefficient in total.values() if coefficient < 0) > bound:
            return multipliers
    return None


def _propose(rows: list[tuple[Counter[int], int]], are_exact: list[bool]) -> dict[int, float]:
    """The least multipliers under which the sum's smallest left side is 1 above its bound."""
    lp = pywraplp.Solver.CreateSolver("GLOP")
    lp.SetSolverSpecificParametersAsString(f"max_number_of_iterations: {_MOST_ITERATIONS}")
    goal = lp.Objective()
    margin = lp.Constraint(-lp.infinity(), -1)  # the bound, less the smallest left side
    coefficient_of = {}
    for variable in sorted({variable for coefficients, _ in rows for variable in coefficients}):
        coefficient_of[variable] = lp.Constraint(0, lp.infinity())
        below_zero = lp.NumVar(0, lp.infinity(), "")
        coefficient_of[variable].SetCoefficient(below_zero, 1)
        margin.SetCoefficient(below_zero, 1)
    terms = []
    for number, ((coefficients, bound), is_exact) in enumerate(zip(rows, are_exact), 1):
        for sign in (1, -1) if is_exact else (1,):
            multiplier = lp.NumVar(0, _LARGEST, "")
            terms.append((number, sign, multiplier))
            goal.SetCoefficient(multiplier, 1)
            margin.SetCoefficient(multiplier, float(sign * bound))
            for variable, coefficient in coefficients.items():
                coefficient_of[variable].SetCoefficient(multiplier, float(sign * coefficient))
    if run_stoppably(lp.Solve, lp.InterruptSolve) != lp.OPTIMAL:
        return {}
    proposal: dict[int, float] = {}
    for number, sign, multiplier in terms:
        proposal[number] = proposal.get(number, 0.0) + sign * multiplier.solution_value()
    return proposal
