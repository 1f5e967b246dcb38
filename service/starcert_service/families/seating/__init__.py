"""Seating's specialists."""

from starcert_puzzles.families.seating.puzzle import Seating

from ..editing import Editing
from ..family import Family

_EDITING = Editing(
    "Seating",
    {"table": "row", "guests": [["Ann", "Bo", "Cy"]], "wishes": [["Ann", "at", "end"], ["Bo", "left of", "Ann"]]},
    counted="Guests",
)

FAMILY = Family(Seating, nodes_before_learning=1_000, declared_editing=_EDITING)
