"""Zip's techniques: what one cell or one piece of the path forces, and then what-ifs."""

from functools import partial

from starcert_puzzles.families.zip.puzzle import Zip
from starcert_service.grade.refutation import by_walking_or_cases
from starcert_service.grade.technique import Technique as Row
from starcert_service.grade.technique import Techniques

from . import steps
from .board import CORNER, EARLY_END, FULL, LOOP, ORDER
from .steps import PathPosition

_ROWS = [
    Row("full cell", "Beginner", 0, partial(steps.plain, kind=FULL)),
    Row("corner", "Beginner", 1, partial(steps.plain, kind=CORNER)),
    Row("early loop", "Beginner", 2, partial(steps.plain, kind=LOOP)),
    Row("order of numbers", "Beginner", 2, partial(steps.plain, kind=ORDER)),
    Row("early end", "Beginner", 3, partial(steps.plain, kind=EARLY_END)),
    Row("dead end", "Medium", 8, partial(steps.what_if, rounds=1)),
    Row("short detour", "Hard", 20, partial(steps.what_if, rounds=3)),
    Row("long detour", "Expert", 50, partial(steps.what_if, rounds=10**6)),
    Row("trial and error", "Grandmaster", 150, steps.trial_and_error, leans_on_uniqueness=True),
]

TABLE = Techniques[Zip](PathPosition, _ROWS, refute=by_walking_or_cases)
