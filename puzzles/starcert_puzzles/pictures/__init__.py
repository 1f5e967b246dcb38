"""Finds grids in a PNG or a JPEG, and measures them. What the measures mean is each family's business.

Importing any module here loads Pillow and numpy, so the readers do that only once they have met a picture.
"""
