"""Zip's specialists."""

from starcert_puzzles.families.zip.puzzle import Zip

from ..editing import Editing, Tool
from ..family import Family, tuned_enumerator

_EDITING = Editing(
    "Zip",
    {"width": 5, "height": 5, "numbers": [], "walls": [], "voids": []},
    [
        Tool(
            "Number",
            "order",
            "numbers",
            "Click a cell to give it the next number, or to take its number away. Or type a number to put it there.",
            {"excludes": "voids", "least": 2, "lacking": "A Zip needs at least two numbers."},
        ),
        Tool("Wall", "walls", "walls", "Click an edge to put a wall there, or to take it away.", {"excludes": "voids"}),
        Tool("Void", "holes", "voids", "A void is no part of the board.", {"excludes": "numbers"}),
        Tool(
            "Mark",
            "stepMarks",
            "",
            "Click an edge to mark that step of your own path. It doesn't change the puzzle.",
            {"excludes": "voids"},
        ),
    ],
    range(2, 33),
    generated_keys=("numbers", "walls"),
)

FAMILY = Family(
    Zip, find_enumerator=tuned_enumerator, nodes_before_learning=20_000, quick_up_to=1024, declared_editing=_EDITING
)
