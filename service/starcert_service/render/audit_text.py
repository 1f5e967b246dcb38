"""An audit, or a hint, as sentences and pictures, for the terminal, SVG and HTML alike."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from starcert_puzzles.bits import bits_of
from starcert_puzzles.drawing.scene import FOCUS, REASON, Scene, titled
from starcert_puzzles.errors import ConvertError
from starcert_puzzles.formats.codes import to_link
from starcert_puzzles.general.puzzle import StatedPuzzle
from starcert_puzzles.puzzle import Assignment, Puzzle
from starcert_puzzles.words import counted, in_words

from ..api.results import MULTIPLE, NONE, UNIQUE
from ..audit.report import Audit, Conflict, Contribution, Repair, Swap
from ..grade.report import Hint
from .comparison import compared

_MOST_SWAPS = 8
_MOST_VALUES = 8
_MOST_STEPS_DRAWN = 24


class Passage(NamedTuple):
    """Some sentences, and the pictures that go with them."""

    sentences: list[str]
    scenes: list[list[Scene]]  # in rows


def _highlights(puzzle: Puzzle, names: Iterable[str], style: str) -> dict[int, str]:
    # A report may have come over the wire, where variables go by name.
    return {puzzle.variable_named(name): style for name in names}


def marks_after(hint: Hint, marks: str) -> str:
    """The player's marks once the step has been taken."""
    puzzle, step = hint.puzzle, hint.step
    assert isinstance(puzzle, Puzzle) and step
    before = puzzle.values_in(marks and puzzle.parse_assignment(marks, "marks", partial=True))
    made_true, made_false = (bits_of(map(puzzle.variable_named, names)) for names in (step.stars, step.dots))
    return puzzle.marks_for(Assignment(before.true | made_true, before.false | made_false))


def hint_scenes(hint: Hint, marks: str) -> list[Scene]:
    """The position once the step has been taken."""
    puzzle, step = hint.puzzle, hint.step
    assert isinstance(puzzle, Puzzle) and step
    rests_on = _highlights(puzzle, step.cells, FOCUS if hint.status == "mistake" else REASON)
    decided = _highlights(puzzle, [*step.stars, *step.dots], FOCUS)
    return puzzle.scenes(marks_after(hint, marks), rests_on | decided)


def tell(audit: Audit, marks: str = "", draws_steps: bool = False) -> Iterator[Passage]:
    """Everything that an audit found, in the order in which a setter would ask."""
    puzzle = audit.puzzle
    if not isinstance(puzzle, Puzzle):
        return
    if audit.verdict is MULTIPLE:
        yield _ambiguity(audit, puzzle)
    elif audit.conflict:
        yield _conflict(audit.conflict, puzzle)
        yield from _proof(audit.conflict, puzzle, draws_steps)
    elif audit.verdict is UNIQUE:
        yield Passage(_facts_of_unique(audit, puzzle), [] if marks else [puzzle.solution_scenes(audit.solutions[0])])
    if remarks := _remarks(audit):
        yield Passage(remarks, [])
    if audit.marks_possible is not None:
        yield _marks(audit, puzzle, marks)
    if audit.repairs:
        yield _repair(audit.repairs[0])
        if puzzle.source and puzzle.source.is_link:
            yield Passage([_mended_link(audit.repairs)], [])
    if closing := _closing(audit):
        yield Passage(closing, [])


def _solutions(count: int, complete: bool) -> str:
    return counted(count, "solution") if complete else f"at least {counted(count, 'solution')}"


def _shared_values(audit: Audit, puzzle: StatedPuzzle) -> list[str]:
    def said(true: list[str], false: list[str]) -> str:
        first = (bits_of(map(puzzle.variable_named, names[:_MOST_VALUES])) for names in (true, false))
        more = max(0, len(true or false) - _MOST_VALUES)
        return puzzle.say_values(Assignment(*first)) + f", and {more} more" * bool(more)

    shared = f"In all of them, {said(audit.always, [])}." if audit.always else "No value is the same in all of them."
    if not audit.always and audit.never:
        shared = f"In all of them, {said([], audit.never)}."
    return [shared, *(f"In one, {said(*pair)}; in another, {said(*pair[::-1])}." for pair in _pairs(audit.swaps))]


def _pairs(swaps: list[Swap]) -> list[tuple[list[str], list[str]]]:
    return [(swap.first, swap.second) for swap in swaps[:_MOST_SWAPS]]


def _shared_symbols(audit: Audit, puzzle: Puzzle) -> list[str]:
    _, symbol = puzzle.symbol_names
    always = f"No cell has a {symbol} in all of them"
    if audit.always:
        always = f"All of them have a {symbol} at {in_words(audit.always)}"
    return [
        f"{always}. They differ at {in_words(audit.sometimes)}.",
        *(f"The {symbol}s at {in_words(swap.first)} can swap to {in_words(swap.second)}." for swap in audit.swaps),
    ]


def _ambiguity(audit: Audit, puzzle: Puzzle) -> Passage:
    shared = _shared_values(audit, puzzle) if isinstance(puzzle, StatedPuzzle) else _shared_symbols(audit, puzzle)
    sentences = [f"It has {_solutions(audit.count, audit.complete)}.", *shared]
    if audit.symmetry:
        sentences.append(f"The puzzle's {audit.symmetry} maps one of these solutions onto the other.")
    return Passage(sentences, compared(puzzle, *audit.solutions))


