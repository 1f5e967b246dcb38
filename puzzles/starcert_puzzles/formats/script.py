"""A Queens level as source code: bare keys, trailing commas."""

import json
import re
from collections.abc import Iterator

from ..puzzle import Entry
from .context import Context
from .decoding import Text
from .json_book import from_record

_LEVEL = re.compile(r"(?<![\"'])\bcolorRegions\s*:(?=\s*\[)")
_LONGEST_LITERAL = 50_000


def recognises(head: str) -> bool:
    """Whether a file that begins so is source code with a level in it."""
    return "colorRegions" in head and bool(_LEVEL.search(head))


def read(source: Text, context: Context) -> Iterator[Entry]:
    """The levels of a script, which is never run."""
    code = source.head + source.more()
    for found in _LEVEL.finditer(code):
        line = code.count("\n", 0, found.start()) + 1
        literal = code[found.end() : found.end() + _LONGEST_LITERAL]
        literal = re.sub(r"//.*|/\*.*?\*/", "", literal).replace("'", '"')
        literal = re.sub(r",\s*\]", "]", literal)
        try:
            grid, _ = json.JSONDecoder().raw_decode(literal.strip())
        except (ValueError, RecursionError):
            yield context.refuse(line, "colorRegions is not a list of rows")
        else:
            yield context.entry(line, from_record, {"colorregions": grid})
