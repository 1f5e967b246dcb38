"""starcert certify"""

import os
from argparse import Namespace
from collections import Counter

from . import inputs
from .check import show, show_tally
from .console import Console


def run(args: Namespace) -> int:
    puzzles, tally = inputs.Puzzles(args), Counter[str]()
    os.makedirs(args.out, exist_ok=True)
    with inputs.client(args) as client, Console(args) as console:
        options = {key: getattr(args, key) for key in ("engine", "budget", "sign_key", "store")}
        results = client.iter_certify(puzzles, workers=inputs.workers(args), **options)
        for number, result in enumerate(puzzles.answered(console, results), 1):
            tally[result.verdict] += 1
            path = None
            if result.certificate:  # named by position and digest: a puzzle's name is its author's text
                path = os.path.join(args.out, f"{number:04}-{result.puzzle.digest[:12]}.json")
                result.certificate.save(path)
            if args.json:
                console.record(result.to_json() | {"certificate": path})
                continue
            show(console, puzzles, result)
            if path:
                agreeing = " and ".join(run.name for run in result.engines if run.verdict == result.verdict)
                console.say(f"  certificate: {path} ({agreeing} agree)")
        show_tally(console, tally)
    return console.status
