"""What the reports of audit, grade and hint have in common."""

from dataclasses import dataclass, field, fields, is_dataclass
from typing import Any, Self

from starcert_puzzles.puzzle import Entry, Invalid, Puzzle

from .results import INVALID, Verdict


def plain(value: object) -> Any:
    """A value as JSON holds it."""
    if hasattr(value, "to_json"):
        return value.to_json()
    if is_dataclass(value):
        return {part.name: plain(getattr(value, part.name)) for part in fields(value)}
    if isinstance(value, list):
        return [plain(item) for item in value]
    return value


@dataclass
class Report:
    """An answer about one puzzle. Each operation adds its own fields."""

    puzzle: Entry = field(repr=False)
    verdict: Verdict

    @classmethod
    def invalid(cls, row: Invalid) -> Self:
        """The report on a row that is not a puzzle."""
        return cls(row, INVALID)

    @property
    def name(self) -> str:
        """The puzzle's name."""
        return self.puzzle.name

    @property
    def error(self) -> str | None:
        """Why the row is invalid, if it is."""
        return self.puzzle.error if isinstance(self.puzzle, Invalid) else None

    @property
    def reading_notes(self) -> list[str]:
        """What was assumed, or left unread, when the puzzle was read."""
        return self.puzzle.reading_notes() if isinstance(self.puzzle, Puzzle) else []

    def to_json(self) -> dict[str, Any]:
        """The report as `--json` prints it."""
        own = {part.name: plain(getattr(self, part.name)) for part in fields(self) if part.name != "puzzle"}
        rules = self.puzzle.stated_rules() if isinstance(self.puzzle, Puzzle) else {}
        return {"name": self.name, "warnings": self.reading_notes, **own, **rules, "error": self.error}
