"""The source of verifier.py. `make verifier` joins these files into that one, which is what runs.

So they import nothing but the standard library and each other, by name, and no two define the same name.
"""
