"""starcert audit"""

import os
from argparse import Namespace
from collections.abc import Iterator

from starcert_puzzles.drawing import svg
from starcert_puzzles.errors import InvalidArgument
from starcert_puzzles.files import write_file
from starcert_puzzles.formats.writing import format_for
from starcert_puzzles.puzzle import Entry, Puzzle
from starcert_service.api.results import UNIQUE
from starcert_service.audit.report import Audit
from starcert_service.render.audit_text import Passage, tell
from starcert_service.render.pages import card, page, passages, text

from ..files import write
from . import inputs
from .console import STATUSES, Console

_OTHER_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".pdf", ".htm")


def _mended(audit: Audit) -> Entry:
    """Only a puzzle that is not unique is changed, and a stored answer only if the repair could not keep it."""
    if audit.verdict is UNIQUE or not audit.repairs or not isinstance(audit.puzzle, Puzzle):
        return audit.puzzle
    best = audit.repairs[0]
    mended = best.puzzle.with_answer(audit.puzzle.answer and best.solution)
    mended.name, mended.source = audit.puzzle.name, audit.puzzle.source
    return mended


class _Pictures:
    def __init__(self, out: str, total: int | None) -> None:
        self._out, self._cards, self._suffix = out, list[str](), os.path.splitext(out)[1].lower()
        if self._suffix in _OTHER_PICTURES and not os.path.isdir(out):
            raise InvalidArgument(f"{out}: pictures are written to a .svg or .html file, or to a folder")
        if self._suffix == ".svg" and total != 1:
            raise InvalidArgument("an SVG file holds one puzzle; pick it with --row or --name, or name a folder")

    def add(self, audit: Audit, told: list[Passage]) -> None:
        body = passages(told) or f"<p>{text(audit.error or 'The budget ran out.')}</p>"
        kind = "good" if audit.verdict is UNIQUE else "error"
        self._cards.append(card(f"{audit.name}: {audit.verdict}", audit.puzzle.source, body, kind))
        rows = [row for passage in told for row in passage.scenes]
        if rows and self._suffix != ".html":
            path = self._out if self._suffix == ".svg" else os.path.join(self._out, f"{len(self._cards):04}.svg")
            together = [[panel for row in rows for panel in row]] if sum(map(len, rows)) <= 3 else rows
            write_file(path, svg.draw(together, " ".join(told[0].sentences)))

    def finish(self) -> None:
        if self._suffix != ".svg":
            path = self._out if self._suffix == ".html" else os.path.join(self._out, "audit.html")
            write_file(path, page("starcert audit", "<h1>Audit</h1>" + "".join(self._cards)))


def run(args: Namespace) -> int:
    for path in filter(None, (args.fix, args.out)):
        inputs.require_other_file(path, args)
    format = args.fix and format_for(args.fix)
    puzzles = inputs.Puzzles(args)
    pictures = _Pictures(args.out, puzzles.total) if args.out else None
    options = {key: getattr(args, key) for key in ("marks", "budget", "max_solutions", "max_repairs")}

    def audited() -> Iterator[Entry]:
        for audit in puzzles.answered(console, client.iter_audit(puzzles, workers=inputs.workers(args), **options)):
            told = list(tell(audit, args.marks)) if pictures or not args.json else []
            if args.json:
                console.record(audit.to_json())
            elif isinstance(audit.puzzle, Puzzle):
                about = f" ({audit.puzzle.describe()})"
                console.say(f"{puzzles.label(audit.puzzle)}: ", audit.verdict, STATUSES[audit.verdict], about)
                for sentences, rows in told:
                    for sentence in sentences:
                        console.say(f"  {sentence}")
                    for panels in rows if args.draw else []:
                        console.draw(panels)
            if pictures:
                pictures.add(audit, told)
            yield _mended(audit)

    with inputs.client(args) as client, Console(args) as console:
        if args.fix:
            write(args.fix, audited(), format)
            console.say(f"Wrote {args.fix}, with the best repair made wherever one was found.")
        else:
            for _ in audited():
                pass
        if pictures:
            pictures.finish()
    return console.status
