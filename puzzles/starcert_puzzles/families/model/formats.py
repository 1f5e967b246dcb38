"""The formats that hold models."""

from starcert_puzzles.formats.context import Context
from starcert_puzzles.formats.family import FileFormat, Formats
from starcert_puzzles.formats.records import ANSWER_KEYS, Record, first_stated

from . import dimacs, exact_cover, opb
from .builder import Model
from .record import KEYS


def _from_record(record: Record, context: Context) -> Model:
    context.require_family(Model.family)
    parts = {key: record.get(key) for key in KEYS} | {"variables": record.get("variables", "nothing")}
    return Model(**parts, answer=first_stated(record, ANSWER_KEYS))


FORMATS = Formats(
    family=Model.family,
    games=("models of any rules",),
    titles=("DIMACS", "OPB", "exact cover"),
    own_keys=frozenset(KEYS),
    recognises=lambda record: isinstance(record.get("variables"), dict) and ("rules" in record or "clues" in record),
    from_record=_from_record,
    files=(
        FileFormat("dimacs", dimacs.recognises, dimacs.read, suffixes=(".cnf",), is_unmistakable=True),
        FileFormat("opb", opb.recognises, opb.read, suffixes=(".opb",), is_unmistakable=True),
        FileFormat(
            "exact-cover",
            exact_cover.recognises,
            exact_cover.read,
            suffixes=(".dlx", ".xc", ".xcc"),
            is_unmistakable=True,
        ),
    ),
)
