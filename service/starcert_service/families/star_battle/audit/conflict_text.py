"""A Star Battle's conflict in a setter's words."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from starcert_encoders.model import Unit
from starcert_puzzles.families.star_battle.puzzle import StarBattle
from starcert_puzzles.families.star_battle.rules import of_board
from starcert_puzzles.grid import Cell
from starcert_puzzles.words import counted, in_words, plural


def cells_of(units: Iterable[Unit]) -> set[Cell]:
    """The cells that these units cover. The model counts them from 1."""
    return {variable - 1 for unit in units for variable in unit.variables}


def name_units(puzzle: StarBattle, units: Sequence[Unit]) -> str:
    """Units of one kind: 'rows 1-3 and 6', 'regions B and D of board 2', 'the given A1'."""
    kind = units[0].kind
    noun = plural(kind, len(units))
    if kind in ("row", "column"):
        return f"{noun} {in_words(_runs_of_lines(puzzle, units), 40)}"
    names = in_words((unit.name for unit in units), 40)
    if kind == "given":
        return f"the {noun} {names}"
    return f"{noun} {names}{of_board(units[0].board, puzzle.boards)}"


def _runs_of_lines(puzzle: StarBattle, lines: Sequence[Unit]) -> list[str]:
    """Adjacent lines go together, as '1-3'."""
    runs: list[list[str]] = []
    previous = None
    for line in lines:
        row, column = divmod(min(cells_of([line])), puzzle.size)
        place = row if line.kind == "row" else column
        if previous == place - 1:
            runs[-1].append(line.name)
        else:
            runs.append([line.name])
        previous = place
    return [run[0] if len(run) == 1 else f"{run[0]}-{run[-1]}" for run in runs]


def sentence(puzzle: StarBattle, units: list[Unit]) -> str:
    """Why these units can't hold together. Those of a kind are next to each other in the list."""
    givens = [unit for unit in units if unit.kind == "given"]
    others = [unit for unit in units if unit.kind != "given"]
    if not others:
        if len(givens) == 1:
            return f"the given star at {givens[0].name} is on a void"
        return f"{name_units(puzzle, givens)} touch"
    if len(units) == 1:
        no_room = f"{name_units(puzzle, units)} has no room for {counted(puzzle.stars, 'star')}"
        return no_room if puzzle.stars == 1 else f"{no_room} that don't touch"

    groups = [list(group) for _, group in groupby(others, lambda unit: (unit.kind, unit.board))]
    if len(groups) == 2 and not givens and (crowding := _crowding(puzzle, *sorted(groups, key=len))):
        return crowding
    names = [name_units(puzzle, group) for group in groups]
    listed = ", and ".join(names) if len(names) < 3 else f"{'; '.join(names[:-1])}; and {names[-1]}"
    verb = "can't each hold" if len(others) > 1 else "can't hold"
    text = f"{listed} {verb} just {counted(puzzle.stars, 'star')}, with no two stars touching"
    return f"{text}, beside {name_units(puzzle, givens)}" if givens else text


def _crowding(puzzle: StarBattle, fewer: list[Unit], more: list[Unit]) -> str:
    """The sentence for units that lie within fewer others, or nothing if these don't."""
    if len(more) == len(fewer) or not cells_of(more) <= cells_of(fewer).union(puzzle.voids):
        return ""
    return (
        f"{name_units(puzzle, more)} lie within {name_units(puzzle, fewer)}: "
        f"they need {counted(len(more) * puzzle.stars, 'star')}, where there can be only {len(fewer) * puzzle.stars}"
    )
