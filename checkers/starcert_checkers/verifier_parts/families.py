"""The families"""

from collections.abc import Callable
from typing import Any

from .model import model
from .refusal import need
from .rules import Rules
from .star_battle import star_battle
from .takuzu import takuzu

# For each: what makes its rules, and the keys of a puzzle, which are that function's arguments.
FAMILIES: dict[str, tuple[Callable[..., Rules], set[str]]] = {
    "star_battle": (star_battle, {"boards", "stars", "givens"}),
    "takuzu": (takuzu, {"width", "height", "givens", "signs", "distinct_lines"}),
    "model": (model, {"variables", "show", "rules", "clues"}),
}


def rules_of(puzzle: Any) -> Rules:
    """The rules of a certificate's puzzle. Refuses anything that is not exactly a puzzle."""
    need(isinstance(puzzle, dict) and puzzle.get("family") in list(FAMILIES), "the puzzle's family is unknown")
    make_rules, keys = FAMILIES[puzzle["family"]]
    need(set(puzzle) == {"family", *keys}, "the puzzle has missing or unknown keys")
    return make_rules(**{key: puzzle[key] for key in keys})
