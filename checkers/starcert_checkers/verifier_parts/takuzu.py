"""The rules of Takuzu and Tango"""

import string
from itertools import pairwise
from typing import Any

from .grids import cell_by_cell, given_clauses, grid_lines
from .refusal import need
from .registry import family
from .rules import Count, Rules


def sign_clauses(width: int, height: int, signs: list[Any]) -> list[list[int]]:
    """The cells beside = are alike, and those beside x differ."""
    columns = [*string.ascii_uppercase, "AA", "AB", "AC", "AD", "AE", "AF"][:width]
    names = dict(enumerate((f"{column}{row + 1}" for row in range(height) for column in columns), 1))
    neighbours = [pair for line in grid_lines(width, height) for pair in pairwise(line)]
    cells_beside = {f"{names[a]}{mark}{names[b]}": (a, b) for a, b in neighbours for mark in "=x"}
    need(all(isinstance(sign, str) and sign in cells_beside for sign in signs), "a sign is not between neighbours")
    need(all(cells_beside[sign] < cells_beside[after] for sign, after in pairwise(signs)), "the signs are not in order")
    clauses = []
    for sign in signs:
        a, b = cells_beside[sign]
        clauses += [[a, -b], [-a, b]] if "=" in sign else [[a, b], [-a, -b]]
    return clauses


@family("takuzu")
def takuzu(width: Any, height: Any, givens: Any, signs: Any, distinct_lines: Any) -> Rules:
    """Half of each line is 1s, no three in a row are alike, and every sign holds."""
    need(all(type(side) is int and side in range(2, 33, 2) for side in (width, height)), "a side is not allowed")
    need(isinstance(signs, list) and type(distinct_lines) is bool, "the signs or the rule of lines are malformed")
    lines = grid_lines(width, height)
    counts = [Count(line, len(line) // 2, exact=True) for line in lines]
    triples = [line[at : at + 3] for line in lines for at in range(len(line) - 2)]
    clauses = given_clauses(givens, width * height, "01")
    clauses += triples + [[-cell for cell in triple] for triple in triples]
    clauses += sign_clauses(width, height, signs)
    digest_lines = [f"{width}x{height}", givens, " ".join(signs), "distinct" if distinct_lines else "any"]
    cells = width * height
    distinct = (height, width) if distinct_lines else (0, 0)
    return Rules(cells, cells, counts, list(clauses), cell_by_cell(cells, "01"), 1, (), distinct, digest_lines)
