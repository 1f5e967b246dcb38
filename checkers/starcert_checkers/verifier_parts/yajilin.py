"""The rules of Yajilin"""

from typing import Any

from .board import NUMBER, Board, GenreLowering
from .registry import family
from .rules import Rules
from .shapes import lower_line


@family("yajilin")
def yajilin(grid: Any, givens: Any) -> Rules:
    """The loop visits each empty cell that is not shaded. An arrow counts the shaded cells in its direction."""
    board = Board(grid, rf"({NUMBER})[nswe]|\?")
    shaded = {cell: variable for variable, cell in enumerate(board.empty, 1)}
    pairs = [(first, second) for first, second in board.pairs if first in shaded and second in shaded]
    words = [board.names[cell] for cell in shaded] + [
        f"{board.names[first]}-{board.names[second]}" for first, second in pairs
    ]
    lowering = GenreLowering(words, givens)
    steps = [(first, second, variable) for variable, (first, second) in enumerate(pairs, len(shaded) + 1)]
    lower_line(lowering, steps, {cell: -variable for cell, variable in shaded.items()})
    lowering.add_clauses([-shaded[first], -shaded[second]] for first, second in pairs)
    for cell, word in board.clues:
        if word != "?":
            lowering.exactly((shaded[it] for it in board.ray(cell, word[-1]) if it in shaded), int(word[:-1]))
    return lowering.finished()
