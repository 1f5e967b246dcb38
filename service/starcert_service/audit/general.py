"""Any stated puzzle's part in an audit: its clues that clash, those to strike out, and the values to give."""

from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import replace
from operator import methodcaller
from typing import Any

from starcert_encoders.cores import OptionalRules
from starcert_encoders.general import with_optional_clues
from starcert_puzzles.bits import bits_of, members_of
from starcert_puzzles.general.puzzle import StatedPuzzle
from starcert_puzzles.general.statement import BOOL
from starcert_puzzles.puzzle import Assignment
from starcert_puzzles.words import in_words

from ..api.results import MULTIPLE, NONE, UNIQUE
from ..solve.conflicts import shrink
from .auditor import Auditor, RepairJob
from .budget import NodeBudget
from .clues import NewClue, differing_in, fewest_clues
from .conflicts import minimal_conflict, probe
from .hitting_sets import smallest_cover
from .report import Conflict, Edit, Repair

Offer = Callable[[Any, int], list[NewClue[Any]]]  # the clues that could be added to a puzzle, to leave this solution

_MOST_WAYS = 12  # of striking out equally few clues


def conflict(puzzle: StatedPuzzle, budget: NodeBudget) -> Conflict:
    """A minimal set of clues that clash, and the fewest to strike out. There are none if the rules alone clash."""
    names = puzzle.part_names()
    budget_for_striking = NodeBudget(budget.left)
    with closing(OptionalRules(*with_optional_clues(puzzle))) as rules:
        members, minimal = minimal_conflict(rules, list(range(len(names))), budget)
        struck = next(_ways_to_strike_out(rules, len(names), budget_for_striking), [])
    clashing = [names[at] for at in members]
    said = list(map(puzzle.say_clue, clashing))
    if len(said) > 1:
        sentence = f"{in_words(said, 40)} can't {'both' if len(said) == 2 else 'all'} stand"
    else:
        sentence = f"{said[0]} can't stand" if said else "its rules can't all hold, whatever its clues"
    cells = puzzle.variable_names(members_of(puzzle.variables_of(clashing)))
    return Conflict(clashing, cells, sentence, minimal, [names[at] for at in struck])


def _ways_to_strike_out(rules: OptionalRules, clues: int, budget: NodeBudget) -> Iterator[list[int]]:
    """Smallest sets of clues without which there is a solution: each must meet every conflict that has been found."""
    conflicts_of = [0] * clues  # for each clue, a bit for each conflict that it is in
    conflicts = 0
    everything = set(range(clues))
    size = 0
    while (struck := smallest_cover(conflicts_of, (1 << conflicts) - 1, size, budget)) is not None:
        size = len(struck)
        outcome = probe(rules, everything - set(struck), budget)
        if outcome.possible:
            yield sorted(struck)
            yield from _other_ways(rules, conflicts_of, struck, budget)
        if not outcome.core:
            return
        for at in shrink(sorted(outcome.core), lambda chosen: probe(rules, chosen, budget)).members:
            conflicts_of[at] |= 1 << conflicts
        conflicts += 1


def _other_ways(
    rules: OptionalRules, conflicts_of: list[int], struck: list[int], budget: NodeBudget
) -> Iterator[list[int]]:
    """Those that differ from this way in one clue."""
    everything = set(range(len(conflicts_of)))
    for spared in struck:
        rest = set(struck) - {spared}
        unmet = conflicts_of[spared] & ~bits_of({at for clue in rest for at in members_of(conflicts_of[clue])})
        for other in sorted(everything - set(struck)):
            could_do = unmet & conflicts_of[other] == unmet and not budget.is_spent
            if could_do and probe(rules, everything - rest - {other}, budget).possible:
                yield sorted({*rest, other})


def values_to_give(puzzle: StatedPuzzle, target: int) -> list[NewClue[Any]]:
    """Each shown variable's value in the target, if the family takes givens."""
    if puzzle.giving(Assignment()) is None:
        return []
    numbering = puzzle.numbering
    clues = []
    for name, span in numbering.spans.items():
        true = target & (1 << span.stop) - (1 << span.start)
        given = Assignment(true) if true or numbering.domains[name] != BOOL else Assignment(false=1 << span.start)
        (place,) = puzzle.variable_names(members_of(given.decided))
        edit = Edit("given", place, 0, "", place if true else f"!{place}", f"give that {puzzle.say_values(given)}")
        clues.append(NewClue[Any](differing_in(given.decided), edit, methodcaller("giving", given)))
    return clues


def _striking_out(puzzle: StatedPuzzle, names: list[str]) -> list[Edit]:
    return [Edit("strike", "", 0, name, "", f"strike out {puzzle.say_clue(name)}") for name in names]


def _clues_against(puzzle: StatedPuzzle, answer: str, budget: NodeBudget) -> list[list[str]]:
    """The fewest clues to strike out so that the answer is a solution, if that can do it."""
    model, clues = with_optional_clues(puzzle)
    true = puzzle.to_bits(answer)
    model.clauses += [[at + 1] if true >> at & 1 else [-at - 1] for at in range(puzzle.answer_variables)]
    with closing(OptionalRules(model, clues)) as rules:
        struck = next(_ways_to_strike_out(rules, len(clues), budget), None)
    names = puzzle.part_names()
    return [] if struck is None else [[names[at] for at in struck]]


def _ways_to_a_solution(job: RepairJob[Any], budget: NodeBudget) -> list[list[str]]:
    """The clues to strike out first, in each way that is worth trying."""
    puzzle: StatedPuzzle = job.puzzle
    if job.answer and not puzzle.is_solution(job.answer):
        ways = _clues_against(puzzle, job.answer, budget)
        if ways or budget.is_spent:
            job.record("the fewest clues to strike out", complete=bool(ways))
            return ways
        job.give_up_answer("the game")
    if job.result.verdict is not NONE:
        return [[]] if job.result.verdict is MULTIPLE else []
    names = puzzle.part_names()
    with closing(OptionalRules(*with_optional_clues(puzzle))) as rules:
        found = zip(range(_MOST_WAYS), _ways_to_strike_out(rules, len(names), budget))
        ways = [[names[at] for at in struck] for _, struck in found]
    job.record("the fewest clues to strike out", complete=not budget.is_spent, found_enough=bool(ways))
    return ways


def repairs(job: RepairJob[Any], offer: Offer = values_to_give, what: str = "values") -> list[Repair]:
    """Strikes out the fewest clues, if there is no solution, and then adds the fewest, if there are several."""
    budget = NodeBudget(job.options.budget)
    found = []
    ambiguous = []
    for names in _ways_to_a_solution(job, budget):
        puzzle = job.puzzle.without(names)
        result = budget.check(puzzle, 0.25, job.options.max_solutions) if names else job.result
        if result.verdict is UNIQUE:
            found.append(Repair(_striking_out(job.puzzle, names), puzzle, result.solutions[0], all_needed=False))
        elif result.verdict is MULTIPLE:
            ambiguous.append((names, replace(job, puzzle=puzzle, result=result)))
    if found or not ambiguous:
        return found
    names, rest = min(ambiguous, key=lambda way: way[1].result.count)
    found = fewest_clues(rest, offer, what)
    job.ran_out |= rest.ran_out
    return [replace(repair, edits=_striking_out(job.puzzle, names) + repair.edits) for repair in found]


AUDITOR = Auditor[StatedPuzzle](conflict, repairs)
