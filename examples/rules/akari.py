"""Akari: place lamps so that every open cell is lit, and no lamp shines on another.

A wall is x, or the number of lamps beside it.
"""

from collections.abc import Sequence
from itertools import groupby

import starcert

PUZZLE = """
. . . x x x .
. . . . . . .
1 . . 2 . . .
. . . . . . .
. . . x . . 2
. . . . . . .
. 2 x x . . .
"""


def akari(rows: Sequence[Sequence[str]]) -> starcert.Model:
    """A lamp shines along its row and its column, as far as a wall."""
    height, width = len(rows), len(rows[0])
    walls = {(r, c) for r in range(height) for c in range(width) if rows[r][c] not in ".-"}
    model = starcert.Model()
    lamps = model.boolean_grid(height, width, blocked=walls, symbol="*")

    lines = [[(r, c) for c in range(width)] for r in range(height)]
    lines += [[(r, c) for r in range(height)] for c in range(width)]
    lit_by: dict[tuple[int, int], list[starcert.Literal]] = {cell: [] for cell in lamps}
    for line in lines:
        for is_wall, cells in groupby(line, walls.__contains__):
            corridor = [] if is_wall else list(cells)
            in_corridor = lamps.at(corridor)
            if len(corridor) > 1:
                model.rule(model.count(in_corridor) <= 1)
            for cell in corridor:
                lit_by[cell] += in_corridor
    model.rule(map(model.any_of, lit_by.values()))

    for r, c in sorted(walls):
        if rows[r][c].isdigit():
            model.clue(
                f"the {rows[r][c]} at {lamps.name((r, c))}", model.count(lamps.beside((r, c))) == int(rows[r][c])
            )
            lamps.write((r, c), rows[r][c])
    return model


if __name__ == "__main__":
    puzzle = akari([line.split() for line in PUZZLE.strip().splitlines()])
    result = starcert.certify(puzzle)
    print(result.verdict, starcert.draw(puzzle, result.solution), sep="\n")
