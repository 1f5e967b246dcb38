"""DIMACS CNF. Variable 3 is called x3, and each clause is a clue."""

import re
from collections.abc import Iterable
from typing import Any

from starcert_puzzles.errors import InvalidPuzzle
from starcert_puzzles.formats.context import Context
from starcert_puzzles.limits import MAX_LOWERED, MAX_VARIABLES
from starcert_puzzles.words import counted, shown

from .builder import Model

_START = re.compile(r"(?:[ \t]*(?:c.*)?\n)*[ \t]*p[ \t]+\w*cnf\b")
_HEADER = re.compile(r"p\s+cnf\s+([0-9]{1,9})\s+([0-9]{1,9})")
_SHOW = re.compile(r"c\s+(?:p\s+show|ind)(?:\s+([-0-9].*))?")
_WEIGHTS = re.compile(r"c\s+p\s+weight\b|c\s+t\s+p?wmc\b|c\s+weights\s+-?[0-9]|w\s|p\s+wcnf\b")
_NUMBER = re.compile(r"-?[0-9]{1,9}")


def recognises(head: str) -> bool:
    """Comments, and then the `p` line."""
    return bool(_START.match(head))


def _numbers(text: str) -> list[int]:
    words = text.split()
    for word in words:
        if not _NUMBER.fullmatch(word):
            raise InvalidPuzzle(f"{shown(word)} is not a literal")
    return list(map(int, words))


def _require_declared(literals: Iterable[int], variables: int) -> None:
    for literal in literals:
        if abs(literal) > variables:
            raise InvalidPuzzle(f"there is no variable {abs(literal)}: the p line declares {variables:,}")


def read(lines: Iterable[str], context: Context) -> dict[str, Any]:
    """The record of a file's one model."""
    assumed: list[str] = []
    variables: int | None = None
    promised = 0
    show: list[int] | None = None
    literals: list[int] = []
    for line in lines:
        if _WEIGHTS.match(line):
            raise InvalidPuzzle("this formula has weights, and starcert counts solutions without any")
        if line.startswith("x"):
            raise InvalidPuzzle("this is an XOR line, which starcert does not read")
        if projection := _SHOW.fullmatch(line):
            *listed, end = _numbers(projection[1] or "1")
            if end != 0 or min(listed, default=1) < 1:
                raise InvalidPuzzle("the shown variables are numbers above 0, and then a 0")
            show = (show or []) + listed
        elif line == "%":  # SATLIB's files end so
            break
        elif line.startswith("p"):
            header = _HEADER.fullmatch(line)
            if not header or variables is not None:
                raise InvalidPuzzle("a formula has one line of the form: p cnf VARIABLES CLAUSES")
            variables, promised = int(header[1]), int(header[2])
            if variables > MAX_VARIABLES:
                raise InvalidPuzzle(f"a model has at most {MAX_VARIABLES:,} variables")
        elif not line.startswith("c"):
            if variables is None:
                raise InvalidPuzzle("a clause comes before the p line")
            numbers = _numbers(line)
            _require_declared(numbers, variables)
            literals += numbers
            if len(literals) > MAX_LOWERED:
                raise InvalidPuzzle(f"the formula passes the limit of {MAX_LOWERED:,} literals")
    if variables is None:
        raise InvalidPuzzle("there is no p line")
    _require_declared(show or (), variables)
    clauses = _clauses(literals)
    if len(clauses) != promised:
        assumed.append(f"the p line promises {counted(promised, 'clause')}, but the file has {len(clauses):,}")
    if len(clauses) < promised and "clauses" not in context.ignored_keys:
        raise InvalidPuzzle(f"{assumed[0]}, so it may have been cut short; if it is whole, give --ignore-key clauses")
    model = Model(
        {f"x{number}": "bool" for number in range(1, variables + 1)},
        clues={f"clause {number}": [{"any": clause}] for number, clause in enumerate(clauses, 1)},
        show=None if show is None else [f"x{number}" for number in show],
    )
    return {"$puzzle": model, "$assumed": assumed}


def _clauses(literals: list[int]) -> list[list[str]]:
    clauses: list[list[str]] = [[]]
    for literal in literals:
        if literal:
            clauses[-1].append(f"x{literal}" if literal > 0 else f"!x{-literal}")
        else:
            clauses.append([])
    if clauses.pop():
        raise InvalidPuzzle("the last clause doesn't end in 0, so the file may have been cut short")
    return clauses
