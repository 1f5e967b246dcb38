"""Writes mended puzzles back into the user's own file, and changes nothing else in it."""
