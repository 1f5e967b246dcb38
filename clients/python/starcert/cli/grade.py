"""starcert grade"""

import copy
import json
from argparse import Namespace
from collections.abc import Iterator

from starcert_puzzles.errors import InvalidArgument
from starcert_puzzles.formats.writing import format_for
from starcert_puzzles.puzzle import Entry, Puzzle
from starcert_puzzles.words import counted
from starcert_service.api.results import UNIQUE
from starcert_service.grade.report import Grade

from ..files import write
from . import inputs
from .console import NOT_UNIQUE, UNDECIDED, WELL, Console

_ENDINGS = {
    "work": "not graded: the work ran out; try a larger --work",
    "max_tier": "harder than --max-tier",
    "contradiction": "not graded: it has no solution",
}


def _list_techniques() -> int:
    from starcert_service.api.options import GradeOptions
    from starcert_service.families import FAMILIES
    from starcert_service.grade.walk import table

    for family in FAMILIES:
        print(f"# {family}")
        for it in table(family, GradeOptions()):
            enabled = json.dumps(it.enabled)
            print(f'"{it.name}" = {{ tier = "{it.tier}", weight = {it.weight}, enabled = {enabled} }}')
    return WELL


def _show(console: Console, label: str, grade: Grade, trace: bool) -> None:
    assert isinstance(grade.puzzle, Puzzle)
    facts = [f"score {grade.score}", f"{sum(grade.techniques.values())} steps"] if grade.tier else []
    if grade.spread:
        facts.append(
            f"median {grade.median:g} over {len(grade.scores)} runs, from {grade.spread[0]} to {grade.spread[1]}"
        )
    facts += [f"the verdict is {grade.verdict}"] * (grade.verdict is not UNIQUE) + [grade.puzzle.describe()]
    outcome = grade.tier or _ENDINGS[grade.stopped_by]
    console.say(f"{label}: ", outcome, WELL if grade.solved else NOT_UNIQUE, f" ({'; '.join(facts)})")
    if not trace:
        return
    for number, step in enumerate(grade.steps, 1):
        leaning = ", leans on uniqueness" * step.leans_on_uniqueness
        console.say(f"{number:>5}. [{step.technique}, {step.tier} {step.weight}{leaning}] {step.reason}")
    console.say(f"  techniques: {', '.join(f'{name} x{count}' for name, count in sorted(grade.techniques.items()))}")
    firsts = (f"step {step}" if step else "never" for step in (grade.first_star_step, grade.first_hard_step))
    console.say("  first star: {}; first hard step: {}; board switches: {}".format(*firsts, grade.board_switches))


def _score(grade: Grade) -> int:
    return grade.score if grade.median is None else round(grade.median)


def _with_grade(grade: Grade) -> Entry:
    puzzle = copy.copy(grade.puzzle)
    if isinstance(puzzle, Puzzle) and puzzle.source:
        new = {"score": _score(grade) if grade.tier else "", "tier": grade.tier or "", "is_solved": str(grade.solved)}
        extras = {
            key.lower() if key.lower() in new else key: value for key, value in puzzle.source.extras.items()
        } | new
        puzzle.source = puzzle.source._replace(extra_names=list(extras), extra_values=list(extras.values()))
    return puzzle


def _selection(grades: Iterator[Grade], tier: str, percent: float) -> list[Entry]:
    kept = [(_score(it), _with_grade(it)) for it in grades if it.tier == tier and it.verdict is UNIQUE]
    kept.sort(key=lambda pair: pair[0])
    cut = int(len(kept) * percent / 100)
    return [entry for _, entry in kept[cut : len(kept) - cut]]


def run(args: Namespace) -> int:
    if args.list_techniques:
        return _list_techniques()
    if not args.files:
        raise InvalidArgument("name a file of puzzles to grade")
    if args.tier and not args.out:
        raise InvalidArgument("--tier picks the puzzles to write, so it needs --out")
    if args.trim and not args.tier:
        raise InvalidArgument("--trim needs --tier")
    if not 0 <= args.trim < 50:
        raise InvalidArgument("--trim must be at least 0 and below 50")
    if args.out:
        inputs.require_other_file(args.out, args)
    format = args.out and format_for(args.out)
    if format in ("text", "sbn"):
        raise InvalidArgument(f"{args.out}: only .csv, .json and .jsonl have room for scores")
    puzzles = inputs.Puzzles(args)
    options = {key: getattr(args, key) for key in ("max_tier", "runs", "seed", "techniques", "budget", "work")}
    options |= {"symmetry": not args.no_symmetry, "trace": args.trace or args.json, "workers": inputs.workers(args)}

    def graded() -> Iterator[Grade]:
        for grade in puzzles.answered(console, client.iter_grade(puzzles, **options)):
            console.meet(UNDECIDED if grade.stopped_by == "work" else WELL)
            if args.json:
                console.record(grade.to_json())
            elif isinstance(grade.puzzle, Puzzle):
                _show(console, puzzles.label(grade.puzzle), grade, args.trace)
            yield grade

    with inputs.client(args) as client, Console(args) as console:
        if args.tier:
            write(args.out, kept := _selection(graded(), args.tier, args.trim), format)
            console.say(f"Wrote {args.out}, with {counted(len(kept), f'{args.tier} puzzle')}.")
        elif args.out:
            write(args.out, map(_with_grade, graded()), format)
            console.say(f"Wrote {args.out}.")
        else:
            for _ in graded():
                pass
    return console.status
