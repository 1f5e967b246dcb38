"""What an audit says. reports.proto describes each field."""

from dataclasses import dataclass, field
from typing import Any

from starcert_puzzles.puzzle import Puzzle
from starcert_puzzles.words import in_words

from ..api.reports import Report, plain
from ..grade.report import Step


@dataclass
class Swap:
    """What only the first solution has, and what the second has in its place."""

    first: list[str]
    second: list[str]


@dataclass
class Conflict:
    """Rules that can't hold together."""

    units: list[str]
    cells: list[str]
    sentence: str
    minimal: bool
    strike_out: list[str] = field(default_factory=list)  # the fewest clues without which there is a solution
    steps: list[Step] = field(default_factory=list)


@dataclass
class Edit:
    """One change to a puzzle."""

    kind: str
    cell: str
    board: int
    before: str
    after: str
    sentence: str


@dataclass
class Repair:
    """A mended puzzle, which has been checked to be unique."""

    edits: list[Edit]
    puzzle: Puzzle
    solution: str
    all_needed: bool

    @property
    def sentence(self) -> str:
        """All the edits, in words."""
        return in_words((edit.sentence for edit in self.edits), most=100)

    @property
    def boards(self) -> list[str]:
        """The mended boards; for a family without boards, its one grid of givens."""
        return self.puzzle.grids()

    def to_json(self) -> dict[str, Any]:
        return {key: plain(value) for key, value in vars(self).items()} | {"boards": self.boards}


@dataclass
class Contribution:
    """What one board or clue does for a unique puzzle."""

    part: str
    without: int
    without_complete: bool
    alone: int | None = None
    alone_complete: bool = False


@dataclass
class Audit(Report):
    """What is wrong with a puzzle, and how to mend it."""

    count: int = 0
    complete: bool = False
    solutions: list[str] = field(default_factory=list)
    always: list[str] = field(default_factory=list)
    never: list[str] = field(default_factory=list)
    sometimes: list[str] = field(default_factory=list)
    swaps: list[Swap] = field(default_factory=list)
    symmetry: str | None = None
    symmetries: list[str] = field(default_factory=list)
    conflict: Conflict | None = None
    broken_rules: list[str] = field(default_factory=list)
    unique_with: list[str] = field(default_factory=list)
    repairs: list[Repair] = field(default_factory=list)
    searched: list[str] = field(default_factory=list)
    contributions: list[Contribution] = field(default_factory=list)
    marks_possible: bool | None = None
    wrong_marks: list[str] = field(default_factory=list)
    undecided: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    par: int | None = None
