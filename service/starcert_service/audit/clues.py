"""The fewest clues to add so that one solution is left: a hitting set of the other solutions."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial, reduce
from operator import or_
from typing import Generic, TypeVar

from starcert_puzzles.puzzle import OPEN, Puzzle
from starcert_puzzles.stopping import poll
from starcert_puzzles.two_symbol_grid import TwoSymbolGrid

from ..api.results import UNIQUE
from .auditor import RepairJob
from .budget import NodeBudget
from .hitting_sets import greedy_cover, smallest_cover
from .report import Edit, Repair

Kind = TypeVar("Kind", bound=Puzzle)
Grid = TypeVar("Grid", bound=TwoSymbolGrid)

_TARGETS = 16  # without a stored answer, this many solutions are tried as the one to leave
_OTHERS_AT_A_TIME = 200
_BITS_PER_NODE = 1000


@dataclass(frozen=True)
class NewClue(Generic[Kind]):
    """Something that is true of the target: the solution to leave."""

    rules_out: Callable[[int], bool]  # a solution, given as the variables in which it differs from the target
    edit: Edit
    add: Callable[[Kind], Kind]


def differing_in(variables: int) -> Callable[[int], bool]:
    """Rules out the solutions that differ from the target in an odd number of these variables."""
    return lambda difference: (variables & difference).bit_count() % 2 == 1


def given_clues(puzzle: Grid, target: int) -> list[NewClue[Grid]]:
    """A given for each cell. Cells that are on come first, since a setter would rather give a star."""
    clues = []
    for value in (1, 0):
        symbol = puzzle.symbols[value]
        for cell, name in enumerate(puzzle.cell_names(range(puzzle.cells))):
            if target >> cell & 1 == value:
                edit = Edit("given", name, 0, OPEN, symbol, f"give {name} as a {puzzle.symbol_names[value]}")
                clues.append(
                    NewClue[Grid](
                        differing_in(1 << cell), edit, partial(type(puzzle).with_given, cell=cell, symbol=symbol)
                    )
                )
    return clues


def fewest_clues(
    job: RepairJob[Kind], clues_for: Callable[[Kind, int], list[NewClue[Kind]]], what: str
) -> list[Repair]:
    """The repairs that add the fewest of the clues that `clues_for` offers for a target. `what` names them."""
    puzzle, found = job.puzzle, job.result.solution_bits
    if len(found) < 2 or (job.answer and not puzzle.is_solution(job.answer)):
        return []
    targets = [puzzle.to_bits(job.answer)] if job.answer else found[:_TARGETS]
    budget = NodeBudget(job.options.budget)
    repairs = []
    all_proved = True
    for target in targets:
        budget.spend(puzzle.answer_variables**2 // _BITS_PER_NODE)  # each clue has a bit for each variable
        if budget.is_spent:
            break
        clues = clues_for(puzzle, target)
        if not clues:
            return []
        repair, proved = _for_target(puzzle, target, clues, found[:_OTHERS_AT_A_TIME], budget)
        if repair:
            repairs.append(repair)
        all_proved = all_proved and proved
    search = f"the fewest {what} to add"
    if not job.answer and job.result.count > _TARGETS:
        search += f", for {len(targets)} of the solutions"
    job.record(search, complete=all_proved and not budget.is_spent)
    fewest = min((len(repair.edits) for repair in repairs), default=0)
    return [repair for repair in repairs if len(repair.edits) == fewest]


def _for_target(
    puzzle: Kind, target: int, clues: list[NewClue[Kind]], found: list[int], budget: NodeBudget
) -> tuple[Repair | None, bool]:
    """A repair, and whether it is proved to be the smallest.

    It rules out the other solutions known so far, sees which are left, and goes round again.
    """
    ruled_out_by = [0] * len(clues)  # for each clue, a bit for each of the other solutions
    others = 0
    chosen: list[int] = []
    budget_for_covers = NodeBudget(budget.left // 4)
    while not budget.is_spent:
        for difference in (solution ^ target for solution in found if solution != target):
            for at, clue in enumerate(clues):
                if clue.rules_out(difference):
                    ruled_out_by[at] |= 1 << others
            others += 1
            poll()
            budget.spend(len(clues) // 16)
        all_others = (1 << others) - 1
        if reduce(or_, ruled_out_by) != all_others:  # no clue tells some other solution from the target
            return None, True
        smallest = smallest_cover(ruled_out_by, all_others, len(chosen), budget_for_covers)
        chosen = greedy_cover(ruled_out_by, all_others, chosen) if smallest is None else smallest
        mended = puzzle
        for at in chosen:
            mended = clues[at].add(mended)
        budget.spend(len(chosen) * (puzzle.setup_cost // 16))  # each of those made a copy
        result = budget.check(mended, share=0.25, max_solutions=_OTHERS_AT_A_TIME)
        if result.verdict is UNIQUE:
            edits = [clues[at].edit for at in sorted(chosen)]
            return Repair(edits, mended, puzzle.to_text(target), all_needed=False), smallest is not None
        found = result.solution_bits
        if len(found) < 2:
            break
    return None, False
