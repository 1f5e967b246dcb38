"""The types of puzzle that files and messages can hold. The registry in starcert_service/families.py fills it."""

from collections.abc import Mapping
from types import SimpleNamespace
from typing import Any

from .puzzle import Puzzle

PUZZLE_TYPES: dict[str, type[Puzzle]] = {}  # by the family's name in certificates and on the wire


def from_json(rules: Mapping[str, Any]) -> Puzzle:
    """The inverse of `Puzzle.to_json`."""
    return PUZZLE_TYPES[rules["family"]].from_rules(SimpleNamespace(**rules))
