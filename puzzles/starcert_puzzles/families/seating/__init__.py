"""Seating: guests and their wishes."""
