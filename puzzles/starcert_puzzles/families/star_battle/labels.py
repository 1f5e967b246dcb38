"""Boards as callers hold them (strings, rows, lists of numbers, arrays), turned into row-major strings."""

from math import isqrt
from typing import Any

from starcert_puzzles.errors import InvalidPuzzle
from starcert_puzzles.grid import counted
from starcert_puzzles.limits import MAX_SIDE
from starcert_puzzles.puzzle import OPEN

from .rules import LABELS, VOID


class Boards(tuple[str, ...]):
    """Row-major strings that are known to be whole boards, and so are taken as they are."""


def boards_from(value: Any, void: Any) -> tuple[str, ...]:
    if isinstance(value, Boards):
        return tuple(value)
    value = _plain(value)
    if isinstance(value, str):
        return (board_from(value, void),)
    if not isinstance(value, list):
        raise InvalidPuzzle("the boards must be strings, lists or arrays of labels", "boards")
    items = [_plain(item) for item in value]
    if not all(isinstance(item, list | str) for item in items) or _is_one_board(items):
        return (board_from(items, void),)
    return tuple(board_from(item, void, number) for number, item in enumerate(items, 1))


def _is_one_board(items: list[Any]) -> bool:
    """Whether these are the rows or the cells of one board, rather than several boards."""
    if any(isinstance(item, list) and item and isinstance(_plain(item[0]), list) for item in items):
        return False
    lengths = [len(item) for item in items]
    if len(items) < 2:
        return False
    if lengths == [16] * 16 and all(isinstance(item, str) and len(set(item) - {VOID}) == 4 for item in items):
        return len(set("".join(items)) - {VOID}) == 16  # else sixteen 4x4 boards
    if set(lengths) == {1} or lengths.count(len(items)) * 2 > len(items):
        return True
    in_rows = any(isinstance(item, list) and item and len(str(item[0])) == len(item) > 2 for item in items)
    return not in_rows and len(items) > 2 and not any(isqrt(length) ** 2 == length for length in lengths)


def _plain(value: Any) -> Any:
    if hasattr(value, "tolist"):
        return value.tolist()
    return list(value) if isinstance(value, tuple | range) else value


def board_from(value: Any, void: Any = VOID, number: int = 1) -> str:
    """One board as a row-major string. Labels that are not single letters or digits get letters."""
    value = _plain(value)
    if isinstance(value, str):
        value = value.replace("/", " ").split() or [""]
    if not isinstance(value, list):
        raise InvalidPuzzle(f"board {number} must be a string, a list or an array", f"boards[{number - 1}]")
    rows = [_plain(row) for row in value]
    flat = all(not isinstance(row, list) for row in rows) and len({len(str(row)) for row in rows} - {1}) == 0
    if not flat and all(isinstance(row, list | str) for row in rows) and not _is_named_cells(rows):
        for at, row in enumerate(rows):
            if len(rows) > 1 and len(row) != len(rows):
                raise InvalidPuzzle(
                    f"board {number} has {len(rows)} rows, but row {at + 1} has {counted(len(row), 'cell')}",
                    f"boards[{number - 1}]",
                )
        rows = [label for row in rows for label in row]
    if len(rows) > MAX_SIDE**2:
        return "A" * len(rows)  # validation names the limit
    return _lettered([VOID if label == void else label for label in rows], number)


def _is_named_cells(rows: list[Any]) -> bool:
    """A flat list of words, such as colours, rather than rows of letters."""
    if len(rows) < 4 or not all(isinstance(row, str) for row in rows):
        return False
    return len(set(rows) - {VOID}) ** 2 == len(rows) and any(len(row) != len(rows) for row in rows)


def _lettered(labels: list[Any], number: int) -> str:
    def unpainted(label: Any) -> bool:
        return label in (None, "", " ", OPEN, ".") or (isinstance(label, int | float) and not label >= 0)

    if not all(label is None or isinstance(label, str | int | float) for label in labels):
        raise InvalidPuzzle(f"board {number} has a label that is no text or number", f"boards[{number - 1}]")
    names = {label for label in labels if label != VOID and not unpainted(label)}
    if all(isinstance(name, str) and len(name) == 1 and name.isascii() for name in names):
        return "".join(label if isinstance(label, str) and label else OPEN for label in labels)
    if len(names) > len(LABELS):
        raise InvalidPuzzle(f"board {number} has {len(names)} regions, too many", f"boards[{number - 1}]")
    letter = dict(zip(sorted(names, key=lambda name: (len(str(name)), str(name))), LABELS))
    return "".join(VOID if label == VOID else letter.get(label, OPEN) for label in labels)
