"""The fewest clues to add so that one solution is left: a hitting set of the other solutions."""

from collections.abc import Callable
from typing import Any, NamedTuple

from starcert_puzzles.puzzle import OPEN, Puzzle

from ..api.results import UNIQUE
from .budget import Allowance
from .repairs import Case
from .report import Edit, Repair

_TARGETS = 16  # without a stored answer, this many solutions are tried as the one to leave
_RIVALS = 200  # learnt at a time


class Clue(NamedTuple):
    """True of the target. It rules out the solutions that differ from it in an odd number of `cells`."""

    cells: int
    edit: Edit
    add: Callable[[Any], Puzzle]


def given_clues(puzzle: Puzzle, target: int) -> list[Clue]:
    """Cells that are on come first, since a setter would rather give a star."""

    def clue(cell: int) -> Clue:
        on, (name,) = target >> cell & 1, puzzle.cell_names([cell])
        edit = Edit("given", name, 0, OPEN, puzzle.symbols[on], f"give {name} as a {puzzle.symbol_names[on]}")
        return Clue(1 << cell, edit, lambda it: with_given(it, cell, puzzle.symbols[on]))

    return [clue(cell) for cell in sorted(range(puzzle.cells), key=lambda cell: not target >> cell & 1)]


def with_given(puzzle: Puzzle, cell: int, symbol: str) -> Puzzle:
    givens = puzzle.givens or OPEN * puzzle.cells
    return puzzle.with_givens(givens[:cell] + symbol + givens[cell + 1 :])


def fewest_clues(case: Case, clues_for: Callable[[Any, int], list[Clue]], what: str) -> list[Repair]:
    puzzle, found, allowance = case.puzzle, case.result.solution_bits, Allowance(case.options.budget)
    if len(found) < 2 or (case.answer and not puzzle.is_solution(case.answer)):
        return []
    targets = [puzzle.to_bits(case.answer)] if case.answer else found[:_TARGETS]
    repairs, exact = list[Repair](), True
    for target in targets:
        repair, proved = _for_target(puzzle, target, clues_for(puzzle, target), found[:_RIVALS], allowance)
        repairs += [repair] if repair else []
        exact &= proved
        if allowance.left <= 0:
            break
    scope = f", for {len(targets)} of the solutions" if not case.answer and case.result.count > _TARGETS else ""
    case.note(f"the fewest {what} to add{scope}", exact and allowance.left > 0)
    fewest = min((len(repair.edits) for repair in repairs), default=0)
    return [repair for repair in repairs if len(repair.edits) == fewest]


def _for_target(
    puzzle: Puzzle, target: int, clues: list[Clue], found: list[int], allowance: Allowance
) -> tuple[Repair | None, bool]:
    """Rules out the rivals known so far, sees which are left, and goes round again."""
    rules_out, rivals = [0] * len(clues), 0  # for each clue, a bit for each rival
    chosen, thinking = list[int](), Allowance(allowance.left // 4)
    while allowance.left > 0:
        for difference in (bits ^ target for bits in found if bits != target):
            for at, clue in enumerate(clues):
                rules_out[at] |= ((clue.cells & difference).bit_count() & 1) << rivals
            rivals += 1
            allowance.spend(len(clues) // 16)
        least = _smallest_cover(rules_out, (1 << rivals) - 1, len(chosen), thinking)
        chosen = least if least is not None else _greedy_cover(rules_out, (1 << rivals) - 1, chosen)
        mended = puzzle
        for at in chosen:
            mended = clues[at].add(mended)
        result = allowance.check(mended, 0.25, _RIVALS)
        if result.verdict is UNIQUE:
            edits = [clues[at].edit for at in sorted(chosen)]
            return Repair(edits, mended, puzzle.to_text(target), False), least is not None
        found = result.solution_bits
        if len(found) < 2:
            break
    return None, False


def _smallest_cover(sets: list[int], everything: int, at_least: int, allowance: Allowance) -> list[int] | None:
    def cover(left: int, size: int, usable: list[int]) -> list[int] | None:
        if not left:
            return []
        gain = {at: (sets[at] & left).bit_count() for at in usable if sets[at] & left}
        if not allowance.spend(len(usable) // 4 + 1) or size * max(gain.values(), default=0) < left.bit_count():
            return None
        for at in sorted((at for at in gain if sets[at] & left & -left), key=lambda at: -gain[at]):
            del gain[at]
            if (rest := cover(left & ~sets[at], size - 1, list(gain))) is not None:
                return [at, *rest]
        return None

    for size in range(at_least, len(sets) + 1):
        if allowance.left <= 0:
            break
        if (found := cover(everything, size, list(range(len(sets))))) is not None:
            return found
    return None


def _greedy_cover(sets: list[int], left: int, start: list[int]) -> list[int]:
    chosen = list(start)
    for at in chosen:
        left &= ~sets[at]
    while (best := max(range(len(sets)), key=lambda at: (sets[at] & left).bit_count())) >= 0 and sets[best] & left:
        chosen.append(best)
        left &= ~sets[best]
    return chosen
