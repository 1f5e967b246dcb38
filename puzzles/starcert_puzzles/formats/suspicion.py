"""Whether text that can't be read as puzzles seems to hold one all the same."""

import re
from itertools import groupby
from math import isqrt

_LEAST_SIDE = 4
_WORD = re.compile(r"[\w.*?]+")
_BETWEEN_CELLS = re.compile(r"\s*</t[dh]>\s*<t[dh]\b[^<>]*>\s*", re.IGNORECASE)
_TAG = re.compile(r"</?t[dhr]\b[^<>]*>", re.IGNORECASE)
_ROW_OF_CELLS = re.compile(r"""\[\s*(?:(?:-?[0-9]{1,2}|null|None|"\w?"|'\w?')\s*,\s*){3,}[^\[\],]{1,6},?\s*\]""")
_NAMED_PART = re.compile(
    r"""\b(?:\w*regions|boards?|givens|checkpoints)["']?\s*[:=]\s*\[\s*[\["'{]|puzz\.link/p\?|"family"\s*:\s*"\w+"\s*,|\bstarcert\.[A-Z]\w+\(""",
    re.I,
)


def suspects_a_puzzle(text: str) -> bool:
    """It has N rows of N cells one after another, a grid in one word, or a list that is named like a board."""
    text = _TAG.sub(" ", _BETWEEN_CELLS.sub("", text))  # so that a table's row is one word
    words = _WORD.findall(text)
    rows_as_lists = [row.rstrip("], \n").count(",") + 1 for row in _ROW_OF_CELLS.findall(text)]
    if _NAMED_PART.search(text) or any(map(_is_flat_grid, words)):
        return True
    for width, run in groupby(words, len):
        rows = list(run)
        # Words of prose are seldom of one length, and have many more letters than a board has labels.
        if (
            len(rows) >= width >= _LEAST_SIDE
            and 1 < len(set("".join(rows[:width]))) <= width + 1
            and len(set(rows)) > 1
        ):
            return True
    return any(len(list(run)) >= width for width, run in groupby(rows_as_lists))


def _is_flat_grid(word: str) -> bool:
    side = isqrt(len(word))
    return side >= _LEAST_SIDE and side * side == len(word) and 2 < len(set(word)) <= side + 1
