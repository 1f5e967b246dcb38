"""Zip: one path through every cell."""
