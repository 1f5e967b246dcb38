"""Audit: puts the parts together. Each has the budget to itself, so one that runs out spoils no other.

A family's auditor is a module with `conflict(puzzle, allowance)`, `repairs(case)`, `rivals(puzzle)`
and `alone(puzzle)`.
"""

from starcert_puzzles.grid import cells_of
from starcert_puzzles.puzzle import OPEN, Puzzle

from ..api.options import AuditOptions, CheckOptions
from ..api.results import MULTIPLE, NONE, UNIQUE, UNKNOWN, Result
from ..families import auditor_of
from ..solve.check import check, check_one
from .ambiguity import certain_cells, pair_to_show, swaps_between
from .budget import Allowance
from .repairs import Case
from .report import Audit, Contribution, Repair


def audit(puzzle: Puzzle, options: AuditOptions) -> Audit:
    marks = options.marks and puzzle.filling(options.marks, "marks", partial=True)
    family, result = auditor_of(puzzle), check_one(puzzle, options.budget, options.max_solutions)
    report = Audit(puzzle, result.verdict, result.count, result.complete, warnings=result.warnings)
    report.symmetries = puzzle.symmetries()
    report.broken_rules = puzzle.broken_rules(puzzle.answer) if puzzle.answer else []
    if result.stopped_by == "budget":
        report.undecided.append("the count of solutions")

    if result.count:
        _describe_solutions(report, puzzle, result, options.budget)
    if result.verdict is NONE:
        report.conflict = family.conflict(puzzle, Allowance(options.budget))
        report.undecided += [] if report.conflict.minimal else ["whether the conflict is minimal"]
    if result.verdict in (NONE, MULTIPLE):
        allowance = Allowance(options.budget)
        for setting, rival in family.rivals(puzzle):
            verdict = allowance.check(rival, share=0.5).verdict
            report.unique_with += [setting] * (verdict is UNIQUE)
            report.undecided += [f"whether it is unique {setting}"] * (verdict is UNKNOWN)
    if result.verdict is UNIQUE:
        report.contributions = _contributions(puzzle, options)
    if options.max_repairs and result.verdict is not UNKNOWN and (result.verdict is not UNIQUE or report.broken_rules):
        case = Case(puzzle, result, options)
        report.repairs = _ranked(family.repairs(case), options)
        report.searched = case.searched
        report.undecided += ["the search for repairs"] * case.ran_out
    if marks:
        _judge_marks(report, puzzle, marks, options.budget)
    return report


def _describe_solutions(report: Audit, puzzle: Puzzle, result: Result, budget: int) -> None:
    found = shown = result.solution_bits
    if result.verdict is MULTIPLE:
        first, second, report.symmetry = pair_to_show(puzzle, found, report.symmetries)
        shown, report.swaps = [first, second], swaps_between(puzzle, first, second)
    report.solutions = [puzzle.to_text(bits) for bits in shown]
    classes = certain_cells(puzzle, found, result.complete, Allowance(budget))
    report.always, report.never, report.sometimes = (puzzle.cell_names(cells_of(bits)) for bits in classes)
    if undecided := puzzle.cells - sum(bits.bit_count() for bits in classes):
        report.undecided.append(f"whether {undecided} of the cells vary")


def _contributions(puzzle: Puzzle, options: AuditOptions) -> list[Contribution]:
    parts, singles = puzzle.parts(), auditor_of(puzzle).alone(puzzle)
    tests = [rest for _, rest in parts] + singles
    each = max(1, options.budget // max(1, len(tests)))
    counts = check(tests, CheckOptions(budget=each, max_solutions=options.max_solutions, count_only=True))
    found = [Contribution(name, it.count, it.complete) for (name, _), it in zip(parts, counts)]
    for contribution, alone in zip(found, counts[len(parts) :]):
        contribution.alone, contribution.alone_complete = alone.count, alone.complete
    return found


def _ranked(repairs: list[Repair], options: AuditOptions) -> list[Repair]:
    """Checks each again, from nothing, so that no shortcut of the search can put a wrong one on show."""
    again = CheckOptions(budget=options.budget, needed=True)
    sound = []
    for repair, result in zip(repairs, check([repair.puzzle for repair in repairs], again)):
        if result.solution == repair.solution:
            repair.all_needed = all(result.needed)
            repair.puzzle = type(repair.puzzle).from_rules(repair.puzzle)  # without the original's name and answer
            sound.append(repair)
    sound.sort(key=lambda it: (len(it.edits), len(it.puzzle.cautions()), not it.all_needed))
    return sound[: options.max_repairs]


def _judge_marks(report: Audit, puzzle: Puzzle, marks: str, budget: int) -> None:
    givens = puzzle.givens or OPEN * puzzle.cells
    never_is = dict(zip(puzzle.symbols, (set(report.always), set(report.never))))
    names = puzzle.cell_names(range(puzzle.cells))
    report.wrong_marks = [
        name
        for name, mark, given in zip(names, marks, givens)
        if mark != OPEN and (name in never_is[mark] or given not in (OPEN, mark))
    ]
    both = "".join(given if mark == OPEN else mark for mark, given in zip(marks, givens))
    result = None if report.wrong_marks else check_one(puzzle.with_givens(both), budget)
    if result and not result.count and not result.complete:
        report.undecided.append("whether the marks can lead to a solution")
    else:
        report.marks_possible = bool(result and result.count)
