"""starcert grade"""

import copy
import json
from argparse import Namespace
from collections.abc import Iterator
from itertools import chain
from operator import itemgetter

from starcert_puzzles.errors import InvalidArgument
from starcert_puzzles.files import write_file
from starcert_puzzles.formats.writing import format_for
from starcert_puzzles.mending.own_file import Change
from starcert_puzzles.puzzle import Entry, Puzzle
from starcert_puzzles.words import counted, in_words
from starcert_service.api.options import GradeOptions, as_spelt_in, one_of
from starcert_service.api.results import UNIQUE
from starcert_service.book.findings import BookReport
from starcert_service.book.summary import tier_lines
from starcert_service.grade.ratings import read_changes
from starcert_service.grade.report import Grade
from starcert_service.grade.selection import by_score, require_trim

from ..files import write
from . import inputs
from .console import NOT_UNIQUE, UNDECIDED, WELL, Console, complain
from .own_file import own_file

_ENDINGS = {
    "work": "not graded: the work ran out; try a larger --work",
    "max_tier": "harder than --max-tier",
    "contradiction": "not graded: it has no solution",
}


def _table_options(args: Namespace) -> GradeOptions:
    ratings, tiers = read_changes(args.techniques or [])
    return GradeOptions(ratings=ratings, tiers=tiers)


def _list_techniques(options: GradeOptions) -> int:
    """Prints every family's techniques as TOML, which --techniques can read back."""
    from starcert_service.families import FAMILIES
    from starcert_service.grade.walk import table

    if options.tiers:
        print(f"tiers = {json.dumps(options.tiers, ensure_ascii=False)}")
    families_with: dict[object, list[str]] = {}  # several share the general table
    for family in FAMILIES:
        families_with.setdefault(id(FAMILIES[family].techniques.rows), []).append(family)
    for family, *others in families_with.values():
        print(f"# {', '.join([family, *others])}")
        for technique in table(family, options):
            enabled = "true" if technique.enabled else "false"
            tier = json.dumps(technique.tier, ensure_ascii=False)
            rating = f"tier = {tier}, weight = {technique.weight}, enabled = {enabled}"
            print(f'"{technique.name}" = {{ {rating} }}')
    return WELL


def _show(console: Console, label: str, grade: Grade) -> None:
    assert isinstance(grade.puzzle, Puzzle)
    facts = []
    if grade.tier:
        facts.append(f"score {grade.score}")
    if grade.tier and grade.techniques:
        facts.append(f"{sum(grade.techniques.values())} steps")
    if grade.depth is not None:
        facts.append(f"depth {grade.depth}")
    if grade.spread:
        lowest, highest = grade.spread
        facts.append(f"median {grade.median:g} over {len(grade.scores)} runs, from {lowest} to {highest}")
    if grade.verdict is not UNIQUE:
        facts.append(f"the verdict is {grade.verdict}")
    facts.append(grade.puzzle.describe())
    outcome = grade.tier or _ENDINGS[grade.stopped_by]
    console.say(f"{label}: ", outcome, WELL if grade.solved else NOT_UNIQUE, f" ({'; '.join(facts)})")
    console.warn(grade.reading_notes)


def _show_trace(console: Console, grade: Grade) -> None:
    for number, step in enumerate(grade.steps, 1):
        leaning = ", leans on uniqueness" if step.leans_on_uniqueness else ""
        console.say(f"{number:>5}. [{step.technique}, {step.tier} {step.weight}{leaning}] {step.reason}")
    uses = ", ".join(f"{name} x{count}" for name, count in sorted(grade.techniques.items()))
    console.say(f"  techniques: {uses}")
    first_star = _step_or_never(grade.first_star_step)
    first_hard = _step_or_never(grade.first_hard_step)
    console.say(f"  first star: {first_star}; first hard step: {first_hard}; board switches: {grade.board_switches}")


def _step_or_never(number: int | None) -> str:
    return f"step {number}" if number else "never"


def _score(grade: Grade) -> int:
    """The score to write: the median of the random runs, if there were any."""
    return grade.score if grade.median is None else round(grade.median)


def _columns(grade: Grade) -> dict[str, object]:
    return {"score": _score(grade) if grade.tier else "", "tier": grade.tier or "", "is_solved": str(grade.solved)}


def _with_grade(grade: Grade) -> Entry:
    """A copy of the puzzle whose row has the columns score, tier and is_solved."""
    puzzle = copy.copy(grade.puzzle)
    if isinstance(puzzle, Puzzle) and puzzle.source:
        puzzle.source = puzzle.source.with_extras(_columns(grade))
    return puzzle


