"""Tiles. A 2x2 block holds at most one star. If two adjacent lines' open cells fit in just as many
blocks as the lines need stars, each block holds exactly one, and can be treated as a region. The open
cells of such a block are a *tile*."""

from collections.abc import Iterator
from itertools import groupby

from starcert_service.grade.technique import Deduction

from .position import StarPosition, stars_in_words
from .sight import is_domino

Tiles = dict[int, int]  # from each tile to the first of the two lines that gave it


def _all_tiles(position: StarPosition) -> Tiles:
    opens, needs = position.opens, position.needs
    rows, columns = position.axes
    tiles: Tiles = {}
    for lines, crossing_lines in ((rows, columns), (columns, rows)):
        for line in lines[:-1]:
            band = opens[line] | opens[line + 1]
            need = needs[line] + needs[line + 1]
            if not band or band.bit_count() > 4 * need:  # too many cells for `need` blocks
                continue
            key = (band, need, line)
            if key not in position.known_tilings:
                position.known_tilings[key] = _tiles_of_band(position, band, need, crossing_lines)
            for tile in position.known_tilings[key]:
                tiles.setdefault(tile, line)
    return tiles


def _tiles_of_band(position: StarPosition, band: int, need: int, crossing_lines: range) -> list[int]:
    """The tiles of two adjacent lines; none, unless it takes just `need` blocks to cover their open cells."""
    position.pay(position.n)
    # The crossing lines cut the band into slices. Empty slices part it into runs, and a block covers two slices.
    slices = [band & position.units[line] for line in crossing_lines]
    runs = [list(run) for has_cells, run in groupby(slices, bool) if has_cells]
    blocks = sum((len(run) + 1) // 2 for run in runs)
    if blocks != need:
        return []
    tiles = []
    for run in runs:
        # A run of odd length can be tiled from either end.
        for ordered in (run, run[::-1]):
            for start in range(0, len(run), 2):
                tiles.append(sum(ordered[start : start + 2]))
    return tiles


def _why_a_star(position: StarPosition, tile: int, line: int) -> str:
    need = position.needs[line] + position.needs[line + 1]
    where = "among" if tile.bit_count() > 1 else "at"
    return (
        f"{position.say_units([line, line + 1])} need {stars_in_words(need)} from just as many 2x2 blocks, "
        f"which puts a star {where} {position.say(tile)}"
    )


def single_cell(position: StarPosition) -> Iterator[Deduction]:
    """A tile holds a star, so a tile of one cell has it there."""
    for tile, line in position.cached(_all_tiles).items():
        if tile.bit_count() == 1:
            band = position.opens[line] | position.opens[line + 1]
            yield Deduction(tile, 0, band, [line, line + 1], _why_a_star(position, tile, line))


def sees_tile(position: StarPosition, dominoes_only: bool) -> Iterator[Deduction]:
    """A tile holds a star. A cell that sees all of the tile sees that star, so it is a dot."""
    for tile, line in position.cached(_all_tiles).items():
        if dominoes_only and not is_domino(position, tile):
            continue
        dots = position.seeing_all(tile)
        if dots:
            reason = f"{_why_a_star(position, tile, line)}; no star may see all of those"
            yield Deduction(0, dots, tile, [line, line + 1], reason)


def inside_region(position: StarPosition) -> Iterator[Deduction]:
    """A tile lies within a region that needs one star. The tile holds that star, so the rest of the region is dots."""
    tiles = position.cached(_all_tiles)
    if not tiles:
        return
    for unit, cells, need in position.live:
        if need == 1 and unit >= position.first_region:
            yield from _supply(position, tiles, [unit], cells, need)


def supply_unit(position: StarPosition) -> Iterator[Deduction]:
    """A unit contains as many separate tiles as it needs stars. Each holds one, so the rest of the unit is dots."""
    tiles = position.cached(_all_tiles)
    if not tiles:
        return
    for unit, cells, need in position.live:
        yield from _supply(position, tiles, [unit], cells, need)


def fill_lines(position: StarPosition, fewest: int, most: int) -> Iterator[Deduction]:
    """Two adjacent lines need `fewest` to `most` stars, and contain as many separate tiles of other lines.

    Each tile holds one of those stars, so the rest of the two lines is dots.
    """
    tiles = position.cached(_all_tiles)
    if not tiles:
        return
    for lines in position.axes:
        for line in lines[:-1]:
            need = position.needs[line] + position.needs[line + 1]
            if fewest <= need <= most:
                band = position.opens[line] | position.opens[line + 1]
                yield from _supply(position, tiles, [line, line + 1], band, need)


def _supply(position: StarPosition, tiles: Tiles, units: list[int], cells: int, need: int) -> Iterator[Deduction]:
    """Where `need` separate tiles lie within `cells`, the open cells of `units`, the rest of those is dots."""
    outside = ~cells
    # Two lines are never set against the tiles that they gave themselves.
    inside = [tile for tile, line in tiles.items() if not tile & outside and units != [line, line + 1]]
    for chosen in _disjoint_tiles(position, inside, need):
        covered = sum(chosen)
        dots = cells & ~covered
        if dots:
            whys = "; ".join(_why_a_star(position, tile, tiles[tile]) for tile in chosen)
            lines = [line for tile in chosen for line in (tiles[tile], tiles[tile] + 1)]
            distinct_lines = list(dict.fromkeys(lines))
            reason = f"{whys}; that fills {position.say_units(units)}"
            yield Deduction(0, dots, covered, distinct_lines + units, reason)


def _disjoint_tiles(position: StarPosition, tiles: list[int], count: int) -> Iterator[list[int]]:
    """Each choice of `count` of these tiles that share no cell."""
    position.pay(len(tiles))
    if len(tiles) < count:
        return
    for index, tile in enumerate(tiles):
        if count > 1:
            later = [other for other in tiles[index + 1 :] if not other & tile]
            for others in _disjoint_tiles(position, later, count - 1):
                yield [tile, *others]
        else:
            yield [tile]
