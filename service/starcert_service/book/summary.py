"""The gate's totals in words, for the terminal and the page alike."""

from bisect import bisect_right
from itertools import accumulate
from typing import NamedTuple

from starcert_puzzles.words import counted, in_words

from ..api.options import TIERS
from ..api.results import Verdict
from ..grade.report import UNSOLVED
from .findings import BookReport

OUTCOMES = {0: "Passed", 1: "Failed", 2: "Failed", 3: "Undecided"}


class TierScores(NamedTuple):
    tier: str
    rows: int
    lowest: int
    median: int
    highest: int
    scores: list[tuple[int, int]]  # each score, and how many rows have it


def tier_scores(report: BookReport) -> list[TierScores]:
    found = []
    for tier in (*TIERS, UNSOLVED):
        if scores := sorted((score, rows) for (its, score), rows in report.scores.items() if its == tier):
            running = list(accumulate(rows for _, rows in scores))
            median = scores[bisect_right(running, (running[-1] - 1) // 2)][0]
            found.append(TierScores(tier, running[-1], scores[0][0], median, scores[-1][0], scores))
    return found


def summary(report: BookReport) -> list[str]:
    verdicts = report.verdicts
    tally = ", ".join(f"{verdicts[verdict]:,} {verdict}" for verdict in Verdict if verdicts[verdict])
    lines = [f"{counted(verdicts.total(), 'puzzle')} in {counted(len(report.files), 'book')}: {tally or 'none'}."]
    for severity in ("error", "warning", "note"):
        if counts := [f"{count:,} {code}" for (its, code), count in sorted(report.counts.items()) if its == severity]:
            lines.append(f"{severity.capitalize()}s: {', '.join(counts)}.")
    lines += [f"{counted(rows, 'puzzle')} read with {rule}." for rule, rows in sorted(report.rules.items())]
    if report.skipped:
        lines.append(f"Not read, since by name they are no books: {in_words(report.skipped)}.")
    if verdicts.total() > verdicts[Verdict.INVALID]:  # controls are tried for each family that is met
        lines.append("Both control puzzles were caught.")
    if report.certificate:
        return [*lines, f"{report.certified:,} of {verdicts.total():,} have certificates; see {report.certificate}."]
    return [*lines, "Nothing was certified; --out DIR issues certificates."]
