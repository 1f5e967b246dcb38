"""The rules of Nurikabe"""

from typing import Any

from .board import EMPTY, Board, GenreLowering
from .registry import family
from .rules import Rules


def within_reach(board: Board, start: int, size: int) -> list[int]:
    """The cells that an island of this size could hold, without touching another clue."""
    reached, latest = {start}, [start]
    for _ in range(size - 1):
        onward = {other for cell in latest for other in board.beside[cell]} - reached
        latest = [
            it for it in onward if all(board.at[near] == EMPTY or near == start for near in (it, *board.beside[it]))
        ]
        reached.update(latest)
        if not latest:
            break
    return sorted(reached)


@family("nurikabe")
def nurikabe(grid: Any, givens: Any) -> Rules:
    """Each unshaded cell is on one island. An island hangs together, has its size, and touches no other."""
    board = Board(grid, r"[1-9][0-9]{0,3}|\?")
    lowering = GenreLowering(board.names, givens)
    lowering.sea(board)
    owners = [[cell + 1] for cell in board.cells]
    for start, word in board.clues:
        cells = within_reach(board, start, len(board.at) if word == "?" else int(word))
        holds = dict(zip(cells, lowering.new_variables(len(cells))))
        lowering.clause([holds[start]])
        if word != "?":
            lowering.exactly(holds.values(), int(word))
        for cell, helper in holds.items():
            owners[cell].append(helper)
            for other in board.beside[cell]:
                lowering.clauses.append([-helper, other + 1, holds[other]] if other in holds else [-helper, other + 1])
        lowering.one_piece(holds, ((cell, other) for cell in cells for other in board.beside[cell] if cell < other))
    for literals in owners:
        lowering.one_of(literals)
    return lowering.finished()
