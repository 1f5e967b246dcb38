"""starcert check"""

from argparse import Namespace
from collections import Counter
from collections.abc import Iterable
from itertools import islice

from starcert_puzzles.errors import InvalidPuzzle
from starcert_puzzles.puzzle import Entry, Invalid, Puzzle
from starcert_puzzles.words import counted, in_words
from starcert_service.api.results import MULTIPLE, UNKNOWN, Result, tally_in_words

from . import inputs
from .console import NOT_UNIQUE, STATUSES, Console

_MOST_HELD_AS_TEXT = 1 << 16  # bytes of packed solutions


def run(args: Namespace) -> int:
    """Prints each puzzle's verdict, and returns the exit status."""
    puzzles = inputs.Puzzles(args)
    entries: Iterable[Entry] = puzzles
    if args.known not in (None, "stored"):
        entries = (_with_answer(entry, args.known) for entry in puzzles)
    options = inputs.flags(args, "engine", "budget", "max_solutions", "count_only", "needed")
    tally = Counter[str]()
    with inputs.client(args) as client, Console(args) as console:
        results = client.iter_check(entries, known=args.known is not None, workers=inputs.workers(args), **options)
        for result in puzzles.answered(console, results):
            tally[result.verdict] += 1
            if result.known_valid is False:
                console.note_status(NOT_UNIQUE)
            if args.json and len(result.packed) > _MOST_HELD_AS_TEXT:
                console.long_record(result.to_json(with_solutions=False), _long_lists(result))
            elif args.json:
                console.record(result.to_json())
            else:
                show(console, puzzles, result, listing=args.max_solutions > 2)
        show_tally(console, tally)
    return console.status


def _long_lists(result: Result) -> dict[str, Iterable[object]]:
    """The parts of a result's JSON that grow with its solutions."""
    puzzle = result.puzzle
    lists: dict[str, Iterable[object]] = {"solutions": result.iter_solutions()}
    if isinstance(puzzle, Puzzle) and puzzle.has_assignments:
        lists["assignments"] = map(puzzle.assignment, result.solution_bits)
    return lists


def _with_answer(entry: Entry, answer: str) -> Entry:
    """The puzzle with this answer stored, or an invalid row if the answer does not fit it."""
    if not isinstance(entry, Puzzle):
        return entry
    try:
        return entry.with_answer(answer)
    except InvalidPuzzle as error:
        return Invalid(f"{entry.source}: {error}", error.field, entry.name, entry.source)


def show_tally(console: Console, tally: Counter[str]) -> None:
    """Prints how many puzzles had each verdict, if there were several."""
    if tally.total() > 1:
        console.say(f"{counted(tally.total(), 'puzzle')}: {tally_in_words(tally)}")


def show(console: Console, puzzles: inputs.Puzzles, result: Result, listing: bool = False) -> None:
    """Prints one result for people. With `listing`, its solutions follow as text."""
    puzzle = result.puzzle
    if not isinstance(puzzle, Puzzle):
        return
    facts = [puzzle.describe(), counted(result.nodes, "node")]
    if result.verdict is MULTIPLE:
        solutions = counted(result.count, "solution")
        facts.insert(0, solutions if result.complete else f"at least {solutions}")
    if result.verdict is UNKNOWN and not result.notes:
        facts.insert(0, "the budget ran out")
    console.say(f"{puzzles.label(puzzle)}: ", result.verdict, STATUSES[result.verdict], f" ({'; '.join(facts)})")
    console.warn(result.warnings)
    if result.known_valid is not None:
        console.say(f"  {_about_known_solution(result)}")
    if result.needed:
        console.say(f"  {_about_redundancy(result.redundant, all_decided=None not in result.needed)}")
    if puzzles.drawn:
        draw_solutions(console, puzzle, list(islice(result.iter_solutions(), 2)))
    if listing:
        for solution in result.iter_solutions():
            console.say(f"  {solution}")


def _about_known_solution(result: Result) -> str:
    if result.known_valid:
        other = f"; another is: {result.other}" if result.other else ""
        return f"the known solution is valid{other}"
    other = f"; this is: {result.other}" if result.other else ""
    return f"the known solution is NOT valid{other}"


def _about_redundancy(redundant: list[str], all_decided: bool) -> str:
    if redundant:
        caveat = ", one at a time" if len(redundant) > 1 else ""
        return f"it is still unique without {in_words(redundant, 100)}{caveat}"
    if all_decided:
        return "nothing can be left out"
    return "the budget ran out on whether every part is needed"


def draw_solutions(console: Console, puzzle: Puzzle, solutions: list[str]) -> None:
    """Draws the puzzle with no solution, one or two. Where there are two, their difference is marked."""
    from starcert_service.render.comparison import compared

    if len(solutions) < 2:
        console.draw(puzzle.solution_scenes(solutions[0]) if solutions else puzzle.scenes())
        return
    for scenes in compared(puzzle, solutions[0], solutions[1]):
        console.draw(scenes)
