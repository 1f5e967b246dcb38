"""The independent side: enumerators and proof checkers. Internal: use the `starcert` package."""
