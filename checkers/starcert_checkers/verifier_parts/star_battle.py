"""The rules of Star Battle"""

import math
import string
from collections import defaultdict
from functools import cache
from typing import Any

from .grids import cell_by_cell, given_clauses, grid_lines
from .refusal import is_text, need
from .registry import family
from .rules import Count, Rules


@cache
def no_touching(size: int) -> list[Count]:
    """Two cells touch exactly if some 2x2 block holds both."""
    corners = (row * size + column + 1 for row in range(size - 1) for column in range(size - 1))
    return [Count([cell, cell + 1, cell + size, cell + size + 1], 1, exact=False) for cell in corners]


@family("star_battle")
def star_battle(boards: Any, stars: Any, givens: Any) -> Rules:
    """So many stars in each row, column and region of every board, and none touching."""
    need(isinstance(boards, list) and 1 <= len(boards) <= 16, "a puzzle has 1 to 16 boards")
    need(all(is_text(board, r"[A-Za-z0-9*]{1,1024}") for board in boards), "a board is not a string of labels")
    need(type(stars) is int and 1 <= stars <= 1_000_000, "the star count is out of range")
    size = math.isqrt(len(boards[0]))
    voids = [cell for cell, label in enumerate(boards[0], 1) if label == "*"]
    units = list(grid_lines(size, size))
    digest_lines = [str(stars), givens]
    for board in boards:
        regions = defaultdict(list)
        for cell, label in enumerate(board, 1):
            regions[label].append(cell)
        need(len(board) == size * size and regions.pop("*", []) == voids, "the boards do not share one square grid")
        need(len(regions) in (1, size), "a board has the wrong number of regions")
        if len(regions) > 1:
            units += regions.values()
        renaming = dict(zip(regions, string.ascii_uppercase + string.ascii_lowercase))
        digest_lines.append(board.translate(str.maketrans(renaming)))
    counts = [Count(unit, stars, True) for unit in units] + no_touching(size)
    clauses = [[-cell] for cell in voids] + given_clauses(givens, size * size, ".x")
    cells = size * size
    return Rules(cells, cells, counts, list(clauses), cell_by_cell(cells, ".x"), 1, digest_lines=digest_lines)
