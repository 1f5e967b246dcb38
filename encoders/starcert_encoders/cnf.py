"""A model as clauses alone. That takes more variables, which come after the model's own."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations

from .model import Clause, Model


@lru_cache(maxsize=64)
def pair_clauses(blocks: tuple[tuple[int, ...], ...]) -> tuple[Clause, ...]:
    """No two variables of a block are both true."""
    return tuple(dict.fromkeys((-a, -b) for block in blocks for a, b in combinations(block, 2)))


def difference_clauses(model: Model, last_variable: int) -> list[Clause]:
    """Units with equal totals differ exactly if, somewhere, the first is true and the second false."""
    clauses: list[Clause] = []
    for a, b in model.differing:
        firsts, seconds = model.units[a].variables, model.units[b].variables
        differs_here = range(last_variable + 1, last_variable + 1 + len(firsts))
        for differs, first, second in zip(differs_here, firsts, seconds):
            clauses += [[-differs, first], [-differs, -second], [differs, -first, second]]
        clauses.append(list(differs_here))
        last_variable = differs_here[-1]
    return clauses


def pure_cnf(model: Model) -> list[Clause]:
    """All but the graphs, with sequential counters. They propagate as strongly as the counts that they stand for."""
    from pysat.card import CardEnc, EncType

    clauses = [*model.clauses, *pair_clauses(model.blocks)]
    last_variable = model.variables
    for unit in model.units:
        if unit.total > len(unit.variables):  # CardEnc would raise
            clauses += [[unit.variables[0]], [-unit.variables[0]]]
            continue
        counter = CardEnc.equals(list(unit.variables), unit.total, top_id=last_variable, encoding=EncType.seqcounter)
        clauses += counter.clauses
        last_variable = max(last_variable, counter.nv)
    for literals, most in model.limits:
        if most < 0:
            clauses.append([])
        elif most < len(literals):
            counter = CardEnc.atmost(list(literals), most, top_id=last_variable, encoding=EncType.seqcounter)
            clauses += counter.clauses
            last_variable = max(last_variable, counter.nv)
    return clauses + difference_clauses(model, last_variable)


def dimacs(clauses: list[Clause], answer_variables: int, comments: Iterable[str] = ()) -> str:
    """The clauses as a DIMACS file, which shows the answer variables."""
    variables = max([answer_variables, *(abs(literal) for clause in clauses for literal in clause)])
    lines = [f"c {' '.join(note.split())}" for note in comments]
    lines.append(f"p cnf {variables} {len(clauses)}")
    lines.append(" ".join(["c p show", *map(str, range(1, answer_variables + 1)), "0"]))
    lines += [" ".join(map(str, [*clause, 0])) for clause in clauses]
    return "".join(f"{line}\n" for line in lines)
