"""Packings from a record."""

from starcert_puzzles.formats.family import SURE, UNLIKE, Formats
from starcert_puzzles.formats.fields import Fields

from .puzzle import Packing


def _read(fields: Fields) -> Packing:
    moves = fields.switch("turn", True), fields.switch("flip", True)
    puzzle = Packing(fields.take("page"), fields.take("pieces"), *moves, answer=fields.answer())
    fields.require_shape(*puzzle.shape)
    return puzzle


FORMATS = Formats(
    Packing.family,
    games=("packing",),
    roles=("page", "pieces", "turn", "flip"),
    read=_read,
    likeness=lambda fields: SURE if isinstance(fields.peek("pieces"), list) and fields.has("page") else UNLIKE,
)
