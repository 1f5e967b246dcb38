"""A whole book, from attempts that are taken in order. So it is the same however they are shared out."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256
from itertools import count as count_from
from math import ceil
from typing import Any

from starcert_puzzles.formats.family import family_called
from starcert_puzzles.limits import MAX_LISTED
from starcert_puzzles.puzzle import Puzzle
from starcert_puzzles.source import Source
from starcert_puzzles.words import counted, in_words

from ..api.options import TIERS, GenerateOptions, as_spelt_in, one_of, within
from ..execution.runners import Run, in_batches
from ..grade.selection import by_score, require_trim
from .attempt import Attempt, generator_for


class GeneratedBook(list[Puzzle]):
    """The puzzles, by tier and then by score. Each has its `answer`, and its `tier` and `score` in `source.extras`."""

    def __init__(self) -> None:
        self.shortfalls: list[str] = []  # why there are fewer than were asked for
        self.attempts = 0


class Interrupted(KeyboardInterrupt):
    """Ctrl-C while a book is being made. `book` has the puzzles so far."""

    def __init__(self, book: GeneratedBook) -> None:
        self.book = book


@dataclass
class BookPlan:
    """How many to make of which tiers."""

    count: int
    seed: int = 0
    tiers: Sequence[str] = ()
    trim: float = 0  # percent, at each end of a tier's scores
    patience: int = 300  # attempts in a row without a new puzzle
    on_progress: Callable[[int, int], object] | None = None
    seen: set[str] = field(default_factory=set)  # the keys and the answers so far

    def __post_init__(self) -> None:
        within("count", self.count, 1, MAX_LISTED)
        within("seed", self.seed, 0, 2**64 - 1)
        within("patience", self.patience, 1)
        require_trim(self.trim)
        wanted = [as_spelt_in(TIERS, tier) for tier in self.tiers]
        for tier in wanted:
            one_of("tier", tier, TIERS)
        self.tiers = [tier for tier in TIERS if tier in wanted]

    @property
    def pool(self) -> int:
        """How many to make of a tier, so that `count` are left after trimming."""
        return ceil(self.count / (1 - self.trim / 50))


def options_for(family: str | Puzzle, given: dict[str, Any]) -> GenerateOptions:
    """From a family's name in any spelling, or from a model. A Tango is a Takuzu with signs."""
    if isinstance(family, Puzzle):
        return GenerateOptions(family.family, puzzle=family.snapshot(), **given)
    if family == "tango":
        given = {"signs": True, **given}
    return GenerateOptions(family_called(family), **given)


def _seeds(seed: int, tier: str) -> Iterator[int]:
    for number in count_from():
        yield int.from_bytes(sha256(f"{seed} {tier} {number}".encode()).digest()[:6])  # JSON can carry it


def _fault(made: Attempt, seen: set[str]) -> str:
    """Why an attempt adds nothing to the book, if it doesn't."""
    if made.puzzle is None:
        return made.failure
    marks = {made.puzzle.canonical_key, made.solution}
    if not seen.isdisjoint(marks):
        return "it, or its answer, was in the book already"
    seen.update(marks)
    return ""


def _pool(options: GenerateOptions, plan: BookPlan, book: GeneratedBook, run: Run, workers: int) -> Iterator[Attempt]:
    tiers = plan.tiers or [""]
    before = tiers.index(options.tier) * plan.pool
    found = 0
    faults = Counter[str]()  # since the last that was kept
    batches = in_batches(lambda seeds: run("generate", seeds, options), _seeds(plan.seed, options.tier), workers)
    for made in (made for batch in batches for made in batch):
        book.attempts += 1
        if fault := _fault(made, plan.seen):
            faults[fault] += 1
        else:
            yield made
            found += 1
            faults.clear()
        if plan.on_progress:
            plan.on_progress(before + found, len(tiers) * plan.pool)
        if found == plan.pool:
            break
        if faults.total() == plan.patience:
            causes = in_words(f"{fault} ({times:,})" for fault, times in faults.most_common(4))
            wanted = counted(plan.pool, f"{options.tier} puzzle".strip())
            book.shortfalls.append(
                f"found {found:,} of {wanted}, and then {plan.patience:,} attempts in a row failed: {causes}"
            )
            break


def make_book(options: GenerateOptions, plan: BookPlan, run: Run, workers: int) -> GeneratedBook:
    """A tier at a time. One that can't be filled ends with a shortfall, and keeps what it has."""
    for tier in plan.tiers or [""]:
        generator_for(replace(options, tier=tier))
    book = GeneratedBook()
    for tier in plan.tiers or [""]:
        found: list[Attempt] = []
        try:
            for made in _pool(replace(options, tier=tier), plan, book, run, workers):
                found.append(made)
        except KeyboardInterrupt:
            _add_tier(book, found, plan, options.family)
            raise Interrupted(book) from None
        _add_tier(book, found, plan, options.family)
    return book


def _add_tier(book: GeneratedBook, found: list[Attempt], plan: BookPlan, family: str) -> None:
    trim = plan.trim if len(found) == plan.pool else 0
    for made in by_score(found, lambda made: made.score, trim, plan.count):
        assert made.puzzle
        puzzle = made.puzzle.with_answer(made.solution)
        puzzle.name = f"{family.replace('_', '-')}-{plan.seed}-{len(book) + 1}"
        puzzle.source = Source("generated", 0, len(book) + 1, ["tier", "score"], [made.tier, made.score])
        book.append(puzzle)
