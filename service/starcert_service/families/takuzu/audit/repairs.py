"""Takuzu's and Tango's repairs: clues added, and failing that, clues changed or struck out."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from starcert_puzzles.families.takuzu.puzzle import Link, Takuzu
from starcert_puzzles.grid import Cell, cell_name, sides
from starcert_puzzles.puzzle import OPEN
from starcert_service.api.results import MULTIPLE, NONE, UNIQUE
from starcert_service.audit.auditor import RepairJob
from starcert_service.audit.budget import NodeBudget
from starcert_service.audit.clues import NewClue, differing_in, fewest_clues, given_clues
from starcert_service.audit.moves import ANY_SOLUTION, Move, search_moves
from starcert_service.audit.report import Edit, Repair

Made = tuple[Edit, Takuzu]


def repairs(job: RepairJob[Takuzu]) -> list[Repair]:
    """More clues mend an ambiguous puzzle, unless its stored answer breaks one that it has."""
    puzzle = job.puzzle
    if job.answer and not puzzle.with_givens("").with_links([]).is_solution(job.answer):
        job.give_up_answer("the lines")
    is_unique = job.result.verdict is UNIQUE
    if is_unique and not job.answer:
        return []
    found = fewest_clues(job, _new_clues, "givens or signs" if puzzle.links else "givens")
    answer_breaks_a_clue = bool(job.answer and puzzle.broken_rules(job.answer))
    if found or (job.result.count > 1 and not answer_breaks_a_clue):
        return found
    changed = search_moves(job, _changes, "changing or striking out {}", "clue", most_moves=1 if is_unique else 3)
    return changed or (_strike_out_and_add(job) if job.result.verdict is NONE else [])


def _strike_out_and_add(job: RepairJob[Takuzu]) -> list[Repair]:
    """For a puzzle that is ambiguous once a clashing clue has gone. It takes the first such clue that can be mended."""
    puzzle = job.puzzle
    strikes = [partial(_strike_out_given, puzzle, cell) for cell in puzzle.given_cells]
    strikes += [partial(_strike_out_sign, puzzle, link) for link in puzzle.links]
    budget = NodeBudget(job.options.budget)
    found: list[Repair] = []
    for strike in strikes:
        if found or budget.is_spent:
            break
        edit, rest = strike()
        result = budget.check(rest)
        if result.verdict is MULTIPLE and (not job.answer or rest.is_solution(job.answer)):
            added = fewest_clues(RepairJob(rest, result, job.options, job.answer), _new_clues, "clues")
            found = [replace(repair, edits=[edit, *repair.edits]) for repair in added]
            budget.spend(0 if found else budget.left)  # that search had a whole budget of its own
    job.record("striking out one clue and adding others", not found and not budget.is_spent, found_enough=bool(found))
    return found


def _with_link(puzzle: Takuzu, link: Link) -> Takuzu:
    others = [other for other in puzzle.links if other.cells != link.cells]
    return puzzle.with_links([*others, link])


def _new_clues(puzzle: Takuzu, target: int) -> list[NewClue[Takuzu]]:
    """Signs are offered only to a puzzle that has some."""
    clues = given_clues(puzzle, target)
    if not puzzle.links:
        return clues
    values = puzzle.to_text(target)
    for first, beside in enumerate(sides(*puzzle.shape)):
        for second in (cell for cell in beside if cell > first):
            link = Link(first, second, same=values[first] == values[second])
            sign = puzzle.sign(link)
            edit = Edit("sign", cell_name(first, puzzle.width), 0, "", sign, f"add the sign {sign}")
            clues.append(NewClue(differing_in(1 << first | 1 << second), edit, partial(_with_link, link=link)))
    return clues


def _changes(puzzle: Takuzu) -> Iterator[Move[Takuzu]]:
    for cell in puzzle.given_cells:
        yield Move(ANY_SOLUTION, cell, partial(_flip_given, puzzle, cell))
        yield Move(0, cell, partial(_strike_out_given, puzzle, cell))
    for link in puzzle.links:
        yield Move(ANY_SOLUTION, link.cells, partial(_flip_sign, puzzle, link))
        yield Move(0, link.cells, partial(_strike_out_sign, puzzle, link))


def _flip_given(puzzle: Takuzu, cell: Cell) -> Made:
    name, before = cell_name(cell, puzzle.width), puzzle.givens[cell]
    after = "1" if before == "0" else "0"
    edit = Edit("given", name, 0, before, after, f"change the {before} at {name} to {after}")
    return edit, puzzle.with_given(cell, after)


def _strike_out_given(puzzle: Takuzu, cell: Cell) -> Made:
    name, before = cell_name(cell, puzzle.width), puzzle.givens[cell]
    edit = Edit("ungiven", name, 0, before, OPEN, f"strike out the {before} at {name}")
    return edit, puzzle.with_given(cell, OPEN)


def _flip_sign(puzzle: Takuzu, link: Link) -> Made:
    flipped = link._replace(same=not link.same)
    before, after = puzzle.sign(link), puzzle.sign(flipped)
    edit = Edit("sign", cell_name(link.first, puzzle.width), 0, before, after, f"change the sign {before} to {after}")
    return edit, _with_link(puzzle, flipped)


def _strike_out_sign(puzzle: Takuzu, link: Link) -> Made:
    before = puzzle.sign(link)
    edit = Edit("unsign", cell_name(link.first, puzzle.width), 0, before, "", f"strike out the sign {before}")
    return edit, puzzle.with_links(set(puzzle.links) - {link})
