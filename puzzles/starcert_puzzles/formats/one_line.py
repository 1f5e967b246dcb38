"""Files with one puzzle on each line. Formats can be mixed, and the puzzles can be one column of a table."""

import re
from collections.abc import Iterator

from ..errors import InvalidPuzzle
from ..puzzle import Entry, Puzzle
from .context import Context
from .decoding import Text
from .family import LineFormat, all_formats
from .grids import split_row
from .unknown import LINK, unknown_line

_MOST_HEADINGS = 3  # fewer than the rows of any real grid
_COMMENT = re.compile(r"(?:^|\s)#\s*(.*)")
_SETTING = re.compile(r"\s*\w+=\S*")  # in a comment, and no part of the name
_PAGE_TASK = re.compile(r"\bvar task\s*=\s*'[^']*'")  # where a saved web page keeps its puzzle
_FIELD_SEPARATOR = re.compile(r"[\s,;]+")
_NOT_A_WORD = re.compile(r"[0-9][A-Z]|[a-z][A-Z0-9]+[a-z]|/.*/.*/")


def _find(line: str) -> tuple[LineFormat, str] | None:
    """The format of a line, and the part of the line that holds the puzzle."""
    for format in all_formats().lines:
        if format.matches(line):
            return format, line
    fields = _FIELD_SEPARATOR.split(line)
    if len(fields) == 1:
        return None
    candidates = (_find(field.strip('"')) for field in fields[:50] if len(field) > 10)
    found = [candidate for candidate in candidates if candidate]
    return found[0] if len(found) == 1 else None


def is_puzzle(line: str) -> bool:
    """Whether a line holds a puzzle in some one-line format."""
    return _find(_COMMENT.sub("", line).strip()) is not None


def starts_unmistakably(head: str) -> bool:
    """Whether the first line alone settles that a file is of this kind."""
    first_line = head[:300].partition("\n")[0]
    return any(format.unmistakable and format.matches(first_line) for format in all_formats().lines)


def has_page_task(head: str) -> bool:
    """Whether a file that begins so is a puzzle site's page, or its script."""
    return bool(_PAGE_TASK.search(head))


def recognises(head: str) -> bool:
    """Not if there is a grid in it: a URL under a grid says where that came from, and may not be the same."""
    if has_page_task(head):
        return True
    lines = [line.strip() for line in head.split("\n", 60)[:60]]
    lines = [line for line in lines if line and not line.startswith("#")]
    if any(format.mistakes_grid and format.mistakes_grid(lines) for format in all_formats().lines):
        return False
    first = next((at for at, line in enumerate(lines[:20]) if is_puzzle(line)), None)
    if first is None:
        return bool(lines) and all(map(LINK.match, lines))
    widths_above = [len(split_row(line)) for line in lines[:first]]
    return not any(widths_above.count(width) > 2 for width in widths_above)


def read_one(line: str, context: Context) -> Puzzle:
    """The puzzle on one line."""
    if found := _find(line.strip()):
        format, part = found
        return format.read(part, context)
    for format in all_formats().lines:
        if format.resembles and format.resembles(line):
            return format.read(line, context)
    raise InvalidPuzzle(unknown_line(line.strip()))


def read(text: Text, context: Context) -> Iterator[Entry]:
    """The puzzles of a file, or of a saved web page."""
    unmistakable = [format for format in all_formats().lines if format.unmistakable]
    is_page = text.head.lstrip().startswith("<")
    headings = 0
    for number, raw in enumerate(text.lines(), 1):
        line = raw.strip("\ufeff\x1a").strip()
        for format in unmistakable:
            if format.matches(line):
                yield context.entry(number, format.read, line)
                break
        else:
            line, name = _without_comment(_task_in(line) if is_page else line)
            if not line.strip('",;\t'):
                continue
            if not context.rows and headings < _MOST_HEADINGS and _is_heading(line):
                headings += 1
            else:
                entry = context.entry(number, read_one, line, name)
                if isinstance(entry, Puzzle) and entry.source and LINK.match(line):
                    entry.source = entry.source.with_notes(entry.source.notes, is_link=True)
                yield entry


def _task_in(line: str) -> str:
    task = _PAGE_TASK.search(line)
    return task[0] if task else ""


def _without_comment(line: str) -> tuple[str, str]:
    """The line, and the name that its comment gives."""
    comment = _COMMENT.search(line)
    if not comment:
        return line, ""
    return line[: comment.start()].strip(), _SETTING.sub("", comment[1]).strip('",; ')


def _is_heading(line: str) -> bool:
    """Words above the first puzzle, as opposed to a puzzle that is damaged."""
    words = _FIELD_SEPARATOR.split(line)
    if LINK.match(line) or any(len(word) >= 24 or _NOT_A_WORD.search(word) for word in words):
        return False
    return bool(re.search(r"[a-z]{2}|[A-Z]{2}.*[\s,;]", line)) and not _find(line)