def _select_tiers(grades: Iterator[Grade], tiers: list[str], args: Namespace) -> dict[str, list[Entry]]:
    """Each tier's unique puzzles in order of score, as --trim and --count ask. A repeat is left out."""
    scored: dict[str, list[tuple[int, Entry]]] = {tier: [] for tier in tiers}
    seen = set()
    for grade in grades:
        if grade.tier in scored and grade.verdict is UNIQUE and isinstance(grade.puzzle, Puzzle):
            if (key := grade.puzzle.canonical_key) in seen:
                continue
            seen.add(key)
            scored[grade.tier].append((_score(grade), _with_grade(grade)))
    return {
        tier: [entry for _, entry in by_score(pairs, itemgetter(0), args.trim, args.count)]
        for tier, pairs in scored.items()
    }


def _show_summary(console: Console, report: BookReport, puzzles: int) -> None:
    """How the scores of each tier are spread."""
    if puzzles > 1:
        console.say()
        for line in tier_lines(report):
            console.say(line)
        if ungraded := puzzles - report.scores.total():
            console.say(f"{'no tier':<12}{ungraded:>8,}")


def _wanted_tiers(args: Namespace) -> list[str]:
    """The tiers that --tier names, easiest first."""
    ladder = _table_options(args).ladder
    wanted = [as_spelt_in(ladder, tier) for tier in args.tier or ()]
    for tier in wanted:
        one_of("--tier", tier, ladder)
    return [tier for tier in ladder if tier in wanted]


def _require_usable_flags(args: Namespace) -> None:
    if not args.files:
        raise InvalidArgument("name a file of puzzles to grade")
    if args.tier and not args.out:
        raise InvalidArgument("--tier picks the puzzles to write, so it needs --out")
    if (args.trim or args.count) and not args.tier:
        raise InvalidArgument(f"--{'trim' if args.trim else 'count'} needs --tier")
    require_trim(args.trim)


def _output_format(args: Namespace) -> str | None:
    """The format of --out, which must be one that can hold scores."""
    if not args.out:
        return None
    format = format_for(args.out)
    if format == "sbn":
        raise InvalidArgument(f"{args.out}: SBN has no room for scores")
    return format


def run(args: Namespace) -> int:
    """Prints each puzzle's grade, writes the book that --out asks for, and returns the exit status."""
    if args.list_techniques:
        return _list_techniques(_table_options(args))
    _require_usable_flags(args)
    own = own_file(args, args.out) if args.out and not args.tier else None
    if own:
        own.require_room_for_columns()
    format = None if own else _output_format(args)
    tiers = _wanted_tiers(args)
    puzzles = inputs.Puzzles(args)
    totals = BookReport(tiers=_table_options(args).ladder)

    def graded() -> Iterator[Grade]:
        """Reports each grade, and then yields it."""
        grades = client.iter_grade(
            puzzles,
            symmetry=not args.no_symmetry,
            trace=args.trace or args.json,
            workers=inputs.workers(args),
            **inputs.flags(args, "max_tier", "runs", "seed", "techniques", "budget", "work", "store"),
        )
        done = 0
        for grade in puzzles.answered(console, grades):
            done += 1
            if grade.tier:
                totals.scores[grade.tier, _score(grade)] += 1
            if grade.stopped_by == "work":
                console.note_status(UNDECIDED)
            if args.json:
                console.record(grade.to_json())
            elif isinstance(grade.puzzle, Puzzle):
                _show(console, puzzles.label(grade.puzzle), grade)
                if args.trace:
                    _show_trace(console, grade)
            yield grade
        _show_summary(console, totals, done)

    with inputs.client(args) as client, Console(args) as console:
        if args.tier:
            kept = _select_tiers(graded(), tiers, args)
            if not any(kept.values()):
                complain(f"no puzzle is of such a tier, so {args.out} was not written")
                return max(console.status, UNDECIDED)
            write(args.out, chain.from_iterable(kept.values()), format)
            counts = [counted(len(entries), f"{tier} puzzle") for tier, entries in kept.items()]
            console.say(f"Wrote {args.out}, with {in_words(counts, len(counts))}.")
            if short := [tier for tier, entries in kept.items() if len(entries) < (args.count or 0)]:
                complain(f"there were fewer than {args.count:,} for {in_words(short)}")
                console.note_status(UNDECIDED)
        elif own:
            rows = ((it.puzzle, _columns(it)) for it in graded() if isinstance(it.puzzle, Puzzle))
            write_file(args.out, own.mended({it.source.row: Change(it, columns) for it, columns in rows if it.source}))
            console.say(f"Wrote {args.out}.")
        elif args.out:
            write(args.out, map(_with_grade, graded()), format)
            console.say(f"Wrote {args.out}.")
        else:
            for _ in graded():
                pass
    return console.status
