"""A model's specialists."""

from starcert_puzzles.families.model.builder import Model

from ..family import Family

FAMILY = Family(Model)
