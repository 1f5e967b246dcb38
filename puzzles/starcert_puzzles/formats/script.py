"""Level packs in JavaScript and TypeScript. A script is parsed, and never run."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from ..errors import ReadError
from ..puzzle import Entry
from . import one_line
from .context import Context
from .decoding import Text
from .family import UNKNOWN_FORMAT
from .json_book import Finder, Position, is_bare_puzzle, said_beside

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


def _with_puzzles(literals: list["Literal"], finder: Finder) -> list["Literal"]:
    """Beside records, a bare grid is more likely a part of something else, which may be a rule."""
    return (
        [it for it in literals if finder.contains_puzzles(it.value)]
        or [it for it in literals if isinstance(it.value, list) and finder.contains_puzzles(it.value, "puzzles")]
        or [it for it in literals if is_bare_puzzle(it.value) or finder.contains_puzzles(it.value, loosely=True)]
    )


def read(source: Text, context: Context) -> Iterator[Entry]:
    """The puzzles among a script's literals."""
    from .script_literals import literals_in  # its parser is slow to load

    finder = Finder(context)
    literals = literals_in(source.whole())
    wanted = _with_puzzles(literals, finder)
    if not wanted:
        raise ReadError(f"there is no puzzle among this script's literals, so {UNKNOWN_FORMAT}")
    # A script's other constants are mostly of its program, so only those that are about cells are handed down.
    others = {it.name: it.value for it in literals if it.name and it not in wanted and _is_about_cells(it.value)}
    beside = said_beside(others, [])
    for literal in wanted:
        if literal.changed_on_line:
            cause = f"the script changes {literal.name} on line {literal.changed_on_line}, and starcert never runs it"
            yield context.refuse(literal.line, cause)
        else:
            yield from finder.entries(literal.value, Position(literal.line, outer=beside))


def _is_about_cells(value: Any) -> bool:
    """A list of numbers that are never negative, as steps between neighbours are; or such an object."""
    text = str(value)[:2000]
    return isinstance(value, list | dict) and bool(re.search(r"[\[ ][0-9]{1,2}[],}]", text)) and "-1" not in text
