"""Shrinks a set of rules that can't hold together until each of them is needed."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from starcert_encoders import sat
from starcert_encoders.model import Model

from .budget import Allowance

Rule = TypeVar("Rule")

_SAT_FIRST = 3000


def is_impossible(model: Model, allowance: Allowance) -> bool | None:
    """None if undecided. CP-SAT takes a turn between SAT's two, for conflicts that are counting arguments."""
    for turn in range(3):
        if allowance.left <= 0:
            break
        if turn == 1:
            from starcert_encoders import cp

            outcome = cp.solve(model, 1, min(allowance.left, _SAT_FIRST))
        else:
            outcome = sat.solve(model, 1, min(allowance.left, _SAT_FIRST) if turn == 0 else allowance.left // 8 + 1)
        allowance.spend(outcome.nodes + 1)
        if outcome.exhausted or outcome.solutions:
            return outcome.exhausted
    return None


def shrink(
    rules: Sequence[Rule], model_with: Callable[[list[Rule]], Model], allowance: Allowance
) -> tuple[list[Rule], bool]:
    """What is left, and whether it is certainly minimal. Earlier rules are dropped first."""
    kept, minimal = list(range(len(rules))), True
    waiting = [kept[:]] if kept else []
    while waiting:
        group = waiting.pop()
        rest = [at for at in kept if at not in group]
        impossible = is_impossible(model_with([rules[at] for at in rest]), allowance)
        if impossible:
            kept = rest
        elif len(group) > 1:
            waiting += [group[len(group) // 2 :], group[: len(group) // 2]]
        else:
            minimal &= impossible is not None
    return [rules[at] for at in kept], minimal
