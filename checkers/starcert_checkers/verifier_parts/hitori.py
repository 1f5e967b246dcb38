"""The rules of Hitori"""

from typing import Any

from .board import EMPTY, NUMBER, Board, GenreLowering
from .registry import family
from .rules import Rules


@family("hitori")
def hitori(grid: Any, givens: Any) -> Rules:
    """No number stays unshaded twice in a line."""
    board = Board(grid, NUMBER)
    lowering = GenreLowering(board.names, givens)
    lowering.apart_in_one_piece(board)
    for line in board.rows + board.columns:
        unshaded: dict[str, list[int]] = {}
        for cell in line:
            unshaded.setdefault(board.at[cell], []).append(-cell - 1)
        for word, literals in unshaded.items():
            if word != EMPTY and len(literals) > 1:
                lowering.one_of(literals, or_none=True)
    return lowering.finished()
