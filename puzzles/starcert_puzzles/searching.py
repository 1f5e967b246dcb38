"""What an enumerator is asked and what it answers: the words that the checkers and the service share."""

from typing import Any, Protocol

# Why a search stopped. `Stop` in checkers/native/search.hpp has the same numbers.
EXHAUSTED, CAP, BUDGET = range(3)

# The number of solutions, the nodes spent, why it stopped, and the solutions that were kept, packed.
Found = tuple[int, int, int, bytes]


class Enumerator(Protocol):
    def __call__(
        self, puzzles: list[Any], cap: int, keep: int, budget: int, patience: int, seed: int, /
    ) -> list[Found]:
        """Searches each puzzle until it has `cap` solutions, and keeps the first `keep`.

        It gives up after `budget` nodes, or after `patience` nodes without a new solution. With a
        seed other than 0 it branches at random.
        """
