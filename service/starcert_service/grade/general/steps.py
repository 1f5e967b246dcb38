"""The general techniques: propagation with ever more clues, and then what-ifs. Each names the clues it needs."""

from collections.abc import Callable, Iterator
from functools import reduce
from operator import or_

from starcert_puzzles.bits import bits_of

from ..technique import Deduction
from . import chains
from .position import StatedPosition
from .propagation import ALWAYS, Source, Why
from .refuting import Refuter

_DIRECT, _SHORT = 2, 5  # rounds of consequences
_WORK_WITHIN = 2_000_000
_MOST_TO_SHRINK = 30  # clues; finding which of more are needed would cost too much


def by_the_rules(position: StatedPosition) -> Iterator[Deduction]:
    """What follows from the marks without any clue."""
    if position.settle() and (literal := position.untold()):
        state, is_marked = position.state, position.marked.__contains__
        why = state.why[literal] or Why(Source(ALWAYS, ""), ())
        alike = (it for it in state.trail[state.trail.index(literal) :] if it == literal or state.why[it] is why)
        forced = [it for it in alike if position.is_open(it) and position.is_a_step(it)]
        reason = chains.say_forced(position, state.sources(why, is_marked))
        yield position.deduction(forced, [], reason, state.premises(why, is_marked))


def by_one_clue(position: StatedPosition) -> Iterator[Deduction]:
    """The clues take turns, in passes. One gets another turn only when something that it speaks of has changed."""
    state = position.state
    while position.settle() and position.waiting_clues:
        clue = next(iter(position.waiting_clues))
        before = len(state.trail)
        conflict = state.run([clue], waking=[clue])
        forced = _forced_by_clue(position, before)
        sources, premises = _grounds(position, forced, before)
        state.undo(before)
        del position.waiting_clues[clue]
        position.is_contradicted |= conflict is not None
        if forced and not conflict:
            position.waiting_clues[clue] = None  # in case this step is not taken
            yield position.deduction(
                forced, [clue], chains.say_forced(position, [Source(clue, ""), *sources]), premises
            )
            return


def _grounds(position: StatedPosition, literals: list[int], start: int) -> tuple[list[Source], list[int]]:
    """The rules and clues that some literals rest on, and what was known of the answer before `start`."""
    state, new = position.state, set(position.state.trail[start:])

    def is_known(literal: int) -> bool:
        return literal not in new and abs(literal) <= position.shown

    why = Why(Source(ALWAYS, ""), literals)
    return state.sources(why, is_known), state.premises(why, is_known)


def _forced_by_clue(position: StatedPosition, start: int) -> list[int]:
    """The new literals of the answer, but for those that the rules make of other such literals."""
    state = position.state
    new = set(state.trail[start:])

    def is_known(literal: int) -> bool:
        return literal not in new or abs(literal) <= position.shown

    def needs_clue(literal: int) -> bool:
        why = state.why[literal]
        return why is not None and any(source.clue != ALWAYS for source in state.sources(why, is_known))

    of_answer = list(filter(position.is_open, state.trail[start:]))
    forced = list(filter(needs_clue, of_answer))
    narrowed = {position.siblings[abs(literal) - 1] for literal in forced}
    last_values = [literal for literal in of_answer if literal > 0 and position.siblings[literal - 1] in narrowed]
    return list(dict.fromkeys(forced + last_values))


def _clues_behind(position: StatedPosition, why: Why, start: int) -> list[int]:
    new = set(position.state.trail[start:])
    return sorted(
        {source.clue for source in position.state.sources(why, lambda literal: literal not in new)} - {ALWAYS}
    )


def _fewest(position: StatedPosition, clues: list[int], is_enough: Callable[[list[int]], bool]) -> list[int]:
    """Some of the clues that are enough, and of which none can go."""
    state, start = position.state, len(position.state.trail)
    for clue in list(clues) if len(clues) <= _MOST_TO_SHRINK else ():
        rest = [other for other in clues if other != clue]
        if is_enough(rest):
            clues = rest
        state.undo(start)
    return clues


