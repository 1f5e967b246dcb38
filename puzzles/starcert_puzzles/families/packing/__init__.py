"""Packing: pieces that fill the open cells exactly."""
