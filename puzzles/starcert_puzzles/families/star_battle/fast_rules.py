"""The per-puzzle chores: in C++ where that is built."""

from typing import TYPE_CHECKING

from starcert_puzzles import native

from . import rules as plain_chores

_in_use = native.load("starcert_puzzles._star_battle") or plain_chores
CleanRows = getattr(_in_use, "CleanRows", None)  # a shortcut; its twin is the CSV reader itself

if TYPE_CHECKING:
    chores = plain_chores
else:
    chores = _in_use
