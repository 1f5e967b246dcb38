"""A Zip part-way solved, and its moves as steps in words."""

from collections.abc import Iterator
from functools import cached_property

from starcert_puzzles.bits import bits_of, members_of
from starcert_puzzles.families.zip.puzzle import Zip
from starcert_puzzles.puzzle import Assignment
from starcert_service.api.options import DEFAULT_BUDGET
from starcert_service.grade.technique import Consequence, Deduction, Position
from starcert_service.solve.check import check_one

from .board import FULL, Board, Move


class PathPosition(Position):
    """`taken` and `possible` are its marks as the board has them."""

    def __init__(self, puzzle: Zip, marks: str, work: int) -> None:
        super().__init__(puzzle, marks, work)
        self.puzzle, self.board = puzzle, Board(puzzle)
        self.unit_names, self.board_of = [], []
        self._bits = list(self.board.bit_of.values())  # by variable
        self._variable_of = {bit: variable for variable, bit in enumerate(self._bits)}
        self.mark(0, bits_of(puzzle.steps[wall] for wall in puzzle.wall_edges if wall in puzzle.steps))

    def mark(self, stars: int, dots: int) -> None:
        super().mark(stars, dots)
        self.taken = bits_of(self._bits[variable] for variable in members_of(self.stars))
        self.possible = self.taken | bits_of(self._bits[variable] for variable in members_of(self.open))
        self.pay(self.board.size)
        self.moves = list(self.board.moves(self.taken, self.possible))

    def contradiction(self) -> Deduction | None:
        fault = _first_fault(self.moves) or self.board.out_of_reach(self.taken, self.possible)
        return self.deduction(fault) if fault else None

    def variables(self, steps: int) -> int:
        return bits_of(self._variable_of[bit] for bit in members_of(steps))

    def deduction(self, move: Move) -> Deduction:
        reason = move.reason.format(*self.puzzle.cell_names(move.cells))
        rests_on = self.variables(move.rests_on & self.taken)
        return Deduction(self.variables(move.takes), self.variables(move.drops), rests_on, [], reason)

    @cached_property
    def solution(self) -> int:
        """Of a puzzle that is known to be unique. It is 0 if it can't be found again."""
        return next(iter(check_one(self.puzzle, DEFAULT_BUDGET).solution_bits), 0)


def _first_fault(moves: list[Move]) -> Move | None:
    return next((move for move in moves if not move.takes | move.drops), None)


def plain(position: PathPosition, kind: str) -> Iterator[Deduction]:
    """The moves of one kind."""
    return (position.deduction(move) for move in position.moves if move.reason == kind)


def _trial(position: PathPosition, supposed: Move, rounds: int) -> list[Move] | None:
    """The moves from a supposition to a contradiction, if there is one within so many rounds."""
    board, trail, moves = position.board, [], [supposed]
    taken, possible = position.taken, position.possible
    for _ in range(rounds + 1):
        for move in moves:
            free = possible & ~taken
            if (move.takes | move.drops) & ~free:  # another move of this round has got there first
                continue
            trail.append(move)
            taken, possible = taken | move.takes, possible & ~move.drops
        position.pay(board.size)
        moves = list(board.moves(taken, possible))
        if fault := _first_fault(moves):
            return [*trail, fault]
        if not moves:
            break
    position.pay(2 * board.size)
    fault = board.out_of_reach(taken, possible)
    return [*trail, fault] if fault else None


def _needed(trail: list[Move]) -> list[Move]:
    """The supposition, the contradiction, and the moves between that it rests on."""
    kept, wanted = [trail[-1]], trail[-1].rests_on
    for move in reversed(trail[1:-1]):
        if (move.takes | move.drops) & wanted:
            kept.append(move)
            wanted |= move.rests_on
    return [trail[0], *reversed(kept)]


def what_if(position: PathPosition, rounds: int) -> Iterator[Deduction]:
    """A step that can't be taken, or can't be avoided."""
    for bit in members_of(position.possible & ~position.taken):
        for supposed in (Move("", (), 0, takes=1 << bit), Move("", (), 0, drops=1 << bit)):
            if trail := _trial(position, supposed, rounds):
                yield _told(position, _needed(trail))


def _told(position: PathPosition, trail: list[Move]) -> Deduction:
    *steps, fault = map(position.deduction, trail)
    chain = [Consequence(step.stars, step.dots, step.reason) for step in steps]
    said = [position.puzzle.say_values(Assignment(link.stars, link.dots)) for link in chain]
    links = zip(trail[1:], said[1:], chain[1:])
    # That a full cell takes no more steps goes without saying.
    middle = "".join(f"{words} ({link.reason}); then " for move, words, link in links if move.reason != FULL)
    rests_on = sum(link.stars for link in chain)
    return Deduction(chain[0].dots, chain[0].stars, rests_on, [], f"if {said[0]}, then {middle}{fault.reason}", chain)


def trial_and_error(position: PathPosition) -> Iterator[Deduction]:
    """The solution's next step, for which there is no short reason."""
    if position.solution & position.open:
        puzzle = position.puzzle
        path, so_far = puzzle.path_of(position.solution), len(puzzle.path_of(position.stars))
        last, following = path[so_far - 1 : so_far + 1]
        step = 1 << puzzle.steps[min(last, following), max(last, following)]
        reason = f"nothing simple applies, but every other way on from {puzzle.names[last]} fails in the end"
        yield Deduction(step, 0, 0, [], reason)
