"""Chains: a candidate is supposed, and link by link leads to its own removal."""

from collections.abc import Iterator

from starcert_puzzles.bits import bits_of, members_of
from starcert_puzzles.words import in_full
from starcert_service.grade.technique import Consequence, Deduction

from .position import Candidates

_IN_ITS_CELL = -1  # in the place of a unit


def _strong_links(position: Candidates, in_cells: bool) -> dict[int, dict[int, int]]:
    """For each candidate, those that are true if it is false, each with the unit that says so."""
    side = position.side
    position.pay(side * len(position.units))
    links: dict[int, dict[int, int]] = {}
    pairs = [(_IN_ITS_CELL, digits << cell * side) for cell, digits in enumerate(position.digits) if in_cells]
    for digit, places in enumerate(position.places):
        twice = ((unit, places & cells) for unit, cells in enumerate(position.units))
        pairs += [(unit, position.variables(here, 1 << digit)) for unit, here in twice if here.bit_count() == 2]
    for unit, candidates in pairs:
        if candidates.bit_count() == 2:
            first, second = members_of(candidates)
            links.setdefault(first, {})[second] = links.setdefault(second, {})[first] = unit
    return links


def _rivals(position: Candidates, candidate: int, in_cells: bool) -> int:
    """The candidates that are false if this one is true."""
    cell, digit = divmod(candidate, position.side)
    in_its_cell = position.variables(1 << cell, ~(1 << digit)) if in_cells else 0
    return position.variables(position.peers[cell] & position.places[digit], 1 << digit) | in_its_cell


def of_one_digit(position: Candidates, most_links: int) -> Iterator[Deduction]:
    """With five links, this is a skyscraper, a kite or a turbot fish."""
    return _shortest(position, most_links, in_cells=False)


def of_any_digits(position: Candidates, most_links: int) -> Iterator[Deduction]:
    """It may also go from one digit to another within a cell."""
    return _shortest(position, most_links, in_cells=True)


def _shortest(position: Candidates, most_links: int, in_cells: bool) -> Iterator[Deduction]:
    """Searches breadth first from each candidate that is false, to a true one that shares a rival with it."""
    links = _strong_links(position, in_cells)
    rivals, linked = {it: _rivals(position, it, in_cells) for it in links}, bits_of(links)
    best: list[int] = []
    for start in links:
        paths, tried = [[start]], 1 << start  # each path is false, true, false and so on
        for path in paths:
            if len(path) + 2 > (len(best) - 1 if best else most_links):
                break
            position.pay(8)
            if ends := [true for true in links[path[-1]] if rivals[true] & rivals[start]]:
                best = [*path, ends[0]]
                break
            for true in links[path[-1]]:
                paths += ([*path, true, false] for false in members_of(rivals[true] & linked & ~tried))
                tried |= rivals[true]
    if best:
        yield _told(position, best, links, rivals[best[0]] & rivals[best[-1]])


def _told(position: Candidates, path: list[int], links: dict[int, dict[int, int]], removed: int) -> Deduction:
    def place(candidate: int) -> tuple[str, str]:
        cell, digit = divmod(candidate, position.side)
        return position.say_cells(1 << cell), position.say_digits(1 << digit)

    chain: list[Consequence] = []
    said: list[str] = []
    units = []
    for false, true in zip(path[::2], path[1::2]):
        unit = links[false][true]
        why = "its only other digit" if unit == _IN_ITS_CELL else f"the only other place in {position.unit_names[unit]}"
        units += [unit] * (unit != _IN_ITS_CELL)
        chain += [Consequence(0, 1 << false, "the link before" if chain else ""), Consequence(1 << true, 0, why)]
        said.append(
            "{} is not {}".format(*place(false))
            + (", and " if said else ", then ")
            + "{} is {}".format(*place(true))
            + f" ({why})"
        )
    ends = " or ".join("{} is {}".format(*place(end)) for end in (path[0], path[-1]))
    return Deduction(0, removed, bits_of(set(path)), units, f"if {'; then '.join(said)}. Either way {ends}", chain)


def colouring(position: Candidates) -> Iterator[Deduction]:
    """A digit's places that are linked in pairs take two colours, one of which is true. What sees both is false."""
    links = _strong_links(position, in_cells=False)
    coloured: dict[int, int] = {}
    for start in (start for start in links if start not in coloured):
        cluster, coloured[start] = [start], 0
        for candidate in cluster:
            new = [other for other in links[candidate] if other not in coloured]
            coloured |= dict.fromkeys(new, 1 - coloured[candidate])
            cluster += new
        position.pay(4 * len(cluster))
        cells, seen = [0, 0], [0, 0]
        for candidate in cluster:
            cells[coloured[candidate]] |= 1 << candidate // position.side
            seen[coloured[candidate]] |= position.peers[candidate // position.side]
        digit = 1 << start % position.side
        if position.variables(seen[0] & seen[1], digit):
            units = sorted({unit for candidate in cluster for unit in links[candidate].values()})
            names = in_full(position.unit_names[unit] for unit in units)
            reason = (
                f"{position.say_digits(digit)} has just two places in each of {names}. It is "
                f"at all of {position.say_cells(cells[0])}, or else at all of {position.say_cells(cells[1])}"
            )
            yield position.removing(seen[0] & seen[1], digit, bits_of(cluster), units, reason)
