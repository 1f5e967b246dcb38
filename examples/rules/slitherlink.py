"""Slitherlink: draw one loop along the grid's lines. A number says how many sides of its cell the loop takes."""

from collections.abc import Sequence

import starcert

PUZZLE = """
. 2 . 2 2 2
. 2 . . . 2
2 . . . 3 .
2 . 3 . . 2
. 3 . . . 2
. . 2 3 1 .
"""


def slitherlink(rows: Sequence[Sequence[str]]) -> starcert.Model:
    """A solution is the cells inside the loop. The loop runs wherever an inside cell meets an outside one."""
    height, width = len(rows), len(rows[0])
    model = starcert.Model()
    inside = model.boolean_grid(height, width)

    def side_between(first: tuple[int, int], second: tuple[int, int]) -> starcert.Literal:
        cells = inside.at([first, second])
        return model.xor(*cells) if len(cells) == 2 else cells[0]

    # A side goes from one corner to another, and corner (r, c) is the top left of cell (r, c).
    sides = {((r, c), (r, c + 1)): side_between((r - 1, c), (r, c)) for r in range(height + 1) for c in range(width)}
    sides |= {((r, c), (r + 1, c)): side_between((r, c - 1), (r, c)) for r in range(height) for c in range(width + 1)}
    model.rule(model.loop(sides))

    for r, c in inside:
        if rows[r][c].isdigit():
            a, b, d, e = (r, c), (r, c + 1), (r + 1, c), (r + 1, c + 1)
            around = [sides[a, b], sides[a, d], sides[b, e], sides[d, e]]
            model.clue(f"the {rows[r][c]} at {inside.name((r, c))}", model.count(around) == int(rows[r][c]))
            inside.write((r, c), rows[r][c])
    return model


if __name__ == "__main__":
    puzzle = slitherlink([line.split() for line in PUZZLE.strip().splitlines()])
    result = starcert.certify(puzzle)
    print(result.verdict, starcert.draw(puzzle, result.solution), sep="\n")
