"""The rows of a CSV file as spreadsheets save them, whatever the columns mean."""

import csv
import re
from collections.abc import Iterator
from itertools import islice
from unicodedata import normalize

from ..limits import MAX_COLUMNS
from .decoding import Text

DELIMITERS = ",;\t|"
PADDING = " \t\n\xa0\u200b\ufeff\x1a\0"  # stripped from both ends of a field
_LONGEST_ROW = 50  # in lines, where a quoted field has line breaks
_LINE = re.compile(r"^.*", re.MULTILINE)
_PLAIN_NUMBER = re.compile(r"[+-]?[0-9]+(\.[0-9]+)?")
_PUZZLE_LIKE = re.compile(r"[A-Za-z0-9*]{16,}")


def protect(text: str) -> str:
    """Keeps text from being taken for a formula by a spreadsheet, or for a comment by the reader."""
    is_risky = text.lstrip("'").lstrip().startswith(tuple("=+-@#")) or text.startswith(("\t", "\r"))
    return "'" + text if is_risky and not _PLAIN_NUMBER.fullmatch(text) else text


def unprotect(text: str) -> str:
    """The inverse of `protect`."""
    return text[1:] if text.startswith("'") and protect(text[1:]) == text else text


def split(line: str, delimiter: str) -> list[str]:
    """A line's fields. Raises csv.Error on a quotation mark that is never closed."""
    if len(line) > MAX_COLUMNS and line.count(delimiter) > MAX_COLUMNS:
        raise csv.Error(f"it has more than the limit of {MAX_COLUMNS:,} columns")
    if not line.isascii():
        line = normalize("NFC", line)
    if '"' not in line:
        return [field.strip(PADDING) for field in line.split(delimiter)]
    fields = next(csv.reader([line.rstrip("\n") + "\n"], delimiter=delimiter, skipinitialspace=True))
    if fields[-1].endswith("\n"):
        raise csv.Error("a quotation mark is never closed")
    return [field.strip(PADDING) for field in fields]


def split_or_nothing(line: str, delimiter: str) -> list[str]:
    """A line's fields, or one empty field if it can't be split."""
    try:
        return split(line, delimiter)
    except csv.Error:
        return [""]


def first_lines(head: str) -> Iterator[str]:
    """The lines in which a header may be looked for."""
    return (line[0] for line in islice(_LINE.finditer(head), 200))


def is_comment(line: str, delimiter: str) -> bool:
    """A # that is a whole field is a column's heading, and starts no comment."""
    return line.lstrip(PADDING).startswith("#") and not line.startswith("#" + delimiter)


class Lines:
    """The lines of a file, with some in view ahead."""

    def __init__(self, text: Text) -> None:
        self._pages = text.pages()
        self.page: list[str] = []
        self.at = 0  # the next line's place in the page
        self.number = 1  # and in the file

    def more(self) -> bool:
        """Whether there is another line. It also brings enough of them into view for one whole row."""
        if len(self.page) - self.at < _LONGEST_ROW:
            self.page = self.page[self.at :] + next(self._pages, [])
            self.at = 0
        return self.at < len(self.page)

    def skip(self, count: int) -> None:
        self.at += count
        self.number += count

    def take_row(self, delimiter: str) -> list[str]:
        """The next row's fields. A stray quotation mark raises csv.Error, and costs one line, not those below."""
        text = self.page[self.at]
        self.skip(1)
        if is_comment(text, delimiter):
            return []
        try:
            return split(text, delimiter)
        except csv.Error:
            for taken, following in enumerate(self.page[self.at : self.at + _LONGEST_ROW], 1):
                text += "\n" + following
                fields = split_or_nothing(text, delimiter)
                if fields == [""]:
                    continue
                if any("\n" in field and _PUZZLE_LIKE.search(field) for field in fields):
                    break  # the quotation would swallow other rows
                self.skip(taken)
                return fields
            raise
