"""Puzzles in JSON, recognised by their keys."""

import json
import re
from collections.abc import Iterator
from math import isqrt
from typing import Any

from ..errors import InvalidPuzzle, ReadError
from ..families.takuzu import formats as binary
from ..puzzle import Entry, Puzzle
from . import manifest, one_line, text
from .context import Context, family_called, shown, whole_number
from .decoding import Text
from .grids import board_of, grid_from
from .json_values import Broken, values

Record = dict[str, Any]

_WRAPPERS = ("puzzle_data", "puzz_data", "queensgamepuzzle", "lotkagamepuzzle", "gamepuzzle", "puzzle")
_SHELVES = ("data", "puzzles", "levels")
_NAMES = ("name", "id", "ptitle", "puzzle_id", "number", "date")
_GRIDS = ("colorregions", "regions", "board", "grid", "colorgrid")
_LAYOUTS = ("puzz", "layout")
_ANSWERS = ("solution", "solved", "answer")
_SIZES = ("n", "size", "gridsize", "grid_size", "width", "height", "gw", "gh")
_LINES = ("sbn", "url", "task", "unruly")
_NUMBERED_BOARD = re.compile(r"board_?([0-9]{1,3})")
_OWN = {*_WRAPPERS, *_GRIDS, *_LAYOUTS, *_ANSWERS, *_SIZES, *_LINES}
_OWN |= {"name", "family", "stars", "boards", "givens", "problem", "distinct_lines", *binary.TANGO_KEYS}


def _is_stated(value: Any) -> bool:
    return value is not None and value != "" and not isinstance(value, bool)  # "solved": true is no answer


def _first(record: Record, keys: tuple[str, ...]) -> Any:
    return next((record[key] for key in keys if _is_stated(record.get(key))), None)


def _flattened(record: Record) -> Record:
    flat = {key.strip().lower(): value for key, value in record.items()}
    while wrapper := next((key for key in _WRAPPERS if isinstance(flat.get(key), dict)), None):
        inner = flat.pop(wrapper)
        flat |= {key.strip().lower(): value for key, value in inner.items()}
    return flat


def _board(value: Any, number: int) -> str:
    if isinstance(value, str):
        return value.strip() if len(value.split()) < 2 else board_of(grid_from(value.split()), number)
    if isinstance(value, list) and all(isinstance(row, dict) for row in value):
        value = [row.get("colors") for row in value]
    elif isinstance(value, list) and not any(isinstance(item, list) or len(str(item)) > 2 for item in value):
        side = isqrt(len(value))
        value = [value[at : at + side] for at in range(0, len(value), side)] if side > 1 else value
    return board_of(grid_from(value), number)


def _answer(value: Any, size: int) -> str | None:
    if value is None or value == []:
        return None
    if isinstance(value, str):
        return value
    if isinstance(value, list) and len(value) == size and all(type(column) is int for column in value):
        first = min(value) == 1  # one star in every column, so the least says where counting starts
        value = [{"row": row, "col": column - first} for row, column in enumerate(value)]
    elif isinstance(value, list) and size > 2 and all(isinstance(pair, list) and len(pair) == 2 for pair in value):
        value = [{"row": row, "col": column} for row, column in value]
    if isinstance(value, list) and all(isinstance(star, dict) for star in value):
        stars = {(star.get("row"), star.get("col")) for star in value if _is_place(star, size)}
        if len(stars) == len(value):
            return "".join(".x"[divmod(cell, size) in stars] for cell in range(size * size))
    elif isinstance(value, list) and all(isinstance(row, list | str) for row in value):
        return "".join(map("".join, grid_from(value)))
    raise InvalidPuzzle(f"the stored answer can't be read: {shown(value)}", "answer")


def _is_place(star: Record, size: int) -> bool:
    return all(type(star.get(key)) is int and 0 <= star[key] < size for key in ("row", "col"))


def _from_dataset(record: Record, context: Context) -> Puzzle:
    """The janko shape: the puzzle and its answer are each a text with a header."""
    found = list(text.sheets(str(record["problem"]).splitlines()))
    if len(found) != 1:
        raise InvalidPuzzle("the problem is not one grid")
    if record.get("stars"):
        found[0].notes["stars"] = str(record["stars"])
    if answer := str(record.get("solution") or "").strip():
        found[0].notes["solution"] = re.sub(r"[^\sxX0-9]", "-", answer.partition("\n")[2])  # only x is a star
    return text.puzzle_from(found[0], context)


def _star_battle(record: Record, context: Context) -> Puzzle:
    numbered = sorted((int(m[1]), key) for key in record if (m := _NUMBERED_BOARD.fullmatch(key)))
    listed, grid = record.get("boards") or [], _first(record, _GRIDS)
    singles = [record.get(key) for key in (*_LAYOUTS, *_GRIDS, *(key for _, key in numbered))]
    found = [
        *(listed if isinstance(listed, list) else [listed]),
        *(it for it in singles if it and isinstance(it, list | str)),
    ]
    if not found:
        raise InvalidPuzzle(f"there is no puzzle under any of these keys: {shown(list(record))}")
    boards = [_board(value, number) for number, value in enumerate(found, 1)]
    size = isqrt(len(boards[0]))
    for key in _SIZES:
        stated = record.get(key)
        for side in stated if isinstance(stated, list) else [stated] if stated else []:
            if whole_number(side, key) ** 2 != len(boards[0]):
                raise InvalidPuzzle(f"{key} is {shown(stated)}, but board 1 has {len(boards[0])} cells")
    stars = None if record.get("stars") in (None, "") else whole_number(record["stars"], "stars")
    answer, givens = _answer(_first(record, _ANSWERS), size), str(record.get("givens") or "")
    return context.star_battle(boards, stars, answer, givens, queens=grid is not None)


