"""The givens and signs of an impossible Takuzu that can't all stand. The rules of the lines always hold."""

from collections.abc import Iterator
from contextlib import closing
from typing import NamedTuple

from starcert_encoders.cores import OptionalRules
from starcert_encoders.families.takuzu import sign_clauses
from starcert_encoders.model import Rule
from starcert_puzzles.families.takuzu.puzzle import Takuzu
from starcert_puzzles.grid import Cell, cell_name
from starcert_puzzles.words import in_words
from starcert_service.audit.budget import NodeBudget
from starcert_service.audit.conflicts import minimal_conflict
from starcert_service.audit.report import Conflict
from starcert_service.families import model_of


class _Clue(NamedTuple):
    name: str
    cells: tuple[Cell, ...]
    rule: Rule
    said: str = ""  # in the game's own words, if those are others


def _clues(puzzle: Takuzu) -> Iterator[_Clue]:
    for cell in puzzle.given_cells:
        value = puzzle.givens[cell]
        literal = cell + 1 if value == "1" else -(cell + 1)
        place, symbol = cell_name(cell, puzzle.width), puzzle.symbol_names[int(value)]
        yield _Clue(f"the {value} at {place}", (cell,), Rule(clauses=[[literal]]), f"the {symbol} at {place}")
    for link in puzzle.links:
        yield _Clue(f"the sign {puzzle.sign(link)}", link.cells, Rule(clauses=sign_clauses(link)))


def conflict(puzzle: Takuzu, budget: NodeBudget) -> Conflict:
    """A minimal set of clues that clash. It is empty if no grid of this size can be filled."""
    clues = list(_clues(puzzle))
    bare = model_of(puzzle.with_givens("").with_links([]))
    with closing(OptionalRules(bare, [clue.rule for clue in clues])) as rules:
        members, minimal = minimal_conflict(rules, list(range(len(clues))), budget)
    names = [clues[at].name for at in members]
    cells = sorted({cell for at in members for cell in clues[at].cells})
    sentence = _sentence(puzzle, [clues[at].said or clues[at].name for at in members])
    return Conflict(names, puzzle.cell_names(cells), sentence, minimal)


def _sentence(puzzle: Takuzu, names: list[str]) -> str:
    if not names:
        text = "no grid of this size can be filled"
    elif len(names) == 1:
        text = f"{names[0]} can't stand"
    elif len(names) == 2:
        text = f"{in_words(names)} can't both stand"
    else:
        text = f"{in_words(names, 40)} can't all stand"
    return f"{text} while lines must differ" if puzzle.distinct_lines else text
