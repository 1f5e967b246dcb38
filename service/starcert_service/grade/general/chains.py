"""Puts what propagation did into words: the links from a supposition, or from the clues, to a contradiction."""

from collections.abc import Callable, Iterable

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


def say_broken(names: list[str]) -> str:
    """That these can't hold."""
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
    """Whether a literal is worth telling, or was known before. A value that the rules take in passing is neither."""
    new = set(position.state.trail[start:])

    def test(literal: int) -> bool:
        why = position.state.why[literal]
        if literal not in new or why is None:
            return True
        return abs(literal) <= position.shown and (position.is_a_step(literal) or why.source.clue != ALWAYS)

    return test


def what_if(position: StatedPosition, conflict: Why, start: int) -> tuple[str, list[Consequence]]:
    """In words, and link by link. The state has the supposition at `start`, and has just met the conflict."""
    state, say = position.state, position.puzzle.say_values
    is_known, supposed = is_a_link(position, start), values_of(state.trail[start])
    chain = [Consequence(*supposed, "")]
    for literal in filter(is_known, behind(position, conflict, start)):
        if why := state.why[literal]:
            reason = in_full(names_of(position, state.sources(why, is_known))) or "the rules"
            if reason == chain[-1].reason:
                true, false = values_of(literal)
                chain[-1] = Consequence(chain[-1].stars | true, chain[-1].dots | false, reason)
            else:
                chain.append(Consequence(*values_of(literal), reason))
    links = "".join(f"{say(Assignment(link.stars, link.dots))} (by {link.reason}); then " for link in chain[1:])
    return f"if {say(supposed)}, then {links}{say_broken(names_of(position, state.sources(conflict, is_known)))}", chain
