"""starcert hint"""

from argparse import Namespace

from starcert_puzzles.errors import InvalidPuzzle
from starcert_puzzles.puzzle import Entry, Puzzle
from starcert_service.execution.operations import refused
from starcert_service.grade.report import Hint
from starcert_service.render.audit_text import hint_scenes

from ..client import Client
from . import inputs
from .console import NOT_UNIQUE, UNDECIDED, WELL, Console

_ENDINGS = {
    "solved": ("it is solved", WELL),
    "stuck": ("no technique finds a next step", UNDECIDED),
    "work": ("the budget or the work ran out", UNDECIDED),
    "contradiction": ("it has no solution", NOT_UNIQUE),
}


def run(args: Namespace) -> int:
    """Prints the next step of each puzzle, and returns the exit status."""
    puzzles = inputs.Puzzles(args)
    with inputs.client(args) as client, Console(args) as console:
        hints = (_hint_for(entry, client, args) for entry in puzzles)
        for hint in puzzles.answered(console, hints):
            _show(console, puzzles.label(hint.puzzle), hint, args)
            if args.json:
                console.record(hint.to_json())
    return console.status


def _hint_for(entry: Entry, client: Client, args: Namespace) -> Hint:
    """Marks that don't fit one puzzle make only that one invalid."""
    options = inputs.flags(args, "techniques", "budget", "work")
    try:
        return client.hint(entry, args.marks, symmetry=not args.no_symmetry, **options)
    except InvalidPuzzle as error:
        assert isinstance(entry, Puzzle)
        invalid: Hint = refused("hint", entry, str(error), error.field)
        return invalid


def _show(console: Console, label: str, hint: Hint, args: Namespace) -> None:
    """Prints the step, or else the reason why there is none, whose status it also notes."""
    if hint.status in _ENDINGS:
        ending, status = _ENDINGS[hint.status]
        console.note_status(status)
        console.say(f"{label}: ", ending, status)
    elif hint.step:
        step = hint.step
        if hint.status == "mistake":
            console.say(f"{label}: ", step.technique, NOT_UNIQUE, f". {step.reason}")
        else:
            leaning = ", leans on uniqueness" if step.leans_on_uniqueness else ""
            console.say(f"{label}: ", step.technique, WELL, f" ({step.tier}{leaning}). {step.reason}")
        if args.draw:
            console.draw(hint_scenes(hint, args.marks))
    if hint.status and isinstance(hint.puzzle, Puzzle) and hint.puzzle.stated_rules():
        console.say(f"  ({hint.puzzle.describe()})")
    console.warn(hint.reading_notes)
