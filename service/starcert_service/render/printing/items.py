"""What a book shows of a puzzle, and of its answer."""

import tomllib
import unicodedata
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from starcert_puzzles.drawing.scene import Scene
from starcert_puzzles.errors import ConvertError
from starcert_puzzles.formats.context import ReadSettings
from starcert_puzzles.formats.reading import read_text
from starcert_puzzles.general.puzzle import StatedPuzzle
from starcert_puzzles.general.statement import values_of
from starcert_puzzles.puzzle import Entry, Invalid, Puzzle
from starcert_puzzles.words import printable

from ...api.options import UNSOLVED, PrintOptions
from ...api.results import MULTIPLE, UNIQUE
from ...book.stated import stated_tier
from ...solve.check import check_one

_WIDEST_CROSS_GRID = 12  # values

Table = list[list[str]]  # its first row is the header. An empty cell is for the reader to fill


class Item(NamedTuple):
    """One puzzle or one answer. It has grids, or else a table."""

    number: int
    family: str
    tier: str
    heading: str
    digest: str
    notes: list[str]
    scenes: list[Scene]
    table: Table


class Game(NamedTuple):
    """A family's entry in games.toml."""

    title: str
    rules: str = ""
    example: str = ""


@cache
def game_of(family: str) -> Game:
    """One that has no entry goes by its name."""
    games = tomllib.loads(files(__package__).joinpath("games.toml").read_text("utf-8"))
    return Game(**games.get(family, {"title": family.title()}))


def as_printed(text: str) -> str:
    """Accents are joined to their letters, since fonts have those as one."""
    return unicodedata.normalize("NFC", printable(text))


def _answer_of(number: int, puzzle: Puzzle, options: PrintOptions) -> tuple[str, bool]:
    """The answer, and whether it is the only one. A stored answer is tested, and a missing one is found."""
    result = check_one(puzzle, options.budget)
    answer = puzzle.answer or next(result.iter_solutions(), None)
    if answer is None or not puzzle.is_solution(answer):
        fault = "its stored answer is wrong" if answer else f"no answer was found, and its verdict is {result.verdict}"
    elif result.verdict is UNIQUE or options.expect == "solvable":
        return answer, result.verdict is UNIQUE
    elif result.verdict is MULTIPLE:
        fault = "it has more than one solution; --expect solvable prints it all the same"
    else:
        fault = "the budget ran out on whether it is unique; try a larger --budget, or --expect solvable"
    place = puzzle.source or puzzle.name or f"puzzle {number}"
    raise ConvertError(f"{place}: it can't be printed: {fault}")


def _tables(puzzle: StatedPuzzle, answer: str) -> tuple[Table, Table]:
    """To fill in, and filled in. Variables that share a few values get a cross-reference grid."""
    names = list(map(as_printed, puzzle.shown_variables()))
    (values, *others) = {tuple(values_of(domain)) for domain in puzzle.shown_variables().values()} or {()}
    header = [""]
    if not others and len(values) <= _WIDEST_CROSS_GRID:
        header = ["false", "true"] if values == (0, 1) else [as_printed(str(value)) for value in values]
    (solved,) = puzzle.solution_scenes(answer)
    blank = [["", *header], *([name, *[""] * len(header)] for name in names)]
    return blank, [["", ""], *(list(map(as_printed, row.cells[:2])) for row in solved.table)]


def items_of(number: int, puzzle: Entry, options: PrintOptions) -> tuple[Item, Item]:
    """The puzzle, and its answer. Raises ConvertError for one that is invalid, or is not as expected."""
    if isinstance(puzzle, Invalid):
        raise ConvertError(puzzle.error)
    answer, is_unique = _answer_of(number, puzzle, options)
    tier = "" if (stated := stated_tier(puzzle)) == UNSOLVED else as_printed(stated)
    name = "" if puzzle.name == f"puzzle {puzzle.source.row if puzzle.source else number}" else puzzle.name
    notes = [as_printed(note) for note in (name, *puzzle.notes_for_print(), *puzzle.captions_for_print()) if note]
    asked = Item(number, puzzle.family, tier, tier, puzzle.digest[:8], notes, puzzle.scenes(), [])
    solved = asked._replace(notes=["It may not be the only one."] * (not is_unique), digest="")
    if asked.scenes[0].width or not isinstance(puzzle, StatedPuzzle):
        return asked, solved._replace(scenes=puzzle.solution_scenes(answer))
    blank, filled = _tables(puzzle, answer)
    return asked._replace(scenes=[], table=blank), solved._replace(scenes=[], table=filled)


def example_of(family: str) -> list[Item]:
    """A small puzzle and its answer, if the game has one."""
    examples = read_text(game_of(family).example, ReadSettings()) if game_of(family).example else ()
    return [item._replace(digest="") for puzzle in examples for item in items_of(0, puzzle, PrintOptions())]
