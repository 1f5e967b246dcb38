"""What a caller can ask of each operation. The fields are those of the proto's messages of the same names."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field

from starcert_puzzles.errors import InvalidArgument
from starcert_puzzles.limits import MAX_LISTED
from starcert_puzzles.puzzle import Puzzle

DEFAULT_BUDGET = 1_000_000
DEFAULT_WORK = 20_000_000
TIERS = ("Beginner", "Medium", "Hard", "Symmetry", "Expert", "Grandmaster")
UNSOLVED = "UNSOLVED"  # in the place of a tier
MOST_TIERS = 100
LARGEST_NUMBER = 2**53  # what JSON carries exactly
EXPECTATIONS = ("unique", "solvable")
ENGINES = ("auto", "enumerator", "sat", "cp", "all")


def within(name: str, value: object, low: int, high: int = LARGEST_NUMBER) -> None:
    """Refuses an option unless it is a whole number from `low` to `high`. True and False are not numbers here."""
    if type(value) is not int or not low <= value <= high:
        span = f"from {low:,} to {high:,}" if high != LARGEST_NUMBER else f"from {low} to 2**53"
        raise InvalidArgument(f"{name} must be a whole number {span}, not {value!r}", name)


def one_of(name: str, value: object, choices: tuple[str, ...]) -> None:
    """Refuses an option unless it is one of the choices."""
    if value not in choices:
        raise InvalidArgument(f"{name} must be one of {', '.join(choices)}; not {value!r}", name)


@dataclass(frozen=True)
class CheckOptions:
    """How to search, and what to find out besides the verdict."""

    engine: str = "auto"
    budget: int = DEFAULT_BUDGET
    max_solutions: int = 2
    count_only: bool = False
    known: bool = False  # test each puzzle's answer
    needed: bool = False  # find the boards or clues that could be left out

    def __post_init__(self) -> None:
        one_of("engine", self.engine, ENGINES)
        within("budget", self.budget, 1)
        most_solutions = LARGEST_NUMBER if self.count_only else MAX_LISTED
        within("max_solutions", self.max_solutions, 0, most_solutions)


@dataclass(frozen=True)
class SampleOptions:
    """How many random solutions to draw, and from which seed."""

    count: int = 1
    seed: int = 0
    budget: int = DEFAULT_BUDGET

    def __post_init__(self) -> None:
        within("count", self.count, 0, MAX_LISTED)
        within("seed", self.seed, 0, 2**64 - 1)
        within("budget", self.budget, 1)


@dataclass(frozen=True)
class CertifyOptions:
    """Which engines must agree, and how long they may search."""

    engine: str = "auto"
    budget: int = DEFAULT_BUDGET

    def __post_init__(self) -> None:
        one_of("engine", self.engine, ("auto", "all"))
        within("budget", self.budget, 1)


@dataclass(frozen=True)
class VerifyOptions:
    """What a certificate must be about, and who must have signed it."""

    puzzle: Puzzle | None = None
    trusted_keys: list[str] = field(default_factory=list)  # PEM


@dataclass(frozen=True)
class AuditOptions:
    """How far an audit goes, and a player's marks for it to judge."""

    budget: int = DEFAULT_BUDGET
    max_solutions: int = 10_000
    marks: str = ""
    max_repairs: int = 10

    def __post_init__(self) -> None:
        within("budget", self.budget, 1)
        within("max_solutions", self.max_solutions, 2, MAX_LISTED)
        within("max_repairs", self.max_repairs, 0, 10_000)


@dataclass(frozen=True)
class Rating:
    """A change to one row of the table of techniques."""

    technique: str
    tier: str | None = None
    weight: int | None = None
    enabled: bool | None = None

    def __post_init__(self) -> None:
        if self.weight is not None:
            within("weight", self.weight, 0, 1_000_000)
        if self.enabled is not None and type(self.enabled) is not bool:
            raise InvalidArgument(f"enabled must be true or false, not {self.enabled!r}", "enabled")


@dataclass(frozen=True)
class GradeOptions:
    """The techniques and the limits of a grade or a hint."""

    budget: int = DEFAULT_BUDGET
    work: int = DEFAULT_WORK
    no_symmetry: bool = False
    max_tier: str = ""
    runs: int = 0
    seed: int = 0
    trace: bool = True
    ratings: list[Rating] = field(default_factory=list)
    marks: str = ""
    tiers: list[str] = field(default_factory=list)  # the caller's own, easiest first

    @property
    def ladder(self) -> tuple[str, ...]:
        """The tiers in force, easiest first."""
        return tuple(self.tiers) or TIERS

    def __post_init__(self) -> None:
        _require_tier_names(self.tiers)
        for rating in self.ratings:
            if rating.tier is not None:
                one_of("tier", rating.tier, self.ladder)
        within("budget", self.budget, 1)
        within("work", self.work, 1)
        within("runs", self.runs, 0, 1000)
        within("seed", self.seed, 0, 2**64 - 1)
        if self.max_tier:
            one_of("max_tier", self.max_tier, self.ladder)


@dataclass(frozen=True)
class GenerateOptions:
    """What kind of puzzle to make. docs/generating.md has each family's options. 0 is the family's default."""

    family: str = ""
    size: int = 0
    tier: str = ""  # any that needs no guessing, if it is empty
    stars: int = 0
    boards: int = 0
    voids: int = 0
    symmetry: str = ""
    smallest_region: int = 0
    signs: bool = False
    distinct_lines: bool = False
    depth: int = 0
    unique: bool = False
    shapes: list[str] = field(default_factory=list)
    puzzle: Puzzle | None = None  # a model, whose clues are the candidates
    budget: int = DEFAULT_BUDGET
    clues: int = 0

    def __post_init__(self) -> None:
        for name in ("size", "stars", "boards", "voids", "smallest_region", "depth", "clues"):
            within(name, getattr(self, name), 0, 1024)
        within("budget", self.budget, 1)
        if self.tier:
            one_of("tier", self.tier, TIERS)


@dataclass(frozen=True)
class PrintOptions:
    """How a book is laid out, and what its puzzles must be. No message has these."""

    per_page: int | None = None
    expect: str = "unique"
    budget: int = DEFAULT_BUDGET
    paper: str = "a4"
    title: str = ""  # without one it is a plain booklet
    author: str = ""
    font: str = ""  # a file, or the name of an installed one
    template: str | os.PathLike[str] = ""
    release: str | os.PathLike[str] = ""  # the folder of its certificates

    def __post_init__(self) -> None:
        if self.author and not self.title:
            raise InvalidArgument("the author goes on the title page, so give a title too", "author")
        if self.per_page is not None:
            within("per_page", self.per_page, 1, 20)
        one_of("expect", self.expect, EXPECTATIONS)
        within("budget", self.budget, 1)


def _require_tier_names(tiers: object) -> None:
    if not isinstance(tiers, list) or not all(isinstance(tier, str) and 0 < len(tier) <= 40 for tier in tiers):
        raise InvalidArgument("tiers must be a list of names, each of 1 to 40 characters", "tiers")
    names = {tier.casefold() for tier in tiers}
    if len(names) < len(tiers) or len(tiers) > MOST_TIERS or UNSOLVED.casefold() in names:
        raise InvalidArgument(f"tiers must be at most {MOST_TIERS} different names, and none {UNSOLVED}", "tiers")


def as_spelt_in(ladder: Sequence[str], tier: str) -> str:
    """The ladder's own spelling of a tier that was typed in any case. A tier that it lacks is left as it is."""
    return next((name for name in ladder if name.casefold() == tier.strip().casefold()), tier)
