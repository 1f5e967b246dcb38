"""Star Battle's conflicts and repairs."""
