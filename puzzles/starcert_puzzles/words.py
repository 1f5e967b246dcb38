"""Lists, numbers and users' values in sentences."""

import sys
from collections.abc import Iterable


def in_words(items: Iterable[object], most: int = 12, last: str = "and") -> str:
    """'A1, B2 and C3'. A list of more than `most` ends in 'and 7 more'."""
    words = [str(item) for item in items]
    if len(words) > most:
        words[most - 1 :] = [f"{len(words) - most + 1} more"]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {last} {words[-1]}"


def in_full(items: Iterable[object], last: str = "and") -> str:
    """The same, however long it is. A reason with a part left out can't be followed."""
    return in_words(items, sys.maxsize, last)


def plural(noun: str, number: int) -> str:
    """'star' for one, and 'stars' for any other number."""
    return noun if number == 1 else f"{noun}s"


def counted(number: int, noun: str) -> str:
    """'1 star', '1,200 stars'."""
    return f"{number:,} {plural(noun, number)}"


def shown(value: object) -> str:
    """A user's value, short and safe to print."""
    text = repr(value)
    return text if len(text) <= 40 else text[:37] + "..."


def printable(text: str) -> str:
    """Users' text, with nothing left in it that a terminal would obey."""
    if text.isprintable():
        return text
    return "".join(character if character.isprintable() else repr(character)[1:-1] for character in text)
