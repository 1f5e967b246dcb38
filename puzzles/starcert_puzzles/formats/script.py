"""Level packs in JavaScript and TypeScript. A script is parsed, and never run."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from ..errors import ReadError
from ..puzzle import Entry
from . import one_line
from .context import Context
from .decoding import Text
from .grids import is_bare_grid
from .json_book import Position, contains_puzzles, entries, said_beside
from .unknown import unknown_format

if TYPE_CHECKING:
    from .script_literals import Literal

_STATEMENT = re.compile(
    r"""^[ \t]*(?:
        (?:export\s+)? (?:const|let|var) \s+ (?!task\b) [\w$]+ \s* [:=]
      | export \s+ default \b
      | import \s [^\n]* \b from \s* ["']
      | [A-Za-z_$][\w$]* (?:\.[\w$]+)* \s* = \s* [\[{] (?!\|)
    )""",
    re.VERBOSE | re.MULTILINE,
)
_BARE_KEY = re.compile(r"""(?<!["'])\bcolorRegions\s*:\s*\[|\A\s*(?:\[\s*)?\{\s*[A-Za-z_]\w*\s*:""")


def recognises(head: str) -> bool:
    """Whether a file that begins so is a script. A saved web page is not."""
    if head.lstrip().startswith("<") or ("=" not in head and "colorRegions" not in head and "{" not in head):
        return False
    return bool(_STATEMENT.search(head) or _BARE_KEY.search(head)) and not one_line.has_page_task(head)


def _lists_bare_puzzles(value: Any) -> bool:
    return is_bare_grid(value) or (isinstance(value, list) and contains_puzzles(value, "puzzles"))


def _with_puzzles(literals: list["Literal"]) -> list["Literal"]:
    """Beside records, a bare grid is more likely a part of something else. It is then named in a warning."""
    records = [literal for literal in literals if contains_puzzles(literal.value)]
    return records or [literal for literal in literals if _lists_bare_puzzles(literal.value)]


def read(source: Text, context: Context) -> Iterator[Entry]:
    """The puzzles among a script's literals."""
    from .script_literals import literals_in  # its parser is slow to load

    literals = literals_in(source.head + source.more())
    wanted = _with_puzzles(literals)
    if not wanted:
        raise ReadError(f"there is no puzzle among this script's literals, so {unknown_format()}")
    others = {literal.name: literal.value for literal in literals if literal.name and literal not in wanted}
    beside = said_beside(others, [])
    for literal in wanted:
        if literal.changed_on_line:
            cause = f"the script changes {literal.name} on line {literal.changed_on_line}, and starcert never runs it"
            yield context.refuse(literal.line, cause)
        else:
            yield from entries(literal.value, Position(literal.line, outer=beside), context)
