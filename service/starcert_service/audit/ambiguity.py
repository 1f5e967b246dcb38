"""How the solutions of an ambiguous puzzle differ."""

from functools import reduce
from operator import and_, or_
from typing import NamedTuple

from starcert_puzzles.bits import bits_of, members_of
from starcert_puzzles.puzzle import Assignment, Puzzle

from ..api.results import Result
from ..families import model_of
from .budget import NodeBudget
from .report import Swap

_FEW = 16  # solutions


class Backbone(NamedTuple):
    """The answer variables that are true in all solutions, in none, and in some. Any other is undecided."""

    always: int = 0
    never: int = 0
    sometimes: int = 0


class Pair(NamedTuple):
    """Two solutions, and the symmetry that maps one onto the other if there is one."""

    first: int
    second: int
    symmetry: str | None


def find_backbone(puzzle: Puzzle, result: Result, budget: NodeBudget) -> Backbone:
    """Where the solutions in hand are not all, each variable on which they agree is tried the other way."""
    found = result.solution_bits
    true_in_all, true_in_any = reduce(and_, found), reduce(or_, found)
    every_variable = (1 << puzzle.answer_variables) - 1
    to_try = 0 if result.complete else every_variable & ~puzzle.values_in(puzzle.givens).decided
    undecided = 0
    for variable in members_of(to_try):
        bit = 1 << variable
        if bit & true_in_any & ~true_in_all:
            continue  # it is known to vary
        if budget.left <= 2 * puzzle.setup_cost:  # a trial makes the puzzle anew, and then reads it
            undecided |= to_try >> variable << variable
            break
        other_way = Assignment(false=bit) if bit & true_in_all else Assignment(true=bit)
        trial = budget.check(puzzle.assuming(other_way), share=0.1)
        for solution in trial.solution_bits:
            true_in_all &= solution
            true_in_any |= solution
        if not trial.complete:
            undecided |= bit
    return Backbone(
        always=true_in_all & ~undecided,
        never=every_variable & ~true_in_any & ~undecided,
        sometimes=true_in_any & ~true_in_all,
    )


def pair_to_show(puzzle: Puzzle, found: list[int], symmetries: list[str]) -> Pair:
    """The stored answer, if it is a solution, and the other solution that explains the most."""
    first = puzzle.to_bits(puzzle.answer) if puzzle.answer and puzzle.is_solution(puzzle.answer) else found[0]
    for symmetry in symmetries:
        image = puzzle.image_of(first, symmetry)
        if image != first:
            return Pair(first, image, symmetry)

    def distance(solution: int) -> int:
        return (solution ^ first).bit_count()

    others = [solution for solution in found if solution != first]
    # Among a few, the farthest shows every cause. Among many, only the nearest can be read.
    second = max(others, key=distance) if len(found) <= _FEW else min(others, key=distance)
    return Pair(first, second, None)


def swaps_between(puzzle: Puzzle, first: int, second: int) -> list[Swap]:
    """The difference between two solutions, in parts that can each be made alone."""
    parts = _linked_parts(puzzle, first ^ second)
    if not puzzle.are_solutions(puzzle.pack(first ^ part for part in parts)):
        parts = [first ^ second]  # a rule about whole lines ties them together

    def names(variables: int) -> list[str]:
        return puzzle.variable_names(members_of(variables))

    return [Swap(names(part & first), names(part & second)) for part in parts]


def _linked_parts(puzzle: Puzzle, differing: int) -> list[int]:
    """Variables belong together if some rule holds both. The parts are in the order of their first variables."""
    import networkx

    model = model_of(puzzle)
    graph: networkx.Graph[int] = networkx.Graph()
    graph.add_nodes_from(members_of(differing))
    for rule in [
        *(unit.variables for unit in model.units),
        *model.blocks,
        *model.clauses,
        *(limit.literals for limit in model.limits),
    ]:
        variables = (abs(literal) - 1 for literal in rule)  # the model counts from 1
        networkx.add_path(graph, [variable for variable in variables if variable in graph])
    return [bits_of(part) for part in sorted(networkx.connected_components(graph), key=min)]
