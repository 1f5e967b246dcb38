"""Any genre's part in an audit. A repair uses the genre's own clues where those will do, and otherwise givens."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache, partial
from operator import methodcaller
from typing import Any

from starcert_puzzles.general.evaluation import holds
from starcert_puzzles.general.genre import Genre
from starcert_puzzles.general.statement import Constraint
from starcert_puzzles.words import in_words

from ..api.results import MULTIPLE, NONE, UNIQUE, Result
from . import general
from .auditor import Auditor, RepairJob
from .budget import NodeBudget
from .clues import NewClue, fewest_clues
from .report import Conflict, Edit, Repair

_MOST_WAYS = 5


def _own_clues(puzzle: Genre, target: int) -> list[NewClue[Any]]:
    values_of = lru_cache(maxsize=1)(puzzle.numbering.values)  # each other solution is put to every clue in turn
    true = {name for name, value in values_of(target).items() if value}

    def rules_out(constraints: list[Constraint], difference: int) -> bool:
        return not all(holds(constraint, values_of(target ^ difference)) for constraint in constraints)

    clues = []
    for cell, word, constraints in puzzle.clues_for(true):
        if not rules_out(constraints, 0):
            sentence = f"add {puzzle.with_word(cell, word).clue_name(cell)}"
            edit = Edit("clue", puzzle.names[cell], 0, puzzle.words[cell], word, sentence)
            clues.append(NewClue[Any](partial(rules_out, constraints), edit, methodcaller("with_word", cell, word)))
    return clues


def _with_a_number_opened(puzzle: Genre, budget: NodeBudget) -> Iterator[tuple[str, Genre, Result]]:
    """Where numbers are rules, each is tried as a question mark. Yields those that then leave a solution."""
    for cell, word in puzzle.clue_cells.items() if not puzzle.part_names() else ():
        if word.isdigit() and not budget.is_spent:
            opened = puzzle.without([puzzle.clue_name(cell)])
            result = budget.check(opened, 0.1, 16)
            if result.verdict in (UNIQUE, MULTIPLE):
                yield puzzle.clue_name(cell), opened, result


def _conflict(puzzle: Genre, budget: NodeBudget) -> Conflict:
    conflict = general.conflict(puzzle, budget)
    ways = [name for _, (name, _, _) in zip(range(_MOST_WAYS), _with_a_number_opened(puzzle, budget))]
    if not ways:
        return conflict
    sentence = f"its numbers can't all hold, but they could without {in_words(ways, last='or')}"
    return replace(conflict, sentence=sentence)


def _repairs(job: RepairJob[Genre]) -> list[Repair]:
    found = general.repairs(job, _own_clues, "clues") or general.repairs(job)
    if found or job.result.verdict is not NONE:
        return found
    for name, opened, result in _with_a_number_opened(job.puzzle, NodeBudget(job.options.budget)):
        edits = [Edit("strike", "", 0, name, "?", f"make {name} a ?")]
        if result.verdict is UNIQUE:
            return [Repair(edits, opened, result.solutions[0], all_needed=False)]
        more = fewest_clues(replace(job, puzzle=opened, result=result), general.values_to_give, "values")
        found = found or [replace(repair, edits=edits + repair.edits) for repair in more]
    return found


AUDITOR = Auditor[Genre](_conflict, _repairs)
