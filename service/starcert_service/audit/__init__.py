"""Audit: why a puzzle is ambiguous or impossible, and its smallest repair."""
