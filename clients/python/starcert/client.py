"""The methods of starcert. They are the same whether the work is done here or on a server."""

from __future__ import annotations

import os
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from functools import lru_cache, partial
from itertools import chain
from typing import TYPE_CHECKING, Any, Self

from starcert_puzzles.files import FilePath, path_of
from starcert_puzzles.limits import MAX_BYTES
from starcert_puzzles.puzzle import Entry, Puzzle
from starcert_puzzles.searching import BUDGET
from starcert_service.api.errors import Incomplete
from starcert_service.api.options import (
    DEFAULT_BUDGET,
    DEFAULT_WORK,
    TIERS,
    AuditOptions,
    CertifyOptions,
    CheckOptions,
    GradeOptions,
    SampleOptions,
    VerifyOptions,
    as_spelt_in,
    within,
)
from starcert_service.api.results import Certificate, Result
from starcert_service.execution.runners import LARGEST_BATCH, Run, Runner, in_batches, storing

from . import arguments
from .arguments import Ratings

if TYPE_CHECKING:
    from starcert_service.audit.report import Audit
    from starcert_service.book.findings import BookReport
    from starcert_service.certificates.verify import Verification
    from starcert_service.generate.book import GeneratedBook
    from starcert_service.grade.report import Grade, Hint
    from starcert_service.sweep.report import SeedOutcome, SweepReport

_FIRST_SHARED_BATCH = 16  # small, so that a short list still gives every worker some

# Options are validated when they are made, which is worth doing once for millions of checks.
_check_options: Callable[..., CheckOptions] = lru_cache(maxsize=64, typed=True)(CheckOptions)


