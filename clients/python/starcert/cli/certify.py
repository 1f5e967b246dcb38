"""starcert certify"""

import os
from argparse import Namespace
from collections import Counter

from starcert_puzzles.files import naming_failures
from starcert_puzzles.puzzle import Puzzle
from starcert_service.api.results import Result

from . import inputs
from .check import show, show_tally
from .console import Console


def run(args: Namespace) -> int:
    """Writes a certificate for each puzzle, and returns the exit status."""
    puzzles = inputs.Puzzles(args)
    tally = Counter[str]()
    with naming_failures(args.out):
        os.makedirs(args.out, exist_ok=True)
    with inputs.client(args) as client, Console(args) as console:
        options = inputs.flags(args, "engine", "budget", "sign_key", "store")
        results = client.iter_certify(puzzles, workers=inputs.workers(args), **options)
        for number, result in enumerate(puzzles.answered(console, results), 1):
            tally[result.verdict] += 1
            path = _save_certificate(result, number, args.out, args.force)
            if args.json:
                console.record(result.to_json() | {"certificate": path})
                continue
            show(console, puzzles, result)
            if path:
                agreeing = " and ".join(run.name for run in result.engines if run.verdict == result.verdict)
                console.say(f"  certificate: {path} ({agreeing} agree)")
        show_tally(console, tally)
    return console.status


def _save_certificate(result: Result, number: int, folder: str, force: bool) -> str | None:
    """Returns the file's path, or None if the result has no certificate."""
    if not result.certificate:
        return None
    assert isinstance(result.puzzle, Puzzle)
    # A puzzle's name is its author's text, so it must not decide the path.
    path = os.path.join(folder, f"{number:04}-{result.puzzle.digest[:12]}.json")
    result.certificate.save(path, force=force)
    return path
