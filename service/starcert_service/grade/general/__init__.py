"""The table of techniques for any stated puzzle. Its tiers are not calibrated against people."""

from typing import Any

from ..technique import Technique as Row
from ..technique import Techniques
from . import steps
from .position import StatedPosition
from .refuting import refute

_ROWS = [
    Row("the rules", "Beginner", 1, steps.by_the_rules),
    Row("one clue", "Beginner", 2, steps.by_one_clue),
    Row("clues together", "Medium", 10, steps.by_clues_together),
    Row("direct what-if", "Medium", 15, steps.by_direct_what_if),
    Row("short what-if", "Hard", 30, steps.by_short_what_if),
    Row("long what-if", "Expert", 60, steps.by_long_what_if),
    Row("what-if within a what-if", "Grandmaster", 150, steps.by_what_if_within_what_if),
]

TABLE = Techniques[Any](StatedPosition, _ROWS, refute=refute)
