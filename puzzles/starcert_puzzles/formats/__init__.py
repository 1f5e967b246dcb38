"""Reading and writing puzzle files. docs/formats.md describes each format."""
