"""Puzzles as text: rows of labels, with notes such as `name: ...` around them."""

from collections.abc import Iterator

from ..errors import InvalidPuzzle
from ..grid import rows_of
from ..puzzle import Entry, Puzzle
from .context import Context
from .decoding import Text
from .family import all_formats, family_called
from .text_blocks import TextPuzzle, text_puzzles


def puzzle_from(text: TextPuzzle, context: Context) -> Puzzle:
    """Hands the text of one puzzle to its family."""
    if not text.grids:
        raise InvalidPuzzle("there is no grid here")
    declared = family_called(text.notes["family"]) if "family" in text.notes else None
    formats = all_formats().choose(declared, lambda family: family.claims_text(text, context))
    return formats.from_text(text, context)


def read(source: Text, context: Context) -> Iterator[Entry]:
    """The puzzles of a text file."""
    for text in text_puzzles(source.lines()):
        yield context.entry(text.line, puzzle_from, text, text.notes.get("name", ""))


def write(puzzle: Puzzle) -> str:
    """One puzzle, ending in the line that separates it from the next."""
    form = puzzle.formats().to_text(puzzle)
    before = {"name": " ".join(puzzle.name.split())} | form.notes_before
    grids = ["".join(f"{row}\n" for row in rows_of(grid, puzzle.width)) for grid in form.grids]
    return _notes(before) + "\n".join(grids) + _notes(form.notes_after) + "---\n"


def _notes(notes: dict[str, str]) -> str:
    return "".join(f"{key}: {value}\n" for key, value in notes.items() if value)
