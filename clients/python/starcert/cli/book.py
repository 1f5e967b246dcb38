"""starcert book"""

from argparse import Namespace
from collections import Counter

from starcert_service.book.findings import BookReport, BookRow
from starcert_service.book.summary import OUTCOMES, summary, tier_lines

from . import inputs
from .console import NOT_UNIQUE, UNDECIDED, Console, complain
from .idle import RuleFlags

_MOST_PRINTED = 200  # of each severity
_PASSED_ON = (
    "out", "sign_key", "store", "engine", "budget", "strict", "allow", "deny", "grade", "techniques",
    "row", "name", "html", "csv", "junit", "jsonl", "show_answers", "ignore", "max_tier", "expect",
    "force", "until",
)  # fmt: skip


def run(args: Namespace) -> int:
    """Prints each finding as it comes and then the totals, and returns the exit status."""
    findings = Counter[str]()  # by severity

    def show(row: BookRow) -> None:
        for code, severity, message in row.findings:
            findings[severity] += 1
            if findings[severity] <= _MOST_PRINTED:
                colour = NOT_UNIQUE if severity == "error" else UNDECIDED
                said = message.replace(f"{row.name} ({row.puzzle.source}) is ", "it is ")  # the line begins with those
                console.say(f"{inputs.place_of(row.puzzle)}: ", severity, colour, f": {said} [{code}]")

    with inputs.client(args) as client, Console(args) as console:
        report = client.check_book(
            args.files,
            workers=inputs.workers(args),
            symmetry=not args.no_symmetry,
            keep_rows=False,
            on_row=(lambda row: console.record(row.to_json())) if args.json else None,
            on_problem=None if args.json else show,
            on_progress=lambda done, total: console.progress(done, total, "B"),
            **inputs.flags(args, *_PASSED_ON),
            **inputs.settings(args),
        )
    rule_flags = RuleFlags(args)
    for puzzle in report.examples.values():
        rule_flags.note(puzzle)
    rule_flags.warn()
    not_printed = sum(max(0, count - _MOST_PRINTED) for count in findings.values())
    if not_printed:
        console.say(f"... and {not_printed:,} more findings, which --csv or --json lists")
    if findings:
        console.say()
    _show_totals(console, report)
    return report.exit_status


def _show_totals(console: Console, report: BookReport) -> None:
    if console.json:  # standard output is for the records alone
        for line in summary(report):
            complain(line)
        return
    for line in [*tier_lines(report), *summary(report)]:
        console.say(line)
    console.say(word=OUTCOMES[report.exit_status], status=report.exit_status, rest=".")
