"""One folder for each family: its puzzle, its rules in words, its readers and writers, and its scene."""
