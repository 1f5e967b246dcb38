"""Singles, locked candidates, subsets and fish: so many things that have just as many places between them."""

from collections.abc import Iterator

from starcert_puzzles.bits import bits_of, members_of
from starcert_puzzles.words import in_full
from starcert_service.grade.technique import Deduction

from .position import Candidates


def hidden_singles(position: Candidates) -> Iterator[Deduction]:
    """Boxes come first, since players see those soonest."""
    side, units = position.side, position.units
    live = [(digit, places) for digit, places in enumerate(position.places) if places]
    for unit in (*range(2 * side, len(units)), *range(2 * side)):
        position.pay(side)
        for digit, places in live:
            if (here := places & units[unit]) and not here & here - 1:
                reason = f"{position.say_digits(1 << digit)} has just one place left in {position.unit_names[unit]}"
                whole_unit = bits_of(cell * side + digit for cell in members_of(units[unit]))
                yield Deduction(position.variables(here, 1 << digit), 0, whole_unit, [unit], reason)


def naked_singles(position: Candidates) -> Iterator[Deduction]:
    """A cell with one candidate."""
    position.pay(len(position.digits))
    for cell, digits in enumerate(position.digits):
        if digits.bit_count() == 1:
            units = [unit for unit, cells in enumerate(position.units) if cells >> cell & 1]
            reason = f"every other digit is ruled out at {position.say_cells(1 << cell)}"
            if unseen := position.unseen_from(cell) & ~digits:
                reason += f" ({position.say_digits(unseen)} by an earlier step)"
            yield Deduction(digits << cell * position.side, 0, 0, units, reason)


def locked(position: Candidates, from_line: bool) -> Iterator[Deduction]:
    """A digit's places in one unit all lie in a second."""
    units, names, lines = position.units, position.unit_names, 2 * position.side
    for unit in range(lines) if from_line else range(lines, len(units)):
        for digit, places in enumerate(position.places):
            position.pay(3)
            here = places & units[unit]
            if not here or not places & position.seen_by_all(members_of(here)):
                continue
            for other in (other for other, cells in enumerate(units) if not here & ~cells and places & cells & ~here):
                reason = (
                    f"in {names[unit]}, {position.say_digits(1 << digit)} can only be at "
                    f"{position.say_cells(here, 'or')}, in {names[other]}"
                )
                pattern = position.variables(here, 1 << digit)
                yield position.removing(units[other] & ~here, 1 << digit, pattern, [unit, other], reason)


def _tight_sets(position: Candidates, options: dict[int, int], size: int) -> list[tuple[int, int]]:
    """Each set of so many keys whose options are just as many in all, with those options."""
    sets = [(0, 0)]
    for key, own in options.items():
        if 0 < own.bit_count() <= size:
            position.pay(len(sets))
            grown = ((keys | 1 << key, union | own) for keys, union in sets if keys.bit_count() < size)
            sets += [(keys, union) for keys, union in grown if union.bit_count() <= size]
    return [(keys, union) for keys, union in sets if keys.bit_count() == size == union.bit_count()]


def naked(position: Candidates, size: int) -> Iterator[Deduction]:
    """Some cells of a unit have only as many digits between them."""
    for unit, members in enumerate(position.units):
        for cells, digits in _tight_sets(position, {it: position.digits[it] for it in members_of(members)}, size):
            if position.variables(members & ~cells, digits):
                reason = (
                    f"{position.say_cells(cells)} can only hold {position.say_digits(digits)}, "
                    f"which uses those up in {position.unit_names[unit]}"
                )
                yield position.removing(members & ~cells, digits, position.variables(cells, digits), [unit], reason)


def hidden(position: Candidates, size: int) -> Iterator[Deduction]:
    """Some digits have only as many places in a unit between them."""
    for unit, members in enumerate(position.units):
        for digits, cells in _tight_sets(position, dict(enumerate(it & members for it in position.places)), size):
            if position.variables(cells, ~digits):
                reason = (
                    f"in {position.unit_names[unit]}, {position.say_digits(digits)} can only be at "
                    f"{position.say_cells(cells)}, which fills those"
                )
                yield position.removing(cells, ~digits, position.variables(cells, digits), [unit], reason)


def fish(position: Candidates, size: int) -> Iterator[Deduction]:
    """A digit's places in some rows lie in as many columns, or the other way round."""
    side, units = position.side, position.units
    rows, columns = range(side), range(side, 2 * side)
    for digit, places in enumerate(position.places):
        for lines, crossing in ((rows, columns), (columns, rows)):
            position.pay(side * side)
            met = {line: bits_of(it for it in crossing if places & units[line] & units[it]) for line in lines}
            for base, cover in _tight_sets(position, met, size):
                inside, covered = (sum(units[line] for line in members_of(it)) for it in (base, cover))
                if places & covered & ~inside:
                    said = [in_full(position.unit_names[line] for line in members_of(it)) for it in (base, cover)]
                    reason = f"{said[0]} must take the {position.say_digits(1 << digit)}s of {said[1]}"
                    pattern, used = position.variables(inside, 1 << digit), list(members_of(base | cover))
                    yield position.removing(covered & ~inside, 1 << digit, pattern, used, reason)
