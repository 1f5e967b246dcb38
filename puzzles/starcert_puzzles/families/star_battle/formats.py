"""The formats that hold Star Battle."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from starcert_puzzles.formats.family import Formats, Link, PictureReading, Pictures
from starcert_puzzles.grid import rows_of
from starcert_puzzles.puzzle import Puzzle

from . import csv_book, lines, record
from .puzzle import StarBattle

if TYPE_CHECKING:
    from starcert_puzzles.formats.context import Context
    from starcert_puzzles.pictures.grid import PicturedGrid


def _from_picture(grids: Sequence[PicturedGrid], context: Context) -> PictureReading:
    from . import pictures  # which loads numpy

    return pictures.read(grids, context)


def _to_text(puzzle: StarBattle) -> dict[str, Any]:
    after = {"givens": puzzle.givens, "solution": puzzle.answer or ""}
    in_rows = {key: " ".join(rows_of(value, puzzle.size)) for key, value in after.items()}
    return {"stars": puzzle.stars, "": list(map(record.unmistakable, puzzle.boards))} | in_rows


def formats(verdict_of: Callable[[Puzzle], str]) -> Formats:
    """`verdict_of` tells whether more stars are possible, where a file gives no count."""
    return Formats(
        StarBattle.family,
        games=("Star Battle", "Queens", "Crowns", "Two Not Touch"),
        roles=("boards", "stars", "givens"),
        read=partial(record.read, verdict_of),
        likeness=record.likeness,
        to_text=_to_text,
        link=Link(["starbattle"], lines.read_link, lines.write_link),
        lines=lines.FORMATS,
        files=[lines.SAVED_GAME],
        table=csv_book.TABLE,
        pictures=Pictures(lambda grid: grid.shows_regions, _from_picture),
    )
