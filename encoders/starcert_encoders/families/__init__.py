"""Each family's rules as a model. Nothing here is shared with the checkers."""
