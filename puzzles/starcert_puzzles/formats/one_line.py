"""Files with one puzzle on each line. Formats can be mixed, and other fields may stand beside a puzzle."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, pairwise
from math import isqrt
from typing import Any

from ..errors import InvalidPuzzle
from ..limits import MAX_SIDE
from ..puzzle import Entry, Puzzle
from ..source import Source
from .codes import LINK, LINKS, code_in, is_code, no_code
from .context import Context, Record
from .decoding import Text
from .family import LineFormat
from .grids import flat_grid_in, labels_in, split_row
from .interpreting import entry_of
from .text_blocks import follows_as_answer, is_note, is_partly_filled

_MOST_HEADINGS = 3  # fewer than the rows of any real grid
_COMMENT = re.compile(r"(?:^|\s)#\s*(.*)")
_SETTING = re.compile(r"\s*\w+=\S*")  # in a comment, and no part of the name
_PAGE_TASK = re.compile(r"\bvar task\s*=\s*'[^']*'")  # where a saved web page keeps its puzzle
_FIELD_SEPARATOR = re.compile(r"[\s,;]+|(?<=[\w.]{16}):")
_NOT_A_WORD = re.compile(r"[0-9][A-Z]|[a-z][A-Z0-9]+[a-z]|/.*/.*/")

_set_name, _set_source = (vars(Puzzle)[slot].__set__ for slot in ("name", "source"))  # quicker than assigning


def _values_on(line: str) -> dict[str, Any] | None:
    """A line as a record: its puzzle, any further grids, and its other fields. None if it holds no puzzle."""
    if is_code(line) or flat_grid_in(line):
        return {"puzzle": line}
    values: dict[str, Any] = {}
    grids = 0
    for at, field in enumerate(_FIELD_SEPARATOR.split(line, 100), 1):
        field = field.strip('"')
        if len(field) > 10 and (flat_grid_in(field) or is_code(field)):
            grids += 1
            values["puzzle" if grids == 1 else f"grid {grids}"] = field
        elif field:
            values[f"column_{at}"] = field
    return values if grids else None


def is_puzzle(line: str) -> bool:
    """Whether a line holds a puzzle."""
    return "\n" not in line and _values_on(_COMMENT.sub("", line).strip()) is not None


def has_page_task(head: str) -> bool:
    """Whether a file that begins so is a puzzle site's page, or its script."""
    return bool(_PAGE_TASK.search(head))


def recognises(head: str) -> bool:
    """Not if there is a grid in it: a URL under a grid says where that came from, and may not be the same."""
    lines = [line.strip(' \t",;') for line in head.split("\n", 60)[:60]]
    stated = [line for line in lines if line and not line.startswith("#")]
    first = next((at for at, line in enumerate(stated[:20]) if is_puzzle(line)), None)
    if first is None:
        return has_page_task(head) or (bool(stated) and all(map(LINK.match, stated)))
    if max(Counter(len(split_row(line)) for line in stated[:first]).values(), default=0) > 2:
        return has_page_task(head)
    if re.search("[:/~]|[0-9]W", stated[first]) and not flat_grid_in(stated[first]) and not is_note(stated[first]):
        return True
    if _are_rows_of_a_grid(stated[first:]):
        return False
    if grid := flat_grid_in(stated[first]):
        # By itself, a flat grid may have notes and a header around it, or more boards after blank lines.
        at = lines.index(stated[first])
        has_neighbour = at + 1 < len(lines) and is_puzzle(lines[at + 1])
        is_alone = not any(is_note(line) or (line.replace(" ", "").isdigit() and len(line) < 9) for line in stated)
        return bool(re.search(",", stated[first])) or (is_alone and (has_neighbour or is_partly_filled(grid)))
    return not is_note(stated[first])


def _are_rows_of_a_grid(lines: list[str]) -> bool:
    """The row of a wide grid may look like a small puzzle, but all the rows together have other labels than those."""
    rows = [split_row(line.replace("|", " ")) for line in lines]
    width = len(rows[0])
    if width <= 5 and len(rows) > 3:  # as in 1.3. ..2. .3.. ....
        rows = [list("".join(row)) for row in rows]
        width = len(rows[0])
    alike = [row for row in rows if len(row) == width]
    if width > MAX_SIDE or len(alike) < 2 or 2 * len(alike) <= len(rows):
        return False
    is_square_of_words = len(alike) == len(rows) == width and not any("," in line for line in lines)
    return not 3 < len(labels_in(alike)) <= isqrt(width) + 2 and (isqrt(width) ** 2 == width or is_square_of_words)


def read(text: Text, context: Context) -> Iterator[Entry]:
    """The puzzles of a file, or of a saved web page."""
    is_page = text.head.lstrip().startswith("<")
    settings = context.settings
    is_plain = context.allows_shortcuts and settings.stars is None and settings.distinct_lines is None
    headings = 0
    numbered = enumerate(text.lines(), text.first_line)
    lines = ((number, line) for number, raw in numbered if (line := raw.strip("\ufeff\x1a").strip()))
    answer_line = 0
    shortcut = _Shortcut()
    for (number, line), (next_number, following) in pairwise(chain(lines, [(0, "")])):
        if number == answer_line:
            continue
        could_be_full = len(following) == len(line) and following.isalnum() and "0" not in following[:81]
        has_answer = could_be_full and follows_as_answer(line, following)
        if is_plain and not has_answer and (puzzle := shortcut.puzzle_on(line)):
            context.rows += 1
            _set_name(puzzle, f"puzzle {context.rows}")
            _set_source(puzzle, tuple.__new__(Source, (context.file, number, context.rows, (), ())))
            yield puzzle
            continue
        line, name = _without_comment(_task_in(line) if is_page else line)
        if values := _values_on(line):
            lines_of_keys = dict.fromkeys(values, number)
            if has_answer:
                values["grid 2"] = following
                lines_of_keys["grid 2"] = answer_line = next_number
            yield entry_of(Record(values, number, "field", name, lines_of_keys), context)
        elif not line.strip('",;\t') or (context.rows and _is_prose(line)):
            continue
        elif not context.rows and headings < _MOST_HEADINGS and _is_heading(line):
            headings += 1
        elif re.fullmatch(r"[\w.*?-]{16,}", line):  # a family can say what is wrong with it
            yield entry_of(Record({"puzzle": line}, number, "field", name), context)
        else:
            yield context.refuse(number, no_code(line), name)


class _Shortcut:
    """For the formats that leave nothing to work out, and are no links. That of the line before is tried first."""

    _format: LineFormat | None = None

    def puzzle_on(self, line: str) -> Puzzle | None:
        if line[:4] == "http" or " " in line:
            return None
        try:
            last = self._format
            if last and last.read and (match := last.pattern.match(line)):
                decoded = last.read(match)
                if isinstance(decoded, Puzzle):
                    return decoded
            code = code_in(line)
        except InvalidPuzzle:
            return None
        if not code or not isinstance(code.decoded, Puzzle):
            return None
        self._format = code.format if code.format not in LINKS else None
        return code.decoded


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
    return bool(re.search(r"[a-z]{2}|[A-Z]{2}.*[\s,;]", line))


def _is_prose(line: str) -> bool:
    """A whole sentence, such as qqwing prints after a puzzle."""
    return bool(re.fullmatch(r"(?:[\w.]{1,15} ){3,}[a-z]+\.", line))
