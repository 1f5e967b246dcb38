"""Sudoku's specialists."""

from starcert_puzzles.families.sudoku.puzzle import SYMBOLS, Sudoku

from ..editing import Editing, Tool
from ..family import Family, tuned_enumerator

_EDITING = Editing(
    "Sudoku",
    {"givens": "." * 81},
    [
        Tool(
            "Given",
            "symbols",
            "givens",
            "Pick a cell, and then a symbol. A given is printed in the puzzle, so it changes the verdict.",
            {"symbols": SYMBOLS},
        ),
        Tool(
            "Mark",
            "symbolMarks",
            "givens",
            "Pick a cell, and then a symbol. A mark is your own working, and doesn't change the puzzle.",
            {"symbols": SYMBOLS},
        ),
        Tool(
            "Cage",
            "cages",
            "cages",
            "Drag over some cells to make them a cage, and type its sum. Delete takes a cage away.",
        ),
    ],
    (4, 6, 8, 9, 10, 12, 16, 25),
    is_square=True,
    kept_on_resize=("diagonals",),
    generated_keys=("givens", "box"),
)

FAMILY = Family(
    Sudoku, find_enumerator=tuned_enumerator, nodes_before_learning=3_000, quick_up_to=9**3, declared_editing=_EDITING
)
