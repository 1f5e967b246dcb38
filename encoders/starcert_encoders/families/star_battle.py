"""Star Battle as a model."""

from collections.abc import Iterator
from functools import cache, partial
from itertools import combinations_with_replacement
from math import comb

from starcert_puzzles.families.star_battle.puzzle import StarBattle
from starcert_puzzles.grid import column_name

from ..model import Clause, Model, Multipliers, Unit, given_clauses

MOST_BAND_CLAUSES = 500  # for one band; a looser band has more, and they say less


def model(puzzle: StarBattle) -> Model:
    n, k = puzzle.size, puzzle.stars
    units = list(_lines(n, k))
    for number, board in enumerate(puzzle.boards, 1):
        regions: dict[str, list[int]] = {}
        for cell, label in enumerate(board, 1):
            regions.setdefault(label, []).append(cell)
        voids = regions.pop("*", [])
        if len(regions) > 1:
            units += [Unit(cells, k, "region", label, number) for label, cells in regions.items()]
    clauses = [*([-cell] for cell in voids), *given_clauses(puzzle.givens, "x")]
    return Model(n * n, units, _blocks(n), clauses, implied=partial(_bands, n, k, len(units)))


@cache
def _lines(n: int, k: int) -> tuple[Unit, ...]:
    rows = (Unit(range(r * n + 1, r * n + n + 1), k, "row", str(r + 1)) for r in range(n))
    return *rows, *(Unit(range(c + 1, n * n + 1, n), k, "column", column_name(c)) for c in range(n))


@cache
def _blocks(n: int) -> tuple[tuple[int, ...], ...]:
    corners = (r * n + c + 1 for r in range(n - 1) for c in range(n - 1))
    return tuple((cell, cell + 1, cell + n, cell + n + 1) for cell in corners)


def _bands(n: int, k: int, units: int) -> Iterator[tuple[Clause, Multipliers]]:
    """Two adjacent lines hold 2k stars. Any 2k - 1 blocks along them hold fewer, so the rest holds one."""
    blocks, spare = 2 * k - 1, n - 2 * (2 * k - 1)
    if spare < 0 or comb(blocks + spare, spare) > MOST_BAND_CLAUSES:
        return
    for blocks_before in combinations_with_replacement(range(blocks + 1), spare):
        uncovered = [2 * before + at for at, before in enumerate(blocks_before)]
        starts = [place for place in range(n) if place not in uncovered][::2]
        for line in range(n - 1):
            for first_rule, across, along in ((1, n, 1), (n + 1, 1, n)):
                step = {first_rule + line: -1, first_rule + line + 1: -1}
                for place in starts:
                    row, column = divmod(line * across + place * along, n)
                    step[units + row * (n - 1) + column + 1] = 1
                yield [(line + side) * across + at * along + 1 for at in uncovered for side in (0, 1)], step
