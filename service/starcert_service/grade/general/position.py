"""A stated puzzle part-way solved."""

from collections.abc import Iterable, Sequence

from starcert_encoders.general import Encoder
from starcert_encoders.model import AtMost, Rule
from starcert_puzzles.bits import bits_of, members_of
from starcert_puzzles.general.evaluation import variables_in
from starcert_puzzles.general.puzzle import StatedPuzzle
from starcert_puzzles.general.statement import BOOL
from starcert_puzzles.puzzle import Assignment
from starcert_puzzles.words import in_full

from ..technique import Deduction, Position
from .propagation import ALWAYS, Propagation, Source

_UNNAMED = Source(ALWAYS, "")
_MOST_PREMISES = 5


class StatedPosition(Position):
    """`state` holds the marks and all that the rules alone make of them, which may be more than has been told yet.

    When the rules alone take a value from a variable that has several, that is no step: a player does it in passing.
    """

    def __init__(self, puzzle: StatedPuzzle, marks: str, work: int) -> None:
        super().__init__(puzzle, marks, work)
        self.puzzle = puzzle
        statement, numbering = puzzle.statement, puzzle.numbering
        self.unit_names = list(statement.clues)
        self.board_of = [0] * len(self.unit_names)
        self.clues = range(len(self.unit_names))
        sizes = [len({name for it in clue for name in variables_in(it)}) for clue in statement.clues.values()]
        # Those that may have something to say, the plainest first.
        self.waiting_clues = dict.fromkeys(sorted(self.clues, key=sizes.__getitem__))
        self.givens = {clue for clue, size in enumerate(sizes) if size == 1}
        self.next_what_if = 0
        self.shown = puzzle.answer_variables
        self._is_bool = [numbering.domains[name] == BOOL for name, _ in numbering.meanings]
        self.siblings = [numbering.spans[name] for name, _ in numbering.meanings]
        self._told = 0  # how much of the state's trail has nothing left to tell
        self.state = self._loaded(puzzle)
        decided = ~self.open & (1 << self.shown) - 1
        self.marked = {at + 1 if self.stars >> at & 1 else -at - 1 for at in members_of(decided)}
        self._unsettled: list[int] = sorted(self.marked, key=abs)
        self._has_started = False
        self.is_contradicted = False
        self.open &= ~self._with_siblings(self.stars)

    def _loaded(self, puzzle: StatedPuzzle) -> Propagation:
        statement = puzzle.statement
        encoder, state = Encoder(statement), Propagation(self.pay)
        state.add(Rule((), [[encoder.true]]), _UNNAMED)
        for values, _, _, name, _ in encoder.domains:
            state.add(Rule((), [values], [AtMost(values, 1)]), Source(ALWAYS, "", f"no one value is left for {name}"))
        for at, rule in enumerate(statement.rules):
            name = statement.rule_names[at] if at < len(statement.rule_names) else ""
            if "through" not in rule:
                state.add(encoder.rule([rule]), Source(ALWAYS, name))
                continue
            kind = "loop" if "loop" in rule else "path"
            for node, part in encoder.line(rule).items():
                whole = Source(ALWAYS, name or f"the need for one {kind}", f"the {kind} can't be in one piece")
                at_node = Source(
                    ALWAYS, f"the ban on a fork or a dead end at {node}", f"the {kind} forks or ends at {node}"
                )
                state.add(part, whole if node is None else at_node)
        for at, constraints in enumerate(statement.clues.values()):
            state.add(encoder.rule(constraints), Source(at, ""))
        return state

    def _with_siblings(self, stars: int) -> int:
        return bits_of({sibling for variable in members_of(stars) for sibling in self.siblings[variable]})

    def mark(self, stars: int, dots: int) -> None:
        super().mark(stars, dots | self._with_siblings(stars))
        literals = [at + 1 for at in members_of(stars)] + [-at - 1 for at in members_of(dots)]
        self.marked.update(literals)
        self._unsettled += literals

    def settle(self) -> bool:
        """Brings the state up to the marks. Returns whether it can still lead to a solution."""
        if self._unsettled or not self._has_started:
            state, before = self.state, len(self.state.trail)
            waking = () if self._has_started else (ALWAYS,)
            self.is_contradicted |= state.run((), self._unsettled, waking) is not None
            self._unsettled, self._has_started = [], True
            touched = [clue for literal in state.trail[before:] for clue in state.clues_with(literal)]
            self.waiting_clues.update(dict.fromkeys(touched + state.clues_with_graphs))
            self.waiting_clues.pop(ALWAYS, None)
        return not self.is_contradicted

    def is_open(self, literal: int) -> bool:
        """Whether it is about the answer, and is not marked yet."""
        return abs(literal) <= self.shown and bool(self.open >> abs(literal) - 1 & 1)

    def is_a_step(self, literal: int) -> bool:
        """Whether a literal of the answer settles its variable."""
        return literal > 0 or self._is_bool[-literal - 1]

    def untold(self) -> int | None:
        """The first literal of the state that is a step."""
        trail = self.state.trail
        while self._told < len(trail):
            literal = trail[self._told]
            if self.is_open(literal) and self.is_a_step(literal):
                return literal
            self._told += 1
        return None

    def deduction(
        self, literals: Iterable[int], clues: Sequence[int], reason: str, premises: Iterable[int] = ()
    ) -> Deduction:
        """A step that marks these literals. The reason names its premises too, if they are few."""
        listed = list(literals)
        stars = bits_of(literal - 1 for literal in listed if literal > 0)
        dots = bits_of(-literal - 1 for literal in listed if literal < 0) & ~self._with_siblings(stars)
        told = {literal for literal in premises if abs(literal) <= self.shown}
        known = Assignment(*(bits_of(abs(it) - 1 for it in told if it * sign > 0) for sign in (1, -1)))
        if 0 < len(told) <= _MOST_PREMISES:
            reason += f" once {self.puzzle.say_values(known)}"
        cells = known.decided | self.puzzle.variables_of(self.unit_names[at] for at in clues)
        return Deduction(stars, dots, cells, clues, reason)

    def say_clues(self, clues: Iterable[int]) -> str:
        """Their names, in words."""
        return in_full(self.puzzle.say_clue(self.unit_names[clue]) for clue in clues)
