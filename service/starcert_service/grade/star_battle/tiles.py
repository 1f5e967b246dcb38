"""Tiles. A 2x2 block holds at most one star. If two adjacent lines' open cells fit in just as many
blocks as the lines need stars, each block holds exactly one, and can be treated as a region."""

from collections.abc import Iterator
from itertools import groupby

from ..technique import Deduction
from .position import StarPosition, stars_in_words
from .sight import is_domino

Tiles = dict[int, int]  # each tile's open cells, and the first line of the band that gave it


def _tiles(at: StarPosition) -> Tiles:
    found: Tiles = {}
    for lines, crossing in (at.axes, at.axes[::-1]):
        for line in lines[:-1]:
            band, need = at.opens[line] | at.opens[line + 1], at.needs[line] + at.needs[line + 1]
            if not band or band.bit_count() > 4 * need:
                continue
            if (band, need, line) not in at.lasting:
                at.pay(at.n)
                runs = [list(run) for filled, run in groupby((band & at.units[it] for it in crossing), bool) if filled]
                tight = sum((len(run) + 1) // 2 for run in runs) == need
                # A run of odd length can be tiled from either end.
                at.lasting[band, need, line] = [
                    sum(way[start : start + 2])
                    for run in (runs if tight else [])
                    for way in (run, run[::-1])
                    for start in range(0, len(run), 2)
                ]
            for tile in at.lasting[band, need, line]:
                found.setdefault(tile, line)
    return found


def _why(at: StarPosition, tile: int, line: int) -> str:
    need = at.needs[line] + at.needs[line + 1]
    return (
        f"{at.say_units([line, line + 1])} need {stars_in_words(need)} from just as many 2x2 blocks, "
        f"which puts a star {'among' if tile & tile - 1 else 'at'} {at.say(tile)}"
    )


def single_cell(at: StarPosition) -> Iterator[Deduction]:
    for tile, line in at.current(_tiles).items():
        if tile.bit_count() == 1:
            yield Deduction(tile, 0, at.opens[line] | at.opens[line + 1], [line, line + 1], _why(at, tile, line))


def sees_tile(at: StarPosition, dominoes: bool) -> Iterator[Deduction]:
    for tile, line in at.current(_tiles).items():
        if (not dominoes or is_domino(at, tile)) and (dots := at.seeing_all(tile)):
            yield Deduction(0, dots, tile, [line, line + 1], f"{_why(at, tile, line)}; no star may see all of those")


def _disjoint(at: StarPosition, tiles: list[int], count: int) -> Iterator[list[int]]:
    at.pay(len(tiles))
    for index, tile in enumerate(tiles if len(tiles) >= count else []):
        rests = _disjoint(at, [it for it in tiles[index + 1 :] if not it & tile], count - 1) if count > 1 else [[]]
        yield from ([tile, *rest] for rest in rests)


def _supply(at: StarPosition, units: list[int], cells: int, need: int) -> Iterator[Deduction]:
    tiles: Tiles = at.current(_tiles)
    inside = [tile for tile in tiles if not tile & ~cells and [tiles[tile], tiles[tile] + 1] != units]
    for chosen in _disjoint(at, inside, need):
        if dots := cells & ~sum(chosen):
            whys = "; ".join(_why(at, tile, tiles[tile]) for tile in chosen)
            bands = dict.fromkeys(line for tile in chosen for line in (tiles[tile], tiles[tile] + 1))
            yield Deduction(0, dots, sum(chosen), [*bands, *units], f"{whys}; that fills {at.say_units(units)}")


def inside_region(at: StarPosition) -> Iterator[Deduction]:
    for unit, cells, need in at.live if at.current(_tiles) else []:
        if need == 1 and unit >= 2 * at.n:
            yield from _supply(at, [unit], cells, 1)


def supply_unit(at: StarPosition) -> Iterator[Deduction]:
    for unit, cells, need in at.live if at.current(_tiles) else []:
        yield from _supply(at, [unit], cells, need)


def fill_lines(at: StarPosition, fewest: int, most: int) -> Iterator[Deduction]:
    for lines in at.axes if at.current(_tiles) else []:
        for line in lines[:-1]:
            if fewest <= (need := at.needs[line] + at.needs[line + 1]) <= most:
                yield from _supply(at, [line, line + 1], at.opens[line] | at.opens[line + 1], need)
