"""From a file's bytes to puzzles, and back. docs/architecture.md has the steps, and docs/formats.md the formats."""
