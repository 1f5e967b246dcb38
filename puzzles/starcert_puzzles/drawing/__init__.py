"""Pictures of puzzles. A family describes a `Scene`; the terminal and SVG each draw any scene."""
