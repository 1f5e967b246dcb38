"""starcert book"""

from argparse import Namespace

from starcert_puzzles.errors import InvalidArgument
from starcert_service.book.findings import BookRow
from starcert_service.book.summary import OUTCOMES, summary, tier_scores

from ..client import Client
from . import inputs
from .console import NOT_UNIQUE, UNDECIDED, Console, complain

_MOST_PRINTED = 200  # of each severity
_PASSED_ON = (
    "out", "sign_key", "store", "engine", "budget", "strict", "allow", "deny", "grade", "techniques",
    "row", "name", "html", "csv", "junit", "jsonl", "show_answers",
)  # fmt: skip


def _client(args: Namespace) -> Client:
    if args.dask and args.server:
        raise InvalidArgument("give --dask or --server, not both")
    if args.dask:
        from starcert_service.execution.cluster import DaskRunner

        return Client(DaskRunner(args.dask))
    return inputs.client(args)


def run(args: Namespace) -> int:
    printed = dict.fromkeys(("error", "warning", "note"), 0)

    def show(row: BookRow) -> None:
        if args.json:
            console.record(row.to_json())
            return
        for code, severity, message in row.findings:
            printed[severity] += 1
            if printed[severity] <= _MOST_PRINTED:
                tone = NOT_UNIQUE if severity == "error" else UNDECIDED
                console.say(f"{row.puzzle.source}: ", severity, tone, f" {code}: {row.name}: {message}")

    with _client(args) as client, Console(args) as console:
        report = client.check_book(
            args.files,
            workers=inputs.workers(args),
            keep_rows=False,
            on_row=show,
            on_progress=lambda done, total: console.progress(done, total, "B"),
            **{key: getattr(args, key) for key in _PASSED_ON},
            **inputs.settings(args),
        )
    if hidden := sum(max(0, count - _MOST_PRINTED) for count in printed.values()):
        console.say(f"... and {hidden:,} more findings, which --csv or --json lists")
    if any(printed.values()):
        console.say()
    for tier in tier_scores(report):
        console.say(f"{tier.tier:<12}{tier.rows:>8,}   scores {tier.lowest} to {tier.highest}, median {tier.median}")
    lines = summary(report)
    for line in lines:
        console.say(line)
    console.say(word=OUTCOMES[report.exit_status], status=report.exit_status, rest=".")
    for line in lines if args.json else []:
        complain(line)
    return report.exit_status
