"""Tells the files that the gate writes from those that it must read, or must not write over."""

import os
import re

from starcert_puzzles.errors import InvalidArgument
from starcert_puzzles.overwriting import start_of

CERTIFICATE = "book-certificate.json"
VERIFIER, INSTRUCTIONS, GALLERY = "verifier.py", "how-to-verify.txt", "certified-puzzles.html"
RELEASE_FILES = (CERTIFICATE, "certificates.zip", VERIFIER, INSTRUCTIONS, GALLERY)

# How each report begins: CSV, JSON Lines, and then HTML and JUnit XML.
_REPORT = re.compile(
    rb"\xef\xbb\xbffile,line,row,name,verdict,"
    rb'|\{"name": "(?:[^"\\]|\\.)*", "verdict": "\w+", ("certified": \w+, )?"findings": '
    rb'|<!doctype html>.*name="starcert-format-version"|<\?xml[^>]*>\s*<testsuites name="starcert ',
    re.DOTALL,
)


def is_own_output(path: str) -> bool:
    """An earlier run's report or certificate, which may lie among the books."""
    return os.path.basename(path) in RELEASE_FILES or bool(_REPORT.match(start_of(path)))


def require_room_for_report(path: str, kind: str) -> None:
    """Refuses any file but an earlier report. `book --csv a.csv b.csv` is an easy slip."""
    start = start_of(path)
    if start and not _REPORT.match(start):
        raise InvalidArgument(f"{path} is no report, and would be lost under one; name another file", kind)
