"""Puzzles whose rules are stated as constraints on named variables, which is all that general code needs of them."""
