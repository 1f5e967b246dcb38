"""Shikaku's specialists."""

from starcert_puzzles.families.shikaku import Shikaku

from ..family import Family

FAMILY = Family(Shikaku)
