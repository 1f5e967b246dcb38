"""Each family's rules, file formats and drawings. Internal: use the `starcert` package."""
