"""Packing's specialists."""

from starcert_puzzles.families.packing.puzzle import Packing

from ..editing import Editing, Tool
from ..family import Family, tuned_enumerator

_EDITING = Editing(
    "Packing",
    {"page": ["...."] * 4, "pieces": []},
    [
        Tool(
            "Piece",
            "shapes",
            "pieces",
            "Drag over some cells to add a piece of that shape. Delete takes the last piece away.",
            {"least": 1, "lacking": "A packing needs pieces."},
        ),
        Tool("Block", "blocks", "page", "Click or drag to block cells, or to open them again."),
    ],
    range(1, 33),
    kept_on_resize=("turn", "flip"),
    counted="Pieces",
    to_generate={"unique": True},
)

FAMILY = Family(Packing, find_enumerator=tuned_enumerator, nodes_before_learning=250_000, declared_editing=_EDITING)
