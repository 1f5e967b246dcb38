"""What the gate is asked to do, and how serious each finding is."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from starcert_puzzles.errors import InvalidArgument
from starcert_puzzles.files import FilePath
from starcert_puzzles.formats.context import ReadSettings

from ..api.options import DEFAULT_BUDGET, Rating, one_of

if TYPE_CHECKING:
    from .findings import BookRow

ERRORS = ("invalid", "no-solution", "ambiguous", "undecided", "wrong-answer", "duplicate", "missing-book")
WARNINGS = (
    "redundant-board", "redundant-clue", "split-region", "duplicate-name", "stars-mismatch",
    "optional-rule", "needs-guessing", "tier-mismatch",
)  # fmt: skip
ADJUSTABLE = ("wrong-answer", "duplicate", "missing-book", *WARNINGS)  # a puzzle that is not unique never passes
OFF_UNLESS_NAMED = ("redundant-clue",)


@dataclass
class BookOptions:
    """The options of `check_book`. docs/books.md describes them."""

    out: FilePath | None = None
    sign_key: FilePath | None = None
    strict: bool = False
    allow: Sequence[str] = ()
    deny: Sequence[str] = ()
    grade: bool = False
    ratings: list[Rating] = field(default_factory=list)
    engine: str = "auto"
    budget: int = DEFAULT_BUDGET
    stars: int | None = None
    format: str | None = None
    givens: str | None = None
    family: str | None = None
    distinct_lines: bool | None = None
    row: int | None = None
    name: str | None = None
    jsonl: FilePath | None = None
    csv: FilePath | None = None
    junit: FilePath | None = None
    html: FilePath | None = None
    show_answers: bool = False
    keep_rows: bool = True  # in the report; a very large book is better read through `on_row`
    on_row: Callable[["BookRow"], object] | None = None
    on_progress: Callable[[int, int], object] | None = None  # bytes read, and in all

    def __post_init__(self) -> None:
        if isinstance(self.allow, str):
            self.allow = [self.allow]
        if isinstance(self.deny, str):
            self.deny = [self.deny]
        for code in (*self.allow, *self.deny):
            one_of("a code to allow or deny", code, ADJUSTABLE)
        contradictory = set(self.allow) & set(self.deny)
        if contradictory:
            raise InvalidArgument(f"{next(iter(contradictory))} can't be both allowed and denied", "allow")
        if self.sign_key and not self.out:
            raise InvalidArgument("there is nothing to sign without --out", "sign_key")
        if self.out and (self.row or self.name or self.givens):
            raise InvalidArgument("a book certificate covers whole files as they are: drop --row, --name and --givens")

    @property
    def settings(self) -> ReadSettings:
        """The options that say how to read the books."""
        return ReadSettings(**{key: getattr(self, key) for key in ReadSettings._fields})

    def wants(self, code: str) -> bool:
        """Whether the gate should look for this finding."""
        return code not in OFF_UNLESS_NAMED or code in self.allow or code in self.deny

    def severity(self, code: str) -> str:
        """Whether a finding with this code is an error, a warning or a note."""
        if code not in ERRORS + WARNINGS:
            return "note"
        if code in self.allow:
            return "warning"
        if code in ERRORS or self.strict or code in self.deny:
            return "error"
        return "warning"
