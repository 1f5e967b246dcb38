"""Shrinks a set of things that can't hold together to a minimal unsatisfiable subset."""

from collections.abc import Callable
from typing import NamedTuple


class Probe(NamedTuple):
    """What is known of one subset. If it is neither possible nor has a core, the budget ran out."""

    possible: bool
    core: set[int] | None = None  # a part of the subset, or all of it, that can't hold together


class Conflict(NamedTuple):
    members: list[int]
    minimal: bool  # whether each was shown to be needed


def shrink(members: list[int], probe: Callable[[set[int]], Probe]) -> Conflict:
    """The members can't all hold. Earlier ones are dropped first, so the order says which are the less welcome.

    It tries to drop a whole group, and then each half of a group that can't go. A group that the latest
    core doesn't touch goes without a question.
    """
    kept = set(members)
    core = set(members)
    minimal = True
    groups = [members] if members else []
    while groups:
        group = groups.pop()
        rest = kept.difference(group)
        outcome = Probe(False, core) if core <= rest else probe(rest)
        if outcome.core is not None:
            kept, core = rest, outcome.core
        elif len(group) > 1:
            half = len(group) // 2
            groups += [group[half:], group[:half]]
        elif not outcome.possible:
            minimal = False
    return Conflict([member for member in members if member in kept], minimal)
