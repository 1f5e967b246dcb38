"""What no reader took is plainly descriptive, or else it may be a rule. A dropped rule is as bad as a wrong proof.

No list of the names of rules could ever be whole, so there is none. The lists here are of what is harmless.
"""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from .cells import CELL, pair_in, place_and_rest, place_in
from .grids import LEAST_CELLS, flat_grid_in, grid_in, is_square
from .roles import plain, words_of
from .values import Computed, switch_in, unpacked

# A key is descriptive if its last word is one of these, without any final s.
_DESCRIPTIONS = frozenset(
    """
    id uuid hash digest seed commit key slug name title subtitle label caption number no nr num idx index rank order
    position page issue volume book chapter pack set level stage week day month year date time timestamp at on by
    author setter creator credit editor source origin url link repository licence license catalogue copyright publisher
    comment note remark description info text message flavor flavour story language locale version revision status
    difficulty tier rating score grade point reward xp coin vote like view play hint par work lwork branche depth
    count total length solution verdict single pair triple intersection guesse backtrack step move clue given
    color colour palette theme background icon emoji image thumbnail tag keyword category technique strategy strategie
    verified checked tested validated approved reviewed published featured free premium unlocked completed solved
    solvable unique valid active enabled visible hidden new daily favorite favourite generated minimal symmetric
    symmetry success ok meta metadata stat statistic
    """.split()  # noqa: SIM905
)
_COUNTS = frozenset(["n", "num", "number", "count", "total", "solutions", "expected", "created", "updated"])
# These describe only after other descriptive words: `created_at` and `naked_pairs` do, and `knight_moves` doesn't.
_ONLY_ALONE = frozenset(
    """enabled active on at by free pair move point order set clue given position idx index link unique hidden
    step""".split()  # noqa: SIM905
)
_HOLDS_LISTS = re.compile(
    r"(?:colou?rs?|palette|theme|tags?|keywords?|categories|techniques?|strategies|authors?|credits?|links|source"
    r"|meta|metadata|info|stats|statistics|difficulty|ratings?|scores?|times|title|name|description|thresholds)$"
)
_EARLIER = frozenset(["orig", "original", "old", "prev", "previous", "before"])  # so the board no longer counts
_CODES = frozenset(["id", "uuid", "hash", "digest", "seed", "commit"])  # which may look like grids by chance
# What other programs keep for their own use, and what starcert's containers tell the families.
_BOOKKEEPING = re.compile(
    r"(?:.*\.)?(?:\$(?:type|case|recipeTypes|schema|game|box|link|title|drawing|problem|puzzle|assumed)|\*\w+|__typename)"
)
_STATES_THE_GAME = re.compile(r"(?:variants?|variation|rules?|ruleset|mode|type|kind|game|genre|family)$")
_PLAIN_GAME = re.compile(
    r"classic|standard|normal|regular|plain|default|vanilla|original|none|puzzles?|levels?|daily|weekly|practice"
    r"|tutorial|beginner|easy|medium|hard|expert|logic|grid|wall|[0-9]+x[0-9]+|[\W\d_]"
)
_CELL = re.compile(CELL)
_NUMBERS = re.compile(r"(?:-?[0-9]{1,3}[,; |]+){3,}-?[0-9]{1,3}")
_SIGN = re.compile(rf"\b{CELL} ?[=x×|<>≠] ?{CELL}\b")
_DEEPEST = 8
_LONGEST = 5000  # characters of a text that are looked at


@lru_cache(maxsize=4096)
def is_descriptive(key: str) -> bool:
    """Whether a key's name says that it only describes, as `author` and `is_verified` do."""
    words = [word.removesuffix("s") for word in words_of(key.rpartition(".")[2]) if word not in ("is", "has")]
    if not words or words == ["column"] or words_of(key)[0] in _COUNTS:
        return True
    if words[-1] in _ONLY_ALONE:
        return all(word in _DESCRIPTIONS or word in ("naked", "pointing", "puzzle") for word in words)
    return words[-1] in _DESCRIPTIONS or words[-1] + "s" in _DESCRIPTIONS


