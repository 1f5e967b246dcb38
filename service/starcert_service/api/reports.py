"""What the reports of audit, grade and hint have in common."""

from dataclasses import dataclass, field, fields, is_dataclass
from typing import Any, Self

from starcert_puzzles.puzzle import Entry, Invalid, Puzzle

from .results import INVALID, Verdict


def plain(value: Any) -> Any:
    """A value as JSON holds it."""
    if hasattr(value, "to_json"):
        return value.to_json()
    if is_dataclass(value):
        return {part.name: plain(getattr(value, part.name)) for part in fields(value)}
    return list(map(plain, value)) if isinstance(value, list) else value


@dataclass
class Report:
    puzzle: Entry = field(repr=False)
    verdict: Verdict

    @classmethod
    def invalid(cls, row: Invalid) -> Self:
        return cls(row, INVALID)

    @property
    def name(self) -> str:
        return self.puzzle.name

    @property
    def error(self) -> str | None:
        return self.puzzle.error if isinstance(self.puzzle, Invalid) else None

    def to_json(self) -> dict[str, Any]:
        own = {part.name: plain(getattr(self, part.name)) for part in fields(self)[1:]}
        rules = self.puzzle.stated_rules() if isinstance(self.puzzle, Puzzle) else {}
        return {"name": self.name, **own, **rules, "error": self.error}
