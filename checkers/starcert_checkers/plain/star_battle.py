"""Every solution of a Star Battle puzzle, by plain backtracking: the reference for the C++ enumerators."""

from collections.abc import Callable, Iterator

from starcert_puzzles.families.star_battle.puzzle import StarBattle

Cells = frozenset[int]
Choose = Callable[[list[int]], int]  # picks the cell to branch on, and pays for the decision


def _units_of(puzzle: StarBattle) -> list[Cells]:
    n, cells = puzzle.size, range(puzzle.cells)
    units = [Cells(cell for cell in cells if cell // n == row) for row in range(n)]
    units += [Cells(cell for cell in cells if cell % n == column) for column in range(n)]
    for board in puzzle.boards:
        labels = sorted(set(board) - {"*"})
        if len(labels) > 1:
            units += [Cells(cell for cell in cells if board[cell] == label) for label in labels]
    return units


def _neighbours(cell: int, n: int) -> Cells:
    row, column = divmod(cell, n)
    return Cells(
        r * n + c
        for r in range(max(row - 1, 0), min(row + 2, n))
        for c in range(max(column - 1, 0), min(column + 2, n))
        if (r, c) != (row, column)
    )


def solutions(puzzle: StarBattle, choose: Choose) -> Iterator[Cells]:
    """The stars of each solution. It always works on the unit with the fewest cells to spare."""
    units = _units_of(puzzle)
    around = [_neighbours(cell, puzzle.size) for cell in range(puzzle.cells)]

    def need(unit: Cells, stars: Cells) -> int:
        return puzzle.stars - len(unit & stars)

    def with_star(stars: Cells, free: Cells, cell: int) -> tuple[Cells, Cells]:
        stars |= {cell}
        full = [unit for unit in units if cell in unit and need(unit, stars) == 0]
        return stars, free.difference({cell}, around[cell], *full)

    def extend(stars: Cells, free: Cells) -> Iterator[Cells]:
        while unfinished := [unit for unit in units if need(unit, stars) > 0]:
            spare = [len(unit & free) - need(unit, stars) for unit in unfinished]
            if min(spare) < 0:
                return
            options = sorted(unfinished[spare.index(min(spare))] & free)
            if min(spare) == 0:
                stars, free = with_star(stars, free, options[0])
            else:
                cell = choose(options)
                yield from extend(*with_star(stars, free, cell))
                free -= {cell}
        yield stars

    givens = puzzle.given_grid
    stars = Cells()
    free = Cells(cell for cell, label in enumerate(puzzle.boards[0]) if label != "*" and givens[cell] != ".")
    for cell in range(puzzle.cells):
        if givens[cell] == "x":
            if cell not in free:
                return
            stars, free = with_star(stars, free, cell)
    yield from extend(stars, free)
