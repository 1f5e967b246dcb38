"""The functions of rules.py that every row of a book meets: in C++ where that is built."""

from typing import TYPE_CHECKING

from starcert_puzzles import native

from . import rules

_in_use = native.load("starcert_puzzles._star_battle") or rules
CleanRows = getattr(_in_use, "CleanRows", None)  # a shortcut; its twin is the CSV reader itself

if TYPE_CHECKING:
    fast = rules
else:
    fast = _in_use
