"""Your own rules: variables, and six kinds of constraint on them."""
