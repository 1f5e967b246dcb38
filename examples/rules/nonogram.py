"""Nonogram: shade cells so that each row and each column has runs of the stated lengths, in order."""

from collections.abc import Sequence

import starcert

# A key.
ROWS = [[5], [1, 1], [1, 8], [1, 1, 1, 1], [5, 1, 1]]
COLUMNS = [[5], [1, 1], [1, 1], [1, 1], [5], [1], [1], [1], [3], [1], [3], [1]]


def nonogram(rows: Sequence[Sequence[int]], columns: Sequence[Sequence[int]]) -> starcert.Model:
    """Each line's lengths are one clue."""
    model = starcert.Model()
    shaded = model.boolean_grid(len(rows), len(columns))
    for number, (line, lengths) in enumerate(zip(shaded.rows, rows), 1):
        model.clue(f"row {number}", model.runs(line, lengths))
    for number, (line, lengths) in enumerate(zip(shaded.columns, columns), 1):
        model.clue(f"column {number}", model.runs(line, lengths))
    return model


if __name__ == "__main__":
    puzzle = nonogram(ROWS, COLUMNS)
    result = starcert.certify(puzzle)
    print(result.verdict, starcert.draw(puzzle, result.solution), sep="\n")
