"""starcert generate"""

from argparse import Namespace
from collections import Counter

from starcert_puzzles.errors import InvalidArgument
from starcert_puzzles.formats.json_book import write as as_json_line
from starcert_puzzles.formats.writing import format_for
from starcert_puzzles.puzzle import Invalid, Puzzle
from starcert_puzzles.words import counted, in_words

from ..files import read, write
from . import inputs
from .console import UNDECIDED, WELL, Console, complain

_PASSED_ON = (
    "seed", "tier", "trim", "patience", "size", "stars", "boards", "voids", "symmetry", "smallest_region",
    "distinct_lines", "depth", "unique", "shapes", "budget",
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


def run(args: Namespace) -> int:
    """Writes the book, even if it is short. Then it says why, and the exit status is 3."""
    format = format_for(args.out) if args.out else None
    with inputs.client(args) as client, Console(args) as console:
        options = inputs.flags(args, *_PASSED_ON)
        book = client.generate(
            _family(args), args.count, workers=inputs.workers(args), on_progress=console.progress, **options
        )
    if args.out and book:
        write(args.out, book, format)
    if args.json or not args.out:
        for puzzle in book:
            console.line(as_json_line(puzzle))
    elif book:
        tiers = Counter(puzzle.source.extras["tier"] for puzzle in book if puzzle.source)
        tally = in_words(f"{count:,} {tier}" for tier, count in tiers.items())
        console.say(
            f"Wrote {args.out}: {counted(len(book), 'puzzle')} from {counted(book.attempts, 'attempt')}: {tally}."
        )
    for shortfall in book.shortfalls:
        complain(shortfall)
    return UNDECIDED if book.shortfalls else WELL
