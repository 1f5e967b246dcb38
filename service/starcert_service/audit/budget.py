"""One part of an audit's share of work."""

from collections.abc import Sequence

from starcert_puzzles.puzzle import Puzzle

from ..api.options import CheckOptions
from ..api.results import Result
from ..solve.check import check

_CHECK_COST = 10  # in nodes, so that many easy checks also use the budget up


class Allowance:
    def __init__(self, budget: int) -> None:
        self.left = budget

    def spend(self, nodes: int) -> bool:
        self.left -= nodes
        return self.left > 0

    def check(self, puzzle: Puzzle, share: float = 1, max_solutions: int = 2) -> Result:
        return self.check_all([puzzle], share, max_solutions)[0]

    def check_all(self, puzzles: Sequence[Puzzle], share: float = 1, max_solutions: int = 2) -> list[Result]:
        """Each may use this share of what is left."""
        options = CheckOptions(budget=max(1, int(self.left * share)), max_solutions=max_solutions)
        results: list[Result] = check(puzzles, options)
        self.spend(sum(result.nodes + _CHECK_COST for result in results))
        return results
