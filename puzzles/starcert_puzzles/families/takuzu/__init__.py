"""Takuzu and Tango."""
