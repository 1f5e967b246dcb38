"""The containers that puzzles come in: text, JSON, CSV rows and one-line formats.

What a record means is each family's business; see family.py. docs/formats.md describes every format.
"""
