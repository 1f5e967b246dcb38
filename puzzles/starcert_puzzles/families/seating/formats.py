"""Seatings from a record."""

from starcert_puzzles.formats.family import SURE, UNLIKE, Formats
from starcert_puzzles.formats.fields import Fields
from starcert_puzzles.formats.values import number_in

from .puzzle import KEYS, Seating


def _read(fields: Fields) -> Seating:
    parts = {key: fields.take(key) for key in KEYS}
    parts["wishes"] = parts["wishes"] or []
    parts["par"] = number_in(parts["par"]) if str(parts["par"]).isdigit() else parts["par"]
    return Seating(**parts, answer=fields.answer())


FORMATS = Formats(
    Seating.family,
    games=("seating",),
    roles=KEYS,
    read=_read,
    likeness=lambda fields: SURE if fields.has("guests") and fields.has("wishes") else UNLIKE,
)
