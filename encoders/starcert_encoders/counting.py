"""Finds counting steps: multiples of units and blocks whose sum rules cells out, or is impossible.

A linear program proposes the multipliers. They are rounded and the sum is redone in integers, so
floating point can cost a deduction but can't make a wrong one.
"""

from collections import Counter
from typing import NamedTuple

from ortools.linear_solver import pywraplp

from .model import Model, Multipliers

_SCALES = (1, 2, 3, 4, 6, 12, 1000, 100_000)
_LARGEST = 5000  # times the largest scale, this stays within the nine digits of a proof


class Count(NamedTuple):
    multipliers: Multipliers
    impossible: bool
    dots: list[int]


def find_count(model: Model, fixed: set[int], only_impossible: bool = False) -> Count | None:
    """`fixed` holds the literals that are known."""
    rules = [(unit.cells, unit.total) for unit in model.units] + [(block, 1) for block in model.blocks]
    free = [cell for cell in range(1, model.cells + 1) if cell not in fixed and -cell not in fixed]
    needs = [total - len(fixed.intersection(cells)) for cells, total in rules]

    # The sum is: weights of the open stars <= what is still needed. Keep every weight at 0 or more
    # and the right side at 0 or less. Then a positive weight is a dot, and a negative right side absurd.
    lp = pywraplp.Solver.CreateSolver("GLOP")
    lp.SetSolverSpecificParametersAsString("max_number_of_iterations: 100000")
    goal, right_side = lp.Objective(), lp.Constraint(-lp.infinity(), 0)
    weights = {cell: lp.Constraint(0, lp.infinity()) for cell in free}
    absurd = lp.NumVar(0, 1, "")
    right_side.SetCoefficient(absurd, 1)
    goal.SetCoefficient(absurd, len(free) + 1)
    for weight in [] if only_impossible else weights.values():
        dotted = lp.NumVar(0, 1, "")
        weight.SetCoefficient(dotted, -1)
        goal.SetCoefficient(dotted, 1)
    parts = []
    for at, (cells, _) in enumerate(rules):
        for sign in (1, -1) if at < len(model.units) else (1,):
            part = lp.NumVar(0, _LARGEST, "")
            parts.append((at + 1, sign, part))
            right_side.SetCoefficient(part, sign * needs[at])
            goal.SetCoefficient(part, -1e-4)  # prefers few rules
            for cell in cells:
                if cell in weights:
                    weights[cell].SetCoefficient(part, sign)
    goal.SetMaximization()
    if lp.Solve() != lp.OPTIMAL or goal.Value() < 1e-3:
        return None
    values = [0.0] * (len(rules) + 1)
    for rule, sign, part in parts:
        values[rule] += sign * part.solution_value()

    best = None
    for scale in _SCALES:
        multipliers = {rule: whole for rule, value in enumerate(values) if (whole := round(value * scale))}
        total = Counter[int]()
        for rule, multiplier in multipliers.items():
            total.update(dict.fromkeys(rules[rule - 1][0], multiplier))
        slack = sum(multiplier * needs[rule - 1] for rule, multiplier in multipliers.items())
        slack -= sum(min(total[cell], 0) for cell in free)
        if slack < 0:
            return Count(multipliers, True, [])
        dots = [] if only_impossible else [cell for cell in free if total[cell] > slack]
        if len(dots) > (len(best.dots) if best else 0):
            best = Count(multipliers, False, dots)
    return best
