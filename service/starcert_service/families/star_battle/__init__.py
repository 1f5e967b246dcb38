"""Star Battle's specialists."""

from typing import Any

from starcert_puzzles.families.star_battle.puzzle import StarBattle
from starcert_puzzles.searching import Enumerator

from ..editing import Editing
from ..family import Family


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
    declared_editing=Editing("Star Battle", sides=range(1, 33), is_square=True),
)
