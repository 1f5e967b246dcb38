"""A Zip is graded by how much search the proof of uniqueness takes, and by how few clues it has."""

from bisect import bisect_right
from dataclasses import replace
from math import log2

from starcert_puzzles.families.zip.puzzle import Zip
from starcert_puzzles.words import in_words
from starcert_service.api.options import UNSOLVED, GradeOptions
from starcert_service.api.results import NONE, UNIQUE, UNKNOWN, Result
from starcert_service.grade import general
from starcert_service.grade.grader import with_tier
from starcert_service.grade.report import Grade, Hint, Step
from starcert_service.grade.walk import Walk
from starcert_service.solve.engines import ask

_MOST_NODES = 100_000  # any harder puzzle is a Grandmaster all the same
_TIERS = ("Beginner", "Medium", "Hard", "Expert", "Grandmaster")
_LOWEST_SCORES = (20, 35, 55, 85)  # of each tier after the first
_CELLS_IN_A_HINT = 3


def score_of(puzzle: Zip) -> int:
    """10 for each doubling of the enumerator's nodes, and 3 for each cell to a clue."""
    nodes = ask("enumerator", puzzle, 2, _MOST_NODES).nodes
    clues = len(puzzle.number_cells) + len(puzzle.wall_edges)
    return round(10 * log2(1 + nodes) + 3 * (puzzle.cells - len(puzzle.void_cells)) / clues)


def _grade(puzzle: Zip, result: Result, options: GradeOptions) -> Grade:
    verdict = result.verdict
    if verdict is not UNIQUE:
        stopped_by = {NONE: "contradiction", UNKNOWN: "work"}.get(verdict, "stuck")
        return Grade(puzzle, verdict, tier=UNSOLVED if stopped_by == "stuck" else None, stopped_by=stopped_by)
    score = score_of(puzzle)
    return with_tier(Grade(puzzle, verdict, score=score), _TIERS[bisect_right(_LOWEST_SCORES, score)], options)


def _hint(puzzle: Zip, result: Result, options: GradeOptions) -> Hint:
    """The next cells of the path. Without a single solution to read them from, only what the rules force."""
    if result.verdict is not UNIQUE:
        return Walk(puzzle, result.verdict, options).first_hint()
    (solution,) = result.solution_bits
    path, so_far = puzzle.path_of(solution), len(puzzle.path_of(puzzle.values_in(options.marks).true))
    if so_far == len(path):
        return Hint(puzzle, result.verdict, "solved")
    last, *cells = puzzle.cell_names(path[so_far - 1 : so_far + _CELLS_IN_A_HINT])
    steps = puzzle.marks_for(puzzle.values_in(" ".join([last, *cells]))).split()
    reason = f"From {last}, the path goes on to {in_words(cells)}."
    return Hint(puzzle, result.verdict, "step", Step("next cells", options.ladder[0], stars=steps, reason=reason))


TABLE = replace(general.TABLE, grade=_grade, hint=_hint)
