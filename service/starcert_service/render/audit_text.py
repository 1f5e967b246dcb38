"""An audit, or a hint, as sentences and pictures, for the terminal, SVG and HTML alike."""

from collections.abc import Iterator
from typing import NamedTuple

from starcert_puzzles.drawing.scene import Panel, stars_only, titled
from starcert_puzzles.grid import cell_named, counted, in_words
from starcert_puzzles.puzzle import OPEN, Puzzle

from ..api.results import MULTIPLE, UNIQUE
from ..audit.report import Audit, Contribution, Repair
from ..grade.report import Hint


class Passage(NamedTuple):
    sentences: list[str]
    panels: list[list[Panel]]  # rows of pictures


def lit(puzzle: Puzzle, names: list[str], style: str) -> dict[int, str]:
    return {cell_named(name, puzzle.width, puzzle.height): style for name in names}


def hint_panels(hint: Hint, marks: str) -> list[Panel]:
    """The position once the step has been taken."""
    puzzle, step = hint.puzzle, hint.step
    assert isinstance(puzzle, Puzzle) and step
    cells = list(puzzle.filling(marks, "marks", partial=True) if marks else OPEN * puzzle.cells)
    highlights = lit(puzzle, step.cells, "focus" if hint.status == "mistake" else "reason")
    for symbol, names in zip(puzzle.symbols, (step.dots, step.stars)):
        for cell in lit(puzzle, names, ""):
            cells[cell], highlights[cell] = symbol, "focus"
    return puzzle.panels("".join(cells), highlights)


def _sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."


def _number(count: int, complete: bool) -> str:
    return ("" if complete else "at least ") + counted(count, "solution")


def tell(audit: Audit, marks: str = "") -> Iterator[Passage]:
    puzzle = audit.puzzle
    if not isinstance(puzzle, Puzzle):
        return
    if audit.verdict is MULTIPLE:
        yield _ambiguity(audit, puzzle)
    elif audit.conflict:
        yield _conflict(audit, puzzle)
    elif audit.verdict is UNIQUE:
        symmetric = (
            f"It is symmetric under the {in_words(audit.symmetries)}." if audit.symmetries else "It has no symmetry."
        )
        facts = [*map(_contribution, audit.contributions), symmetric]
        yield Passage(facts, [] if marks else [puzzle.panels(stars_only(audit.solutions[0]))])
    remarks = [f"The stored answer is no solution: {'; '.join(audit.broken_rules[:8])}."] * bool(audit.broken_rules)
    remarks += [f"It would be unique {setting}." for setting in audit.unique_with]
    remarks += [f"Warning: {warning}." for warning in audit.warnings]
    if remarks:
        yield Passage(remarks, [])
    if audit.marks_possible is not None:
        marks = puzzle.filling(marks, "marks", partial=True)
        wrong = f" Wrong: {in_words(audit.wrong_marks, 40)}." if audit.wrong_marks else ""
        outlook = f"The marks can{'' if audit.marks_possible else ' no longer'} lead to a solution.{wrong}"
        yield Passage([outlook], [puzzle.panels(marks, lit(puzzle, audit.wrong_marks, "focus"))])
    if audit.repairs:
        yield _repair(audit.repairs[0])
    closing = [f"Or {repair.sentence}." for repair in audit.repairs[1:]]
    closing += ["No repair was found."] if audit.searched and not audit.repairs else []
    closing += [f"Searched: {'; '.join(audit.searched)}."] if audit.searched else []
    closing += [f"The budget ran out on {in_words(audit.undecided)}."] if audit.undecided else []
    if closing:
        yield Passage(closing, [])


def _ambiguity(audit: Audit, puzzle: Puzzle) -> Passage:
    on = puzzle.symbol_names[1]
    sentences = [
        f"It has {_number(audit.count, audit.complete)}.",
        f"A {on} in all of them: {in_words(audit.always) or 'no cell'}. In some: {in_words(audit.sometimes)}. "
        f"In none: {counted(len(audit.never), 'cell')}.",
        *(f"The {on}s at {in_words(it.first)} can swap to {in_words(it.second)}." for it in audit.swaps),
    ]
    if audit.symmetry:
        sentences.append(f"The puzzle's {audit.symmetry} maps one of these solutions onto the other.")
    differing = lit(puzzle, [name for swap in audit.swaps for name in swap.first + swap.second], "focus")
    rows = [
        titled(puzzle.panels(stars_only(solution), differing), f"solution {number}")
        for number, solution in enumerate(audit.solutions, 1)
    ]
    return Passage(sentences, rows if len(rows[0]) > 1 else [rows[0] + rows[1]])


def _conflict(audit: Audit, puzzle: Puzzle) -> Passage:
    assert audit.conflict
    panels = puzzle.panels("", lit(puzzle, audit.conflict.cells, "reason"))
    return Passage([f"It has no solution: {audit.conflict.sentence}."], [panels])


def _contribution(it: Contribution) -> str:
    alone = "" if it.alone is None else f"{_number(it.alone, it.alone_complete)} alone; "
    spare = ", so it is not needed" * (it.without == 1 and it.without_complete)
    return _sentence(f"{it.part}: {alone}{_number(it.without, it.without_complete)} without it{spare}")


def _repair(repair: Repair) -> Passage:
    mended = repair.puzzle
    panels = titled(mended.panels(stars_only(repair.solution)), "repaired")
    for number, panel in enumerate(panels, 1):
        panel.highlights = lit(mended, [edit.cell for edit in repair.edits if edit.board in (0, number)], "focus")
    return Passage([f"Best repair: {repair.sentence}."], [panels])
