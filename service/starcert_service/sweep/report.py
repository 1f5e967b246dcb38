"""What a sweep says of each seed, and of the whole."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from math import ceil, floor, sqrt
from statistics import median
from typing import Any

from starcert_puzzles.words import counted

from ..api.options import TIERS, UNSOLVED
from ..book.findings import BookRow, Finding

_Z = 1.96  # for 95% confidence
_LARGEST_FIGURE = 1e300  # NaN, infinity and integers too long for a float have no place in a median
_MOST_NAMED = 20  # bad seeds, in the report's repr


@dataclass
class SeedOutcome:
    """It has rows if it gave puzzles, figures if its game was proved by play, and neither if its generator failed."""

    seed: Any
    command: str  # that repeats it
    rows: list[BookRow] = field(default_factory=list)
    figures: dict[str, Any] | None = None
    own_findings: list[Finding] = field(default_factory=list)

    @property
    def findings(self) -> list[Finding]:
        """Its own, and those of its rows."""
        return self.own_findings + [finding for row in self.rows for finding in row.findings]

    @property
    def errors(self) -> list[Finding]:
        """The findings that fail the seed."""
        return [finding for finding in self.findings if finding.severity == "error"]

    def to_json(self) -> list[dict[str, Any]]:
        """The lines that `--json` prints: those of `book`, each with the seed and its command."""
        seed = self.seed if isinstance(self.seed, int) else str(self.seed)
        lines = [row.to_json() for row in self.rows]
        if not lines:
            verdict = "invalid" if self.figures is None else None
            lines = [{**(self.figures or {}), "name": f"seed {seed}", "verdict": verdict, "findings": []}]
        lines[0]["findings"][:0] = [finding._asdict() for finding in self.own_findings]
        return [line | {"seed": seed, "command": self.command, "passed": not self.errors} for line in lines]


@dataclass(repr=False)
class SweepReport:
    """It is true when the sweep passes."""

    at_least: float = 100  # percent
    seeds: int = 0
    bad: list[SeedOutcome] = field(default_factory=list)
    tiers: Counter[str] = field(default_factory=Counter)
    figures: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))  # the numbers of played games

    def add(self, outcome: SeedOutcome) -> None:
        """Counts one more seed."""
        self.seeds += 1
        if outcome.errors:
            self.bad.append(outcome)
        self.tiers.update(row.grade.tier for row in outcome.rows if row.grade and row.grade.tier)
        for name, value in (outcome.figures or {}).items():
            if type(value) in (int, float) and abs(value) < _LARGEST_FIGURE:
                self.figures[name].append(value)

    @property
    def rate(self) -> float:
        """The percentage of the seeds that passed."""
        return 100 * (self.seeds - len(self.bad)) / self.seeds

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's interval for the rate, with 95% confidence, if the seeds stand for all that will be used."""
        share, spread = self.rate / 100, _Z**2 / self.seeds
        middle = (share + spread / 2) / (1 + spread)
        half = sqrt(spread * (share * (1 - share) + spread / 4)) / (1 + spread)
        return max(0, 100 * (middle - half)), min(100, 100 * (middle + half))

    @property
    def passed(self) -> bool:
        """Whether enough seeds passed."""
        return self.rate >= self.at_least

    @property
    def exit_status(self) -> int:
        """That of `starcert sweep`: 0 passed, 1 failed, or 3 if only the budget is to blame."""
        if self.passed:
            return 0
        return 3 if all(error.code == "undecided" for outcome in self.bad for error in outcome.errors) else 1

    def summary(self) -> list[str]:
        """The totals, as one sentence a line."""
        low, high = self.interval
        good = self.seeds - len(self.bad)
        # The rate is rounded down, so that it never seems to reach what it misses. The interval is rounded outward.
        rate = 10_000 * good // self.seeds / 100
        interval = f"{floor(100 * low) / 100:g}% to {ceil(100 * high) / 100:g}%"
        share = f"{good:,} of {counted(self.seeds, 'seed')} passed: {rate:g}%"
        lines = [f"{share}, or with 95% confidence {interval}. It needs {self.at_least:g}%."]
        if self.tiers:
            order = [*TIERS, *(tier for tier in self.tiers if tier not in (*TIERS, UNSOLVED)), UNSOLVED]
            lines.append(f"Tiers: {', '.join(f'{self.tiers[tier]:,} {tier}' for tier in order if self.tiers[tier])}.")
        for name, values in self.figures.items():
            lines.append(f"{name}: {min(values):g} to {max(values):g}, median {median(values):g}.")
        return lines

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        """What pytest shows when `assert starcert.sweep(...)` fails."""
        bad = [f"{outcome.command}: {outcome.errors[0].message}" for outcome in self.bad[:_MOST_NAMED]]
        return f"<SweepReport: {' '.join([*self.summary(), *bad])}>"
