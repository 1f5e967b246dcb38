"""Rules, and what it is to obey them"""

from typing import Any, NamedTuple

from .refusal import Refused, is_text, need


class Count(NamedTuple):
    """At most `most` of these variables are true; or, if `exact`, just so many."""

    variables: list[int]
    most: int
    exact: bool


class Rules(NamedTuple):
    """A puzzle as constraints on variables."""

    variables: int
    symbols: str  # how a solution writes a false variable and a true one
    counts: list[Count]
    clauses: list[list[int]]  # of these literals, at least one is true
    distinct: tuple[int, int]  # how many rows and columns must differ; they are the first counts
    digest_lines: list[str]


def true_variables(rules: Rules, solution: Any) -> set[int]:
    """The variables that are true in a stated solution. Refuses one that breaks any rule."""
    need(is_text(solution, f"[{rules.symbols}]{{{rules.variables}}}"), "a solution does not fit the grid")
    true = {variable for variable, symbol in enumerate(solution, 1) if symbol == rules.symbols[1]}
    for number, (variables, most, exact) in enumerate(rules.counts, 1):
        held = len(true.intersection(variables))
        if held > most or (exact and held < most):
            raise Refused(f"a solution breaks rule {number}")
    for clause in rules.clauses:
        need(any((abs(literal) in true) == (literal > 0) for literal in clause), "a solution breaks a clue or a void")
    rows, columns = rules.distinct
    for parallel in rules.counts[:rows], rules.counts[rows : rows + columns]:
        patterns = {tuple(variable in true for variable in line.variables) for line in parallel}
        need(len(patterns) == len(parallel), "a solution has two equal lines")
    return true


def solutions_are_equal_in_size(rules: Rules) -> bool:
    """Whether exact counts divide the variables between them, so that every solution has equally many true."""
    uncovered = set(range(1, rules.variables + 1))
    for count in rules.counts:
        if count.exact and uncovered.issuperset(count.variables):
            uncovered.difference_update(count.variables)
        if not uncovered:
            return True
    return False


def clause_against(rules: Rules, true: set[int]) -> list[int]:
    """The clause that every solution satisfies, except the one with just these variables true."""
    if solutions_are_equal_in_size(rules):
        # Any other solution lacks one of these. Proofs in format 1 rest on this shorter clause.
        return [-variable for variable in sorted(true)]
    return [-variable if variable in true else variable for variable in range(1, rules.variables + 1)]
