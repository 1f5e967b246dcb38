"""The rules of Heyawake"""

from itertools import pairwise
from typing import Any

from .board import NUMBER, Board, GenreLowering
from .refusal import need
from .registry import family
from .rules import Rules


@family("heyawake")
def heyawake(grid: Any, regions: Any, givens: Any) -> Rules:
    """A number counts the shaded cells of its room, and no unshaded stretch crosses two borders."""
    board, rooms = Board(grid, NUMBER), Board(regions, NUMBER)
    need(board.names == rooms.names, "the regions do not fit the grid")
    lowering = GenreLowering(board.names, givens)
    lowering.apart_in_one_piece(board)
    for line in board.rows + board.columns:
        borders = [at for at in range(1, len(line)) if rooms.at[line[at - 1]] != rooms.at[line[at]]]
        lowering.add_clauses([cell + 1 for cell in line[first - 1 : second + 1]] for first, second in pairwise(borders))
    cells_of = {rooms.at[room[0]]: room for room in rooms.regions()}
    for cell, word in board.clues:
        lowering.exactly((other + 1 for other in cells_of[rooms.at[cell]]), int(word))
    return lowering.finished()
