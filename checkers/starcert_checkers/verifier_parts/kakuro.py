"""The rules of Kakuro"""

from itertools import takewhile
from typing import Any

from .board import Board, GenreLowering
from .refusal import need
from .registry import family
from .rules import Rules
from .shapes import lower_cage


@family("kakuro")
def kakuro(grid: Any, givens: Any) -> Rules:
    """A block's word is the sum below it, a comma, and the sum to its right. No run repeats a digit."""
    board = Board(grid, "#|([1-9][0-9]?)?,([1-9][0-9]?)?")
    digits = {cell: range(9 * at + 1, 9 * at + 10) for at, cell in enumerate(board.empty)}
    lowering = GenreLowering([f"{board.names[cell]}={digit}" for cell in digits for digit in "123456789"], givens)
    for literals in digits.values():
        lowering.one_of(list(literals))
    totals = {}
    for cell, word in board.clues:
        for direction, total in zip("se", word.strip("#").split(",")):
            if total:
                run = tuple(takewhile(digits.__contains__, board.ray(cell, direction)))
                need(run, "a sum has no run")
                totals[direction, run] = int(total)
    for direction, lines in (("e", board.rows), ("s", board.columns)):
        for corridor in board.corridors(lines):
            lower_cage(lowering, [digits[cell] for cell in corridor], totals.get((direction, tuple(corridor))))
    return lowering.finished()
