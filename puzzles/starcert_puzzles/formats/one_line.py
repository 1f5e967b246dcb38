"""Formats with one puzzle on each line. They can be mixed in a file, or be one column of a table."""

import re
from collections.abc import Callable, Iterator
from math import isqrt
from unicodedata import normalize

from ..errors import InvalidPuzzle
from ..families.star_battle import walls
from ..families.star_battle.labels import board_from
from ..families.takuzu import formats as binary
from ..limits import MAX_SIDE
from ..puzzle import Entry, Puzzle
from .context import Context, shown, whole_number
from .decoding import Text
from .grids import split_row

Reader = Callable[[str, Context], Puzzle]


def _read_dotted(line: str, context: Context) -> Puzzle:
    shape, board = line.split(".")[:2]
    size, stars = (whole_number(number, "the size") for number in shape.split("x"))
    if len(board) != size * size:
        raise InvalidPuzzle(f"the board has {len(board)} cells, but the size is {size}")
    return context.star_battle((board.upper(),), stars)


def _read_krazydad(line: str, context: Context) -> Puzzle:
    fields = [field.strip(' "') for field in re.split(r"[,;\t]", normalize("NFC", line))]
    width, height, stars = (whole_number(field, "each of the first three fields") for field in fields[:3])
    if width != height or len(fields[3]) != width * height:
        raise InvalidPuzzle(f"the layout has {len(fields[3])} cells, but the grid is {width}x{height}")
    return context.star_battle((fields[3],), stars, "".join(fields[4:5]))


def _read_task(line: str, context: Context) -> Puzzle:
    labels = re.sub(r"^.*?task\s*=\s*['\"]|['\"].*$|\s", "", line).split(",")
    size = isqrt(len(labels))
    if not labels[-1].isdigit() or len(labels[-1]) > len(str(size)):
        raise InvalidPuzzle("marks are glued to the last region number, which makes it ambiguous; remove them")
    return context.star_battle((board_from([whole_number(label, "a region") for label in labels]),))


_READERS: list[tuple[re.Pattern[str], Reader]] = [
    (walls.SBN, walls.read_sbn),
    (walls.URL, walls.read_url),
    (re.compile(r"[0-9]+x[0-9]+\.[A-Za-z]"), _read_dotted),
    (re.compile(r'("?[0-9][0-9.Ee+]{0,20}"? *[,;\t] *){3}"?[A-Za-z]{4}'), _read_krazydad),
    (re.compile(r"(.*\btask\s*=\s*['\"])?([0-9]{1,2}, ?){15,}[0-9]"), _read_task),
    (binary.UNRULY, binary.read_unruly),
]
_MOST_HEADINGS = 3  # fewer than the rows of any real grid
_COMMENT = re.compile(r"(?:^|\s)#\s*(.*)")
_PAGE_TASK = re.compile(r"\bvar task\s*=\s*'[^']*'")


def _find(line: str) -> tuple[Reader, str] | None:
    """The reader for a line, and the part of the line that holds the puzzle."""
    for pattern, reader in _READERS:
        if pattern.match(line) and (reader is not walls.read_url or len(line.split()) == 1):
            return reader, line
    # Lower-case labels look much like a Binairo task, so it must at least come to an even square.
    if isqrt(cells := len(binary.task_cells(line))) ** 2 == cells >= 36 and cells % 2 == 0 and set(line) - set("01x"):
        return binary.read_task, line
    fields = re.split(r"[\s,;]+", line)
    if len(fields) > 1:
        found = [inner for field in fields[:50] if len(field) > 10 and (inner := _find(field.strip('"')))]
        return found[0] if len(found) == 1 else None
    return None


def is_puzzle(line: str) -> bool:
    return _find(_COMMENT.sub("", line).strip()) is not None


def _is_short_task(labels: list[str]) -> bool:
    return len(labels) in (len(set(labels)) ** 2, len(set(labels[:-1])) ** 2)  # the last may have marks glued on


def recognises(head: str) -> bool:
    """Not if there is a grid in it: a URL under a grid says where that came from, and may not be the same."""
    lines = [line.strip() for line in head.split("\n", 60)[:60] if line.strip() and line.strip()[0] != "#"]
    if _PAGE_TASK.search(head):
        return True
    # A row of a wide grid of numbers looks like a small task, and one of lower-case labels like Binairo's.
    numbers = [labels for line in lines if 15 < len(labels := line.replace(" ", "").split(",")) <= MAX_SIDE]
    if numbers and all(it.isdigit() for it in numbers[0]) and 2 * sum(map(_is_short_task, numbers)) <= len(numbers):
        return False
    if len(lines) > 3 and all(len(line) == len(lines) and line.isalnum() for line in lines):
        return False
    first = next((at for at, line in enumerate(lines[:20]) if is_puzzle(line)), None)
    widths = [len(split_row(line)) for line in lines[:first]]
    return first is not None and not any(widths.count(width) > 2 for width in widths)


def read_one(line: str, context: Context) -> Puzzle:
    found = _find(line.strip()) or (binary.TASK.match(line) and (binary.read_task, line))
    if not found:
        raise InvalidPuzzle(f"this is in no format that starcert reads: {shown(line)}")
    return found[0](found[1], context)


def read(text: Text, context: Context) -> Iterator[Entry]:
    page, headings = text.head.lstrip().startswith("<"), 0
    for number, line in enumerate(text.lines(), 1):
        line, name = line.strip("\ufeff\x1a").strip(), ""
        if walls.SBN.match(line):
            yield context.entry(number, walls.read_sbn, line)
            continue
        if page:
            line = task[0] if (task := _PAGE_TASK.search(line)) else ""
        if comment := _COMMENT.search(line):
            line, name = line[: comment.start()].strip(), re.sub(r"\s*\w+=\S*", "", comment[1]).strip('",; ')
        if not line.strip('",;\t'):
            continue
        if not context.rows and headings < _MOST_HEADINGS and _is_heading(line):
            headings += 1
        else:
            yield context.entry(number, read_one, line, name)


def read_saved_game(text: Text, context: Context) -> Iterator[Entry]:
    for line, game in text.sections("SAVEFILE"):
        game_id = binary.saved_game_id(game)
        yield (
            context.entry(line, read_one, game_id)
            if game_id
            else context.refuse(line, "this saved game is not Unruly's")
        )


def _is_heading(line: str) -> bool:
    """Words above the first puzzle, as opposed to a puzzle that is damaged."""
    words = re.split(r"[\s,;]+", line)
    plain = all(len(word) < 24 and not re.search(r"[0-9][A-Z]|[a-z][A-Z0-9]+[a-z]|/.*/.*/", word) for word in words)
    return plain and bool(re.search(r"[a-z]{2}|[A-Z]{2}.*[\s,;]", line)) and not _find(line)
