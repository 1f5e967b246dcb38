"""What the gate says of each row, and of the whole."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from starcert_puzzles.puzzle import Entry, Puzzle

from ..api.results import Result, Verdict
from ..grade.report import Grade


class Finding(NamedTuple):
    code: str
    severity: str  # error, warning or note
    message: str


@dataclass(slots=True)
class BookRow:
    puzzle: Entry
    result: Result
    findings: list[Finding]
    certified: bool | None = None  # None unless certificates were asked for
    grade: Grade | None = None

    @property
    def name(self) -> str:
        return self.puzzle.name

    @property
    def verdict(self) -> Verdict:
        return self.result.verdict

    @property
    def place(self) -> tuple[str, int, int]:
        """File, line and row."""
        return self.puzzle.source[:3] if self.puzzle.source else ("", 0, 0)

    @property
    def failed(self) -> bool:
        return any(finding.severity == "error" for finding in self.findings)

    def to_json(self) -> dict[str, Any]:
        record: dict[str, Any] = {"name": self.name, "verdict": self.verdict.value}
        record |= {} if self.certified is None else {"certified": self.certified}
        record["findings"] = [finding._asdict() for finding in self.findings]
        record |= {"tier": self.grade.tier, "score": self.grade.score} if self.grade else {}
        record |= self.puzzle.stated_rules() if isinstance(self.puzzle, Puzzle) else {}
        return record | dict(zip(("file", "line", "row"), self.place))


@dataclass
class BookFile:
    path: str
    sha256: str = ""
    verdicts: Counter[str] = field(default_factory=Counter)
    failed: int = 0

    @property
    def rows(self) -> int:
        return self.verdicts.total()


@dataclass
class BookReport:
    """True when the gate passes."""

    files: list[BookFile] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)  # in a folder, and by their names not books
    rows: list[BookRow] = field(default_factory=list)
    counts: Counter[tuple[str, str]] = field(default_factory=Counter)  # findings, by severity and code
    scores: Counter[tuple[str, int]] = field(default_factory=Counter)  # graded rows, by tier and score
    rules: Counter[str] = field(default_factory=Counter)  # rows under each setting of an optional rule
    certified: int = 0
    certificate: str | None = None  # the path of the book certificate

    @property
    def verdicts(self) -> Counter[str]:
        return sum((file.verdicts for file in self.files), Counter())

    @property
    def findings(self) -> list[Finding]:
        return [finding for row in self.rows for finding in row.findings]

    @property
    def exit_status(self) -> int:
        errors = {code for severity, code in self.counts if severity == "error"}
        return 2 if "invalid" in errors else 1 if errors - {"undecided"} else 3 if errors else 0

    @property
    def passed(self) -> bool:
        return self.exit_status == 0

    def __bool__(self) -> bool:
        return self.passed
