"""Picks a tier's puzzles for a book."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from starcert_puzzles.errors import InvalidArgument

Item = TypeVar("Item")


def require_trim(percent: object) -> None:
    """Raises InvalidArgument unless so much can be dropped at both ends."""
    if not isinstance(percent, int | float) or not 0 <= percent < 50:
        raise InvalidArgument("--trim must be at least 0 and below 50", "trim")


def by_score(
    items: Iterable[Item], score: Callable[[Item], int], trim: float = 0, count: int | None = None
) -> list[Item]:
    """In order of score, without `trim` percent at each end. If more than `count` are left, they are spread evenly."""
    ordered = sorted(items, key=score)
    cut = int(len(ordered) * trim / 100)
    kept = ordered[cut : len(ordered) - cut]
    if count is None or len(kept) <= count:
        return kept
    return [kept[(2 * at + 1) * len(kept) // (2 * count)] for at in range(count)]
