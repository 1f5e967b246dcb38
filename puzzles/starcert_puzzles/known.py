"""What this layer needs from those above it. The registry in starcert_service/families fills it in."""

from collections.abc import Callable, Mapping
from types import SimpleNamespace
from typing import Any

from .puzzle import Puzzle

PUZZLE_TYPES: dict[str, type[Puzzle]] = {}  # by the family's name in certificates and on the wire

# Whether an answer, given as bits, is a solution under some values of the puzzle's helpers. That takes a solver, and
# users ask it of the puzzle itself, with `is_solution`.
completes: Callable[[Any, int], bool]


def from_json(rules: Mapping[str, Any]) -> Puzzle:
    """The inverse of `Puzzle.to_json`."""
    return PUZZLE_TYPES[rules["family"]].from_rules(SimpleNamespace(**rules))
