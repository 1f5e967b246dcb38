"""Puts what propagation did into words: the links from a supposition, or from the clues, to a contradiction."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from starcert_puzzles.puzzle import Assignment
from starcert_puzzles.words import in_full

from ..technique import Consequence
from .position import StatedPosition
from .propagation import ALWAYS, Source, Why


def values_of(literal: int) -> Assignment:
    """For a literal of the answer."""
    return Assignment(true=1 << literal - 1) if literal > 0 else Assignment(false=1 << -literal - 1)


def names_of(position: StatedPosition, sources: Iterable[Source]) -> list[str]:
    """Of the clues, and of those rules that have one."""
    names = (source.name if source.clue == ALWAYS else position.say_clues([source.clue]) for source in sources)
    return list(filter(None, dict.fromkeys(names)))


def say_forced(position: StatedPosition, sources: Sequence[Source]) -> str:
    """That these force something."""
    if names := names_of(position, sources):
        return f"{in_full(names)} {'leaves' if len(names) == 1 else 'leave'} no choice"
    return "nothing else is left" if sources[0].failure else "the rules leave no choice"


def say_broken(position: StatedPosition, sources: Sequence[Source]) -> str:
    """That these can't hold. The first is the one that broke."""
    if failure := sources[0].failure:
        others = names_of(position, (source for source in sources[1:] if not source.failure))
        return failure + (f" (by {in_full(others)})" if others else "")
    names = names_of(position, sources)
    if (apart := sources[0].apart) and all(abs(literal) <= position.shown for literal in apart):
        stranded, beyond = position.puzzle.variable_names(abs(literal) - 1 for literal in apart)
        return f"{stranded} is cut off from {beyond}, against {in_full(names) or 'the rules'}"
    together = "all " if len(names) > 2 else "both " if len(names) == 2 else ""
    return f"{in_full(names) or 'the rules'} can't {together}hold"


def behind(position: StatedPosition, conflict: Why, start: int) -> list[int]:
    """The literals from `start` on that a conflict rests on, in the order in which they came."""
    state = position.state
    new, needed = set(state.trail[start:]), set(conflict.causes)
    for literal in reversed(state.trail[start:]):
        if literal in needed and (why := state.why[literal]):
            needed.update(new.intersection(why.causes))
    return [literal for literal in state.trail[start:] if literal in needed]


def is_a_link(position: StatedPosition, start: int) -> Callable[[int], bool]:
    """Whether a literal is worth telling, or was known before.

    A given is neither, and nor is a value that the rules take in passing.
    """
    new = set(position.state.trail[start:])

    def test(literal: int) -> bool:
        why = position.state.why[literal]
        if why is None or (literal not in new and abs(literal) <= position.shown):
            return True
        if why.source.clue in position.givens:
            return False
        return abs(literal) <= position.shown and (position.is_a_step(literal) or why.source.clue != ALWAYS)

    return test


def what_if(
    position: StatedPosition, conflict: Why, start: int, shown_otherwise: Mapping[int, str] | None = None
) -> tuple[str, list[Consequence]]:
    """In words, and link by link. The state has the supposition at `start`, and has just met the conflict.

    Some literals on the way may have been shown by what-ifs of their own, which `shown_otherwise` has in words.
    """
    state, say, inner = position.state, position.puzzle.say_values, shown_otherwise or {}
    is_plain, supposed = is_a_link(position, start), values_of(state.trail[start])

    needed, untold = behind(position, conflict, start), set()

    def is_known(literal: int) -> bool:
        return literal in inner or (is_plain(literal) and literal not in untold)

    # What a clue forces just before it fails would read as if the clue allowed it.
    failed = {source for source in state.sources(conflict, is_known) if source.clue != ALWAYS}
    for literal in filter(is_known, reversed(needed)):
        why = state.why[literal]
        if literal in inner or not why or failed.isdisjoint(state.sources(why, is_known)):
            break
        untold.add(literal)

    chain = [Consequence(*supposed, "")]
    for literal in filter(is_known, needed):
        if why := state.why[literal]:
            reason = inner.get(literal) or in_full(names_of(position, state.sources(why, is_known))) or "elimination"
            if reason == chain[-1].reason:
                true, false = values_of(literal)
                chain[-1] = Consequence(chain[-1].stars | true, chain[-1].dots | false, reason)
            else:
                chain.append(Consequence(*values_of(literal), reason))
    links = "".join(
        f"{say(Assignment(stars, dots))} ({'because' if reason in inner.values() else 'by'} {reason}); then "
        for stars, dots, reason in chain[1:]
    )
    return f"if {say(supposed)}, then {links}{say_broken(position, state.sources(conflict, is_known))}", chain
