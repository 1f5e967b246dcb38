"""Pictures of puzzles. A family describes a `Panel`; the terminal and SVG each draw any panel."""
