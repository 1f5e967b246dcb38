"""Takuzu's conflicts and repairs."""
