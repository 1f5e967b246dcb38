"""Sudoku's specialists."""

from starcert_puzzles.families.sudoku.puzzle import Sudoku

from ..family import Family, tuned_enumerator

FAMILY = Family(Sudoku, find_enumerator=tuned_enumerator, nodes_before_learning=3_000, quick_up_to=9**3)
