"""How a family is edited in the workbench. It declares its tools here, so that the page needs no code for it."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from starcert_puzzles.general.genre import Genre

_FIRST_SIDE = 6


class Tool(NamedTuple):
    """One button, which works on one key of the record. The page's `*_tools.js` have the kinds, and their `options`."""

    name: str
    kind: str
    key: str
    help: str
    options: Mapping[str, Any] = {}


class Setting(NamedTuple):
    """A control above the grid for one key of the record, which Generate heeds too.

    A `number`, or the `count` of a list, has a `most`. A `switch` says, under `on` and `off`, what to add to a request
    (`toGenerate`) and which tier can't be had (`lacksTier`).
    """

    name: str
    kind: str
    key: str
    options: Mapping[str, Any]


class Editing(NamedTuple):
    """Without tools, a family is edited as text."""

    title: str
    start: Mapping[str, Any] = {}  # the record on a cleared board
    tools: Sequence[Tool] = ()
    sides: Sequence[int] = ()  # that the size controls offer
    is_square: bool = False
    settings: Sequence[Setting] = ()
    is_painted: bool = False  # its tools draw all of it, so the page needn't wait for the service
    keys: str = "Arrows move, Space uses the tool, typing writes, and Delete takes away."
    kept_on_resize: Sequence[str] = ()  # keys that have no tool, and hold at any size
    counted: str = ""  # what its generator's size counts, unless that is the side
    to_generate: Mapping[str, Any] = {}  # options for its generator
    generated_keys: Sequence[str] = ()  # a record with any other has rules that its generator can't give


def mark_and_given(**options: Any) -> tuple[Tool, Tool]:
    """For a grid of two symbols."""
    options |= {"givensIn": "givens"}
    mark = "A mark is your own working, as a player. It doesn't change the puzzle, and Next step goes on from it."
    given = "A given is printed in the puzzle as a clue, so it changes the verdict."
    return Tool("Mark", "cycledMarks", "", mark, options), Tool("Given", "cycledGivens", "givens", given, options)


def of_genre(genre: type[Genre]) -> Editing:
    """A tool for each key of its record. One with keys of its own is edited as text."""
    runs = "Pick a cell, or click beside the grid, and type the runs of its {}, with commas between."
    by_key: dict[str, tuple[Tool, Any]] = {
        "grid": (
            Tool("Clue", "words", "grid", "Pick a cell, and type its clue.", {"pattern": genre.clue_pattern}),
            " ".join("." * _FIRST_SIDE),
        ),
        "regions": (
            Tool("Region", "regions", "regions", "Drag over some cells to make them a region."),
            " ".join("1" * _FIRST_SIDE),
        ),
        "row_runs": (Tool("Row", "runs", "row_runs", runs.format("row"), {"axis": "height"}), []),
        "column_runs": (Tool("Column", "runs", "column_runs", runs.format("column"), {"axis": "width"}), []),
    }
    if not by_key.keys() >= set(genre.keys):
        return Editing(genre.title)
    start = {key: [by_key[key][1]] * _FIRST_SIDE for key in genre.keys}
    return Editing(genre.title, start, [by_key[key][0] for key in genre.keys], range(2, 41))
