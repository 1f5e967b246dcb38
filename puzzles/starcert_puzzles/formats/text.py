"""Puzzles as text: rows of labels, with notes such as `name: ...` around them."""

from collections.abc import Iterator

from ..errors import ConvertError, InvalidPuzzle
from ..grid import rows_of
from ..puzzle import Entry, Invalid, Puzzle
from . import unread
from .context import Context
from .decoding import Text
from .family import all_formats, family_called
from .grids import is_nearly_square, resembles_a_puzzle
from .text_blocks import TextPuzzle, text_puzzles
from .unknown import refuse_other_game, unknown_format

_MOST_HELD_BACK = 1000


def puzzle_from(text: TextPuzzle, context: Context) -> Puzzle:
    """Hands the text of one puzzle to its family."""
    if not text.grids:
        raise InvalidPuzzle("there is no grid here")
    declared = None
    if "family" in text.notes:
        refuse_other_game(text.notes["family"])
        declared = family_called(text.notes["family"])
    formats = all_formats().choose(declared, lambda family: family.claims_text(text, context))
    if formats.from_text is None:
        raise InvalidPuzzle(f"a {formats.family} puzzle can't be written as a grid of text; use JSON", "family")
    puzzle = formats.from_text(text, context)
    unread.account_for(text.notes, context)
    return puzzle


def read(source: Text, context: Context) -> Iterator[Entry]:
    """The puzzles of a text file. A file with nothing like a grid in it gets one error, which says so."""
    held_back: list[Entry] | None = []  # until something shows that this is a file of grids
    doubtful: Invalid | None = None  # the first that could be either a damaged grid or another format
    for text in text_puzzles(source.lines()):
        entry = context.entry(text.line, puzzle_from, text, text.notes.get("name", ""))
        if held_back is None:
            yield entry
            continue
        held_back.append(entry)
        resembles = any(map(resembles_a_puzzle, text.grids[:1]))
        if isinstance(entry, Puzzle) or (resembles and _is_surely_a_grid(text, entry)):
            yield from held_back
            held_back = None
        elif resembles and not doubtful:
            doubtful = entry
        if held_back and len(held_back) == _MOST_HELD_BACK:
            break
    if held_back and doubtful:
        yield doubtful._replace(error=f"{doubtful.error}; or else {unknown_format()}")
    elif held_back:
        context.rows = 0
        yield context.refuse(held_back[0].source.line if held_back[0].source else 1, unknown_format())


def _is_surely_a_grid(text: TextPuzzle, entry: Invalid) -> bool:
    lacks_a_setting = entry.field in ("stars", "family")
    return lacks_a_setting or bool(text.notes) or (is_nearly_square(text.grids[0]) and len(text.numbers) <= 3)


def write(puzzle: Puzzle) -> str:
    """One puzzle, ending in the line that separates it from the next."""
    to_text = puzzle.formats().to_text
    if to_text is None:
        raise ConvertError(f"a {puzzle.family} puzzle can't be written as a grid of text; use JSON")
    form = to_text(puzzle)
    before = {"name": " ".join(puzzle.name.split())} | form.notes_before
    grids = ["".join(f"{row}\n" for row in rows_of(grid, puzzle.width)) for grid in form.grids]
    return _notes(before) + "\n".join(grids) + _notes(form.notes_after) + "---\n"


def _notes(notes: dict[str, str]) -> str:
    return "".join(f"{key}: {value}\n" for key, value in notes.items() if value)