def by_clues_together(position: StatedPosition) -> Iterator[Deduction]:
    """What several clues force through the helpers that they share."""
    if not position.settle():
        return
    state, start = position.state, len(position.state.trail)
    position.is_contradicted |= state.run(position.clues, waking=position.clues) is not None
    literal = next(filter(position.is_open, state.trail[start:]), None)
    why = state.why[literal] if literal else None
    clues = _clues_behind(position, why, start) if why else []
    state.undo(start)
    if literal and not position.is_contradicted:
        clues = _fewest(position, clues, lambda some: not state.run(some, waking=some) and literal in state.why)
        state.run(clues, waking=clues)
        sources, premises = _grounds(position, [literal], start)
        state.undo(start)
        yield position.deduction([literal], clues, chains.say_forced(position, sources), premises)


def by_direct_what_if(position: StatedPosition) -> Iterator[Deduction]:
    """A value whose own consequences contradict each other."""
    return _what_if(position, _DIRECT)


def by_short_what_if(position: StatedPosition) -> Iterator[Deduction]:
    """A value that soon leads to a contradiction."""
    return _what_if(position, _SHORT)


def by_long_what_if(position: StatedPosition) -> Iterator[Deduction]:
    """A value that leads to a contradiction by propagation, however far away."""
    return _what_if(position, 0)


def by_what_if_within_what_if(position: StatedPosition) -> Iterator[Deduction]:
    """A value under which what-ifs lead to a contradiction. It soon gives up, since it has very much to try."""
    if not position.settle():
        return
    state, start = position.state, len(position.state.trail)
    state.run(position.clues, waking=position.clues)
    refuter, enough = Refuter(position, position.clues), max(position.work - _WORK_WITHIN, position.work // 2)
    before, step = len(state.trail), None
    for literal in refuter.by_promise():
        if position.work < enough:
            break
        if conflict := refuter.to_conflict(literal, may_split=False):
            inner = {it: proof[0][1].reason for it, proof in refuter.proofs.items() if it in state.trail[before:]}
            reason, chain = chains.what_if(position, conflict, before, inner)
            step = position.deduction([-literal], refuter.clues_behind(conflict, before), reason)._replace(chain=chain)
            break
        state.undo(before)
    state.undo(start)
    yield from [step] if step else ()


def _what_if(position: StatedPosition, most_rounds: int) -> Iterator[Deduction]:
    if not position.settle():
        return
    state, start = position.state, len(position.state.trail)
    state.run(position.clues, waking=position.clues)
    found = _failing_literal(position, start, most_rounds)
    state.undo(start)
    if found:
        literal, clues = found
        clues = _fewest(position, clues, lambda some: state.run(some, [literal], some) is not None)
        conflict = state.run(clues, [literal], clues)
        assert conflict
        reason, chain = chains.what_if(position, conflict, start)
        state.undo(start)
        step = position.deduction([-literal], clues, reason)
        stranded = bits_of(abs(it) - 1 for it in conflict.source.apart[:1] if abs(it) <= position.shown)
        cells = reduce(or_, (link.stars | link.dots for link in chain), step.cells | stranded)
        yield step._replace(chain=chain, cells=cells)


def _failing_literal(position: StatedPosition, start: int, most_rounds: int) -> tuple[int, list[int]] | None:
    """The next one round from the last that was found, with the clues behind its conflict."""
    state, before = position.state, len(position.state.trail)
    harmless: set[int] = set()  # what follows from a literal that doesn't fail can't fail either
    for offset in range(position.shown):
        variable = (position.next_what_if + offset) % position.shown + 1
        for literal in (variable, -variable):
            if literal in harmless or variable in state.why or -variable in state.why:
                continue
            conflict = state.run(position.clues, [literal], most_rounds=most_rounds)
            if conflict:
                position.next_what_if = variable - 1
                return literal, _clues_behind(position, conflict, start)
            if not most_rounds:
                harmless.update(state.trail[before:])
            state.undo(before)
    return None