def _conflict(conflict: Conflict, puzzle: Puzzle) -> Passage:
    scenes = puzzle.scenes("", _highlights(puzzle, conflict.cells, REASON))
    sentences = [f"It has no solution: {conflict.sentence}."]
    if conflict.strike_out:
        clues = in_words(map(puzzle.say_clue, conflict.strike_out), 40)
        sentences.append(f"The fewest clues to strike out for any solution at all: {clues}.")
    return Passage(sentences, [scenes])


def _proof(conflict: Conflict, puzzle: Puzzle, draws_steps: bool) -> Iterator[Passage]:
    steps = conflict.steps
    if len(steps) == 1 and conflict.sentence in steps[0].reason:
        return
    used = {unit for step in steps for unit in step.units}
    if steps and conflict.units and not (used and used <= set(conflict.units)):
        yield Passage(["The plainest proof may use more of the puzzle than that."], [])
    sentences = [f"{number}. {'| ' * step.depth}{step.reason}" for number, step in enumerate(steps, 1)]
    if len(steps) == 1:
        sentences = [f"To see it: {steps[0].reason.removeprefix('But now ')}"]
    if not draws_steps or len(steps) > _MOST_STEPS_DRAWN:
        yield from [Passage(sentences, [])] * bool(steps)
        return
    marks = [""]  # for each depth
    for sentence, step in zip(sentences, steps):
        marks = [*marks, marks[-1]][: step.depth + 1]
        hint = Hint(puzzle, NONE, "step", step)
        yield Passage([sentence], [hint_scenes(hint, marks[-1])])
        marks[-1] = marks_after(hint, marks[-1])


def _facts_of_unique(audit: Audit, puzzle: Puzzle) -> list[str]:
    contributions = audit.contributions
    if len(contributions) == 1 and contributions[0].alone == 1:  # a lone board is the whole puzzle
        contributions = []
    facts = ["It is sound: it has just one solution."] * (not audit.broken_rules)
    if len(contributions) > _MOST_VALUES:
        idle = [puzzle.say_clue(it.part) for it in contributions if it.without == 1 and it.without_complete]
        facts += [f"Any one of these could go: {in_words(idle, 40)}."] * bool(idle)
    else:
        facts += [_contribution(contribution, puzzle) for contribution in contributions]
    if audit.symmetries:
        return [*facts, f"It is symmetric under the {in_words(audit.symmetries)}."]
    return facts if isinstance(puzzle, StatedPuzzle) else [*facts, "It has no symmetry."]


def _contribution(contribution: Contribution, puzzle: Puzzle) -> str:
    text = f"{_solutions(contribution.without, contribution.without_complete)} without it"
    if contribution.alone is not None:
        text = f"{_solutions(contribution.alone, contribution.alone_complete)} alone; {text}"
    if contribution.without == 1 and contribution.without_complete:
        text += ", so it is not needed"
    part = puzzle.say_clue(contribution.part)
    is_idle = isinstance(puzzle, StatedPuzzle) and contribution.without == 1 and contribution.without_complete
    return f"{part[0].upper()}{part[1:]}" + (" does no work." if is_idle else f": {text}.")


def _remarks(audit: Audit) -> list[str]:
    remarks = []
    if audit.broken_rules:
        remarks.append(f"The stored answer is no solution: {'; '.join(audit.broken_rules[:8])}.")
        if audit.verdict is UNIQUE:
            remarks.append(f"If the puzzle is right, store its solution as the answer: {audit.solutions[0]}")
    if audit.par is not None:
        remarks.append(f"Its par is {counted(audit.par, 'swap')}.")
    remarks += [f"It would be unique {setting}." for setting in audit.unique_with]
    return remarks + [f"Warning: {warning}." for warning in audit.warnings]


def _marks(audit: Audit, puzzle: Puzzle, marks: str) -> Passage:
    outlook = f"The marks {'can' if audit.marks_possible else 'can no longer'} lead to a solution."
    if audit.wrong_marks:
        outlook += f" Wrong: {in_words(audit.wrong_marks, 40)}."
    marks = puzzle.parse_assignment(marks, "marks", partial=True)
    return Passage([outlook], [puzzle.scenes(marks, _highlights(puzzle, audit.wrong_marks, FOCUS))])


def repair_scenes(repair: Repair) -> list[Scene]:
    """Each board's scene rings only the changes to that board."""
    mended = repair.puzzle
    scenes = []
    for at in range(len(mended.scenes())):
        changed = [edit.cell for edit in repair.edits if edit.cell and edit.board in (0, at + 1)]
        scenes.append(mended.solution_scenes(repair.solution, _highlights(mended, changed, FOCUS))[at])
    return scenes


def _repair(repair: Repair) -> Passage:
    return Passage([f"Best repair: {repair.sentence}."], [titled(repair_scenes(repair), "repaired")])


def _mended_link(repairs: list[Repair]) -> str:
    """Of the best repair that a link can hold, since a Star Battle's holds no givens."""
    for repair in repairs:
        with suppress(ConvertError):
            which = "The mended link" if repair is repairs[0] else f"The link, if you {repair.sentence}"
            return f"{which}: {to_link(repair.puzzle)}"
    return "No link can hold such a repair; --fix writes the mended puzzle to a file."


def _closing(audit: Audit) -> list[str]:
    sentences = [f"Or {repair.sentence}." for repair in audit.repairs[1:]]
    if audit.searched:
        if not audit.repairs:
            sentences.append("No repair was found.")
        sentences.append(f"Searched: {'; '.join(dict.fromkeys(audit.searched))}.")
    if audit.undecided:
        sentences.append(f"The budget ran out on {in_words(audit.undecided)}.")
    return sentences
