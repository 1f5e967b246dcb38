"""The formats that hold models."""

from typing import Any

from starcert_puzzles.errors import InvalidPuzzle
from starcert_puzzles.formats.family import SURE, UNLIKE, FileFormat, Formats
from starcert_puzzles.formats.fields import Fields

from . import dimacs, exact_cover, opb
from .builder import Model
from .record import KEYS


def _read(fields: Fields) -> Model:
    if not fields.has("variables"):
        raise InvalidPuzzle("a model needs its variables", "variables")
    shows_nothing = fields.peek_any("show") == []  # which is not the same as leaving it out
    parts: dict[str, Any] = {key: fields.take(key) for key in KEYS}
    if shows_nothing:
        parts["show"] = []
    return Model(**parts, answer=fields.answer())


FORMATS = Formats(
    Model.family,
    games=("model",),
    roles=KEYS,
    read=_read,
    likeness=lambda fields: SURE if fields.has("variables") and fields.has("rules", "clues") else UNLIKE,
    files=(
        FileFormat("dimacs", dimacs.recognises, dimacs.read, suffixes=(".cnf",)),
        FileFormat("opb", opb.recognises, opb.read, suffixes=(".opb",)),
        FileFormat("exact-cover", exact_cover.recognises, exact_cover.read, suffixes=(".dlx", ".xc", ".xcc")),
    ),
)
