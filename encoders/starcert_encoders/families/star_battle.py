"""Star Battle as a model."""

from collections.abc import Iterator
from functools import cache, lru_cache, partial
from itertools import combinations_with_replacement
from math import comb

from starcert_puzzles.families.star_battle.puzzle import StarBattle
from starcert_puzzles.grid import column_name

from ..model import Clause, Model, Multipliers, Unit, given_clauses

MOST_BAND_CLAUSES = 500  # for one band; a looser band has more, and they say less


def model(puzzle: StarBattle) -> Model:
    """Variable c is true if cell c, counted from 1, holds a star."""
    size, stars = puzzle.size, puzzle.stars
    units = list(_lines(size, stars))
    for number, board in enumerate(puzzle.boards, 1):
        regions: dict[str, list[int]] = {}
        for cell, label in enumerate(board, 1):
            regions.setdefault(label, []).append(cell)
        voids = regions.pop("*", [])  # the same on every board
        if len(regions) > 1:
            units += [Unit(cells, stars, "region", label, number) for label, cells in regions.items()]
    clauses = [*([-cell] for cell in voids), *given_clauses(puzzle.givens, "x")]
    return Model(size * size, units, _blocks(size), clauses, implied=partial(_listed_bands, size, stars, len(units)))


@cache
def _lines(size: int, stars: int) -> tuple[Unit, ...]:
    cells = range(1, size * size + 1)
    rows = [Unit(cells[row * size : (row + 1) * size], stars, "row", str(row + 1)) for row in range(size)]
    columns = [Unit(cells[column::size], stars, "column", column_name(column)) for column in range(size)]
    return *rows, *columns


@cache
def _blocks(size: int) -> tuple[tuple[int, ...], ...]:
    """Two cells touch exactly if some 2x2 block holds both."""
    corners = (row * size + column + 1 for row in range(size - 1) for column in range(size - 1))
    return tuple((cell, cell + 1, cell + size, cell + size + 1) for cell in corners)


@lru_cache(maxsize=4)
def _listed_bands(size: int, stars: int, units: int) -> list[tuple[Clause, Multipliers]]:
    """Working them out takes longer than most searches, and a book has few shapes."""
    return list(_bands(size, stars, units))


def _bands(size: int, stars: int, units: int) -> Iterator[tuple[Clause, Multipliers]]:
    """Two adjacent lines hold 2k stars. Any 2k - 1 blocks along them hold fewer, so the rest holds one."""
    blocks = 2 * stars - 1
    spare = size - 2 * blocks  # places along the band that the blocks leave uncovered
    if spare < 0 or comb(blocks + spare, spare) > MOST_BAND_CLAUSES:
        return
    # For rows and for columns: the first one's rule number, and the steps across and along them in cells.
    directions = ((1, size, 1), (size + 1, 1, size))
    for blocks_before in combinations_with_replacement(range(blocks + 1), spare):
        uncovered = [2 * before + at for at, before in enumerate(blocks_before)]
        block_starts = [place for place in range(size) if place not in uncovered][::2]
        for line in range(size - 1):
            for first_rule, across, along in directions:
                step = {first_rule + line: -1, first_rule + line + 1: -1}
                for place in block_starts:
                    row, column = divmod(line * across + place * along, size)
                    step[units + row * (size - 1) + column + 1] = 1
                yield [(line + side) * across + place * along + 1 for place in uncovered for side in (0, 1)], step
