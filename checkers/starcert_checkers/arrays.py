"""The kernels that check a whole array of puzzles, if they are built."""

from typing import Any

from starcert_puzzles import native

UNDECIDED, INVALID = -1, -2

# Each of its functions takes the cells, the counts and the solutions to fill in, and a budget for each puzzle.
kernels: Any = native.load("starcert_checkers._arrays")
