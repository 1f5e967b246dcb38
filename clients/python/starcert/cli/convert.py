"""starcert convert"""

import json
import shutil
import sys
import tempfile
from argparse import Namespace
from collections.abc import Iterator
from typing import Any

from starcert_puzzles.errors import InvalidArgument
from starcert_puzzles.formats.writing import format_for
from starcert_puzzles.puzzle import Entry, Invalid, Puzzle
from starcert_puzzles.words import in_words
from starcert_service.certificates.export import writers

from ..files import convert, write
from . import inputs
from .console import UNUSABLE, WELL, complain

_OF_A_BOOK = ("paper", "title", "author", "font", "template", "release")
_RULES_ALONE = ("sbn", "puzzlink", "dimacs", "cp")


def run(args: Namespace) -> int:
    """Writes the puzzles in another format, all or nothing: a book with a row missing would pass for a whole one."""
    status = WELL
    printing = inputs.flags(args, "per_page", "expect", "budget", *_OF_A_BOOK)
    if not args.to and not args.out:
        raise InvalidArgument("name a format with --to, or a file with --out")
    format = args.to or format_for(args.out)
    left_out: dict[str, None] = {}

    def entries() -> Iterator[Entry]:
        nonlocal status
        for entry in inputs.entries(args):
            if isinstance(entry, Invalid):
                status = UNUSABLE
                if format == "csv":  # its writer may keep the row as it stood, and say nothing
                    complain(entry.error)
            inputs.warn_of_reading(entry)
            if format in _RULES_ALONE and isinstance(entry, Puzzle) and entry.source:
                left_out.update(dict.fromkeys([*["solution"] * bool(entry.answer), *entry.source.extra_names]))
            yield entry

    if args.out:
        write(args.out, entries(), args.to, **printing)
    elif args.to == "pdf" or (args.to == "svg" and not args.json):
        sys.stdout.write(convert(entries(), args.to, **printing))
    else:
        _print_converted(entries(), args.to, args.json, printing)
    if left_out:
        complain(f"{format} holds only the rules, so it has no name, and no {in_words(left_out, last='or')}")
    return status


def _print_converted(entries: Iterator[Entry], format: str, as_json: bool, printing: dict[str, Any]) -> None:
    """The text waits in a temporary file, so that nothing is printed if a later row fails."""
    with tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace") as out:
        if as_json:
            for entry in entries:
                out.write(json.dumps({"name": entry.name, "text": convert(entry, format, **printing)}) + "\n")
        else:
            writers()[format](entries, out)
        out.seek(0)
        shutil.copyfileobj(out, sys.stdout)
