"""What the product does, and the servers that offer it. Internal: use the `starcert` package."""

VERSION = "1.0.0"
