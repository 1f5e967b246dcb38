"""The families of puzzles, by the name that certificates and the wire use."""

from collections.abc import Mapping
from types import SimpleNamespace
from typing import Any

from ..puzzle import Puzzle
from .star_battle.puzzle import StarBattle
from .takuzu.puzzle import Takuzu

PUZZLES: dict[str, type[Puzzle]] = {kind.family: kind for kind in (StarBattle, Takuzu)}


def from_json(rules: Mapping[str, Any]) -> Puzzle:
    """The inverse of `Puzzle.to_json`."""
    return PUZZLES[rules["family"]].from_rules(SimpleNamespace(**rules))
