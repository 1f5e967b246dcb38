"""What the gate says of each row, and of the whole."""

from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from starcert_puzzles.puzzle import Entry, Puzzle

from ..api.options import TIERS
from ..api.results import Result, Verdict
from ..grade.report import Grade


class Finding(NamedTuple):
    """One thing that the gate has to say about a row."""

    code: str
    severity: str  # error, warning or note
    message: str


@dataclass(slots=True)
class BookRow:
    """One entry of a book, and all that the gate found out about it."""

    puzzle: Entry
    result: Result
    findings: list[Finding]
    certified: bool | None = None  # None unless certificates were asked for
    grade: Grade | None = None
    counted: Result | None = None  # a longer search, where the row states a number of solutions above one
    key: str = ""  # the puzzle's `canonical_key`

    def __reduce__(self) -> tuple[Any, ...]:
        """Several times quicker than what pickle does for slots by itself."""
        return BookRow, (self.puzzle, self.result, self.findings, self.certified, self.grade, self.counted, self.key)

    @property
    def name(self) -> str:
        """The puzzle's name."""
        return self.puzzle.name

    @property
    def verdict(self) -> Verdict:
        """The verdict of its result."""
        return self.result.verdict

    @property
    def place(self) -> tuple[str, int, int]:
        """File, line and row."""
        return self.puzzle.source[:3] if self.puzzle.source else ("", 0, 0)

    @property
    def failed(self) -> bool:
        """Whether any of its findings is an error."""
        return any(finding.severity == "error" for finding in self.findings)

    def to_json(self) -> dict[str, Any]:
        """The row as `--json` prints it. It holds no answer."""
        record: dict[str, Any] = {"name": self.name, "verdict": self.verdict.value}
        if self.certified is not None:
            record["certified"] = self.certified
        record["findings"] = [finding._asdict() for finding in self.findings]
        if self.grade:
            record |= {"tier": self.grade.tier, "score": self.grade.score}
        if isinstance(self.puzzle, Puzzle):
            record |= self.puzzle.stated_rules()
        file, line, row = self.place
        return record | {"file": file, "line": line, "row": row}


def book_path(file: str, paths: Collection[str]) -> str:
    """The book that a row's file stands for: itself, or the workbook of which it names a sheet."""
    return file if file in paths else max((path for path in paths if file.startswith(path)), key=len)


RowHandler = Callable[[BookRow], object]  # is given every row, in order


@dataclass
class BookFile:
    """The totals of one book."""

    path: str
    sha256: str = ""
    verdicts: Counter[str] = field(default_factory=Counter)
    failed: int = 0

    @property
    def rows(self) -> int:
        """How many rows were inspected."""
        return self.verdicts.total()


@dataclass
class BookReport:
    """What the gate found in all the books. It is true when the gate passes."""

    files: list[BookFile] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)  # in a folder, but no books
    rows: list[BookRow] = field(default_factory=list)
    counts: Counter[tuple[str, str]] = field(default_factory=Counter)  # findings, by severity and code
    scores: Counter[tuple[str, int]] = field(default_factory=Counter)  # graded rows, by tier and score
    rules: Counter[str] = field(default_factory=Counter)  # rows under each setting of an optional rule
    certified: int = 0
    certificate: str | None = None  # the path of the book certificate
    refusal: str | None = None  # why the release that was there has been left in its place
    tiers: tuple[str, ...] = TIERS  # easiest first
    examples: dict[str, Puzzle] = field(default_factory=dict)  # a puzzle of each family that was met

    @property
    def verdicts(self) -> Counter[str]:
        """How many rows have each verdict, over all the books."""
        return sum((file.verdicts for file in self.files), Counter())

    @property
    def findings(self) -> list[Finding]:
        """The findings of all the rows that were kept."""
        return [finding for row in self.rows for finding in row.findings]

    @property
    def exit_status(self) -> int:
        """The status of `starcert book`: 0 passed, 1 failed, 2 invalid input or a refusal to write, 3 undecided."""
        errors = {code for severity, code in self.counts if severity == "error"}
        if not errors:
            return 2 if self.refusal else 0
        if "invalid" in errors:
            return 2
        if errors == {"undecided"}:
            return 3
        return 1

    @property
    def passed(self) -> bool:
        """Whether no finding is an error, and any release has been written."""
        return self.exit_status == 0

    def __bool__(self) -> bool:
        return self.passed
