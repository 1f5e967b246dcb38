"""Which of a model's optional rules can't hold together."""

from starcert_encoders.cores import OptionalRules

from ..solve.conflicts import Conflict, Probe, shrink
from .budget import NodeBudget

_SHORT_TURN = 3000  # nodes


def probe(rules: OptionalRules, chosen: set[int], budget: NodeBudget) -> Probe:
    """SAT has a short turn and a long one. CP-SAT has one between, for conflicts that are counting arguments."""
    outcome = _ask_sat(rules, chosen, min(budget.left, _SHORT_TURN), budget)
    if _is_undecided(outcome) and not budget.is_spent:
        outcome = _ask_cp(rules, chosen, budget)
    if _is_undecided(outcome) and not budget.is_spent:
        outcome = _ask_sat(rules, chosen, budget.left // 8 + 1, budget)
    return outcome


def minimal_conflict(rules: OptionalRules, order: list[int], budget: NodeBudget) -> Conflict:
    """Some of these rules that can't hold together, but can without any one. Earlier ones are dropped first."""
    return shrink(order, lambda chosen: probe(rules, chosen, budget))


def _is_undecided(outcome: Probe) -> bool:
    return not outcome.possible and outcome.core is None


def _ask_sat(rules: OptionalRules, chosen: set[int], nodes: int, budget: NodeBudget) -> Probe:
    answer = rules.ask(chosen, nodes)
    budget.spend(answer.nodes + 1)
    return Probe(answer.possible, answer.core)


def _ask_cp(rules: OptionalRules, chosen: set[int], budget: NodeBudget) -> Probe:
    from starcert_encoders import cp

    outcome = cp.solve(rules.model_with(chosen), 1, min(budget.left, _SHORT_TURN))
    budget.spend(outcome.nodes + 1)
    return Probe(bool(outcome.solutions), chosen if outcome.exhausted else None)
