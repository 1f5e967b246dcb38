"""starcert audit"""

import os
from argparse import Namespace
from collections.abc import Iterator

from starcert_puzzles.drawing import svg
from starcert_puzzles.errors import InvalidArgument
from starcert_puzzles.files import write_file
from starcert_puzzles.formats.writing import format_for
from starcert_puzzles.mending.own_file import Change
from starcert_puzzles.puzzle import Entry, Puzzle
from starcert_service.api.results import UNIQUE
from starcert_service.audit.mends import change_to
from starcert_service.audit.report import Audit
from starcert_service.render.audit_text import Passage, tell
from starcert_service.render.pages import card, page, passages, text

from ..files import write
from . import inputs
from .console import STATUSES, Console
from .own_file import own_file

_OTHER_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".pdf", ".htm")
_MOST_SIDE_BY_SIDE = 3  # so few scenes go in one row


def _change(audit: Audit, budget: int) -> Change | None:
    """What its best repair does to a puzzle's row, unless the puzzle is unique."""
    if audit.verdict is UNIQUE or not audit.repairs or not isinstance(audit.puzzle, Puzzle):
        return None
    return change_to(audit.puzzle, audit.repairs[0].puzzle, budget)


class _Pictures:
    """What --out writes: one SVG file, one HTML page, or a folder with a page and an SVG file for each puzzle."""

    def __init__(self, out: str, total: int | None) -> None:
        self._out = out
        self._suffix = os.path.splitext(out)[1].lower()
        self._cards: list[str] = []
        if self._suffix in _OTHER_PICTURES and not os.path.isdir(out):
            raise InvalidArgument(f"{out}: pictures are written to a .svg or .html file, or to a folder")
        if self._suffix == ".svg" and total != 1:
            raise InvalidArgument("an SVG file holds one puzzle; pick it with --row or --name, or name a folder")

    def add(self, audit: Audit, told: list[Passage]) -> None:
        """Keeps the audit's card for the page, and writes its SVG file if one is wanted."""
        body = passages(told) or f"<p>{text(audit.error or 'The budget ran out.')}</p>"
        kind = "good" if audit.verdict is UNIQUE else "error"
        self._cards.append(card(f"{audit.name}: {audit.verdict}", audit.puzzle.source, body, kind))
        rows = [row for passage in told for row in passage.scenes]
        if not rows or self._suffix == ".html":
            return
        scenes = [scene for row in rows for scene in row]
        if len(scenes) <= _MOST_SIDE_BY_SIDE:
            rows = [scenes]
        path = self._out if self._suffix == ".svg" else os.path.join(self._out, f"{len(self._cards):04}.svg")
        write_file(path, svg.draw(rows, " ".join(told[0].sentences)))

    def finish(self) -> None:
        """Writes the page, if one is wanted."""
        if self._suffix != ".svg":
            path = self._out if self._suffix == ".html" else os.path.join(self._out, "audit.html")
            write_file(path, page("starcert audit", "<h1>Audit</h1>" + "".join(self._cards)))


def _show(console: Console, label: str, audit: Audit, told: list[Passage], drawn: bool) -> None:
    assert isinstance(audit.puzzle, Puzzle)
    console.say(f"{label}: ", audit.verdict, STATUSES[audit.verdict], f" ({audit.puzzle.describe()})")
    for passage in told:
        for sentence in passage.sentences:
            console.say(f"  {sentence}")
        if drawn:
            for row in passage.scenes:
                console.draw(row)


def run(args: Namespace) -> int:
    """Prints each puzzle's audit, writes what --fix and --out ask for, and returns the exit status."""
    own = own_file(args, args.fix) if args.fix else None
    format = format_for(args.fix) if args.fix and not own else None
    changes: dict[int, Change] = {}
    puzzles = inputs.Puzzles(args)
    pictures = _Pictures(args.out, puzzles.total) if args.out else None
    options = inputs.flags(args, "marks", "budget", "max_solutions", "max_repairs")

    def audited() -> Iterator[Entry]:
        """Reports on each puzzle, and then yields it as --fix would write it."""
        audits = client.iter_audit(puzzles, workers=inputs.workers(args), **options)
        for audit in puzzles.answered(console, audits):
            if args.json:
                console.record(audit.to_json())
            elif isinstance(audit.puzzle, Puzzle):
                _show(console, puzzles.label(audit.puzzle), audit, list(tell(audit, args.marks)), args.draw)
            if pictures:
                pictures.add(audit, list(tell(audit, args.marks, draws_steps=True)))
            change = _change(audit, args.budget) if args.fix else None
            if change and own and audit.puzzle.source:
                changes[audit.puzzle.source.row] = change
            yield change.puzzle if change else audit.puzzle

    with inputs.client(args) as client, Console(args) as console:
        if format:
            write(args.fix, audited(), format)
        else:
            for _ in audited():
                pass
        if own:
            write_file(args.fix, own.mended(changes))
        if args.fix:
            console.say(f"Wrote {args.fix}, with the best repair made wherever one was found.")
        if pictures:
            pictures.finish()
    return console.status
