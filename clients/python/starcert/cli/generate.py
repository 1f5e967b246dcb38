"""starcert generate"""

import os
from argparse import Namespace
from collections import Counter
from itertools import chain, count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NoReturn

from starcert_puzzles.errors import InvalidArgument
from starcert_puzzles.files import holds, write_file
from starcert_puzzles.formats.writing import as_json_line, format_for
from starcert_puzzles.overwriting import start_of
from starcert_puzzles.puzzle import Invalid, Puzzle
from starcert_puzzles.words import counted, in_words
from starcert_service.generate.book import GeneratedBook, Interrupted

from ..files import read, write
from . import inputs
from .console import UNDECIDED, WELL, Console, complain

_PASSED_ON = (
    "seed", "tier", "trim", "patience", "size", "stars", "boards", "voids", "symmetry", "smallest_region",
    "distinct_lines", "depth", "unique", "shapes", "budget", "clues",
)  # fmt: skip


def _family(args: Namespace) -> str | Puzzle:
    """The family's name, or the model in --rules."""
    if not args.rules:
        return str(args.family)
    models = read(args.rules, family=args.family)
    if isinstance(models[0], Invalid):
        raise InvalidArgument(models[0].error)
    if len(models) > 1 or args.family != "model":
        raise InvalidArgument("--rules is a file of one model, for the family model")
    return models[0]


def _as_bytes(book: GeneratedBook, format: str) -> bytes:
    with TemporaryDirectory() as folder:
        path = Path(folder, "book")
        write(path, book, format, expect="solvable")  # each has the verdict that was asked for
        return path.read_bytes()


def _refuse_to_replace(path: str) -> NoReturn:
    raise InvalidArgument(f"{path} holds something else, which would be lost; name another file, or give --force")


def _is_surely_another_book(args: Namespace, format: str) -> bool:
    """This is known before any work, since the names in a book end in its seed and their numbers."""
    if format == "pdf" or not os.path.isfile(args.out) or not os.path.getsize(args.out):
        return False
    return format != "sbn" and f"-{args.seed}-1".encode() not in Path(args.out).read_bytes()


def _save(book: GeneratedBook, args: Namespace, format: str) -> None:
    content = _as_bytes(book, format)
    if start_of(args.out) and not args.force and not holds(args.out, content):
        _refuse_to_replace(args.out)
    write_file(args.out, content)


def _save_part(book: GeneratedBook, out: str, format: str) -> None:
    """What was made before Ctrl-C. It never takes the place of a file."""
    stem, suffix = os.path.splitext(out)
    names = chain([out], (f"{stem}-part{number}{suffix}" for number in count(1)))
    path = next(name for name in names if not start_of(name))
    write_file(path, _as_bytes(book, format))
    complain(f"the {counted(len(book), 'puzzle')} made so far went to {path}")


def run(args: Namespace) -> int:
    """Writes the book, even if it is short. Then it says why, and the exit status is 3."""
    format = format_for(args.out) if args.out else ""
    if args.out and not args.force and _is_surely_another_book(args, format):
        _refuse_to_replace(args.out)
    try:
        with inputs.client(args) as client, Console(args) as console:
            options = inputs.flags(args, *_PASSED_ON)
            book = client.generate(
                _family(args), args.count, workers=inputs.workers(args), on_progress=console.progress, **options
            )
    except Interrupted as interrupted:
        if args.out and interrupted.book:
            _save_part(interrupted.book, args.out, format)
        for puzzle in interrupted.book if args.json or not args.out else ():
            console.line(as_json_line(puzzle))
        raise
    if args.out and book:
        _save(book, args, format)
    if args.json or not args.out:
        for puzzle in book:
            console.line(as_json_line(puzzle))
    elif book:
        tiers = Counter(puzzle.source.extras["tier"] for puzzle in book if puzzle.source)
        tally = in_words(f"{made:,} {tier}" for tier, made in tiers.items())
        console.say(
            f"Wrote {args.out}: {counted(len(book), 'puzzle')} from {counted(book.attempts, 'attempt')}: {tally}."
        )
    for shortfall in book.shortfalls:
        complain(shortfall)
    return UNDECIDED if book.shortfalls else WELL
