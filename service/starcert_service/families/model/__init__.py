"""A model's specialists."""

from starcert_puzzles.families.model.builder import Model

from ..editing import Editing
from ..family import Family

_EDITING = Editing(
    "Own rules",
    {
        "variables": {"rain": "bool", "wet": "bool"},
        "rules": [{"any": ["!rain", "wet"]}],
        "clues": {"it rains": [{"any": ["rain"]}]},
    },
)

FAMILY = Family(Model, declared_editing=_EDITING)
