"""Making puzzles. Each family has a generator, in a module or a folder of its name."""
