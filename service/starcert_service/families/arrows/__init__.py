"""Arrows' specialists."""

from starcert_puzzles.families.arrows.puzzle import Arrows

from ..family import Family

FAMILY = Family(Arrows)
