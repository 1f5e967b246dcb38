"""The families"""

import inspect
from collections.abc import Callable
from typing import Any

from .refusal import Refused, need
from .rules import Rules

MakeRules = Callable[..., Rules]

LATEST_VERSION = 3
FAMILIES: dict[str, tuple[MakeRules, set[str], set[str]]] = {}  # with the keys that a puzzle must have, and may have


def family(name: str) -> Callable[[MakeRules], MakeRules]:
    """Marks the function that makes a family's rules. Its arguments are the keys of a puzzle."""

    def register(make_rules: MakeRules) -> MakeRules:
        keys = inspect.signature(make_rules).parameters.values()
        FAMILIES[name] = make_rules, {key.name for key in keys if key.default is key.empty}, {key.name for key in keys}
        return make_rules

    return register


def rules_of(puzzle: Any, version: int = LATEST_VERSION) -> Rules:
    """The rules of a certificate's puzzle. Refuses anything that is not exactly a puzzle."""
    need(isinstance(puzzle, dict) and puzzle.get("family") in list(FAMILIES), "the puzzle's family is unknown")
    make_rules, required, allowed = FAMILIES[puzzle["family"]]
    parts = {key: value for key, value in puzzle.items() if key != "family"}
    need(required <= parts.keys() <= allowed - {"version"}, "the puzzle has missing or unknown keys")
    need(None not in parts.values(), "a part of the puzzle is null")
    try:
        return make_rules(**parts, **({"version": version} if "version" in allowed else {}))
    except (LookupError, TypeError, AttributeError, ValueError):
        raise Refused("the puzzle is malformed, or names something that it lacks") from None
