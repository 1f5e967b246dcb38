"""starcert sweep"""

import re
from argparse import Namespace
from collections.abc import Sequence
from contextlib import suppress
from datetime import date

from starcert_puzzles.errors import InvalidArgument
from starcert_service.book.summary import OUTCOMES
from starcert_service.sweep.report import SeedOutcome

from . import inputs
from .console import NOT_UNIQUE, UNDECIDED, Console, complain

_PASSED_ON = (
    "at_least", "seconds", "junit", "engine", "budget", "expect", "strict", "allow", "deny", "ignore", "grade",
    "max_tier", "techniques",
)  # fmt: skip
_MOST_WARNINGS = 200


def _seeds(text: str) -> Sequence[object]:
    """Whole numbers or days, from the first to the last."""
    first, _, last = text.partition("..")
    last = last if ".." in text else first
    if re.fullmatch("-?[0-9]{1,18}", first) and re.fullmatch("-?[0-9]{1,18}", last):
        return range(int(first), int(last) + 1)
    with suppress(ValueError):
        days = range(date.fromisoformat(first).toordinal(), date.fromisoformat(last).toordinal() + 1)
        return [date.fromordinal(day).isoformat() for day in days]
    raise InvalidArgument(f"--seeds is like 1..1000 or 2027-01-01..2027-12-31, not {text!r}")


def run(args: Namespace) -> int:
    """Names each bad seed with the command that repeats it, and then gives the totals."""
    seeds = _seeds(args.seeds)
    done = warnings = 0

    def show(outcome: SeedOutcome) -> None:
        nonlocal done, warnings
        done += 1
        console.progress(done, len(seeds), " seeds")
        for line in outcome.to_json() if args.json else ():
            console.record(line)
        for code, severity, message in outcome.findings:
            warnings += severity != "error"
            if severity == "error" or warnings <= _MOST_WARNINGS:
                colour = NOT_UNIQUE if severity == "error" else UNDECIDED
                console.say(f"seed {outcome.seed}: ", severity, colour, f" {code}: {message}")
        if outcome.errors:
            console.say(f"  to repeat it: {outcome.command}")

    with inputs.client(args) as client, Console(args) as console:
        options = inputs.flags(args, *_PASSED_ON) | inputs.settings(args)
        workers = inputs.workers(args)
        report = client.sweep(
            args.generator, seeds, on_seed=show, workers=workers, symmetry=not args.no_symmetry, **options
        )
    if warnings > _MOST_WARNINGS:
        console.say(f"... and {warnings - _MOST_WARNINGS:,} more warnings, which --json lists")
    for line in report.summary():
        (complain if args.json else console.say)(line)
    console.say(word=OUTCOMES[report.exit_status], status=report.exit_status, rest=".")
    return report.exit_status
