"""A model as clauses. Variables beyond the cells are helpers."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations

from .model import Clause, Model


@lru_cache(maxsize=64)
def touching(blocks: tuple[tuple[int, ...], ...]) -> list[Clause]:
    return list(dict.fromkeys((-a, -b) for block in blocks for a, b in combinations(block, 2)))


def differences(model: Model, top: int) -> list[Clause]:
    """Units with equal totals differ exactly if, somewhere, the first is on and the second off."""
    clauses: list[Clause] = []
    for a, b in model.differing:
        helpers = range(top + 1, top + 1 + len(model.units[a].cells))
        for helper, first, second in zip(helpers, model.units[a].cells, model.units[b].cells):
            clauses += [[-helper, first], [-helper, -second], [helper, -first, second]]
        clauses.append(list(helpers))
        top = helpers[-1]
    return clauses


def pure_cnf(model: Model) -> list[Clause]:
    """With sequential counters for the units. They propagate as strongly as the counts that they stand for."""
    from pysat.card import CardEnc, EncType

    clauses, top = [*model.clauses, *touching(model.blocks)], model.cells
    for unit in model.units:
        if unit.total > len(unit.cells):  # CardEnc would raise
            clauses += [[unit.cells[0]], [-unit.cells[0]]]
            continue
        counter = CardEnc.equals(list(unit.cells), unit.total, top_id=top, encoding=EncType.seqcounter)
        clauses += counter.clauses
        top = max(top, counter.nv)
    return clauses + differences(model, top)


def dimacs(clauses: list[Clause], cells: int, comments: Iterable[str] = ()) -> str:
    top = max([cells, *(abs(lit) for clause in clauses for lit in clause)])
    notes = [*comments, f"variables 1 to {cells} are the cells, row by row; true is a star, or a 1"]
    lines = [*(f"c {' '.join(note.split())}" for note in notes), f"p cnf {top} {len(clauses)}"]
    return "\n".join([*lines, *(" ".join(map(str, [*clause, 0])) for clause in clauses), ""])
