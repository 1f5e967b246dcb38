"""The formats that hold Takuzu and Tango."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from starcert_puzzles.formats.family import Formats, PictureReading, Pictures
from starcert_puzzles.grid import rows_of
from starcert_puzzles.puzzle import OPEN

from . import lines, record
from .puzzle import Takuzu

if TYPE_CHECKING:
    from starcert_puzzles.formats.context import Context
    from starcert_puzzles.pictures.grid import PicturedGrid


def _from_picture(grids: Sequence[PicturedGrid], context: Context) -> PictureReading:
    from . import pictures  # which loads numpy

    return pictures.read(grids, context)


def _to_text(puzzle: Takuzu) -> dict[str, Any]:
    return {
        "family": puzzle.family,
        "distinct lines": "yes" if puzzle.distinct_lines else "no",
        "": [puzzle.given_grid.replace(OPEN, ".")],
        "signs": " ".join(puzzle.signs),
        "solution": " ".join(rows_of(puzzle.answer or "", puzzle.width)),
    }


FORMATS = Formats(
    Takuzu.family,
    games=("Takuzu", "Tango", "Binairo", "Binary", "Binoxxo", "Unruly", "Lotka"),
    roles=("width", "height", "givens", "signs", "distinct_lines"),
    read=record.read,
    likeness=record.likeness,
    to_text=_to_text,
    lines=lines.FORMATS,
    files=[lines.SAVED_GAME],
    pictures=Pictures(lambda grid: not grid.shows_regions, _from_picture),
)
