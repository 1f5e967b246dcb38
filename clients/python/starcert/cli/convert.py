"""starcert convert"""

import json
import shutil
import sys
import tempfile
from argparse import Namespace
from collections.abc import Iterator

from starcert_puzzles.puzzle import Entry, Invalid
from starcert_service.certificates.export import writers

from ..files import convert, write
from . import inputs
from .console import UNUSABLE, WELL, complain


def run(args: Namespace) -> int:
    """All or nothing: a book with a row missing would pass for a whole one."""
    faults = 0

    def entries() -> Iterator[Entry]:
        nonlocal faults
        for entry in inputs.entries(args):
            faults += isinstance(entry, Invalid)
            if isinstance(entry, Invalid) and args.to == "csv":  # which may keep the row as it stood
                complain(entry.error)
            yield entry

    if args.out:
        inputs.require_other_file(args.out, args)
        write(args.out, entries(), args.to)
        return UNUSABLE if faults else WELL
    with tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace") as out:
        if args.json:
            out.writelines(json.dumps({"name": it.name, "text": convert(it, args.to)}) + "\n" for it in entries())
        else:
            writers()[args.to](entries(), out)
        out.seek(0)
        shutil.copyfileobj(out, sys.stdout)
    return UNUSABLE if faults else WELL
