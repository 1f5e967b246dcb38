"""Kakuro's specialists."""

from starcert_puzzles.families.kakuro import Kakuro

from ..family import Family

FAMILY = Family(Kakuro)