class Client:
    """Made with no arguments, it works in this process. `starcert.connect` makes one that uses a server."""

    def __init__(self, runner: Runner | None = None) -> None:
        self._runner = runner or Runner()
        self._run = self._runner.run

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Lets go of the server or the cluster, if there is one."""
        self._runner.close()

    def check(
        self,
        puzzle: Entry,
        *,
        engine: str = "auto",
        budget: int = DEFAULT_BUDGET,
        max_solutions: int = 2,
        count_only: bool = False,
        known: Any = None,
        needed: bool = False,
    ) -> Result:
        """Whether the puzzle has no solution, one or several.

        Lists up to `max_solutions`, or with `count_only` just counts them. Given a `known` solution,
        sets `known_valid` and `other`. With `needed`, finds which boards or clues could be left out.
        """
        if not hasattr(puzzle, "source"):
            raise arguments.not_a_puzzle(puzzle)
        if isinstance(puzzle, Puzzle) and (known is not None or puzzle.can_change):
            puzzle = puzzle.snapshot() if known is None else puzzle.with_answer(known)
        options = _check_options(engine, budget, max_solutions, count_only, known is not None, needed)
        result: Result = self._run("check", [puzzle], options)[0]
        return result

    def check_many(self, /, puzzles: Iterable[Entry], **options: Any) -> list[Result]:
        """The results of `iter_check`, as a list."""
        return list(self.iter_check(puzzles, **options))

    def iter_check(
        self,
        puzzles: Iterable[Entry],
        *,
        engine: str = "auto",
        budget: int = DEFAULT_BUDGET,
        max_solutions: int = 2,
        count_only: bool = False,
        known: Iterable[Any] | bool | None = None,
        needed: bool = False,
        workers: int | None = None,
    ) -> Iterator[Result]:
        """Like `check`, in batches and in order. `known` has a solution for each, or is True for their answers."""
        if known is not None and not isinstance(known, bool):
            puzzles = arguments.with_answers(arguments.several(puzzles), known)
            known = True
        options = _check_options(engine, budget, max_solutions, count_only, bool(known), needed)
        return self._each("check", puzzles, options, workers)

    def check_array(
        self,
        array: Any,
        family: str = "star_battle",
        stars: int | None = None,
        *,
        budget: int = DEFAULT_BUDGET,
        solutions: bool = False,
    ) -> Any:
        """For NumPy integers of shape (puzzles, N, N) or (puzzles, boards, N, N): an array with each one's count.

        That is 0, 1 or 2 for several; or -1 if it is undecided, and -2 if it is no puzzle. With `solutions`, it gives
        the counts and an array of shape (puzzles, 2, N, N), which is 0 where a puzzle has fewer than two.
        """
        from starcert_service.solve.arrays import check_array

        within("budget", budget, 1)
        check, look = partial(self.iter_check, budget=budget), getattr(self._runner, "look_at_array", None)
        counts, grids = check_array(array, family, stars, budget, solutions, check, look)
        return (counts, grids) if solutions else counts

    def sample(self, puzzle: Puzzle, count: int = 1, seed: int = 0, *, budget: int = DEFAULT_BUDGET) -> list[str]:
        """`count` different solutions at random, or all if there are fewer. The same seed gives the same ones."""
        result: Result = self._run("sample", [arguments.valid_puzzle(puzzle)], SampleOptions(count, seed, budget))[0]
        if result.stop == BUDGET:
            raise Incomplete(f"the budget ran out after {result.count:,} of {count:,} solutions")
        return result.solutions

    def certify(self, /, puzzle: Entry, **options: Any) -> Result:
        """A result whose `certificate` proves it. The options are those of `iter_certify`."""
        return self.certify_many([puzzle], **options)[0]

    def certify_many(self, /, puzzles: Iterable[Entry], **options: Any) -> list[Result]:
        """The results of `iter_certify`, as a list."""
        return list(self.iter_certify(puzzles, **options))

    def iter_certify(
        self,
        puzzles: Iterable[Entry],
        *,
        engine: str = "auto",
        budget: int = DEFAULT_BUDGET,
        sign_key: FilePath | None = None,
        store: FilePath | None = None,
        workers: int | None = None,
    ) -> Iterator[Result]:
        """Without a checked proof there is no certificate, and the verdict is `unknown`.

        The key and the store stay on this machine, even when a server does the work.
        """
        results = self._each("certify", puzzles, CertifyOptions(engine, budget), workers, store)
        if sign_key is None:
            return results
        from starcert_service.certificates.signing import Signer

        signer = Signer(sign_key)

        def signed(result: Result) -> Result:
            if result.certificate:
                result.certificate = Certificate(signer.sign(result.certificate))
            return result

        return map(signed, results)

    def verify(
        self,
        certificate: bytes | FilePath | Result | Mapping[str, Any],
        *,
        puzzle: Puzzle | None = None,
        trust: FilePath | Sequence[FilePath] = (),
    ) -> Verification:
        """Whether a certificate proves its claim, is about `puzzle`, and is signed by a key in `trust`."""
        from starcert_service.certificates.verify import Verification, with_signature_state

        options = VerifyOptions(
            None if puzzle is None else arguments.valid_puzzle(puzzle), arguments.public_keys(trust)
        )
        data = arguments.certificate_bytes(certificate)
        if len(data) > MAX_BYTES:
            return Verification(False, reason="it is larger than the limit of 64 MiB")
        verification: Verification = self._run("verify", [data], options)[0]
        return with_signature_state(verification, data)

    def verify_book(
        self,
        /,
        certificate: FilePath,
        books: FilePath | Iterable[FilePath] = (),
        *,
        trust: FilePath | Sequence[FilePath] = (),
        puzzles: Iterable[Puzzle] = (),
        workers: int | None = None,
        **settings: Any,
    ) -> Verification:
        """Verifies a book certificate, or the folder that holds it, and matches every row of `books` to it.

        Each of `puzzles` must be among those certified. `settings`, such as `stars`, are those of `starcert.read`.
        """
        from starcert_puzzles.formats.context import ReadSettings
        from starcert_service.book.own_files import CERTIFICATE
        from starcert_service.book.verifying import Readers, verify_book

        path = path_of(certificate)
        if os.path.isdir(path):
            path = os.path.join(path, CERTIFICATE)
        data = arguments.certificate_bytes(path)
        folder = os.path.dirname(path)
        keys = arguments.public_keys(trust)
        readers = Readers(
            arguments.as_paths(books), [arguments.valid_puzzle(puzzle) for puzzle in puzzles], ReadSettings(**settings)
        )
        with self._running(workers, None) as (run, width):
            return verify_book(data, folder, readers, keys, run, width)

    def audit(self, /, puzzle: Entry, *, marks: Any = "", **options: Any) -> Audit:
        """Why the puzzle is ambiguous or impossible, and its smallest repairs, which keep its `answer`."""
        return next(self.iter_audit([puzzle], marks=arguments.marks_as_text(puzzle, marks), **options))

    def iter_audit(
        self,
        puzzles: Iterable[Entry],
        *,
        marks: str = "",
        budget: int = DEFAULT_BUDGET,
        max_solutions: int = 10_000,
        max_repairs: int = 10,
        workers: int | None = None,
    ) -> Iterator[Audit]:
        """Like `audit`, in batches and in order."""
        return self._each("audit", puzzles, AuditOptions(budget, max_solutions, marks, max_repairs), workers)

    def grade(self, /, puzzle: Entry, **options: Any) -> Grade:
        """How hard the puzzle is for a person. The options are those of `iter_grade`."""
        return self.grade_many([puzzle], **options)[0]

    def grade_many(self, /, puzzles: Iterable[Entry], **options: Any) -> list[Grade]:
        """The grades of `iter_grade`, as a list."""
        return list(self.iter_grade(puzzles, **options))

    def iter_grade(
        self,
        puzzles: Iterable[Entry],
        *,
        symmetry: bool = True,
        max_tier: str | None = None,
        runs: int = 0,
        seed: int = 0,
        trace: bool = True,
        techniques: Ratings = None,
        budget: int = DEFAULT_BUDGET,
        work: int = DEFAULT_WORK,
        workers: int | None = None,
        store: FilePath | None = None,
    ) -> Iterator[Grade]:
        """Like `grade`, in batches and in order. `techniques` changes tiers and weights: a TOML file or a mapping."""
        ratings, tiers = arguments.technique_changes(techniques)
        tier = as_spelt_in(tiers or TIERS, max_tier or "")
        options = GradeOptions(budget, work, not symmetry, tier, runs, seed, trace, ratings, tiers=tiers)
        return self._each("grade", puzzles, options, workers, store)

    def hint(
        self,
        puzzle: Entry,
        marks: Any = "",
        *,
        symmetry: bool = True,
        techniques: Ratings = None,
        budget: int = DEFAULT_BUDGET,
        work: int = DEFAULT_WORK,
    ) -> Hint:
        """The simplest next step from a player's marks. A wrong mark is pointed out first."""
        ratings, tiers = arguments.technique_changes(techniques)
        options = GradeOptions(
            budget, work, not symmetry, ratings=ratings, marks=arguments.marks_as_text(puzzle, marks), tiers=tiers
        )
        hint: Hint = next(self._each("hint", [puzzle], options, 1))
        return hint

    def check_book(
        self,
        /,
        paths: FilePath | Iterable[FilePath],
        *,
        store: FilePath | None = None,
        workers: int | None = None,
        techniques: Ratings = None,
        **options: Any,
    ) -> BookReport:
        """The publisher's gate over files, folders and manifests. docs/books.md lists the options."""
        from starcert_service.book.gate import run_gate
        from starcert_service.book.policy import BookOptions

        ratings, tiers = arguments.technique_changes(techniques)
        if techniques is not None:
            options["grade"] = True
        tables = arguments.technique_files(techniques)
        settings = BookOptions(ratings=ratings, tiers=tiers, store=store, techniques=tables, **options)
        with self._running(workers, None) as (run, width):
            return run_gate(arguments.as_paths(paths), settings, run, width, width > 1 and self._runner.runs_python)

    def generate(
        self,
        /,
        family: str | Puzzle,
        count: int = 1,
        *,
        seed: int = 0,
        tier: str | Sequence[str] = (),
        trim: float = 0,
        patience: int = 300,
        workers: int | None = None,
        on_progress: Callable[[int, int], object] | None = None,
        **options: Any,
    ) -> GeneratedBook:
        """`count` new puzzles of a family, or from a model's clues; with several tiers, so many of each.

        The same seed gives the same book on any number of workers. If `patience` attempts in a row bring nothing, the
        book is shorter, and its `shortfalls` say why. After Ctrl-C, the KeyboardInterrupt has the `book` so far.
        docs/generating.md lists the options.
        """
        from starcert_service.generate.book import BookPlan, make_book, options_for

        plan = BookPlan(count, seed, [tier] if isinstance(tier, str) else tier, trim, patience, on_progress)
        settings = options_for(family, options)
        with self._running(workers, None) as (run, width):
            return make_book(settings, plan, run, width)

    def sweep(
        self,
        /,
        generator: Callable[[Any], object] | Sequence[str],
        seeds: Iterable[Any],
        *,
        at_least: float = 100,
        seconds: float = 60,
        junit: FilePath | None = None,
        on_seed: Callable[[SeedOutcome], object] | None = None,
        workers: int | None = None,
        techniques: Ratings = None,
        **options: Any,
    ) -> SweepReport:
        """Runs your own generator for each seed, and puts what it makes through the gate of `check_book`.

        It is a function of the seed, or a command with {seed} in it, and always runs on this machine. The report is
        true if at least `at_least` percent of the seeds pass. A crash, or a run of more than `seconds`, fails its seed.
        """
        from starcert_service.book.policy import BookOptions
        from starcert_service.sweep.sweeping import Sweep

        ratings, tiers = arguments.technique_changes(techniques)
        if techniques:
            options["grade"] = True
        settings = BookOptions(
            ratings=ratings, tiers=tiers, techniques=arguments.technique_files(techniques), **options
        )
        with self._running(workers, None) as (run, width):
            return Sweep(generator, settings, seconds, run).over(seeds, at_least, width, on_seed, junit)

    @contextmanager
    def _running(self, workers: int | None, store: FilePath | None) -> Iterator[tuple[Run, int]]:
        """Gives a `run`, which uses the store if there is one, and how many threads may call it at once."""
        width = self._runner.default_workers if workers is None else workers
        within("workers", width, 1, 1024)
        with ExitStack() as stack:
            run = stack.enter_context(self._runner.spread(width))
            if store is not None:
                from starcert_service.certificates.store import Store

                run = storing(run, stack.enter_context(closing(Store(store))))
            yield run, width

    def _each(
        self,
        operation: str,
        items: Iterable[Entry],
        options: object,
        workers: int | None,
        store: FilePath | None = None,
    ) -> Iterator[Any]:
        """Streams the operation's answer for each item, in order. Nothing runs until the first is asked for."""

        def batches() -> Generator[list[Any], None, None]:
            with self._running(workers, store) as (run, width):

                def work(batch: list[Entry]) -> list[Any]:
                    return run(operation, arguments.as_entries(batch), options)

                size = _first_batch_size(operation, items, width)
                # A generator may change a model that it has yielded, before that one's batch is full.
                source = items if isinstance(items, list) else map(arguments.snapshot, arguments.several(items))
                yield from in_batches(work, source, width, size)

        return chain.from_iterable(batches())


def _first_batch_size(operation: str, items: Iterable[Entry], workers: int) -> int:
    """Batches start at one item, so that the first answer comes soon. Checks of a ready list needn't."""
    if operation != "check" or not isinstance(items, list):
        return 1
    return LARGEST_BATCH if workers == 1 else _FIRST_SHARED_BATCH


def connect(
    address: str,
    *,
    timeout: float | None = None,
    retries: int = 6,
    token: str | None = None,
    tls: bool = False,
    ca: FilePath | None = None,
    cert: FilePath | None = None,
    key: FilePath | None = None,
    insecure: bool = False,
) -> Client:
    """A client of the server at HOST:PORT. Several addresses, between commas, take turns.

    `timeout` is in seconds, for each call. `ca`, `cert` and `key` are PEM files, and imply `tls`.
    `insecure` lets a token cross a network without TLS.
    """
    from .remote import Remote

    return Client(Remote(address, timeout, retries, token, tls, ca, cert, key, insecure))
