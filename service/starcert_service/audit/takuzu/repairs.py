"""What an audit needs to know about Takuzu and Tango."""

from collections.abc import Iterator
from functools import partial

from starcert_puzzles.families.takuzu.puzzle import Link, Takuzu
from starcert_puzzles.grid import cell_name, in_words, sides
from starcert_puzzles.puzzle import OPEN, Puzzle
from starcert_service.api.results import UNIQUE
from starcert_service.families import model_of

from ..budget import Allowance
from ..clues import Clue, fewest_clues, given_clues, with_given
from ..conflicts import shrink
from ..repairs import Case, Move, search_moves
from ..report import Conflict, Edit, Repair


def rivals(puzzle: Takuzu) -> list[tuple[str, Takuzu]]:
    return [puzzle.rival_reading()]


def alone(puzzle: Takuzu) -> list[Takuzu]:
    return []


def conflict(puzzle: Takuzu, allowance: Allowance) -> Conflict:
    """The rules of the lines always hold; the clues are what can clash."""

    def keeping(clues: list[int | Link]) -> Takuzu:
        givens = "".join(given if cell in clues else OPEN for cell, given in enumerate(puzzle.givens))
        return puzzle.with_givens(givens).with_links(clue for clue in clues if isinstance(clue, Link))

    clues: list[int | Link] = [*(cell for cell, given in enumerate(puzzle.givens) if given != OPEN), *puzzle.links]
    kept, minimal = shrink(clues, lambda some: model_of(keeping(some)), allowance)
    names = [
        f"the sign {puzzle.sign(it)}"
        if isinstance(it, Link)
        else f"the {puzzle.givens[it]} at {cell_name(it, puzzle.width)}"
        for it in kept
    ]
    cells = sorted({cell for it in kept for cell in (it[:2] if isinstance(it, Link) else [it])})
    rule = " while lines must differ" * puzzle.distinct_lines
    subject = (
        f"{in_words(names, 40)} can't {'all ' * (len(names) > 1)}stand"
        if kept
        else "no grid of this size can be filled"
    )
    return Conflict(names, puzzle.cell_names(cells), subject + rule, minimal)


def repairs(case: Case) -> list[Repair]:
    puzzle: Takuzu = case.puzzle
    if puzzle.answer and not puzzle.with_givens("").with_links([]).is_solution(puzzle.answer):
        case.keep_answer = False
        case.searched.append("the stored answer breaks a rule of the lines, so no repair keeps it")
    if case.result.verdict is UNIQUE and not case.answer:
        return []
    found = fewest_clues(case, _clues, "givens or signs" if puzzle.links else "givens")
    if found or (case.result.count > 1 and not (case.answer and puzzle.broken_rules(case.answer))):
        return found
    return search_moves(case, _changes, "changing or striking out {} clue{}", 1 if case.result.verdict is UNIQUE else 3)


def _with_link(puzzle: Takuzu, link: Link) -> Takuzu:
    return puzzle.with_links([*(it for it in puzzle.links if it[:2] != link[:2]), link])


def _clues(puzzle: Takuzu, target: int) -> list[Clue]:
    """Signs are offered only to a puzzle that has some."""
    clues = given_clues(puzzle, target)
    for first, beside in enumerate(sides(*puzzle.shape) if puzzle.links else ()):
        for second in (cell for cell in beside if cell > first):
            link = Link(first, second, target >> first & 1 == target >> second & 1)
            edit = Edit(
                "sign", cell_name(first, puzzle.width), 0, "", puzzle.sign(link), f"add the sign {puzzle.sign(link)}"
            )
            clues.append(Clue(1 << first | 1 << second, edit, partial(_with_link, link=link)))
    return clues


def _changes(puzzle: Takuzu) -> Iterator[Move]:
    def given(cell: int, after: str) -> tuple[Edit, Puzzle]:
        name, before = cell_name(cell, puzzle.width), puzzle.givens[cell]
        sentence = (
            f"strike out the {before} at {name}" if after == OPEN else f"change the {before} at {name} to {after}"
        )
        return Edit("ungiven" if after == OPEN else "given", name, 0, before, after, sentence), with_given(
            puzzle, cell, after
        )

    def sign(link: Link, after: Link | None) -> tuple[Edit, Puzzle]:
        name, before = cell_name(link.first, puzzle.width), puzzle.sign(link)
        if after is None:
            return Edit("unsign", name, 0, before, "", f"strike out the sign {before}"), puzzle.with_links(
                set(puzzle.links) - {link}
            )
        return Edit(
            "sign", name, 0, before, puzzle.sign(after), f"change the sign {before} to {puzzle.sign(after)}"
        ), _with_link(puzzle, after)

    for cell, value in enumerate(puzzle.givens):
        if value != OPEN:
            yield Move(-1, cell, partial(given, cell, "10"[int(value)]))
            yield Move(0, cell, partial(given, cell, OPEN))
    for link in puzzle.links:
        yield Move(-1, link[:2], partial(sign, link, link._replace(same=not link.same)))
        yield Move(0, link[:2], partial(sign, link, None))
