"""Arrows' specialists."""

from starcert_puzzles.families.arrows.puzzle import Arrows

from ..editing import Editing, Tool
from ..family import Family

_EDITING = Editing(
    "Arrows",
    {"width": 5, "height": 5, "arrows": []},
    [
        Tool(
            "Arrow",
            "trails",
            "arrows",
            "Drag from an arrow's tail to its head. A click turns a short one, and Delete takes one away.",
            {"least": 1, "lacking": "The board needs an arrow."},
        )
    ],
    range(1, 33),
    generated_keys=("arrows",),
)

FAMILY = Family(Arrows, declared_editing=_EDITING)
