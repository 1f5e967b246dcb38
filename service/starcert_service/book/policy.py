"""What the gate is asked to do, and how serious each finding is."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import TYPE_CHECKING

from starcert_puzzles.errors import InvalidArgument
from starcert_puzzles.files import FilePath
from starcert_puzzles.formats.context import ReadSettings
from starcert_puzzles.words import shown

from ..api.options import DEFAULT_BUDGET, EXPECTATIONS, TIERS, Rating, as_spelt_in, one_of

if TYPE_CHECKING:
    from .findings import BookRow

_ALWAYS_ERRORS = ("invalid", "no-solution", "ambiguous", "undecided")
ERRORS = (
    *_ALWAYS_ERRORS,
    "wrong-answer",
    "wrong-count",
    "duplicate",
    "missing-book",
    "too-hard",
    "wrong-par",
    "solved-start",
)
WARNINGS = (
    "redundant-board", "redundant-clue", "split-region", "duplicate-name", "stars-mismatch",
    "optional-rule", "needs-guessing", "tier-mismatch", "unknown-tier", "declared-ambiguous",
    "few-unhappy", "unbreakable-wish", "repeated-answer", "schedule-gap", "schedule-double",
)  # fmt: skip
READING_NOTES = ("assumed",)  # warnings about the reading, not the book, so --strict leaves them
ADJUSTABLE = (*ERRORS[len(_ALWAYS_ERRORS) :], *WARNINGS, *READING_NOTES, "not-tested")
OFF_UNLESS_NAMED = ("redundant-clue", "declared-ambiguous", "repeated-answer", "schedule-gap", "schedule-double")
_NEED_GRADING = {"needs-guessing", "tier-mismatch", "unknown-tier", "too-hard"}


@dataclass
class BookOptions:
    """The options of `check_book`. docs/books.md describes them."""

    out: FilePath | None = None
    sign_key: FilePath | None = None
    store: FilePath | None = None
    techniques: Sequence[FilePath] = ()  # the files that `ratings` and `tiers` came from
    force: bool = False
    until: date | str | None = None  # the schedule's last day
    strict: bool = False
    expect: str = "unique"
    allow: Sequence[str] = ()
    deny: Sequence[str] = ()
    ignore: Sequence[str] = ()
    grade: bool = False
    max_tier: str | None = None
    symmetry: bool = True
    tiers: list[str] = field(default_factory=list)
    ratings: list[Rating] = field(default_factory=list)
    engine: str = "auto"
    budget: int = DEFAULT_BUDGET
    stars: int | None = None
    format: str | None = None
    givens: str | None = None
    family: str | None = None
    distinct_lines: bool | None = None
    ignore_keys: Sequence[str] | None = None
    map: Mapping[str, str] | Sequence[str] | None = None
    row: int | Sequence[int] | None = None
    name: str | Sequence[str] | None = None
    jsonl: FilePath | None = None
    csv: FilePath | None = None
    junit: FilePath | None = None
    html: FilePath | None = None
    show_answers: bool = False
    keep_rows: bool = True  # in the report; a very large book is better read through `on_row`
    on_row: Callable[["BookRow"], object] | None = None
    on_problem: Callable[["BookRow"], object] | None = None  # is given only the rows that have findings
    on_progress: Callable[[int, int], object] | None = None  # bytes read, and in all

    def __post_init__(self) -> None:
        one_of("expect", self.expect, EXPECTATIONS)
        self.allow, self.deny, self.ignore = _codes(self.allow), _codes(self.deny), _codes(self.ignore)
        if self.until and not self.names("schedule-gap"):
            self.deny = [*self.deny, "schedule-gap"]
        self.last_day = _day(self.until) if self.until else None
        for code in (*self.allow, *self.deny, *self.ignore):
            if sum(code in codes for codes in (self.allow, self.deny, self.ignore)) > 1:
                other = "ignored" if code in self.ignore else "denied"
                first = "allowed" if code in self.allow else "denied"
                raise InvalidArgument(f"{code} can't be both {first} and {other}", "allow")
        if self.max_tier:
            self.max_tier = as_spelt_in(self.ladder, self.max_tier)
            one_of("max_tier", self.max_tier, self.ladder)
        elif "too-hard" in (*self.allow, *self.deny):
            raise InvalidArgument("too-hard needs --max-tier", "max_tier")
        if self.max_tier or not self.symmetry or _NEED_GRADING & {*self.allow, *self.deny}:
            self.grade = True
        if self.sign_key and not self.out:
            raise InvalidArgument("there is nothing to sign without --out", "sign_key")
        if self.out and (self.row or self.name or self.givens):
            raise InvalidArgument("a book certificate covers whole files as they are: drop --row, --name and --givens")

    @property
    def settings(self) -> ReadSettings:
        """The options that say how to read the books."""
        return ReadSettings(**{key: getattr(self, key) for key in ReadSettings._fields})

    @property
    def ladder(self) -> tuple[str, ...]:
        """The tiers in force, easiest first."""
        return tuple(self.tiers) or TIERS

    @property
    def needs_every_row(self) -> bool:
        """Whether a row without findings is wanted for more than the totals."""
        takers = (self.keep_rows, self.on_row, self.out, self.jsonl, self.csv, self.junit, self.html)
        return any(takers) or self.wants("schedule-gap") or self.wants("schedule-double")

    def portable(self) -> "BookOptions":
        """A copy that can go to another process."""
        return replace(self, on_row=None, on_problem=None, on_progress=None)

    def states(self, rules: Iterable[str]) -> bool:
        """Whether the user has set each of these optional rules, on or off."""
        return all(getattr(self, rule) is not None for rule in rules)

    def names(self, code: str) -> bool:
        """Whether the user has said what to do about this finding."""
        return code in self.allow or code in self.deny or code in self.ignore

    def wants(self, code: str) -> bool:
        """Whether the gate should look for this finding."""
        return code not in self.ignore and (code not in OFF_UNLESS_NAMED or self.names(code))

    def severity(self, code: str) -> str:
        """Whether a finding with this code is an error, a warning or a note."""
        if code in self.allow:
            return "warning"
        if code in ERRORS or code in self.deny:
            return "error"
        if code in READING_NOTES:
            return "warning"
        # Many sound books have a tier column in words of their own, which matters only if tiers are being gated.
        if code not in WARNINGS or (code == "unknown-tier" and not (self.tiers or self.names("tier-mismatch"))):
            return "note"
        if self.strict or (code == "unknown-tier" and "tier-mismatch" in self.deny):
            return "error"
        return "warning"


def _day(given: date | str) -> date:
    try:
        return date.fromisoformat(re.sub("[/.]", "-", str(given))[:10])
    except ValueError:
        raise InvalidArgument(f"until is a day such as 2027-12-31, not {shown(given)}", "until") from None


def _codes(given: Sequence[str]) -> list[str]:
    codes = [given] if isinstance(given, str) else list(given)
    for code in codes:
        one_of("a code to allow, deny or ignore", code, ADJUSTABLE)
    return codes
