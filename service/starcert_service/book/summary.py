"""The gate's totals in words, for the terminal and the page alike."""

from bisect import bisect_right
from itertools import accumulate
from typing import NamedTuple

from starcert_puzzles.words import counted, in_words

from ..api.options import UNSOLVED
from ..api.results import Verdict, tally_in_words
from .findings import BookReport

OUTCOMES = {0: "Passed", 1: "Failed", 2: "Failed", 3: "Undecided"}  # by exit status


class TierScores(NamedTuple):
    """How the scores of one tier's rows are spread."""

    tier: str
    rows: int
    lowest: int
    median: int
    highest: int
    scores: list[tuple[int, int]]  # each score, and how many rows have it


def tier_scores(report: BookReport) -> list[TierScores]:
    """The scores of each tier that has any rows, easiest first."""
    found = []
    for tier in (*report.tiers, UNSOLVED):
        scores = sorted((score, rows) for (row_tier, score), rows in report.scores.items() if row_tier == tier)
        if not scores:
            continue
        total = sum(rows for _, rows in scores)
        lowest, _ = scores[0]
        highest, _ = scores[-1]
        found.append(TierScores(tier, total, lowest, _median(scores), highest, scores))
    return found


def tier_lines(report: BookReport) -> list[str]:
    """The same as a table."""
    lines = []
    for tier in tier_scores(report):
        spread = f"scores {tier.lowest} to {tier.highest}, median {tier.median}"
        lines.append(f"{tier.tier:<12}{tier.rows:>8,}   {spread if tier.rows > 1 else f'score {tier.median}'}")
    return lines


def _median(scores: list[tuple[int, int]]) -> int:
    """The middle row's score, from sorted pairs of score and rows. Of two middle rows, the lower counts."""
    rows_so_far = list(accumulate(rows for _, rows in scores))
    middle_row = (rows_so_far[-1] - 1) // 2
    score, _ = scores[bisect_right(rows_so_far, middle_row)]
    return score


def summary(report: BookReport) -> list[str]:
    """The totals, and what was certified."""
    if report.refusal:
        return [*totals(report), f"Nothing was certified: {report.refusal}."]
    if not report.certificate:
        return [*totals(report), "Nothing was certified; --out DIR issues certificates."]
    certified = f"{report.certified:,} of {report.verdicts.total():,} have certificates; see {report.certificate}."
    return [*totals(report), certified]


def totals(report: BookReport) -> list[str]:
    """As one sentence a line."""
    verdicts = report.verdicts
    tally = f": {tally_in_words(verdicts)}" if verdicts else ""
    lines = [f"{counted(verdicts.total(), 'puzzle')} in {counted(len(report.files), 'book')}{tally}."]
    findings = sorted(report.counts.items())
    for wanted in ("error", "warning", "note"):
        counts = [f"{code} ({count:,})" for (severity, code), count in findings if severity == wanted]
        if counts:
            lines.append(f"{wanted.capitalize()}s: {', '.join(counts)}.")
    for rule, rows in sorted(report.rules.items()):
        lines.append(f"{counted(rows, 'puzzle')} read with {rule}.")
    if report.skipped:
        lines.append(f"Passed over, as no books: {in_words(report.skipped)}.")
    if verdicts.total() > verdicts[Verdict.INVALID]:  # controls are tried for each family that is met
        lines.append("The gate passed its self-test.")
    return lines
