"""Audit: puts the parts together. Each has the budget to itself, so one that runs out spoils no other."""

from dataclasses import replace

from starcert_puzzles.bits import members_of
from starcert_puzzles.puzzle import Assignment, Puzzle
from starcert_puzzles.searching import BUDGET

from ..api.options import AuditOptions, CheckOptions
from ..api.results import MULTIPLE, NONE, UNIQUE, UNKNOWN, Result
from ..families import FAMILIES
from ..grade.refutation import steps_to_contradiction
from ..solve.check import check, check_one
from .ambiguity import Backbone, find_backbone, pair_to_show, swaps_between
from .auditor import Auditor, RepairJob
from .budget import NodeBudget
from .report import Audit, Contribution, Repair

_MOST_LISTED_BYTES = 1 << 22  # so that fewer solutions are counted where each is huge


def audit(puzzle: Puzzle, options: AuditOptions) -> Audit:
    """Why a puzzle is ambiguous or impossible, how to mend it, and whether a player's marks can stand."""
    marks = options.marks and puzzle.parse_assignment(options.marks, "marks", partial=True)
    auditor: Auditor[Puzzle] = FAMILIES[puzzle.family].auditor
    options = replace(
        options, max_solutions=max(2, min(options.max_solutions, _MOST_LISTED_BYTES // puzzle.packed_size))
    )
    result = check_one(puzzle, options.budget, options.max_solutions)
    report = Audit(puzzle, result.verdict, result.count, result.complete, warnings=result.warnings)
    report.symmetries = puzzle.symmetries()
    report.broken_rules = puzzle.broken_rules(puzzle.answer) if puzzle.answer else []
    report.par = auditor.par(puzzle, result)
    if result.stop == BUDGET:
        report.undecided.append("the count of solutions")

    backbone = Backbone()
    if result.count:
        backbone = find_backbone(puzzle, result, NodeBudget(options.budget))
        _describe_solutions(report, puzzle, result, backbone)
    if result.verdict is NONE:
        report.conflict = auditor.conflict(puzzle, NodeBudget(options.budget))
        report.conflict.steps = steps_to_contradiction(puzzle, report.conflict.units)
        if not report.conflict.minimal:
            report.undecided.append("whether the conflict is minimal")
    is_broken = result.verdict in (NONE, MULTIPLE)
    if is_broken:
        _try_other_settings(report, auditor.other_settings(puzzle), NodeBudget(options.budget))
    if result.verdict is UNIQUE and not _can_test_parts(puzzle, options):
        report.undecided.append("what each clue does")
    elif result.verdict is UNIQUE:
        report.contributions = _contributions(puzzle, auditor.parts_alone(puzzle), options)
    has_wrong_answer = result.verdict is UNIQUE and bool(report.broken_rules)
    if options.max_repairs and (is_broken or has_wrong_answer):
        job = RepairJob(puzzle, result, options, puzzle.answer)
        report.repairs = _ranked(auditor.repairs(job), options)
        report.searched = job.searched
        if job.ran_out:
            report.undecided.append("the search for repairs")
    if marks:
        _judge_marks(report, puzzle, puzzle.values_in(marks), backbone, options.budget)
    return report


def _describe_solutions(report: Audit, puzzle: Puzzle, result: Result, backbone: Backbone) -> None:
    shown = result.solution_bits
    if result.verdict is MULTIPLE:
        first, second, report.symmetry = pair_to_show(puzzle, shown, report.symmetries)
        report.swaps = swaps_between(puzzle, first, second)
        shown = [first, second]
    report.solutions = [puzzle.to_text(bits) for bits in shown]
    report.always = puzzle.variable_names(members_of(backbone.always))
    report.never = puzzle.variable_names(members_of(backbone.never))
    report.sometimes = puzzle.variable_names(members_of(backbone.sometimes))
    decided = backbone.always | backbone.never | backbone.sometimes
    if undecided := puzzle.answer_variables - decided.bit_count():
        report.undecided.append(f"whether {undecided} of the {puzzle.places_are_called} vary")


def _try_other_settings(report: Audit, settings: list[tuple[str, Puzzle]], budget: NodeBudget) -> None:
    for setting, puzzle in settings:
        verdict = budget.check(puzzle, share=0.5).verdict
        if verdict is UNIQUE:
            report.unique_with.append(setting)
        elif verdict is UNKNOWN:
            report.undecided.append(f"whether it is unique {setting}")


def _can_test_parts(puzzle: Puzzle, options: AuditOptions) -> bool:
    """Each is a check, and on a large model even one that takes no search has its price."""
    return len(puzzle.part_names()) * puzzle.setup_cost <= options.budget


def _contributions(puzzle: Puzzle, parts_alone: list[Puzzle], options: AuditOptions) -> list[Contribution]:
    """How many solutions there are without each part, and with that part alone."""
    parts = puzzle.parts()
    budget_each = max(1, options.budget // max(1, len(parts) + len(parts_alone)))
    counting = CheckOptions(budget=budget_each, max_solutions=options.max_solutions, count_only=True)
    without = check([remainder for _, remainder in parts], counting)
    found = [Contribution(name, result.count, result.complete) for (name, _), result in zip(parts, without)]
    for contribution, result in zip(found, check(parts_alone, counting)):
        contribution.alone = result.count
        contribution.alone_complete = result.complete
    return found


def _ranked(repairs: list[Repair], options: AuditOptions) -> list[Repair]:
    """Checks each again, from nothing, so that no shortcut of the search can put a wrong one on show."""
    needed = all(_can_test_parts(repair.puzzle, options) for repair in repairs)
    results = check([repair.puzzle for repair in repairs], CheckOptions(budget=options.budget, needed=needed))
    sound = []
    for repair, result in zip(repairs, results):
        if result.solution == repair.solution:
            repair.all_needed = needed and all(result.needed or ())
            repair.puzzle = repair.puzzle.bare()
            sound.append(repair)
    sound.sort(key=lambda repair: (len(repair.edits), len(repair.puzzle.cautions()), not repair.all_needed))
    return sound[: options.max_repairs]


def _judge_marks(report: Audit, puzzle: Puzzle, marks: Assignment, backbone: Backbone, budget: int) -> None:
    wrong = marks.clashes(Assignment(backbone.always, backbone.never)) | marks.clashes(puzzle.values_in(puzzle.givens))
    report.wrong_marks = puzzle.variable_names(members_of(wrong))
    if wrong:
        report.marks_possible = False
        return
    result = check_one(puzzle.assuming(marks), budget)
    if result.count or result.complete:
        report.marks_possible = result.count > 0
    else:
        report.undecided.append("whether the marks can lead to a solution")
