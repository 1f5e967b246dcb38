"""The families"""

from collections.abc import Callable
from typing import Any

from .arrows import arrows_away
from .model import model
from .packing import packing
from .refusal import Refused, need
from .rules import Rules
from .seating import seating
from .star_battle import star_battle
from .sudoku import sudoku
from .takuzu import takuzu
from .zip_path import zip_path

# For each: what makes its rules, and the keys of a puzzle, which are that function's arguments.
FAMILIES: dict[str, tuple[Callable[..., Rules], set[str]]] = {
    "star_battle": (star_battle, {"boards", "stars", "givens"}),
    "takuzu": (takuzu, {"width", "height", "givens", "signs", "distinct_lines"}),
    "model": (model, {"variables", "show", "rules", "clues"}),
    "zip": (zip_path, {"width", "height", "numbers", "walls", "voids"}),
    "seating": (seating, {"seats", "relations", "guests", "wishes"}),
    "packing": (packing, {"page", "pieces", "turn", "flip"}),
    "sudoku": (sudoku, {"givens", "box", "boards", "diagonals"}),
    "arrows": (arrows_away, {"width", "height", "arrows"}),
}


def rules_of(puzzle: Any) -> Rules:
    """The rules of a certificate's puzzle. Refuses anything that is not exactly a puzzle."""
    need(isinstance(puzzle, dict) and puzzle.get("family") in list(FAMILIES), "the puzzle's family is unknown")
    make_rules, keys = FAMILIES[puzzle["family"]]
    need(set(puzzle) == {"family", *keys}, "the puzzle has missing or unknown keys")
    try:
        return make_rules(**{key: puzzle[key] for key in keys})
    except (LookupError, TypeError, AttributeError, ValueError):
        raise Refused("the puzzle is malformed, or names something that it lacks") from None
