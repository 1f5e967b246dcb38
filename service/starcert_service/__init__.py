"""What the product does, and the servers that offer it. Internal: use the `starcert` package."""

from . import families as families  # importing it registers them

VERSION = "2.0.0"
