"""Takuzu and Tango as a model."""

from itertools import combinations

from starcert_puzzles.families.takuzu.puzzle import Takuzu
from starcert_puzzles.grid import column_name

from ..model import Model, Unit, given_clauses


def model(puzzle: Takuzu) -> Model:
    width, height = puzzle.shape
    rows = [Unit(range(r * width + 1, (r + 1) * width + 1), width // 2, "row", str(r + 1)) for r in range(height)]
    columns = [Unit(range(c + 1, puzzle.cells + 1, width), height // 2, "column", column_name(c)) for c in range(width)]
    clauses = given_clauses(puzzle.givens, "1")
    for line in rows + columns:
        for a, b, c in zip(line.cells, line.cells[1:], line.cells[2:]):
            clauses += [[a, b, c], [-a, -b, -c]]
    for first, second, same in puzzle.links:
        a, b = first + 1, second + 1 if same else -(second + 1)
        clauses += [[a, -b], [-a, b]]
    parallel = [*combinations(range(height), 2), *combinations(range(height, height + width), 2)]
    return Model(puzzle.cells, rows + columns, (), clauses, parallel if puzzle.distinct_lines else [])
