"""The rules of Shikaku"""

from typing import Any

from .board import Board, GenreLowering
from .registry import family
from .rules import Rules


def rectangles_around(
    board: Board, cell: int, area: int | None, clues_in_rows: list[int]
) -> list[tuple[int, int, int, int]]:
    """Each of that area, or of any, with no other clue: its height, its width, its top and its left."""
    row, column = divmod(cell, board.width)
    found = []
    for height in range(1, board.height + 1):
        widths = range(1, board.width + 1) if area is None else [area // height] * (area % height == 0)
        for width in widths:
            for top in range(max(0, row - height + 1), min(row, board.height - height) + 1):
                for left in range(max(0, column - width + 1), min(column, board.width - width) + 1):
                    columns = (1 << width) - 1 << left
                    if sum((clues & columns).bit_count() for clues in clues_in_rows[top : top + height]) == 1:
                        found.append((height, width, top, left))
    return found


@family("shikaku")
def shikaku(grid: Any, givens: Any) -> Rules:
    """Each cell is in one rectangle. Two neighbours have a border between them, unless they are in the same."""
    board = Board(grid, r"[1-9][0-9]{0,3}|\?")
    lowering = GenreLowering([f"{board.names[first]}|{board.names[second]}" for first, second in board.pairs], givens)
    clues_in_rows = [0] * board.height  # a bit for each column
    for cell, _ in board.clues:
        clues_in_rows[cell // board.width] |= 1 << cell % board.width
    covering: list[list[int]] = [[] for _ in board.cells]
    for cell, word in board.clues:
        rectangles = rectangles_around(board, cell, None if word == "?" else int(word), clues_in_rows)
        for helper, (height, width, top, left) in zip(lowering.new_variables(len(rectangles)), rectangles):
            lowering.grow(height * width)
            for row in board.rows[top : top + height]:
                for inside in row[left : left + width]:
                    covering[inside].append(helper)
    for helpers in covering:
        lowering.one_of(helpers)
    for border, (first, second) in enumerate(board.pairs, 1):
        lowering.one_of([border, *sorted(set(covering[first]).intersection(covering[second]))])
    return lowering.finished()
