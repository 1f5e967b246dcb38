"""Writes books. A format that would change a puzzle refuses it."""

from collections.abc import Callable, Iterable
from itertools import chain, islice
from typing import IO

from ..errors import ConvertError
from ..puzzle import Entry, Invalid, Puzzle
from . import csv_records, json_book, text
from .family import Writer, all_formats

_SUFFIXES = {"csv": "csv", "json": "json", "jsonl": "jsonl", "txt": "text", "sbn": "sbn", "svg": "svg", "pdf": "pdf"}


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


def _write_csv(entries: Iterable[Entry], out: IO[str]) -> None:
    """In the first puzzle's own kind of CSV, if its family has one, or else with a record in each row."""
    rest = iter(entries)
    first = list(islice(rest, 1))
    families = all_formats().families.values()
    own = (
        first[0].formats() if first and isinstance(first[0], Puzzle) else next(it for it in families if it.is_fallback)
    )
    if "csv" in own.writers:
        own.writers["csv"](chain(first, rest), out)
    else:
        csv_records.write((written(entry, csv_records.row_of) for entry in chain(first, rest)), out)


def writers() -> dict[str, Writer]:
    """Every format's writer, by its name."""
    found: dict[str, Writer] = {
        "json": _write_json,
        "jsonl": one_by_one(lambda puzzle: json_book.write(puzzle) + "\n"),
        "text": one_by_one(text.write),
    }
    for formats in all_formats().families.values():
        found |= formats.writers
    return found | {"csv": _write_csv}


def format_for(path: str) -> str:
    """The format that a file's name suggests."""
    suffix = path.rpartition(".")[2].lower()
    if suffix not in _SUFFIXES:
        raise ConvertError(f"{path}: end the name in one of .{', .'.join(_SUFFIXES)} to choose a format")
    return _SUFFIXES[suffix]
