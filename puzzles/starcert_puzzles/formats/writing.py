"""Writes books. A format that would change a puzzle refuses it."""

from collections.abc import Callable, Iterable
from typing import IO

from ..errors import ConvertError
from ..puzzle import Entry, Invalid, Puzzle
from . import json_book, text
from .family import Writer, all_formats

_SUFFIXES = {"csv": "csv", "json": "json", "jsonl": "jsonl", "txt": "text", "sbn": "sbn"}


def written(entry: Entry, write: Callable[[Puzzle], str]) -> str:
    """One entry in some format. A refusal names the entry's place."""
    if isinstance(entry, Invalid):
        raise ConvertError(entry.error)
    try:
        return write(entry)
    except ConvertError as error:
        raise ConvertError(f"{entry.source or entry.name}: {error}") from None


def one_by_one(write: Callable[[Puzzle], str]) -> Writer:
    """The writer of a format whose file is just its puzzles, one after another."""
    return lambda entries, out: out.writelines(written(entry, write) for entry in entries)


def _write_json(entries: Iterable[Entry], out: IO[str]) -> None:
    out.write("[")
    separator = ""
    for entry in entries:
        out.write(f"{separator}\n  {written(entry, json_book.write)}")
        separator = ","
    out.write("\n]\n")


def writers() -> dict[str, Writer]:
    """Every format's writer, by its name."""
    found: dict[str, Writer] = {
        "json": _write_json,
        "jsonl": one_by_one(lambda puzzle: json_book.write(puzzle) + "\n"),
        "text": one_by_one(text.write),
    }
    for formats in all_formats().families.values():
        found |= formats.writers
    return found


def format_for(path: str) -> str:
    """The format that a file's name suggests."""
    suffix = path.rpartition(".")[2].lower()
    if suffix not in _SUFFIXES:
        raise ConvertError(f"{path}: end the name in one of .{', .'.join(_SUFFIXES)} to choose a format")
    return _SUFFIXES[suffix]