def game_in(statement: str) -> str:
    """What is left of words such as 'Classic Sudoku 9x9' when those that any game could have are taken out."""
    return _PLAIN_GAME.sub("", statement.lower())


def may_be_a_rule(key: str, value: Any, is_count: Callable[[str], bool] = lambda key: False, depth: int = 0) -> bool:
    """`is_count` says whether a key holds other numbers elsewhere in the file, so that a 1 under it is no switch."""
    if value is None or value is False or (type(value) is int and value != 1) or _BOOKKEEPING.fullmatch(key):
        return False
    value = unpacked(value)
    if isinstance(value, list | dict | Computed):
        return _structure_may_be_a_rule(key, value, is_count, depth)
    if (switch := switch_in(value)) is not None:
        is_one = str(value).strip() in ("1", "1.0")
        return switch and not is_descriptive(key) and not (is_one and is_count(key))
    return isinstance(value, str) and _text_may_be_a_rule(key, value.strip())


@lru_cache(maxsize=4096)
def _states_the_game(key: str) -> bool:
    return bool(_STATES_THE_GAME.search(plain(key))) and not is_descriptive("_".join(words_of(key)[:-1]) or "rule")


def _text_may_be_a_rule(key: str, text: str) -> bool:
    if _states_the_game(key):
        return bool(game_in(text))
    words = set(words_of(key))
    if len(text) >= LEAST_CELLS and not words & (_EARLIER | _CODES) and _is_drawn(text):
        return True
    start = text[:_LONGEST]
    rest, cells = _CELL.subn("", start)
    is_just_cells = cells and not re.search(r"[^\W\d_x]", rest) and not re.fullmatch("[0-9]+,[0-9]+", text)
    if is_descriptive(key) and not key.startswith("column_"):
        return bool(is_just_cells and _SIGN.search(start))
    return bool(is_just_cells or _NUMBERS.fullmatch(start) or _SIGN.search(start))


def _is_drawn(text: str) -> bool:
    """Whether a text is a grid on one line or on several, or a long run of a few marks, as walls may be."""
    if "\n" in text:
        grid = grid_in(text[:_LONGEST]) or []
        return len(grid) >= 4 and is_square(grid)
    return (len(set(text)) <= 4 and len(text) > 2 * LEAST_CELLS) or flat_grid_in(text) is not None


def _structure_may_be_a_rule(key: str, value: Any, is_count: Callable[[str], bool], depth: int) -> bool:
    name, words = plain(key), words_of(key) or ("",)
    if isinstance(value, Computed):
        return key == Computed.KEYS or not is_descriptive(key) or words[-1].removesuffix("s") in _ONLY_ALONE
    if _is_empty(value) or words[0] in _EARLIER or words[-1] == "schema":
        return False
    if depth > _DEEPEST or not _HOLDS_LISTS.search(name):
        return True
    is_palette = "colo" in name or name == "palette"
    if isinstance(value, dict):
        if place_and_rest(value)[0] or pair_in(value) or any(map(pair_in, value)):
            return True
        parts = [(key if is_palette else inner, part) for inner, part in value.items()]
    elif _is_grid_or_cells(value):
        return True
    else:
        parts = [(key, item) for item in value]
    return any(may_be_a_rule(inner, part, is_count, depth + 1) for inner, part in parts)


def _is_grid_or_cells(items: list[Any]) -> bool:
    rows = [item for item in items if isinstance(item, list | str) and len(item) == len(items)]
    is_grid = len(rows) == len(items) >= 4 and len({str(cell) for row in rows for cell in row}) <= len(rows) + 1
    is_flat_grid = len(items) >= LEAST_CELLS and len(set(map(str, items))) ** 2 <= len(items)
    return is_grid or is_flat_grid or any(isinstance(item, list) and place_in(item) for item in items)


def _is_empty(value: Any, depth: int = 0) -> bool:
    """Nothing but nulls, falses and empty things. A 0 in a list may be a cell."""
    if isinstance(value, list | dict):
        parts = value.values() if isinstance(value, dict) else value
        return depth < _DEEPEST and all(_is_empty(part, depth + 1) for part in parts)
    return value is None or value is False or value == ""
