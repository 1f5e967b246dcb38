"""Seating's specialists."""

from starcert_puzzles.families.seating.puzzle import Seating

from ..family import Family

FAMILY = Family(Seating, nodes_before_learning=1_000)
