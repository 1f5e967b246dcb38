"""Writes books. A format that would change a puzzle refuses it."""

import csv
import json
import re
import tempfile
from collections.abc import Callable, Iterable
from itertools import chain, islice
from typing import IO, Any

from ..errors import ConvertError
from ..grid import rows_of
from ..limits import MAX_LINE
from ..puzzle import Entry, Invalid, Puzzle
from .codes import to_link
from .family import OwnTable, all_formats
from .table import UNREADABLE, protect
from .text_blocks import NOTE_KEY

Writer = Callable[[Iterable[Entry], IO[str]], None]

_SUFFIXES = {"csv": "csv", "json": "json", "jsonl": "jsonl", "txt": "text", "sbn": "sbn", "svg": "svg", "pdf": "pdf"}


def written(entry: Entry, write: Callable[[Puzzle], Any]) -> Any:
    """One entry in some format. A refusal names the entry's place."""
    if isinstance(entry, Invalid):
        raise ConvertError(entry.error)
    try:
        return write(entry)
    except ConvertError as error:
        raise ConvertError(f"{entry.source or entry.name}: {error}") from None


def one_by_one(write: Callable[[Puzzle], str]) -> Writer:
    """The writer of a format whose file is just its puzzles, each on its own lines."""
    return lambda entries, out: out.writelines(f"{written(entry, write)}\n" for entry in entries)


def _extras(entry: Entry, own: Iterable[str] = ()) -> dict[str, Any]:
    taken = set(map(str.lower, own))
    return {
        key: value for key, value in (entry.source.extras if entry.source else {}).items() if key.lower() not in taken
    }


def _on_one_line(value: Any) -> str:
    return " ".join((value if isinstance(value, str) else "" if value is None else json.dumps(value)).splitlines())


def as_json_line(puzzle: Puzzle) -> str:
    """Its record, with its name, its answer and whatever else its row said."""
    record = {"name": puzzle.name, **puzzle.to_record(), "solution": puzzle.answer}
    stated = {key: value for key, value in record.items() if value is not None and value != ""}
    return json.dumps(
        stated | {key: value for key, value in _extras(puzzle, stated).items() if value not in (None, "")}
    )


def _write_json(entries: Iterable[Entry], out: IO[str]) -> None:
    out.write("[")
    separator = ""
    for entry in entries:
        out.write(f"{separator}\n  {written(entry, as_json_line)}")
        separator = ","
    out.write("\n]\n")


def _rows(grid: str | list[str], width: int) -> list[str]:
    return rows_of(grid, width) if isinstance(grid, str) else grid


def as_text(puzzle: Puzzle) -> str:
    """Its notes and grids, ending in the line that separates it from the next."""
    to_text = all_formats().families[puzzle.family].to_text
    if to_text is None:
        raise ConvertError(f"a {puzzle.family} puzzle can't be written as a grid of text; use JSON")
    parts = {"name": " ".join(puzzle.name.split())} | to_text(puzzle)
    lines = []
    for key, value in parts.items():
        if not key:
            lines.append("\n\n".join("\n".join(_rows(grid, puzzle.width)) for grid in value))
        elif value:
            lines.append(f"{key}: {value}")
    for key, value in _extras(puzzle, [*parts, "title"]).items():
        if note := _on_one_line(value).strip():
            lines.append(
                f"{key if NOTE_KEY.fullmatch(key) else 'note_' + re.sub(r'[^A-Za-z0-9]', '_', key)[:30]}: {note}"
            )
    if title := _on_one_line(_extras(puzzle).get("title")):  # below a grid it would start the next puzzle
        lines.insert(1, f"title: {title}")
    return "\n".join([*lines, "---"])


def _record_row(puzzle: Puzzle) -> dict[str, str]:
    record = json.dumps(puzzle.to_record() | ({"solution": puzzle.answer} if puzzle.answer else {}))
    if len(record) >= MAX_LINE // 2:  # it could not be read back
        raise ConvertError("it is too large for a field of a CSV file; use JSON Lines")
    return {"family": puzzle.family, "record": record}


def _row(entry: Entry, own_table: OwnTable | None) -> tuple[dict[str, str], dict[str, str]]:
    """The fields under starcert's own columns, and under the others."""
    own = {"name": entry.name}
    if isinstance(entry, Puzzle) or UNREADABLE not in _extras(entry):
        own |= written(entry, own_table.to_row if own_table else _record_row)
        own["solution"] = getattr(entry, "answer", None) or ""
    return own, {key: _on_one_line(value) for key, value in _extras(entry, own).items()}


def _write_csv(entries: Iterable[Entry], out: IO[str]) -> None:
    """In the first puzzle's own layout, if its family has one. The rows wait on disk for the header."""
    rest = iter(entries)
    first = list(islice(rest, 1))
    families = all_formats().families
    own_table = families[first[0].family if first and isinstance(first[0], Puzzle) else next(iter(families))].table
    own_columns: dict[str, str] = {"name": ""}
    other_columns: dict[str, str] = {}
    with tempfile.TemporaryFile("w+") as waiting:
        for entry in chain(first, rest):
            own, others = _row(entry, own_table)
            own_columns |= own
            other_columns |= others
            waiting.write(json.dumps(own | others) + "\n")
        if len(own_columns) == 1:
            own_columns["board_1"] = ""  # so that it is still known for a book
        columns = [*sorted(own_columns, key=lambda it: (it == "solution", it == "givens")), *other_columns]
        writer = csv.writer(out, lineterminator="\n")
        writer.writerow(protect(_on_one_line(column)) for column in columns)
        waiting.seek(0)
        for row in map(json.loads, waiting):
            writer.writerow(protect(_on_one_line(row.get(column))) for column in columns)


def writers() -> dict[str, Writer]:
    """Every format's writer, by its name."""
    lines = {format.name: one_by_one(format.write) for format, _ in all_formats().lines if format.write}
    general = {"jsonl": as_json_line, "text": as_text, "puzzlink": to_link}
    return {"csv": _write_csv, "json": _write_json} | {name: one_by_one(it) for name, it in general.items()} | lines


def format_for(path: str) -> str:
    """The format that a file's name suggests."""
    suffix = path.rpartition(".")[2].lower()
    if suffix not in _SUFFIXES:
        raise ConvertError(f"{path}: end the name in one of .{', .'.join(_SUFFIXES)} to choose a format")
    return _SUFFIXES[suffix]
