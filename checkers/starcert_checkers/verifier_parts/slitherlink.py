"""The rules of Slitherlink"""

from typing import Any

from .board import Board, GenreLowering
from .registry import family
from .rules import Rules
from .shapes import lower_line


@family("slitherlink")
def slitherlink(grid: Any, givens: Any) -> Rules:
    """One loop runs from corner to corner. A number counts its cell's sides that the loop takes."""
    board = Board(grid, "[0-4]")
    words: list[str] = []
    edges = []
    sides_of: list[list[int]] = [[] for _ in board.cells]
    for cell in board.cells:
        row, column = divmod(cell, board.width)
        corner, down = cell + row, board.width + 1  # its top left one, and the step to the next row of corners
        sides = [("n", corner, corner + 1)] * (row == 0) + [("w", corner, corner + down)] * (column == 0)
        for side, first, second in (
            *sides,
            ("e", corner + 1, corner + down + 1),
            ("s", corner + down, corner + down + 1),
        ):
            beyond = board.ray(cell, side)[:1]
            words.append(f"{board.names[cell]}|{board.names[beyond[0]] if beyond else side}")
            edges.append((first, second, len(words)))
            for touched in (cell, *beyond):
                sides_of[touched].append(len(words))
    lowering = GenreLowering(words, givens)
    lower_line(lowering, edges, {})
    for cell, word in board.clues:
        lowering.exactly(sides_of[cell], int(word))
    return lowering.finished()
