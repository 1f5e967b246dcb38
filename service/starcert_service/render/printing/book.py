"""A whole book as data for the template: its sections, their pages, the rules and the colophon."""

import json
from collections.abc import Callable, Iterable
from itertools import groupby
from pathlib import Path
from typing import Any

from starcert_checkers import verifier
from starcert_puzzles.errors import ConvertError
from starcert_puzzles.formats.context import ReadSettings
from starcert_puzzles.puzzle import Entry, Puzzle

from ...api.options import PrintOptions
from ...book.own_files import CERTIFICATE
from ...book.verifying import Readers, verify_book
from ...execution.runners import Runner
from .items import Item, as_printed, example_of, game_of, items_of
from .pages import ANSWERS, GAP, PUZZLES, Box, Page, pages_of, placed
from .paper import Paper, paper_called

_EXAMPLE = Box(105, 160)
_PAGES_AROUND = 8  # the title, the contents, the rules and the colophon, at a guess

_HEADINGS: list[Callable[[Item], str]] = [
    lambda item: ": ".join(filter(None, [game_of(item.family).title, item.tier])),
    lambda item: game_of(item.family).title,
]


def _sections(items: list[Item], has_title: bool) -> list[tuple[str, list[Item]]]:
    """By game and tier, or else by game, if that needs no other order. The numbers stay those of the user's file."""
    for heading in _HEADINGS if has_title else ():
        sections = [(title, list(alike)) for title, alike in groupby(items, heading)]
        if len(dict(sections)) == len(sections):
            return sections
    has_several_games = len({item.family for item in items}) > 1
    return [("Puzzles", [item._replace(heading=_HEADINGS[0](item)) for item in items] if has_several_games else items)]


def _paged(asked: list[Item], solved: list[Item], paper: Paper, options: PrintOptions) -> dict[str, list[Page]]:
    sections = _sections(asked, bool(options.title))
    pages = {title: list(pages_of(PUZZLES, items, paper, options.per_page)) for title, items in sections}
    return pages | {"Answers": list(pages_of(ANSWERS, solved, paper))}


def _colophon(folder: Path, puzzles: list[Puzzle]) -> dict[str, str]:
    """Of a release that certifies every one of these puzzles."""
    try:
        data = (folder / CERTIFICATE).read_bytes()
    except OSError as error:
        raise ConvertError(f"{folder} is no release: {error.strerror}") from None
    outcome = verify_book(data, str(folder), Readers([], puzzles, ReadSettings()), [], Runner().run, 1)
    if not outcome.valid or outcome.verdict != "unique" or not outcome.gate_passed:
        raise ConvertError(f"{folder} doesn't certify this book: {outcome.reason or outcome.covers}")
    signatures = json.loads(data).get("signatures")
    signature = signatures[0] if isinstance(signatures, list) and signatures and isinstance(signatures[0], dict) else {}
    return {"digest": verifier.open_book_certificate(data)["archive_sha256"], "key": str(signature.get("keyid", ""))}


def _page(page: Page) -> dict[str, Any]:
    return {"columns": page.columns, "box": page.box._asdict(), "items": [placed(it, page.box) for it in page.items]}


def _rules_of(family: str) -> dict[str, Any]:
    game = game_of(family)
    return {"title": game.title, "text": game.rules, "example": [placed(it, _EXAMPLE) for it in example_of(family)]}


def book_of(entries: Iterable[Entry], options: PrintOptions) -> dict[str, Any]:
    """docs/printing.md describes it. Raises ConvertError for a row that is invalid, not as expected, or too large."""
    paper, rows = paper_called(options.paper), list(entries)
    if not rows:
        raise ConvertError("there is no puzzle to print")
    asked, solved = map(list, zip(*(items_of(number, entry, options) for number, entry in enumerate(rows, 1))))
    sections = _paged(asked, solved, paper, options)
    while (
        options.title and (bound := paper.bound(sum(map(len, sections.values())) + _PAGES_AROUND)).inside > paper.inside
    ):
        paper = bound  # a wider gutter may take more pages
        sections = _paged(asked, solved, paper, options)
    puzzles = [row for row in rows if isinstance(row, Puzzle)]
    families = dict.fromkeys(puzzle.family for puzzle in puzzles if options.title)
    return {
        "title": as_printed(options.title),
        "author": as_printed(options.author),
        "paper": paper._asdict(),
        "gap": GAP,
        "rules": list(map(_rules_of, families)),
        "sections": [{"title": title, "pages": list(map(_page, pages))} for title, pages in sections.items()],
        "release": _colophon(Path(options.release), puzzles) if options.release else None,
    }
