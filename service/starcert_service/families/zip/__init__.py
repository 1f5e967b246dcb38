"""Zip's specialists."""

from starcert_puzzles.families.zip.puzzle import Zip

from ..family import Family, tuned_enumerator

FAMILY = Family(Zip, find_enumerator=tuned_enumerator, nodes_before_learning=20_000, quick_up_to=1024)
