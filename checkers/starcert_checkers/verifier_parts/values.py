"""The parts of a puzzle of format 2"""

from collections.abc import Callable
from typing import Any

from .refusal import need


def a_list(value: Any) -> list[Any]:
    need(type(value) is list, "a part of the puzzle is not a list")
    return list(value)


def an_object(value: Any) -> dict[str, Any]:
    need(type(value) is dict, "a part of the puzzle is not an object")
    return dict(value)


def a_number(value: Any) -> int:
    need(type(value) is int, "a part of the puzzle is not a whole number")
    return int(value)


def a_token(text: str) -> str:
    """One word of a solution. It is in quotes if it holds a space or a quote, which is then doubled."""
    return '"' + text.replace('"', '""') + '"' if " " in text or '"' in text else text


def a_switch(value: Any) -> bool:
    need(type(value) is bool, "a part of the puzzle is not true or false")
    return bool(value)


def word_by_word(words: list[str]) -> Callable[[set[int]], str]:
    """Writes a solution as a word for each shown variable that is true."""
    return lambda true: " ".join(a_token(word) for variable, word in enumerate(words, 1) if variable in true) or "!"
