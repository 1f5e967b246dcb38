"""Walks the table of techniques: applies the first that marks something, then starts again from the top."""

import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, pairwise

from starcert_puzzles.errors import InvalidArgument
from starcert_puzzles.grid import in_words
from starcert_puzzles.puzzle import OPEN, Puzzle

from ..api.options import TIERS, GradeOptions
from ..api.results import NONE, UNIQUE, Result
from ..families import FAMILIES, techniques_of
from ..solve.check import check_one
from .report import UNSOLVED, Grade, Hint, Step
from .technique import Deduction, OutOfWork, Position, Technique

_CHOICES = 64  # a random run picks among this many places, at most


def table(family: str, options: GradeOptions) -> list[Technique]:
    """With the user's changes, in order of tier, then weight."""
    rows: dict[str, Technique] = {it.name: it for it in techniques_of(family).TECHNIQUES}
    for rating in options.ratings:
        changes = {key: value for key, value in vars(rating).items() if value is not None and key != "technique"}
        if rating.technique in rows:
            rows[rating.technique] = rows[rating.technique]._replace(**changes)
        elif not any(it.name == rating.technique for each in FAMILIES for it in techniques_of(each).TECHNIQUES):
            raise InvalidArgument(f"there is no technique called {rating.technique!r}", "options.ratings")
    return sorted(rows.values(), key=lambda it: (TIERS.index(it.tier), it.weight))


class _Solver:
    def __init__(self, puzzle: Puzzle, verdict: object, options: GradeOptions) -> None:
        self.puzzle = puzzle
        self.position: Position = techniques_of(puzzle.family).start(puzzle, options.marks, options.work)
        lean = verdict is UNIQUE and not options.no_symmetry
        usable = [
            it
            for it in table(puzzle.family, options)
            if it.enabled and (lean or not it.leans_on_uniqueness) and it.applies(self.position)
        ]
        allowed = TIERS[: TIERS.index(options.max_tier) + 1] if options.max_tier else TIERS
        self.techniques = [it for it in usable if it.tier in allowed]
        self.stopped_by = "stuck" if allowed == TIERS else "max_tier"

    def steps(self, chance: random.Random | None = None) -> Iterator[tuple[Technique, Deduction]]:
        position = self.position
        try:
            while position.open:
                position.pay(self.puzzle.width)
                for technique in self.techniques:
                    found = technique.find(position)
                    deduction = next(found, None)
                    if deduction:
                        deduction = chance.choice([deduction, *islice(found, _CHOICES)]) if chance else deduction
                        break
                else:
                    return
                yield technique, deduction
                position.mark(deduction.stars, deduction.dots)
        except OutOfWork:
            self.stopped_by = "work"
            return
        solved = self.puzzle.is_solution(self.puzzle.to_text(position.stars))
        self.stopped_by = "solved" if solved else "contradiction"

    def boards(self, deduction: Deduction) -> list[int]:
        return sorted({self.position.board_of[unit] for unit in deduction.units} - {0})

    def tell(self, technique: Technique, deduction: Deduction) -> Step:
        position, (stars, dots, cells, units, reason) = self.position, deduction
        star_names, dot_names = position.names(stars), position.names(dots)
        marks = [
            f"{in_words(names, 8)} {f'are {symbol}s' if len(names) > 1 else f'is a {symbol}'}"
            for names, symbol in zip((star_names, dot_names), reversed(self.puzzle.symbol_names))
            if names
        ]
        return Step(
            *technique[:3],
            star_names,
            dot_names,
            f"{reason[0].upper()}{reason[1:]}, so {', and '.join(marks)}.",
            position.names(cells),
            [position.unit_names[unit] for unit in units],
            self.boards(deduction),
            technique.leans_on_uniqueness,
        )


def grade(puzzle: Puzzle, options: GradeOptions) -> Grade:
    verdict = check_one(puzzle, options.budget).verdict
    if options.marks:
        options = replace(options, marks=puzzle.filling(options.marks, "marks", partial=True))
    solver = _Solver(puzzle, verdict, options)
    if verdict is NONE:
        return Grade(puzzle, verdict, stopped_by="contradiction")
    taken = list(solver.steps())
    tiers = [TIERS.index(technique.tier) for technique, _ in taken]
    boards = [used for _, deduction in taken if (used := solver.boards(deduction))]
    report = Grade(
        puzzle,
        verdict,
        solved=solver.stopped_by == "solved",
        tier={"solved": TIERS[max(tiers, default=0)], "stuck": UNSOLVED}.get(solver.stopped_by),
        score=sum(technique.weight for technique, _ in taken),
        stopped_by=solver.stopped_by,
        techniques=dict(Counter(technique.name for technique, _ in taken)),
        steps=[solver.tell(*step) for step in taken] if options.trace else [],
        first_hard_step=next((at for at, tier in enumerate(tiers, 1) if tier >= TIERS.index("Hard")), None),
        first_star_step=next((at for at, (_, deduction) in enumerate(taken, 1) if deduction.stars), None),
        board_switches=sum(before != after for before, after in pairwise(boards)),
    )
    chance = random.Random(options.seed)
    for _ in range(options.runs):
        solver = _Solver(puzzle, verdict, options)
        score = sum(technique.weight for technique, _ in solver.steps(chance))
        report.scores += [score] * (solver.stopped_by == "solved")
    return report


def hint(puzzle: Puzzle, options: GradeOptions) -> Hint:
    marks = options.marks and puzzle.filling(options.marks, "marks", partial=True)
    result = check_one(puzzle, options.budget)
    if result.verdict is NONE:
        return Hint(puzzle, result.verdict, "contradiction")
    wrong = _wrong_marks(puzzle, marks, result, options.budget) if marks.strip(OPEN) else []
    if wrong is None:
        return Hint(puzzle, result.verdict, "work")
    if wrong:
        names = puzzle.cell_names(wrong)
        listed = f"the mark{'s' * (len(names) > 1)} at {in_words(names)}"
        reason = f"No solution has {listed}" + (" together." if len(names) > 1 and result.count > 1 else ".")
        return Hint(puzzle, result.verdict, "mistake", Step("wrong mark", reason=reason, cells=names))
    solver = _Solver(puzzle, result.verdict, replace(options, marks=marks))
    step = next(solver.steps(), None)
    if step:
        return Hint(puzzle, result.verdict, "step", solver.tell(*step))
    return Hint(puzzle, result.verdict, "stuck" if solver.stopped_by == "max_tier" else solver.stopped_by)


def _wrong_marks(puzzle: Puzzle, marks: str, result: Result, budget: int) -> list[int] | None:
    """None if the budget ran out. With several solutions: marks that can't all stand."""
    marked = [cell for cell, mark in enumerate(marks) if mark != OPEN]
    if result.solution:
        return [cell for cell in marked if marks[cell] != result.solution[cell]]
    givens = puzzle.givens or OPEN * puzzle.cells
    if against_givens := [cell for cell in marked if givens[cell] not in (OPEN, marks[cell])]:
        return against_givens

    def outcome(cells: list[int], budget: int) -> Result:
        both = "".join(marks[cell] if cell in cells else given for cell, given in enumerate(givens))
        return check_one(puzzle.with_givens(both), budget)

    first = outcome(marked, budget)
    if first.verdict is not NONE:
        return [] if first.count else None
    each = max(1, budget // len(marked))
    for cell in marked[:]:
        if len(marked) > 1 and outcome(rest := [other for other in marked if other != cell], each).verdict is NONE:
            marked = rest
    return marked
