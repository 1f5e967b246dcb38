"""Star Battle's specialists."""

from typing import Any

from starcert_puzzles.families.star_battle.puzzle import StarBattle
from starcert_puzzles.families.star_battle.rules import MAX_BOARDS
from starcert_puzzles.searching import Enumerator

from ..editing import Editing, Setting, Tool, mark_and_given
from ..family import Family

_KEYS = {"boardsIn": "boards", "givensIn": "givens"}
_EDITING = Editing(
    "Star Battle",
    {"boards": ["?" * 64], "stars": 1, "givens": ""},
    [
        Tool("Region", "boards", "boards", "Click or drag to paint the region.", _KEYS),
        Tool("Void", "voids", "", "A void is no part of any board.", _KEYS),
        Tool(
            "Erase",
            "eraser",
            "",
            "Erase takes a cell's mark if it has one, or else its given, or else its region.",
            _KEYS,
        ),
        *mark_and_given(glyphs=[(".", "dot"), ("x", "star")], unshown=".", boardsIn="boards"),
    ],
    range(1, 33),
    is_square=True,
    settings=[
        Setting("Stars", "number", "stars", {"most": 99}),
        Setting("Boards", "count", "boards", {"most": MAX_BOARDS}),
    ],
    is_painted=True,
    keys="Arrows move, Space or Shift+arrows use the tool, a letter paints that region, and * makes a void.",
    generated_keys=("boards", "givens"),
)


def _encode(puzzle: StarBattle) -> Any:
    from starcert_encoders.families import star_battle

    return star_battle.model(puzzle)


def _enumerator(family: str) -> Enumerator:
    from starcert_checkers.enumerator import fastest
    from starcert_checkers.plain import star_battle

    return fastest(family, star_battle.solutions)


FAMILY = Family(
    StarBattle,
    _encode,
    _enumerator,
    redundancy_code="redundant-board",
    nodes_before_learning=3_000,
    learns_early_from_width=16,
    lists_by_learning=False,
    conflicts_before_counting=0,
    quick_up_to=1024,
    declared_editing=_EDITING,
)
