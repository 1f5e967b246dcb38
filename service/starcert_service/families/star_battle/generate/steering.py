"""Moves cells between regions until a puzzle is unique, needs every board, and has its tier.

Small regions give the easy first steps, so a puzzle that is too easy has its smaller regions grown. One that is too
hard has cells moved at random. A check costs a few hundredths of a grade, so every move is checked, and the puzzle is
graded only after several, and only as far as its tier gets.
"""

from collections.abc import Callable
from random import Random

from starcert_puzzles.bits import bits_of, members_of
from starcert_puzzles.families.star_battle.puzzle import StarBattle
from starcert_puzzles.searching import EXHAUSTED
from starcert_puzzles.stopping import poll
from starcert_service.api.options import TIERS, GenerateOptions, GradeOptions
from starcert_service.api.results import UNIQUE
from starcert_service.families import enumerator_for
from starcert_service.generate.generator import WORK, Failed
from starcert_service.grade.walk import Walk

from .regions import Layout, Move

_MOST_NODES = 20_000  # for one check; a candidate that needs more is too hard for people too
_REPAIRS_PER_CELL = 12
_MOST_GRADES = 150
_MOVES_TO_HARDEN = 24  # for each board, between two grades
_POLISHINGS = 20
_MOVES_TO_POLISH = 16
_USUAL_HARDEST = "Expert"  # without a tier; the techniques above it are slow


class Steering:
    """One attempt."""

    def __init__(self, layout: Layout, options: GenerateOptions, chance: Random) -> None:
        self._layout = layout
        self._tier = options.tier
        self._chance = chance
        self._answer = bits_of(layout.answer)
        self._budget = min(options.budget, _MOST_NODES)
        self._enumerate = enumerator_for(layout.puzzle())
        self._last_score = 0
        self._grading = GradeOptions(work=WORK, max_tier=options.tier or _USUAL_HARDEST)

    def run(self) -> StarBattle:
        """Raises Failed if it takes too long."""
        self._make_unique()
        self._make_boards_needed()
        cells_left, tier = self._grade()
        for _ in range(_MOST_GRADES):
            poll()
            if cells_left:
                cells_left, tier = self._ease(cells_left, tier)
            elif self._tier in ("", tier):
                if len(self._layout.boards) > 1:
                    self._polish(tier)
                puzzle = self._layout.puzzle()
                return puzzle.with_answer(puzzle.to_text(self._answer))
            else:
                cells_left, tier = self._harden(tier)
        raise Failed("it stayed too hard" if cells_left else "it stayed too easy")

    def _random_move(self) -> Move:
        layout, chance = self._layout, self._chance
        return self._some_move(lambda at: layout.move(at, chance.choice(layout.movable), chance))

    def _growing_move(self) -> Move:
        return self._some_move(lambda at: self._layout.grow(at, self._chance))

    def _some_move(self, try_board: Callable[[int], Move | None]) -> Move:
        for _ in range(100 * len(self._layout.movable)):
            if move := try_board(self._chance.randrange(len(self._layout.boards))):
                return move
        raise Failed("no cell could change its region")

    def _make_unique(self) -> None:
        """Gives a star of another solution to a neighbouring region, which ends that solution."""
        layout, chance = self._layout, self._chance
        for _ in range(_REPAIRS_PER_CELL * layout.size**2):
            poll()
            puzzle = layout.puzzle()
            ((count, _, stop, packed),) = self._enumerate([puzzle], 2, 2, self._budget, self._budget, 0)
            if count == 1 and stop == EXHAUSTED:
                return
            size = puzzle.packed_size
            found = int.from_bytes(packed[:size], "little") & ~self._answer
            strays = list(members_of(found or int.from_bytes(packed[size:], "little") & ~self._answer))
            tries = range(8 * len(strays) * len(layout.boards))
            moves = (layout.move(chance.randrange(len(layout.boards)), chance.choice(strays), chance) for _ in tries)
            if not any(moves):
                self._random_move()
        raise Failed("it stayed ambiguous")

    def _is_unique(self) -> bool:
        ((count, _, stop, _),) = self._enumerate([self._layout.puzzle()], 2, 0, self._budget, self._budget, 0)
        return count == 1 and stop == EXHAUSTED

    def _spare_boards(self) -> int:
        """How many of the boards it could do without, one at a time."""
        if len(self._layout.boards) == 1:
            return 0
        remainders = self._layout.puzzle().remainders()
        return sum(count < 2 for count, *_ in self._enumerate(remainders, 2, 0, self._budget, self._budget, 0))

    def _make_boards_needed(self) -> None:
        spare = self._spare_boards()
        for _ in range(_REPAIRS_PER_CELL * self._layout.size**2):
            if not spare:
                return
            move = self._random_move()
            if self._is_unique() and (now := self._spare_boards()) <= spare:
                spare = now
            else:
                self._layout.undo(move)
        raise Failed("a board stayed spare")

    def _keep_if_sound(self, move: Move) -> None:
        """Undoes it unless the puzzle is still unique and needs every board."""
        if not self._is_unique() or self._spare_boards():
            self._layout.undo(move)

    def _grade(self) -> tuple[int, str]:
        """How many cells the tier's techniques leave open, and the hardest tier that they use."""
        walk = Walk(self._layout.puzzle(), UNIQUE, self._grading)
        techniques = [technique for technique, _ in walk.steps()]
        self._last_score = sum(technique.weight for technique in techniques)
        hardest = max((technique.tier for technique in techniques), key=TIERS.index, default=TIERS[0])
        return walk.position.open.bit_count(), hardest

    def _harden(self, tier: str) -> tuple[int, str]:
        """If that overshoots, the boards are put back."""
        before = self._layout.boards[:]
        for _ in range(_MOVES_TO_HARDEN * len(before)):
            self._keep_if_sound(self._growing_move())
        cells_left, now = self._grade()
        if not cells_left:
            return 0, now
        self._layout.boards[:] = before
        return 0, tier

    def _polish(self, tier: str) -> None:
        """Lowers the score within the tier. Several boards otherwise come out twice as laborious as published ones."""
        self._grade()
        score = self._last_score
        for _ in range(_POLISHINGS):
            poll()
            before = self._layout.boards[:]
            for _ in range(_MOVES_TO_POLISH):
                self._keep_if_sound(self._random_move())
            if self._grade() == (0, tier) and self._last_score <= score:
                score = self._last_score
            else:
                self._layout.boards[:] = before

    def _ease(self, cells_left: int, tier: str) -> tuple[int, str]:
        before = self._layout.boards[:]
        for _ in range(self._layout.size):
            self._keep_if_sound(self._random_move())
        now = self._grade()
        if now[0] <= cells_left:
            return now
        self._layout.boards[:] = before
        return cells_left, tier
