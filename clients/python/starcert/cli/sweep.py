"""starcert sweep"""

import re
import signal
import threading
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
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


@contextmanager
def _interrupted_by_any_ending() -> Iterator[None]:
    """A cancelled CI job or a closed terminal acts as Ctrl-C does, so that no generator is left running."""
    endings = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    may_listen = threading.current_thread() is threading.main_thread()
    heard = [ending for ending in endings if may_listen and signal.getsignal(ending) is signal.SIG_DFL]  # mind nohup
    for ending in heard:
        signal.signal(ending, signal.default_int_handler)
    try:
        yield
    finally:
        for ending in heard:
            signal.signal(ending, signal.SIG_DFL)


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
                console.say(f"seed {outcome.seed}: ", severity, colour, f": {message} [{code}]")
        if outcome.errors:
            console.say(f"  to repeat it: {outcome.command}")

    with _interrupted_by_any_ending(), inputs.client(args) as client, Console(args) as console:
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
