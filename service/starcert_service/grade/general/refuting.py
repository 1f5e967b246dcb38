"""The steps from some clues to a contradiction, by propagation, with a what-if wherever that stalls."""

from collections.abc import Sequence

from starcert_puzzles.general.puzzle import StatedPuzzle
from starcert_puzzles.words import in_full

from ..report import Step
from ..technique import Deduction
from . import chains
from .position import StatedPosition
from .propagation import ALWAYS, Source, Why

_MOST_STEPS = 100


def refute(puzzle: StatedPuzzle, clues: Sequence[str], work: int) -> list[Step]:
    """Only those that the contradiction rests on."""
    position = StatedPosition(puzzle, "", work)
    state, on = position.state, [at for at, name in enumerate(position.unit_names) if name in clues]
    what_ifs: dict[int, Deduction] = {}
    conflict = state.run(on, waking=[ALWAYS, *on])
    while conflict is None:
        if not (failed := _failed_supposition(position, on)):
            return []
        literal, causes, what_ifs[literal] = failed
        conflict = state.run(on, [literal])
        state.why[literal] = Why(Source(ALWAYS, ""), causes)
    is_a_link = chains.is_a_link(position, 0)

    def is_told(literal: int) -> bool:
        return literal in what_ifs or is_a_link(literal)

    def reasons(why: Why) -> tuple[list[int], list[str]]:
        sources = state.sources(why, is_told)
        return sorted({source.clue for source in sources} - {ALWAYS}), chains.names_of(position, sources)

    steps = []
    for literal in filter(is_told, chains.behind(position, conflict, 0)):
        if literal in what_ifs:
            steps.append(position.tell("what-if", what_ifs[literal]))
        elif why := state.why[literal]:
            used, names = reasons(why)
            reason = f"{in_full(names) or 'the rules'} {'leaves' if len(names) == 1 else 'leave'} no choice"
            steps.append(
                position.tell("one clue" if used else "the rules", position.deduction([literal], used, reason))
            )
    used, names = reasons(conflict)
    ending = position.tell("contradiction", position.deduction([], used, chains.say_broken(names)))
    return [*steps, ending] if len(steps) < _MOST_STEPS else []


def _failed_supposition(position: StatedPosition, on: list[int]) -> tuple[int, list[int], Deduction] | None:
    """The opposite of a literal that leads to a conflict, the earlier literals that this rests on, and the step."""
    state, start = position.state, len(position.state.trail)
    for most_rounds in (2, 0):
        for literal in (sign * it for it in range(1, position.shown + 1) for sign in (1, -1)):
            if literal in state.why or -literal in state.why:
                continue
            if conflict := state.run(on, [literal], most_rounds=most_rounds):
                reason, chain = chains.what_if(position, conflict, start)
                whys = [conflict, *filter(None, map(state.why.get, chains.behind(position, conflict, start)))]
                used = sorted({why.source.clue for why in whys} - {ALWAYS})
                state.undo(start)
                causes = [cause for why in whys for cause in why.causes if cause in state.why]
                return -literal, causes, position.deduction([-literal], used, reason)._replace(chain=chain)
            state.undo(start)
    return None
