"""Enumerators in plain Python: the reference for those in C++, and the fallback without a compiler."""
