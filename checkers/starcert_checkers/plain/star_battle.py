"""Every solution of a Star Battle puzzle, by plain backtracking: the reference for the C++ enumerators."""

from collections.abc import Callable, Iterator

from starcert_puzzles.families.star_battle.puzzle import StarBattle

Cells = frozenset[int]
Choose = Callable[[list[int]], int]  # picks the cell to branch on, and pays for the decision


def units_of(puzzle: StarBattle) -> list[Cells]:
    n, cells = puzzle.size, range(puzzle.cells)
    units = [Cells(cell for cell in cells if cell // n == row) for row in range(n)]
    units += [Cells(cell for cell in cells if cell % n == column) for column in range(n)]
    for board in puzzle.boards:
        labels = sorted(set(board) - {"*"})
        if len(labels) > 1:
            units += [Cells(cell for cell in cells if board[cell] == label) for label in labels]
    return units


def neighbors(cell: int, n: int) -> Cells:
    row, column = divmod(cell, n)
    return Cells(
        r * n + c
        for r in range(max(row - 1, 0), min(row + 2, n))
        for c in range(max(column - 1, 0), min(column + 2, n))
        if (r, c) != (row, column)
    )


def solutions(puzzle: StarBattle, choose: Choose) -> Iterator[Cells]:
    units, k = units_of(puzzle), puzzle.stars
    around = [neighbors(cell, puzzle.size) for cell in range(puzzle.cells)]

    def with_star(stars: Cells, free: Cells, cell: int) -> tuple[Cells, Cells]:
        stars |= {cell}
        full = [unit for unit in units if cell in unit and len(unit & stars) == k]
        return stars, free.difference({cell}, around[cell], *full)

    def extend(stars: Cells, free: Cells) -> Iterator[Cells]:
        while unfinished := [(unit & free, k - len(unit & stars)) for unit in units if len(unit & stars) < k]:
            options, need = min(unfinished, key=lambda unit: len(unit[0]) - unit[1])
            if len(options) < need:
                return
            if len(options) == need:
                stars, free = with_star(stars, free, min(options))
            else:
                cell = choose(sorted(options))
                yield from extend(*with_star(stars, free, cell))
                free -= {cell}
        yield stars

    givens = puzzle.givens or "?" * puzzle.cells
    stars = Cells()
    free = Cells(cell for cell, label in enumerate(puzzle.boards[0]) if label != "*" and givens[cell] != ".")
    for cell in range(puzzle.cells):
        if givens[cell] == "x":
            if cell not in free:
                return
            stars, free = with_star(stars, free, cell)
    yield from extend(stars, free)
