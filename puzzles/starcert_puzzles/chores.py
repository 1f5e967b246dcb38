"""The per-puzzle chores: in C++ where that is built."""

from typing import TYPE_CHECKING

from . import native, plain_chores

_in_use = native.load("starcert_puzzles._chores") or plain_chores
NATIVE = _in_use is not plain_chores

if TYPE_CHECKING:
    chores = plain_chores
else:
    chores = _in_use
