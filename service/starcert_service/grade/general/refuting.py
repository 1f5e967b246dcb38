"""The steps from some clues to a contradiction: by propagation, by what-ifs where that stalls, and then by cases."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import groupby

from starcert_puzzles.general.puzzle import StatedPuzzle

from ..report import Step
from ..technique import Deduction, OutOfWork
from . import chains
from .position import StatedPosition
from .propagation import ALWAYS, Source, Why

Proof = list[tuple[str, Deduction, int]]  # each step's technique, and in how many cases it lies
Failure = tuple[int, list[int], Proof]  # a literal whose opposite fails, the earlier ones that this rests on, and how

_BY_PROOF = Source(ALWAYS, "")
_MOST_STEPS = 200
_MOST_CASES = 6  # within each other


def refute(puzzle: StatedPuzzle, clues: Sequence[str], work: int) -> list[Step]:
    """Only those that the contradiction rests on. Where the clashing clues alone are too hard, the others may help."""
    tries = [(clues, False), (puzzle.statement.clues, False), (puzzle.statement.clues, True)]
    for used, may_split in tries if len(clues) < len(puzzle.statement.clues) else tries[-1:]:
        with suppress(OutOfWork):
            position = StatedPosition(puzzle, "", work * (5 if may_split else 1))
            refuter = Refuter(position, {at for at, name in enumerate(position.unit_names) if name in used})
            if (conflict := refuter.to_conflict(0, may_split)) and len(
                proof := refuter.told(conflict, 0)
            ) < _MOST_STEPS:
                return [replace(position.tell(technique, step), depth=depth) for technique, step, depth in proof]
    return []


class Refuter:
    """Works on a position's state, with the clues that are `on`."""

    def __init__(self, position: StatedPosition, on: Collection[int]) -> None:
        self._position, self._state, self._on = position, position.state, on
        self.proofs: dict[int, Proof] = {}  # for each literal that is true because its opposite fails
        self._cases = 0

    def to_conflict(self, supposed: int, may_split: bool) -> Why | None:
        """Goes on from a literal, or with 0 from the start, as far as it can. The state keeps what it has found."""
        state = self._state
        conflict = state.run(self._on, [supposed]) if supposed else state.run(self._on, waking=[ALWAYS, *self._on])
        while conflict is None:
            failure = self._failed_what_if() or (self._failed_case() if may_split else None)
            if not failure:
                return None
            literal, causes, self.proofs[literal] = failure
            conflict = state.run(self._on, [literal])
            state.why[literal] = Why(_BY_PROOF, causes)
        return conflict

    def _open_literals(self) -> list[int]:
        known = self._state.why
        variables = (it for it in range(1, self._position.shown + 1) if it not in known and -it not in known)
        return [sign * variable for variable in variables for sign in (1, -1)]

    def by_promise(self) -> list[int]:
        """The open literals, those with the most consequences first."""
        state, start, reach = self._state, len(self._state.trail), {}
        for literal in self._open_literals():
            state.run(self._on, [literal])
            reach[literal] = len(state.trail) - start
            state.undo(start)
        return sorted(reach, key=lambda literal: -reach[literal] * reach[-literal] - reach[literal])

    def _whys_behind(self, conflict: Why, start: int) -> list[Why]:
        return [conflict, *filter(None, map(self._state.why.get, chains.behind(self._position, conflict, start)))]

    def clues_behind(self, conflict: Why, start: int) -> list[int]:
        """Those that a conflict rests on, from `start` on."""
        proved = (it for it in chains.behind(self._position, conflict, start) if self._is_proved(it))
        inner = {clue for literal in proved for _, step, _ in self.proofs[literal] for clue in step.units}
        return sorted(inner.union(why.source.clue for why in self._whys_behind(conflict, start)) - {ALWAYS})

    def _is_proved(self, literal: int) -> bool:
        why = self._state.why[literal]
        return why is not None and why.source is _BY_PROOF

    def _taken_back(self, literal: int, conflict: Why, start: int, proof: Proof) -> Failure:
        whys = self._whys_behind(conflict, start)
        self._state.undo(start)
        return -literal, [cause for why in whys for cause in why.causes if cause in self._state.why], proof

    def _failed_what_if(self) -> Failure | None:
        position, state, start = self._position, self._state, len(self._state.trail)
        for most_rounds in (2, 0):
            harmless: set[int] = set()  # what follows from a literal that doesn't fail can't fail either
            for literal in (it for it in self._open_literals() if it not in harmless):
                if conflict := state.run(self._on, [literal], most_rounds=most_rounds):
                    reason, chain = chains.what_if(position, conflict, start)
                    step = position.deduction([-literal], self.clues_behind(conflict, start), reason)
                    return self._taken_back(literal, conflict, start, [("what-if", step._replace(chain=chain), 0)])
                harmless.update(() if most_rounds else state.trail[start:])
                state.undo(start)
        return None

    def _failed_case(self) -> Failure | None:
        position, start = self._position, len(self._state.trail)
        if self._cases == _MOST_CASES or not (literals := self.by_promise()):
            return None
        self._cases += 1
        conflict = self.to_conflict(literals[0], may_split=True)
        self._cases -= 1
        if not conflict:
            return None
        within = [("case", position.deduction(literals[:1], [], ""), 0), *self.told(conflict, start)]
        closing = position.deduction([-literals[0]], [], "that case has failed")
        proof = [(technique, step, depth + 1) for technique, step, depth in within] + [("other case", closing, 0)]
        return self._taken_back(literals[0], conflict, start, proof)

    def told(self, conflict: Why, start: int) -> Proof:
        """The steps from `start` on that a conflict rests on, and then the contradiction."""
        position, state = self._position, self._state
        is_a_link = chains.is_a_link(position, start)

        def is_told(literal: int) -> bool:
            return self._is_proved(literal) or is_a_link(literal)

        def step(literals: list[int], why: Why) -> Deduction:
            sources = state.sources(why, is_told)
            reason = (chains.say_forced if literals else chains.say_broken)(position, sources)
            used = sorted({source.clue for source in sources} - {ALWAYS})
            return position.deduction(literals, used, reason, state.premises(why, is_told))

        proof: Proof = []
        needed = filter(is_told, chains.behind(position, conflict, start))
        for _, alike in groupby(needed, lambda literal: id(state.why[literal])):
            literals = list(alike)
            if self._is_proved(literals[0]):
                proof += self.proofs[literals[0]]
            elif why := state.why[literals[0]]:
                forced = step(literals, why)
                proof.append(("one clue" if forced.units else "the rules", forced, 0))
        return [*proof, ("contradiction", step([], conflict), 0)]
