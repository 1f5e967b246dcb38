"""Writes books. A format that would change a puzzle refuses it."""

import csv
import json
import tempfile
from collections.abc import Callable, Iterable
from typing import IO

from ..errors import ConvertError
from ..families.star_battle import walls
from ..families.star_battle.csv_book import protect
from ..families.star_battle.puzzle import StarBattle
from ..puzzle import Entry, Invalid, Puzzle
from . import json_book, text

Writer = Callable[[Iterable[Entry], IO[str]], None]
_SUFFIXES = {"csv": "csv", "json": "json", "jsonl": "jsonl", "txt": "text", "sbn": "sbn"}


def written(entry: Entry, write: Callable[[Puzzle], str]) -> str:
    if isinstance(entry, Invalid):
        raise ConvertError(entry.error)
    try:
        return write(entry)
    except ConvertError as error:
        raise ConvertError(f"{entry.source or entry.name}: {error}") from None


def _one_by_one(write: Callable[[Puzzle], str]) -> Writer:
    return lambda entries, out: out.writelines(written(entry, write) for entry in entries)


def _write_json(entries: Iterable[Entry], out: IO[str]) -> None:
    out.write("[")
    for at, entry in enumerate(entries):
        out.write(f"{',' if at else ''}\n  {written(entry, json_book.write)}")
    out.write("\n]\n")


def _csv_row(entry: Entry) -> tuple[dict[str, str], dict[str, str]]:
    extras = {
        key: protect(value if isinstance(value, str) else json.dumps(value))
        for key, value in (entry.source.extras if entry.source else {}).items()
    }
    row = {"name": protect(entry.name)}
    if isinstance(entry, Invalid):
        if "unreadable" not in extras:
            raise ConvertError(entry.error)
        return row, extras
    if not isinstance(entry, StarBattle):
        raise ConvertError(f"{entry.source or entry.name}: CSV holds only Star Battle")
    row |= {"N": str(entry.size), "stars": str(entry.stars), "solution": entry.answer or ""}
    row |= {f"board_{number}": board for number, board in enumerate(entry.boards, 1)}
    return row | ({"givens": entry.givens} if entry.givens else {}), extras


def _write_csv(entries: Iterable[Entry], out: IO[str]) -> None:
    # The header depends on every row, so the rows wait on disk.
    own, others = dict.fromkeys(["board_1"]), dict[str, None]()
    with tempfile.TemporaryFile("w+") as waiting:
        for row, extras in map(_csv_row, entries):
            own |= dict.fromkeys(row)
            others |= dict.fromkeys(extras)
            waiting.write(json.dumps([row, extras]) + "\n")
        columns = ["name", "N", "stars", *(key for key in own if key.startswith("board_"))]
        columns += ["givens"] * ("givens" in own) + ["solution"]
        writer = csv.writer(out, lineterminator="\n")
        writer.writerow([*columns, *map(protect, others)])
        waiting.seek(0)
        for row, extras in map(json.loads, waiting):
            writer.writerow([*(row.get(key, "") for key in columns), *(extras.get(key, "") for key in others)])


WRITERS: dict[str, Writer] = {
    "csv": _write_csv,
    "json": _write_json,
    "jsonl": _one_by_one(lambda puzzle: json_book.write(puzzle) + "\n"),
    "text": _one_by_one(text.write),
    "sbn": _one_by_one(walls.write_sbn),
    "puzzlink": _one_by_one(walls.write_url),
}


def format_for(path: str) -> str:
    """The format that a file's name suggests."""
    suffix = path.rpartition(".")[2].lower()
    if suffix not in _SUFFIXES:
        raise ConvertError(f"{path}: end the name in one of .{', .'.join(_SUFFIXES)} to choose a format")
    return _SUFFIXES[suffix]
