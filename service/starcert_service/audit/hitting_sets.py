"""The fewest sets whose union is everything. Sets are the bits of integers.

python-sat's Hitman solves the same problem, but can be stopped only by the clock. An audit must give the
same answer under any load, so this search counts its own work.
"""

from .budget import NodeBudget


def smallest_cover(sets: list[int], everything: int, at_least: int, budget: NodeBudget) -> list[int] | None:
    """The indexes of the fewest sets, or None if the budget ran out. No fewer than `at_least` will do."""
    for size in range(at_least, len(sets) + 1):
        if budget.is_spent:
            break
        found = _cover_of_size(sets, list(range(len(sets))), everything, size, budget)
        if found is not None:
            return found
    return None


def _cover_of_size(sets: list[int], usable: list[int], left: int, size: int, budget: NodeBudget) -> list[int] | None:
    """Some set must cover the lowest member that is left, so each that does is tried, the largest first."""
    if not left:
        return []
    gains = {at: (sets[at] & left).bit_count() for at in usable if sets[at] & left}
    budget.spend(len(usable) // 4 + 1)
    if budget.is_spent or size * max(gains.values(), default=0) < left.bit_count():
        return None
    lowest = left & -left
    for at in sorted((at for at in gains if sets[at] & lowest), key=lambda at: -gains[at]):
        del gains[at]  # the later branches need not try it again
        rest = _cover_of_size(sets, list(gains), left & ~sets[at], size - 1, budget)
        if rest is not None:
            return [at, *rest]
    return None


def greedy_cover(sets: list[int], everything: int, start: list[int]) -> list[int]:
    """`start`, and then again and again the set that covers the most of what is left."""
    chosen = list(start)
    left = everything
    for at in chosen:
        left &= ~sets[at]
    while True:
        gains = [(members & left).bit_count() for members in sets]
        if not any(gains):
            return chosen
        best = gains.index(max(gains))
        chosen.append(best)
        left &= ~sets[best]
