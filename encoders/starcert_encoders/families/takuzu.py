"""Takuzu and Tango as a model."""

from itertools import combinations

from starcert_puzzles.families.takuzu.puzzle import Link, Takuzu
from starcert_puzzles.grid import column_name

from ..model import Clause, Model, Unit, given_clauses


def model(puzzle: Takuzu) -> Model:
    """Variable c is true if cell c, counted from 1, holds a 1."""
    width, height = puzzle.shape
    cells = range(1, width * height + 1)
    rows = [Unit(cells[row * width : (row + 1) * width], width // 2, "row", str(row + 1)) for row in range(height)]
    columns = [Unit(cells[column::width], height // 2, "column", column_name(column)) for column in range(width)]
    clauses = given_clauses(puzzle.givens, "1")
    for line in rows + columns:
        for a, b, c in zip(line.variables, line.variables[1:], line.variables[2:]):
            clauses += [[a, b, c], [-a, -b, -c]]
    for link in puzzle.links:
        clauses += sign_clauses(link)
    parallel = [*combinations(range(height), 2), *combinations(range(height, height + width), 2)]
    return Model(len(cells), rows + columns, clauses=clauses, differing=parallel if puzzle.distinct_lines else [])


def sign_clauses(link: Link) -> list[Clause]:
    """The two cells are alike, or they differ."""
    a, b = link.first + 1, link.second + 1
    return [[a, -b], [-a, b]] if link.same else [[a, b], [-a, -b]]
