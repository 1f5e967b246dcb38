"""Puzzles as constraints, and the solvers that take them. Internal: use the `starcert` package."""
