"""The rules of Akari"""

from typing import Any

from .board import Board, GenreLowering
from .registry import family
from .rules import Rules


@family("akari")
def akari(grid: Any, givens: Any) -> Rules:
    """No corridor has two lamps, every white cell is lit, and a wall's number counts the lamps beside it."""
    board = Board(grid, "#|[0-4]")
    lamp = {cell: variable for variable, cell in enumerate(board.empty, 1)}
    lowering = GenreLowering([board.names[cell] for cell in lamp], givens)
    lit_by: dict[int, list[int]] = {cell: [] for cell in lamp}
    for corridor in board.corridors(board.rows + board.columns):
        lamps = [lamp[cell] for cell in corridor]
        if len(lamps) > 1:
            lowering.one_of(lamps, or_none=True)
        for cell in corridor:
            lit_by[cell] += lamps
    lowering.add_clauses(lit_by.values())
    for cell, word in board.clues:
        if word != "#":
            lowering.exactly((lamp[other] for other in board.beside[cell] if other in lamp), int(word))
    return lowering.finished()
