"""Takuzu's specialists."""

from typing import Any

from starcert_puzzles.families.takuzu.puzzle import Takuzu
from starcert_puzzles.searching import Enumerator

from ..editing import Editing
from ..family import Family


def _encode(puzzle: Takuzu) -> Any:
    from starcert_encoders.families import takuzu

    return takuzu.model(puzzle)


def _enumerator(family: str) -> Enumerator:
    from starcert_checkers.enumerator import fastest
    from starcert_checkers.plain import takuzu

    return fastest(family, takuzu.solutions)


FAMILY = Family(
    Takuzu,
    _encode,
    _enumerator,
    nodes_before_learning=3_000,
    learns_early_from_width=19,
    lists_by_learning=False,
    quick_up_to=1024,
    declared_editing=Editing("Tango, Takuzu", sides=range(2, 33, 2)),
)
