"""What a grade and a hint say. reports.proto describes each field."""

from dataclasses import dataclass, field
from typing import Any

from ..api.reports import Report, plain


@dataclass
class Link:
    """What a what-if supposes, or one thing that follows from that."""

    stars: list[str]
    dots: list[str]
    reason: str


@dataclass
class Step:
    """One use of a technique: what it decides, and why."""

    technique: str
    tier: str = ""
    weight: int = 0
    stars: list[str] = field(default_factory=list)
    dots: list[str] = field(default_factory=list)
    reason: str = ""
    cells: list[str] = field(default_factory=list)
    units: list[str] = field(default_factory=list)
    boards: list[int] = field(default_factory=list)
    leans_on_uniqueness: bool = False
    chain: list[Link] = field(default_factory=list)
    depth: int = 0


@dataclass
class Grade(Report):
    """How hard a puzzle is for a person, and the steps that show it."""

    solved: bool = False
    tier: str | None = None
    score: int = 0
    stopped_by: str = ""
    techniques: dict[str, int] = field(default_factory=dict)
    steps: list[Step] = field(default_factory=list)
    first_hard_step: int | None = None
    first_star_step: int | None = None
    board_switches: int = 0
    scores: list[int] = field(default_factory=list)
    depth: int | None = None
    solved_by_passes: bool | None = None

    @property
    def median(self) -> float | None:
        """The median score of the random runs, if there were any."""
        if not self.scores:
            return None
        ordered = sorted(self.scores)
        lower_middle = ordered[(len(ordered) - 1) // 2]
        upper_middle = ordered[len(ordered) // 2]
        return (lower_middle + upper_middle) / 2

    @property
    def spread(self) -> tuple[int, int] | None:
        """The lowest and the highest score of the random runs, if there were any."""
        return (min(self.scores), max(self.scores)) if self.scores else None

    def to_json(self) -> dict[str, Any]:
        """The grade as `--json` prints it."""
        techniques = dict(sorted(self.techniques.items()))
        return super().to_json() | {"techniques": techniques, "median": self.median, "spread": self.spread}


@dataclass
class Hint(Report):
    """The simplest next step, or in `status` the reason why there is none."""

    status: str = ""
    step: Step | None = None

    def to_json(self) -> dict[str, Any]:
        """The hint as `--json` prints it, with the step's fields at the top level."""
        record = super().to_json()
        step = record.pop("step")
        if step is None:  # the keys are the same with a step or without
            step = plain(Step("")) | {"technique": None}
        return {"name": self.name, **step, **record}
