"""Packing's specialists."""

from starcert_puzzles.families.packing.puzzle import Packing

from ..family import Family, tuned_enumerator

FAMILY = Family(Packing, find_enumerator=tuned_enumerator, nodes_before_learning=250_000)
