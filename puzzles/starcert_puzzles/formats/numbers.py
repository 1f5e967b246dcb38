"""Whole numbers, as people and spreadsheets write them."""

import re

from ..errors import InvalidPuzzle
from ..words import shown

# Spreadsheets also write 8 as 8.0, 8,00, 8.00E+00 or '8. Three digits after the mark could be thousands.
NUMBER = re.compile(r"'?\+?[0-9]{1,9}(?:[.,][0-9]{1,2}|(?:[.,][0-9]{1,15})?[Ee]\+?0?[0-9])?")


def value_of(text: str) -> float:
    """The value of text that matches NUMBER."""
    return float(text.lstrip("'").replace(",", "."))


def whole_number(value: object, what: str) -> int:
    """Raises InvalidPuzzle, naming `what`, unless the value is a whole number of 0 or more."""
    text = str(value).strip()
    if NUMBER.fullmatch(text) and value_of(text).is_integer():
        return int(value_of(text))
    raise InvalidPuzzle(f"{what} must be a whole number, not {shown(value)}")
