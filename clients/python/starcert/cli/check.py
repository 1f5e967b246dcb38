"""starcert check"""

from argparse import Namespace
from collections import Counter

from starcert_puzzles.errors import InvalidPuzzle
from starcert_puzzles.puzzle import Entry, Invalid, Puzzle
from starcert_puzzles.words import counted, in_words
from starcert_service.api.results import MULTIPLE, UNKNOWN, Result, Verdict

from . import inputs
from .console import NOT_UNIQUE, STATUSES, Console


def run(args: Namespace) -> int:
    def with_known(entry: Entry) -> Entry:
        try:
            return entry.with_answer(args.known) if isinstance(entry, Puzzle) else entry
        except InvalidPuzzle as error:
            return Invalid(f"{entry.source}: {error}", error.field, entry.name, entry.source)

    puzzles, tally = inputs.Puzzles(args), Counter[str]()
    with inputs.client(args) as client, Console(args) as console:
        results = client.iter_check(
            puzzles if args.known in (None, "stored") else map(with_known, puzzles),
            known=args.known is not None,
            workers=inputs.workers(args),
            **{key: getattr(args, key) for key in ("engine", "budget", "max_solutions", "count_only", "needed")},
        )
        for result in puzzles.answered(console, results):
            tally[result.verdict] += 1
            if result.known_valid is False:
                console.meet(NOT_UNIQUE)
            if args.json:
                console.record(result.to_json())
            else:
                show(console, puzzles, result, listing=args.max_solutions > 2)
        show_tally(console, tally)
    return console.status


def show_tally(console: Console, tally: Counter[str]) -> None:
    if tally.total() > 1:
        verdicts = ", ".join(f"{tally[verdict]:,} {verdict}" for verdict in Verdict if tally[verdict])
        console.say(f"{counted(tally.total(), 'puzzle')}: {verdicts}")


def show(console: Console, puzzles: inputs.Puzzles, result: Result, listing: bool = False) -> None:
    puzzle = result.puzzle
    if not isinstance(puzzle, Puzzle):
        return
    facts = [puzzle.describe(), counted(result.nodes, "node")]
    if result.verdict is MULTIPLE:
        facts.insert(0, ("" if result.complete else "at least ") + counted(result.count, "solution"))
    if result.verdict is UNKNOWN and not result.notes:
        facts.insert(0, "the budget ran out")
    console.say(f"{puzzles.label(puzzle)}: ", result.verdict, STATUSES[result.verdict], f" ({'; '.join(facts)})")
    for warning in result.warnings:
        console.say(f"  warning: {warning}")
    if result.known_valid is not None:
        other = f"; {'another' if result.known_valid else 'this'} is: {result.other}" if result.other else ""
        console.say(f"  the known solution is {'valid' if result.known_valid else 'NOT valid'}{other}")
    if result.needed:
        spare = f"it is still unique without {in_words(result.redundant, 100)}" + ", one at a time" * (
            len(result.redundant) > 1
        )
        undecided = "the budget ran out on whether every part is needed" if None in result.needed else ""
        console.say(f"  {spare if result.redundant else undecided or 'nothing can be left out'}")
    if puzzles.drawn:
        draw_solutions(console, puzzle, result.solutions[:2])
    for solution in result.solutions if listing else []:
        console.say(f"  {solution}")


def draw_solutions(console: Console, puzzle: Puzzle, solutions: list[str]) -> None:
    """Where there are two, their difference is marked."""
    from starcert_service.render.comparison import compared

    if len(solutions) < 2:
        console.draw(puzzle.solution_scenes(solutions[0]) if solutions else puzzle.scenes())
        return
    for scenes in compared(puzzle, solutions[0], solutions[1]):
        console.draw(scenes)
