"""Takuzu's specialists."""

from typing import Any

from starcert_puzzles.families.takuzu.puzzle import Takuzu
from starcert_puzzles.searching import Enumerator

from ..editing import Editing, Setting, Tool, mark_and_given
from ..family import Family

_MARK, _GIVEN = mark_and_given(glyphs=[("0", "sun"), ("1", "moon")], title="A sun is 0, a moon is 1")
# Only signs make one Medium, and only distinct lines Expert.
_GENERATED = {
    "on": {"toGenerate": {"family": "takuzu"}, "lacksTier": "Medium"},
    "off": {"toGenerate": {"family": "tango"}, "lacksTier": "Expert"},
}
_EDITING = Editing(
    "Tango, Takuzu",
    {"width": 6, "height": 6, "givens": "", "signs": [], "distinct_lines": False},
    [_GIVEN, Tool("Sign", "signs", "signs", "Click an edge for =, again for ×, and again for none."), _MARK],
    range(2, 33, 2),
    settings=[Setting("Distinct lines", "switch", "distinct_lines", _GENERATED)],
    is_painted=True,
    keys="Arrows move, and Space uses the tool.",
    generated_keys=("givens", "signs", "distinct_lines"),
)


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
    declared_editing=_EDITING,
)
