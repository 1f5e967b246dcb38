"""Recognises a multiverse CSV book: its delimiter, its header and what stands above that."""

import re
from functools import lru_cache
from itertools import islice, pairwise

from starcert_puzzles.errors import ReadError
from starcert_puzzles.formats.csv_rows import DELIMITERS, PADDING, first_lines, is_comment, split_or_nothing
from starcert_puzzles.formats.numbers import NUMBER, value_of

OWN_COLUMNS = ("name", "n", "stars", "solution", "givens")
BOARD_COLUMN = re.compile(r"boards?_?[0-9]*")
_SYNONYMS = {"id": "name", "size": "n", "answer": "solution"}
# More like a board, whole or damaged, than like a word.
_BOARD_LIKE = re.compile(r"[A-Z*]{16,}|(?=.*(.)\1\1)[A-Za-z0-9*]{15,}")


@lru_cache(maxsize=256)
def column_key(heading: str) -> str:
    """A heading in its plain form: 'Board #1' is board_1, and 'Answer' is solution."""
    key = re.sub(r"[\s_#-]+", "_", heading.strip(PADDING + "#*:").lower())
    return _SYNONYMS.get(key, key)


def is_header(fields: list[str]) -> bool:
    """Whether a row names a board's column. A puzzle called 'Board 1' is none, since it has a board too."""
    names_a_board = any("board" in field.lower() and BOARD_COLUMN.fullmatch(column_key(field)) for field in fields)
    if not names_a_board or len(fields) < 2:
        return False
    return not any(field.isdigit() or _BOARD_LIKE.fullmatch(field) for field in fields)


def _is_headerless_row(fields: list[str]) -> bool:
    """A name, N, then a board of N x N labels in one of the next two fields."""
    if len(fields) < 3 or not NUMBER.fullmatch(fields[1]):
        return False
    if len(fields[2]) < 16 and NUMBER.fullmatch(fields[2]):  # that would be KrazyDad's star count
        return False
    cells = value_of(fields[1]) ** 2
    return cells > 3 and any(len(field) == cells and field.replace("*", "").isalnum() for field in fields[2:4])


def find_delimiter(head: str) -> str | None:
    """None if this does not look like a book."""
    for line in first_lines(head):
        for delimiter in DELIMITERS:
            if delimiter in line:
                fields = split_or_nothing(line, delimiter)
                if is_header(fields) or (_is_headerless_row(fields) and not line.startswith("#")):
                    return delimiter
    return None


def refuse_boardless_header(head: str) -> None:
    """For text that no reader recognises, and that would be taken for a ragged grid."""
    telling_columns = set(OWN_COLUMNS) - {"n"}  # which could be a region's label
    for number, (line, below) in enumerate(pairwise(islice(first_lines(head), 10)), 1):
        for delimiter in DELIMITERS:
            headings, row = split_or_nothing(line, delimiter), split_or_nothing(below, delimiter)
            if delimiter in line and len(headings) == len(row) and telling_columns & set(map(column_key, headings)):
                raise ReadError(f"line {number} is a table's header, but no column is headed board, or board_1 and on")


def title_lines(head: str, delimiter: str) -> int:
    """How many lines stand above the first header, or the first row, and hold nothing like a board."""
    only_titles_above = True
    for above, line in enumerate(first_lines(head)):
        if line.startswith("#") and is_comment(line, delimiter):
            continue
        fields = split_or_nothing(line, delimiter)
        if is_header(fields):
            return above
        words = re.split(r"[^A-Za-z0-9*]", line)
        if _is_headerless_row(fields) or any(map(_BOARD_LIKE.fullmatch, words)):
            # Without a header, a line of several fields may be a damaged row, which must be reported.
            return above if only_titles_above else 0
        if sum(map(bool, fields)) > 1 and not line.startswith("#"):
            only_titles_above = False
    return 0
