"""What lets a release stand alone: a verifier, a few lines on running it, and a page that draws its puzzles."""

from pathlib import Path

from starcert_checkers.joining import HEAD, joined
from starcert_puzzles.drawing import svg
from starcert_puzzles.errors import InvalidArgument
from starcert_puzzles.files import write_file
from starcert_puzzles.overwriting import start_of
from starcert_puzzles.puzzle import Puzzle

from ..render.pages import card, page, text
from .findings import BookRow
from .own_files import GALLERY, INSTRUCTIONS, VERIFIER

_MOST_DRAWN = 2_000
_INSTRUCTIONS = f"""\
To check the proofs in this folder, you need only Python 3.11 or later. In the folder, run:

    python {VERIFIER} .

It prints the book's digest, which a printed book has on its last page. With --list it prints
every puzzle, with the start of its own digest. {GALLERY} draws the puzzles, but
it is only an aid, and no part of the proof. The certificates give the answers away.

A verifier that came with the book is only as honest as its sender. It is short enough to
read, or you can use one from another source.
"""


class Companions:
    """Is given every row, and then writes the three files."""

    def __init__(self, folder: Path) -> None:
        if (start := start_of(str(folder / VERIFIER))) and not start.startswith(HEAD[:32].encode()):
            raise InvalidArgument(
                f"{folder / VERIFIER} is not starcert's, and would be lost; name another folder", "out"
            )
        self._folder = folder
        self._families: set[str] = set()
        self._cards: list[str] = []
        self._certified = 0

    def add(self, row: BookRow) -> None:
        puzzle = row.puzzle
        if not row.result.certificate or not isinstance(puzzle, Puzzle):
            return
        self._families.add(puzzle.family)
        self._certified += 1
        if self._certified <= _MOST_DRAWN:
            notes = "".join(f"<p>{text(note)}</p>" for note in (puzzle.describe(), *puzzle.notes_for_print()))
            body = f"{notes}<figure>{svg.draw([puzzle.scenes()])}</figure>"
            self._cards.append(card(f"{row.place[2]}. {row.name}", f"{puzzle.digest[:8]}, {row.verdict}", body))

    def write(self) -> None:
        cut = f"<p>These are the first {_MOST_DRAWN:,} of {self._certified:,}.</p>" * (self._certified > _MOST_DRAWN)
        write_file(self._folder / VERIFIER, joined(self._families))
        write_file(self._folder / INSTRUCTIONS, _INSTRUCTIONS)
        write_file(
            self._folder / GALLERY, page("Certified puzzles", f"<h1>Certified puzzles</h1>{cut}{''.join(self._cards)}")
        )
