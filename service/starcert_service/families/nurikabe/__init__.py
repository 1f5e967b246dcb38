"""Nurikabe's specialists."""

from starcert_puzzles.families.nurikabe import Nurikabe

from ..family import Family

FAMILY = Family(Nurikabe)
