"""Finds counting steps: multiples of units and blocks whose sum rules variables out, or is impossible.

The sum says: the weights of the open variables that are true add up to at most what is still needed.
If no weight is negative and the right side is at most 0, a variable with a positive weight is false,
and a negative right side is a contradiction.

A linear program proposes the multipliers. They are rounded and the sum is redone in integers, so
floating point can cost a deduction but can't make a wrong one.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ortools.linear_solver import pywraplp

from .model import Model, Multipliers

_SCALES = (1, 2, 3, 4, 6, 12, 1000, 100_000)
_LARGEST = 5000  # times the largest scale, this stays within the nine digits of a proof
_COST_OF_A_RULE = 1e-4  # so that a step cites few


class CountingStep(NamedTuple):
    """A sum of rules, and what follows from it."""

    multipliers: Multipliers
    impossible: bool
    ruled_out: list[int]  # variables that must be false


class _Count(NamedTuple):
    variables: Sequence[int]
    need: int  # less the variables that are true already
    exact: bool  # so that it may be subtracted as well as added


def find_count(model: Model, fixed: set[int], only_impossible: bool = False) -> CountingStep | None:
    """The step that rules out the most, if any. `fixed` holds the literals that are known."""
    counts = [
        _Count(unit.variables, unit.total - len(fixed.intersection(unit.variables)), True) for unit in model.units
    ]
    counts += [_Count(block, 1 - len(fixed.intersection(block)), exact=False) for block in model.blocks]
    free = [variable for variable in range(1, model.variables + 1) if variable not in fixed and -variable not in fixed]
    proposal = _propose(counts, free, only_impossible)
    best = None
    for scale in _SCALES if proposal else ():
        step = _in_integers(counts, free, {rule: round(value * scale) for rule, value in proposal.items()})
        if step.impossible:
            return step
        if not only_impossible and len(step.ruled_out) > (len(best.ruled_out) if best else 0):
            best = step
    return best


def _propose(counts: list[_Count], free: list[int], only_impossible: bool) -> dict[int, float]:
    """A multiplier for each rule's number, or none at all if no sum says anything."""
    lp = pywraplp.Solver.CreateSolver("GLOP")
    lp.SetSolverSpecificParametersAsString("max_number_of_iterations: 100000")
    goal = lp.Objective()
    right_side = lp.Constraint(-lp.infinity(), 0)
    weights = {variable: lp.Constraint(0, lp.infinity()) for variable in free}

    contradiction = lp.NumVar(0, 1, "")
    right_side.SetCoefficient(contradiction, 1)
    goal.SetCoefficient(contradiction, len(free) + 1)  # worth more than ruling everything out
    if not only_impossible:
        for weight in weights.values():
            ruled_out = lp.NumVar(0, 1, "")
            weight.SetCoefficient(ruled_out, -1)
            goal.SetCoefficient(ruled_out, 1)

    terms = []
    for rule, count in enumerate(counts, 1):
        for sign in (1, -1) if count.exact else (1,):
            multiplier = lp.NumVar(0, _LARGEST, "")
            terms.append((rule, sign, multiplier))
            right_side.SetCoefficient(multiplier, sign * count.need)
            goal.SetCoefficient(multiplier, -_COST_OF_A_RULE)
            for variable in count.variables:
                if variable in weights:
                    weights[variable].SetCoefficient(multiplier, sign)
    goal.SetMaximization()
    if lp.Solve() != lp.OPTIMAL or goal.Value() < 1e-3:
        return {}
    proposal: dict[int, float] = {}
    for rule, sign, multiplier in terms:
        proposal[rule] = proposal.get(rule, 0.0) + sign * multiplier.solution_value()
    return proposal


def _in_integers(counts: list[_Count], free: list[int], rounded: Multipliers) -> CountingStep:
    multipliers = {rule: multiplier for rule, multiplier in rounded.items() if multiplier}
    weights = Counter[int]()
    right_side = 0
    for rule, multiplier in multipliers.items():
        weights.update(dict.fromkeys(counts[rule - 1].variables, multiplier))
        right_side += multiplier * counts[rule - 1].need
    slack = right_side - sum(min(weights[variable], 0) for variable in free)
    if slack < 0:
        return CountingStep(multipliers, True, [])
    return CountingStep(multipliers, False, [variable for variable in free if weights[variable] > slack])
