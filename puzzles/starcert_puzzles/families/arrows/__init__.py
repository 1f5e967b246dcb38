"""Arrows: clear the board."""
