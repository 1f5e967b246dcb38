"""Boards as callers hold them (strings, rows, lists of numbers, arrays), turned into row-major strings."""

from math import isqrt
from typing import Any

from starcert_puzzles.errors import InvalidPuzzle
from starcert_puzzles.limits import MAX_SIDE
from starcert_puzzles.puzzle import OPEN
from starcert_puzzles.words import counted

from .rules import LABELS, VOID


class WholeBoards(tuple[str, ...]):
    """Row-major strings that are known to be whole boards, and so are never taken for rows."""


def boards_from(value: Any, void: Any) -> tuple[str, ...]:
    """One board or several, in any form, as a row-major string for each."""
    if isinstance(value, WholeBoards):
        return tuple(value)
    value = _as_list(value)
    if isinstance(value, str):
        return (board_from(value, void),)
    if not isinstance(value, list):
        raise InvalidPuzzle("the boards must be strings, lists or arrays of labels", "boards")
    items = [_as_list(item) for item in value]
    if is_one_board(items):
        return (board_from(items, void),)
    return tuple(board_from(item, void, number) for number, item in enumerate(items, 1))


def board_from(value: Any, void: Any = VOID, number: int = 1) -> str:
    """One board as a row-major string. Labels that are not single letters or digits get letters."""
    value = _as_list(value)
    if isinstance(value, str):
        value = value.replace("/", " ").split() or [""]
    if not isinstance(value, list):
        raise _bad_board(number, "must be a string, a list or an array")
    items = [_as_list(item) for item in value]
    labels = _joined(items, number) if _are_rows(items) else items
    if len(labels) > MAX_SIDE**2:
        return "A" * len(labels)  # validation names the limit
    return _lettered([VOID if label == void else label for label in labels], number)


def _bad_board(number: int, fault: str) -> InvalidPuzzle:
    return InvalidPuzzle(f"board {number} {fault}", f"boards[{number - 1}]")


def _as_list(value: Any) -> Any:
    """Arrays, tuples and ranges become lists. Anything else stays as it is."""
    if hasattr(value, "tolist"):
        return value.tolist()
    return list(value) if isinstance(value, tuple | range) else value


def is_one_board(items: list[Any]) -> bool:
    """Whether these are the rows or the cells of one board, rather than several boards."""
    if not all(isinstance(item, list | str) for item in items):
        return True  # a bare number can only be a cell
    if len(items) < 2 or any(_holds_lists(item) for item in items) or all(map(_is_spaced_board, items)):
        return False
    if _could_be_sixteen_boards(items):
        return _region_count("".join(items)) == 16
    lengths = [len(item) for item in items]
    if set(lengths) == {1}:
        return True  # cells
    if lengths.count(len(items)) * 2 > len(items):
        return True  # rows, of which a few may be damaged
    if any(_holds_rows_as_strings(item) for item in items):
        return False
    # If none could be a whole board either, a complaint about ragged rows is the more useful one.
    return len(items) > 2 and not any(isqrt(length) ** 2 == length for length in lengths)


def _is_spaced_board(item: Any) -> bool:
    rows = item.replace("/", " ").split() if isinstance(item, str) else []
    return len(rows) > 1 and all(len(row) == len(rows) for row in rows)


def _holds_lists(item: Any) -> bool:
    return isinstance(item, list) and bool(item) and isinstance(_as_list(item[0]), list)


def _holds_rows_as_strings(item: Any) -> bool:
    return isinstance(item, list) and len(item) > 2 and len(str(item[0])) == len(item)


def _could_be_sixteen_boards(items: list[Any]) -> bool:
    """Sixteen 4x4 boards have the shape of the rows of one 16x16."""
    return len(items) == 16 and all(
        isinstance(item, str) and len(item) == 16 and _region_count(item) == 4 for item in items
    )


def _region_count(labels: str | list[str]) -> int:
    return len(set(labels) - {VOID})


def _are_rows(items: list[Any]) -> bool:
    """Whether the items of one board are its rows, rather than its cells."""
    if not all(isinstance(item, list | str) for item in items):
        return False
    if not all(isinstance(item, str) for item in items):
        return True
    if all(len(item) == 1 for item in items):
        return False
    # Cells may be words, such as colours. Then there are N different ones among N x N.
    has_a_word_for_each_region = len(items) >= 4 and _region_count(items) ** 2 == len(items)
    is_square = all(len(item) == len(items) for item in items)
    return is_square or not has_a_word_for_each_region


def _joined(rows: list[Any], number: int) -> list[Any]:
    """The labels of all the rows. One row alone is a whole board on a line."""
    for place, row in enumerate(rows, 1):
        if len(rows) > 1 and len(row) != len(rows):
            raise _bad_board(number, f"has {len(rows)} rows, but row {place} has {counted(len(row), 'cell')}")
    return [label for row in rows for label in row]


def _is_unpainted(label: Any) -> bool:
    if isinstance(label, int | float):
        return not label >= 0  # which takes in NaN
    return label in (None, "", " ", OPEN, ".")


def _lettered(labels: list[Any], number: int) -> str:
    """One character for each label: itself where all are fit for that, and otherwise a letter."""
    if not all(label is None or isinstance(label, str | int | float) for label in labels):
        raise _bad_board(number, "has a label that is no text or number")
    names = {label for label in labels if label != VOID and not _is_unpainted(label)}
    if all(isinstance(name, str) and len(name) == 1 and name.isascii() for name in names):
        return "".join(label if isinstance(label, str) and label else OPEN for label in labels)
    if len(names) > len(LABELS):
        raise _bad_board(number, f"has {len(names)} regions, too many")
    in_order = sorted(names, key=lambda name: (len(str(name)), str(name)))  # so that 2 comes before 10
    letters = dict(zip(in_order, LABELS)) | {VOID: VOID}
    return "".join(letters.get(label, OPEN) for label in labels)
