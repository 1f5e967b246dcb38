"""Boards around a planted answer, and moves that keep the answer, the symmetry and every region whole."""

from collections.abc import Sequence
from random import Random
from string import ascii_uppercase
from typing import NamedTuple

from starcert_puzzles.bits import bits_of, members_of
from starcert_puzzles.families.star_battle.labels import WholeBoards
from starcert_puzzles.families.star_battle.puzzle import StarBattle
from starcert_puzzles.grid import Cell, sides

VOID = "*"
LABELS = ascii_uppercase
Board = str  # each cell's region

_AS_BITS = {label: bytes(ord("1" if code == ord(label) else "0") for code in range(256)) for label in LABELS}
_RAGGED = 0.15  # the chance that a move may lengthen the borders
_RAGGED_GROWTH = 0.6
_RIVALS = 3  # regions drawn, of which the smallest grows


class Move(NamedTuple):
    """Some cells of a board have changed their regions."""

    board: int
    before: Board


class Layout:
    """`image` is where the symmetry takes each cell, which without one is the cell itself."""

    def __init__(
        self, size: int, answer: list[Cell], boards: list[Board], image: Sequence[Cell], smallest: int
    ) -> None:
        self.size = size
        self.answer = set(answer)
        self.boards = boards
        self._image = image
        self._smallest = smallest
        self._largest = max(3 * size, 2 * smallest)
        self._beside = sides(size, size)
        self._not_first_column = bits_of(cell for cell in range(size * size) if cell % size)
        self.movable = [cell for cell, region in enumerate(boards[0]) if region != VOID and cell not in self.answer]
        self._movable = bits_of(self.movable)

    def puzzle(self) -> StarBattle:
        return StarBattle(WholeBoards(self.boards), len(self.answer) // self.size)

    def _around(self, cells: int) -> int:
        """These cells and their neighbours, and some bits beyond the grid."""
        sideways = cells << 1 & self._not_first_column | (cells & self._not_first_column) >> 1
        return cells | sideways | cells << self.size | cells >> self.size

    def _is_whole(self, board: Board, region: str) -> bool:
        cells = _cells_of(board, region)
        reached, grown = 0, cells & -cells
        while grown != reached:
            reached = grown
            grown = self._around(reached) & cells
        return reached == cells

    def move(self, at: int, cell: Cell, chance: Random) -> Move | None:
        """Gives a cell to a neighbouring region. None if that would spoil a region."""
        return self._give(at, cell, chance.choice(self._beside[cell]), chance.random() < _RAGGED)

    def grow(self, at: int, chance: Random) -> Move | None:
        """Gives one of a board's smaller regions a cell beside it. None if that would spoil a region."""
        board = self.boards[at]
        region = min(chance.choices(LABELS[: self.size], k=_RIVALS), key=board.count)
        cells = _cells_of(board, region)
        if not (edge := self._around(cells) & ~cells & self._movable):
            return None
        cell = chance.choice(list(members_of(edge)))
        near = chance.choice([near for near in self._beside[cell] if board[near] == region])
        return self._give(at, cell, near, chance.random() < _RAGGED_GROWTH)

    def _give(self, at: int, cell: Cell, near: Cell, may_be_ragged: bool) -> Move | None:
        """The cell joins the region of `near`, and its image that of the image of `near`."""
        board = self.boards[at]
        old, new = board[cell], board[near]
        if new in (old, VOID) or board.count(old) <= self._smallest or board.count(new) >= self._largest:
            return None
        around = [board[other] for other in self._beside[cell]]
        if around.count(new) < around.count(old) and not may_be_ragged:
            return None
        moved = _with(board, self._image[cell], board[self._image[near]])
        if self._image[cell] == cell and moved[cell] != new:
            return None
        moved = _with(moved, cell, new)
        touched = [old] if self._image[cell] == cell and self._image[near] == near else [old, new]
        if moved.count(old) < self._smallest or not all(self._is_whole(moved, region) for region in touched):
            return None
        self.boards[at] = moved
        return Move(at, board)

    def undo(self, move: Move) -> None:
        self.boards[move.board] = move.before


def _cells_of(board: Board, region: str) -> int:
    return int(board.encode().translate(_AS_BITS[region])[::-1], 2)


def _with(board: Board, cell: Cell, region: str) -> Board:
    return board[:cell] + region + board[cell + 1 :]
