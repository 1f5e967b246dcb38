"""What happens to the keys that no reader took. A dropped rule is as bad as a wrong proof.

One that looks like a rule makes its puzzle invalid. One that holds a list, or whose name hints at a rule, is
named in a warning. The rest, such as an author or a date, just ride along.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import Any

from ..errors import InvalidPuzzle
from ..words import shown
from .cells import are_neighbours, pair_in
from .context import Context
from .records import Record

_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
# Words in a key, without any final s.
_RULE_WORDS = frozenset({
    "sign", "wall", "edge", "border", "constraint", "clue", "relation", "link", "equal", "opposite", "inequalitie",
    "given", "prefilled", "preset", "preplaced", "fixed", "locked", "symbol", "initial",
    "void", "hole", "blocked", "obstacle", "forbidden", "region", "cage", "dot", "thermo", "arrow",
    "node", "checkpoint", "waypoint", "sequence",
})  # fmt: skip
_HINT_WORDS = frozenset({"star", "k", "distinct", "diagonal", "wrap", "toroidal", "touch", "rule", "variant"})
_HARMLESS_WORDS = frozenset({"color", "colour", "count", "name", "style", "width", "url", "id", "size", "total"})
_SIGN_MARKS = frozenset({"=", "==", "×", "≠", "!=", "<", ">"})
_SIGN_IN_TEXT = re.compile(r"\b[A-Z]{1,2}[0-9]{1,2} ?[=x×|<>] ?[A-Z]{1,2}[0-9]{1,2}\b")
_PAIR_IN_TEXT = re.compile(r"[0-9]{1,2},[0-9]{1,2} ?[-=x×|:;] ?[0-9]{1,2},[0-9]{1,2}\b")
_CELLS_IN_TEXT = re.compile(r"\b[A-Z]{1,2}[0-9]{1,2}\b|[0-9] ?, ?[0-9]|^[-0-9xX.?_=×*# ]{16,}$")
_MOST_LOOKED_AT = 5000  # values under one key


@lru_cache(maxsize=1024)
def _words(key: str) -> frozenset[str]:
    return frozenset(word.lower().removesuffix("s") for word in _WORD.findall(key))


def is_named_like_a_rule(key: str) -> bool:
    """Whether a key such as hWalls or given_cells speaks of rules, and not of how they are drawn or counted."""
    return bool(_words(key) & _RULE_WORDS) and not _words(key) & _HARMLESS_WORDS


def may_name_a_rule(key: str) -> bool:
    """Whether a table's column is worth a look in every row."""
    return is_named_like_a_rule(key) or bool(_words(key) & _HINT_WORDS)


def _within(key: str, value: Any) -> Iterator[tuple[str, Any]]:
    """A value and all that it holds, each with the key that it is under."""
    waiting = [(key, value)]
    for name, item in waiting:  # it grows as it is walked
        yield name, item
        if isinstance(item, dict):
            waiting += item.items()
        elif isinstance(item, list):
            waiting += [(name, part) for part in item]


def _is_shaped_like_a_rule(value: Any) -> bool:
    if isinstance(value, str):
        return value in _SIGN_MARKS or bool(_SIGN_IN_TEXT.search(value) or _PAIR_IN_TEXT.match(value))
    pair = pair_in(value)
    return pair is not None and are_neighbours(*pair)


def _says_where(value: Any) -> bool:
    """Whether a value could place something on a grid. A number alone is only a count."""
    if isinstance(value, str):
        return bool(_CELLS_IN_TEXT.search(value))
    if isinstance(value, dict) and any(character.isdigit() for key in value for character in key):
        return True
    parts = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return any(isinstance(part, int) or (isinstance(part, str) and len(part) == 1) for part in parts)


def looks_like_a_rule(key: str, value: Any) -> bool:
    """Whether a key holds pairs of neighbouring cells or signs, or is named like a rule and says where."""
    if not isinstance(value, str | list | dict):
        return False
    if isinstance(value, str) and value in _SIGN_MARKS:  # alone, it is between no cells
        return False
    for name, item in islice(_within(key, value), _MOST_LOOKED_AT):
        if _is_shaped_like_a_rule(item) or (is_named_like_a_rule(name) and _says_where(item)):
            return True
        if isinstance(item, dict) and any(map(_is_shaped_like_a_rule, item)):
            return True
    return False


def _hints_at_a_rule(key: str, value: Any) -> bool:
    words = _words(key)
    if not value or isinstance(value, dict):
        return False
    is_switch = value is True and (words & _RULE_WORDS or ("unique" in words and words & {"row", "line", "column"}))
    return bool(is_switch or words & _HINT_WORDS)


def deserves_a_warning(key: str, value: Any) -> bool:
    """Whether a key holds a list, or hints at a rule, at any depth."""
    if not isinstance(value, list | dict):
        return _hints_at_a_rule(key, value)
    inside = islice(_within(key, value), _MOST_LOOKED_AT)
    return any((isinstance(item, list) and item) or _hints_at_a_rule(name, item) for name, item in inside)


def _refuse_if_a_rule(key: str, value: Any, what: str) -> None:
    if looks_like_a_rule(key, value):
        raise InvalidPuzzle(
            f"the {what} {shown(key)} looks like a rule that starcert can't read in this puzzle: {shown(value)}; "
            f"if it is none, give --ignore-key {key[:40]}"
        )


def account_for(record: Record, context: Context, what: str = "key") -> None:
    """Refuses or names every unread key that may matter, unless the user has said that it doesn't."""
    unread = {record.spelling(key): record.peek(key) for key in record.unread() if key not in context.ignored_keys}
    for key, value in unread.items():
        _refuse_if_a_rule(key, value, what)
    for key, value in unread.items():
        if deserves_a_warning(key, value):
            context.name_unread_key(key, f"the {what} {shown(key)} was not read, here or in any later row")
