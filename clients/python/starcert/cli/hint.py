"""starcert hint"""

from argparse import Namespace

from starcert_puzzles.errors import InvalidPuzzle
from starcert_puzzles.puzzle import Entry, Puzzle
from starcert_service.execution.operations import refused
from starcert_service.grade.report import Hint
from starcert_service.render.audit_text import hint_scenes

from . import inputs
from .console import NOT_UNIQUE, UNDECIDED, WELL, Console

_ENDINGS = {
    "solved": ("it is solved", WELL),
    "stuck": ("no technique finds a next step", UNDECIDED),
    "work": ("the budget or the work ran out", UNDECIDED),
    "contradiction": ("it has no solution", NOT_UNIQUE),
}


def run(args: Namespace) -> int:
    def hint_for(entry: Entry) -> Hint:
        options = {key: getattr(args, key) for key in ("techniques", "budget", "work")}
        try:
            return client.hint(entry, args.marks, symmetry=not args.no_symmetry, **options)
        except InvalidPuzzle as error:
            assert isinstance(entry, Puzzle)
            invalid: Hint = refused("hint", entry, str(error), error.field)
            return invalid

    puzzles = inputs.Puzzles(args)
    with inputs.client(args) as client, Console(args) as console:
        for hint in puzzles.answered(console, map(hint_for, puzzles)):
            label = f"{puzzles.label(hint.puzzle)}: "
            if hint.status in _ENDINGS:
                console.meet(_ENDINGS[hint.status][1])
                console.say(label, *_ENDINGS[hint.status])
            elif hint.step:
                mistake, leaning = hint.status == "mistake", ", leans on uniqueness" * hint.step.leans_on_uniqueness
                tier = "" if mistake else f" ({hint.step.tier}{leaning})"
                console.say(label, hint.step.technique, NOT_UNIQUE if mistake else WELL, f"{tier}. {hint.step.reason}")
                if args.draw:
                    console.draw(hint_scenes(hint, args.marks))
            if hint.status and hint.puzzle.stated_rules():
                console.say(f"  ({hint.puzzle.describe()})")
            if args.json:
                console.record(hint.to_json())
    return console.status
