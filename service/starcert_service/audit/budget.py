"""One part of an audit's share of work."""

from starcert_puzzles.puzzle import Puzzle

from ..api.options import CheckOptions
from ..api.results import Result
from ..solve.check import check


class NodeBudget:
    """Counts down the nodes of checks, and other work priced in nodes."""

    def __init__(self, nodes: int) -> None:
        self.left = nodes

    @property
    def is_spent(self) -> bool:
        return self.left <= 0

    def spend(self, nodes: int) -> None:
        self.left -= nodes

    def check(self, puzzle: Puzzle, share: float = 1, max_solutions: int = 2) -> Result:
        """Checks a puzzle with this share of what is left."""
        options = CheckOptions(budget=max(1, int(self.left * share)), max_solutions=max_solutions)
        (result,) = check([puzzle], options)
        self.spend(result.nodes + puzzle.setup_cost)  # so that many easy checks also use the budget up
        return result
