"""The formats that hold Star Battle."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from starcert_puzzles.formats.family import FileFormat, Formats, LineFormat, PictureReading
from starcert_puzzles.formats.writing import one_by_one

from . import csv_book, csv_header, drawings, lines, records, text, walls
from .puzzle import StarBattle

if TYPE_CHECKING:
    from starcert_puzzles.formats.context import Context
    from starcert_puzzles.pictures.grid import PicturedGrid


def _from_picture(grids: Sequence[PicturedGrid], context: Context) -> PictureReading:
    from . import pictures  # which loads numpy

    return pictures.read(grids, context)


FORMATS = Formats(
    family=StarBattle.family,
    games=("Star Battle", "Queens"),
    titles=("CSV books", "SBN", "puzz.link's links and saved games", "KrazyDad's lines", "task strings"),
    aliases=("starbattle", "queens"),
    legup={"StarBattle": drawings.from_legup},
    claims_drawing=drawings.claims_drawing,
    from_drawing=drawings.from_drawing,
    to_link=lambda puzzle: walls.write_url(puzzle).strip(),
    pictured_games=("Star Battle", "Queens"),
    from_picture=_from_picture,
    is_fallback=True,  # any labels can be regions, so a grid shows only that it is of another family
    puzzle_keys=records.PUZZLE_KEYS,
    other_keys=records.OTHER_KEYS,
    wrapper_keys=records.WRAPPER_KEYS,
    from_record=records.from_record,
    notes=("stars", "givens"),
    from_text=text.from_text,
    to_text=text.to_text,
    lines=(
        LineFormat("sbn", walls.SBN.match, walls.read_sbn, unmistakable=True),
        LineFormat("puzzlink", text.SAVED_LINK.match, text.read_saved_link),
        LineFormat("puzzlink", walls.URL.match, walls.read_url),
        LineFormat("sbn", lines.DOTTED.match, lines.read_dotted),
        LineFormat("krazydad", lines.KRAZYDAD.match, lines.read_krazydad),
        LineFormat("lines", lines.WITH_ANSWER.match, lines.read_with_answer),
        LineFormat("task", lines.TASK.match, lines.read_task, mistakes_grid=lines.is_wide_grid_of_numbers),
    ),
    files=(
        FileFormat("pzprv3", lambda head: head.lstrip().startswith("pzprv3"), text.read_saved_games),
        FileFormat("csv", csv_header.find_delimiter, csv_book.read, csv_header.refuse_boardless_header),
    ),
    writers={"csv": csv_book.write, "sbn": one_by_one(walls.write_sbn), "puzzlink": one_by_one(walls.write_url)},
)
