"""Every solution of a Takuzu, a row at a time: the reference for the C++ enumerator."""

from collections.abc import Callable, Iterator

from starcert_puzzles.families.takuzu.puzzle import Takuzu

Choose = Callable[[list[str]], str]  # picks the value to try first, and pays for the decision
_LONGEST_SCARCE_LINE = 6  # longer lines have more patterns than any grid has lines


def _can_begin(line: str, length: int) -> bool:
    """Whether the last cell of a part of a line breaks no rule of the line."""
    return not line.endswith(("000", "111")) and 2 * line.count(line[-1]) <= length


def _patterns(length: int) -> int:
    """How many different lines of this length there are."""
    lines = [""]
    for _ in range(length):
        lines = [line + value for line in lines for value in "01" if _can_begin(line + value, length)]
    return len(lines)


def solutions(puzzle: Takuzu, choose: Choose) -> Iterator[frozenset[int]]:
    """The 1s of each solution. Cells are filled in reading order."""
    width, height = puzzle.shape
    shorter, longer = sorted(puzzle.shape)
    if puzzle.distinct_lines and shorter <= _LONGEST_SCARCE_LINE and _patterns(shorter) < longer:
        return
    givens = puzzle.given_grid
    signs_before = [[link for link in puzzle.links if link.second == cell] for cell in range(puzzle.cells)]

    def fits(grid: str) -> bool:
        """Whether the last cell of a grid that is filled in reading order breaks no rule."""
        cell = len(grid) - 1
        row, column = grid[cell - cell % width :], grid[cell % width :: width]
        rows_above = [grid[start : start + width] for start in range(0, len(grid) - len(row), width)]
        columns_left = [grid[start::width] for start in range(cell % width)]
        repeats = (len(row) == width and row in rows_above) or (len(column) == height and column in columns_left)
        return (
            givens[cell] in ("?", grid[cell])
            and _can_begin(row, width)
            and _can_begin(column, height)
            and all((grid[link.first] == grid[cell]) == link.same for link in signs_before[cell])
            and not (puzzle.distinct_lines and repeats)
        )

    waiting = [""]
    while waiting:
        grid = waiting.pop()
        if len(grid) == puzzle.cells:
            yield frozenset(cell for cell, value in enumerate(grid) if value == "1")
            continue
        values = [value for value in "01" if fits(grid + value)]
        if len(values) > 1 and choose(values) == "0":
            values.reverse()
        waiting += [grid + value for value in values]
