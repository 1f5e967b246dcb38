"""Boards of arrows from a record."""

from starcert_puzzles.formats.family import SURE, UNLIKE, Formats
from starcert_puzzles.formats.fields import Fields

from .puzzle import LONGEST_SIDE, Arrows

FORMATS = Formats(
    Arrows.family,
    games=("arrows",),
    roles=("width", "height", "arrows"),
    read=lambda fields: Arrows(*fields.shape(LONGEST_SIDE), fields.take("arrows"), answer=fields.answer()),
    likeness=lambda fields: SURE if _has_only_arrows(fields) else UNLIKE,
)


def _has_only_arrows(fields: Fields) -> bool:
    """A Sudoku may have arrows too."""
    return isinstance(fields.peek("arrows"), list) and not fields.has("grid", "givens", "boards")
