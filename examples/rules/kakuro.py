"""Kakuro: fill the open cells with 1 to 9, so that each run adds up to its clue and repeats no digit.

An open cell is 0. A clue is written down,across, and either number may be left out.
"""

from collections.abc import Sequence
from itertools import count, takewhile

import starcert

PUZZLE = """
-     15,   21,   -     32,   11,
,14   0     0     6,8   0     0
,32   0     0     0     0     0
-     3,12  0     0     0     15,
,16   0     0     0     0     0
,6    0     0     ,15   0     0
"""


def kakuro(rows: Sequence[Sequence[str]]) -> starcert.Model:
    """That a run repeats no digit is a rule, and its sum is a clue."""
    height, width = len(rows), len(rows[0])
    walls = {(r, c) for r in range(height) for c in range(width) if rows[r][c] != "0"}
    model = starcert.Model()
    digits = model.integer_grid(height, width, 1, 9, blocked=walls)

    for r, c in sorted(walls):
        down, _, across = rows[r][c].strip("-.").partition(",")
        for total, direction, (dr, dc) in ((down, "down", (1, 0)), (across, "across", (0, 1))):
            run = digits.at(takewhile(digits.__contains__, ((r + n * dr, c + n * dc) for n in count(1))))
            if len(run) > 1:
                model.rule(model.different(run))
            if total:
                model.clue(f"{total} {direction} from {digits.name((r, c))}", model.sum(run) == int(total))
                digits.write((r, c), f"{down}\\{across}")
    return model


if __name__ == "__main__":
    puzzle = kakuro([line.split() for line in PUZZLE.strip().splitlines()])
    result = starcert.certify(puzzle)
    print(result.verdict, starcert.draw(puzzle, result.solution), sep="\n")
