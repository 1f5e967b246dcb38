"""The rules of Masyu"""

from itertools import pairwise
from typing import Any

from .board import Board, GenreLowering
from .registry import family
from .rules import Rules
from .shapes import lower_line


@family("masyu")
def masyu(grid: Any, givens: Any) -> Rules:
    """The loop goes straight through a white pearl and turns beside it. It turns on a black one, with long arms."""
    board = Board(grid, "[wb]")
    step = {pair: variable for variable, pair in enumerate(board.pairs, 1)}
    lowering = GenreLowering([f"{board.names[first]}-{board.names[second]}" for first, second in step], givens)
    edges = [(first, second, variable) for (first, second), variable in step.items()]
    lower_line(lowering, edges, {cell: lowering.always for cell, _ in board.clues})

    def arm(cell: int, direction: str) -> list[int]:
        """The first two steps from a cell. One beyond the edge is never taken."""
        cells = [cell, *board.ray(cell, direction)[:2]]
        steps = [step[min(pair), max(pair)] for pair in pairwise(cells)]
        return [*steps, -lowering.always, -lowering.always][:2]

    for cell, colour in board.clues:
        for one, other in ("ns", "we"):
            (near, far), (back, far_back) = arm(cell, one), arm(cell, other)
            if colour == "w":
                lowering.add_clauses([[-near, back], [near, -back], [-near, -far, -far_back]])
            else:
                lowering.add_clauses([[near, back], [-near, -back], [-near, far], [-back, far_back]])
    return lowering.finished()
