"""What a grade and a hint say. reports.proto describes each field."""

from dataclasses import dataclass, field
from typing import Any

from ..api.reports import Report, plain

UNSOLVED = "UNSOLVED"


@dataclass
class Step:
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


@dataclass
class Grade(Report):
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

    @property
    def median(self) -> float | None:
        """Of the random runs' scores."""
        ordered = sorted(self.scores)
        return (ordered[len(ordered) // 2] + ordered[~(len(ordered) // 2)]) / 2 if ordered else None

    @property
    def spread(self) -> tuple[int, int] | None:
        """The lowest and the highest of them."""
        return (min(self.scores), max(self.scores)) if self.scores else None

    def to_json(self) -> dict[str, Any]:
        techniques = dict(sorted(self.techniques.items()))
        return super().to_json() | {"techniques": techniques, "median": self.median, "spread": self.spread}


@dataclass
class Hint(Report):
    status: str = ""
    step: Step | None = None

    def to_json(self) -> dict[str, Any]:
        record = super().to_json()
        step = record.pop("step") or plain(Step("")) | {"technique": None}
        return {"name": self.name, **step, **record}
