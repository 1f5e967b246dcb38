"""The gate for other people's generators, which are run once for each seed."""
