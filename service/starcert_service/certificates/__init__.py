"""Certificates once they are issued: their files, verifying, signing, storing and exporting."""
