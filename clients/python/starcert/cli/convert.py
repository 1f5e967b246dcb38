"""starcert convert"""

import json
import shutil
import sys
import tempfile
from argparse import Namespace
from collections.abc import Iterator

from starcert_puzzles.errors import InvalidArgument
from starcert_puzzles.puzzle import Entry, Invalid
from starcert_service.certificates.export import writers

from ..files import convert, write
from . import inputs
from .console import UNUSABLE, WELL, complain


def run(args: Namespace) -> int:
    """Writes the puzzles in another format, all or nothing: a book with a row missing would pass for a whole one."""
    status = WELL
    if not args.to and not args.out:
        raise InvalidArgument("name a format with --to, or a file with --out")

    def entries() -> Iterator[Entry]:
        nonlocal status
        for entry in inputs.entries(args):
            if isinstance(entry, Invalid):
                status = UNUSABLE
                if (
                    args.to or args.out.rpartition(".")[2].lower()
                ) == "csv":  # its writer may keep the row as it stood, and say nothing
                    complain(entry.error)
            inputs.warn_of_reading(entry)
            yield entry

    if args.out:
        inputs.require_other_file(args.out, args)
        write(args.out, entries(), args.to, per_page=args.per_page)
    elif args.to == "pdf" or (args.to == "svg" and not args.json):
        sys.stdout.write(convert(entries(), args.to, per_page=args.per_page))
    else:
        _print_converted(entries(), args.to, args.json)
    return status


def _print_converted(entries: Iterator[Entry], format: str, as_json: bool) -> None:
    """The text waits in a temporary file, so that nothing is printed if a later row fails."""
    with tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace") as out:
        if as_json:
            for entry in entries:
                out.write(json.dumps({"name": entry.name, "text": convert(entry, format)}) + "\n")
        else:
            writers()[format](entries, out)
        out.seek(0)
        shutil.copyfileobj(out, sys.stdout)