def _spelt_out(line: str, record: Record, context: Context) -> Record:
    """A record whose puzzle is a URL or the like. What else it states, such as stars or an answer, still counts."""
    stated = {key: value for key, value in record.items() if value is not None}
    if "stars" in stated and context.settings.stars is None:
        context = Context(context.file, context.settings._replace(stars=whole_number(stated["stars"], "stars")), int)
    return one_line.read_one(line, context).to_json() | stated


def from_record(record: Record, context: Context) -> Puzzle:
    family = record.get("family") and family_called(record["family"])
    if "problem" in record:
        return _from_dataset(record, context)
    own = {*_GRIDS, *_LAYOUTS, "boards", *binary.TANGO_KEYS} - {"signs"}
    has_own = any(value and (key in own or _NUMBERED_BOARD.fullmatch(key)) for key, value in record.items())
    if not has_own and (line := _first(record, _LINES)) and one_line.is_puzzle(str(line)):
        record = _spelt_out(str(line), record, context)
        family = record["family"]
    rows = _first(record, ("grid", "board"))
    grid = grid_from(rows) if isinstance(rows, list) and rows and isinstance(rows[0], list | str) else None
    declared = family == "takuzu" or "distinct_lines" in record or (not grid and binary.TANGO_KEYS & set(record))
    if family != "star_battle" and (declared or (grid and binary.is_binary(grid, context))):
        return binary.from_record(record, context, grid, _first(record, _ANSWERS))
    return _star_battle(record, context)


def _entries(line: int, value: Any, context: Context, name: str = "", depth: int = 0) -> Iterator[Entry]:
    if isinstance(value, Broken):
        yield context.refuse(line, value.cause)
    elif isinstance(value, str):
        yield context.entry(line, one_line.read_one, value, name)
    elif depth > 3 or not isinstance(value, list | dict):
        yield context.refuse(line, f"this is not a puzzle: {shown(value)}", name)
    elif isinstance(value, list):
        listing = any(isinstance(item, dict) for item in value)
        listing = listing or any(isinstance(item, str) and one_line.is_puzzle(item) for item in value[:5])
        for item in value if listing else [{"grid": value}]:
            yield from _entries(line, item, context, name, depth + 1)
    elif any(_holds_puzzles(value.get(key)) for key in _SHELVES):
        rules = {key: value[key] for key in ("stars", "family", "distinct_lines") if key in value}
        for inner in (
            it for key, it in value.items() if (key in _SHELVES and _holds_puzzles(it)) or _looks_like_puzzles(it)
        ):
            for label, item in inner.items() if isinstance(inner, dict) else (("", item) for item in inner):
                yield from _entries(line, rules | item if isinstance(item, dict) else item, context, label, depth + 1)
    else:
        record = _flattened(value)
        named_by = next((key for key in _NAMES if record.get(key) not in (None, "")), "")
        extras = {key: item for key, item in value.items() if _is_extra(key.strip().lower(), named_by)}
        name = str(record[named_by]) if named_by else name
        name = name.encode(errors="replace").decode()  # JSON can spell half of a surrogate pair
        yield context.entry(line, from_record, record, name, list(extras), list(extras.values()))


def _holds_puzzles(value: Any) -> bool:
    items = value.values() if isinstance(value, dict) else value if isinstance(value, list) else []
    return any(isinstance(item, dict) for item in items)


def _looks_like_puzzles(value: Any) -> bool:
    items = value.values() if isinstance(value, dict) else value if isinstance(value, list) else []
    keys = {key for item in items if isinstance(item, dict) for key in _flattened(item)}
    return bool(
        keys & {*_GRIDS, *_LAYOUTS, *binary.TANGO_KEYS, "boards", "board1", "board_1", "problem", "sbn", "task"}
    )


def _is_extra(key: str, named_by: str) -> bool:
    return key not in _OWN and key != named_by and not _NUMBERED_BOARD.fullmatch(key)


def read(source: Text, context: Context) -> Iterator[Entry]:
    for line, value in values(source):
        if isinstance(value, dict) and manifest.lists_books(value) and not context.rows:
            raise ReadError("this is a manifest, which only `starcert book` reads")
        yield from _entries(line, value, context)


TYPESCRIPT = re.compile(r"(?<![\"'])\bcolorRegions\s*:(?=\s*\[)")


def read_typescript(source: Text, context: Context) -> Iterator[Entry]:
    """A Queens level as source code: bare keys, trailing commas."""
    code = source.head + source.more()
    for found in TYPESCRIPT.finditer(code):
        line = code.count("\n", 0, found.start()) + 1
        literal = re.sub(
            r",\s*\]", "]", re.sub(r"//.*|/\*.*?\*/", "", code[found.end() : found.end() + 50_000]).replace("'", '"')
        )
        try:
            grid = json.JSONDecoder().raw_decode(literal.strip())[0]
        except (ValueError, RecursionError):
            yield context.refuse(line, "colorRegions is not a list of rows")
        else:
            yield context.entry(line, from_record, {"colorregions": grid})


def write(puzzle: Puzzle) -> str:
    record = {"name": puzzle.name, **puzzle.to_json(), "solution": puzzle.answer}
    extras = puzzle.source.extras if puzzle.source else {}
    record |= {key: value for key, value in extras.items() if _is_extra(key.strip().lower(), "")}
    return json.dumps({key: value for key, value in record.items() if value is not None and value != ""})
