"""The formats that hold Takuzu and Tango."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from starcert_puzzles.formats.family import FileFormat, Formats, LineFormat, PictureReading

from . import drawings, lines, records, text
from .puzzle import Takuzu

if TYPE_CHECKING:
    from starcert_puzzles.formats.context import Context
    from starcert_puzzles.pictures.grid import PicturedGrid


def _claims_picture(grid: PicturedGrid) -> bool:
    return not grid.shows_regions


def _from_picture(grids: Sequence[PicturedGrid], context: Context) -> PictureReading:
    from . import pictures  # which loads numpy

    return pictures.read(grids, context)


FORMATS = Formats(
    family=Takuzu.family,
    games=("Takuzu", "Tango"),
    titles=("Unruly's IDs and saved games", "task strings"),
    legup={"Binary": drawings.from_legup},
    from_drawing=drawings.from_drawing,
    pictured_games=("Tango",),
    claims_picture=_claims_picture,
    from_picture=_from_picture,
    bare_notes={"signs": text.BARE_SIGNS},
    aliases=("tango", "binairo"),
    puzzle_keys=records.PUZZLE_KEYS,
    other_keys=records.OTHER_KEYS,
    wrapper_keys=records.WRAPPER_KEYS,
    claims_record=records.claims_record,
    from_record=records.from_record,
    notes=text.NOTES,
    list_notes=("signs",),
    claims_text=text.claims_text,
    from_text=text.from_text,
    to_text=text.to_text,
    lines=(
        LineFormat("lines", lines.is_flat, lines.read_flat, mistakes_grid=lines.is_one_flat_grid),
        LineFormat("unruly", lines.UNRULY.match, lines.read_unruly),
        LineFormat(
            "binairo", lines.is_task, lines.read_task, resembles=lines.TASK.match, mistakes_grid=lines.is_grid_of_labels
        ),
    ),
    files=(FileFormat("savefile", lambda head: head.startswith("SAVEFILE"), lines.read_saved_games),),
)
