"""The formats that hold packings."""

from starcert_puzzles.formats.context import Context
from starcert_puzzles.formats.family import Formats
from starcert_puzzles.formats.records import ANSWER_KEYS, Record, first_stated

from .puzzle import Packing

_KEYS = ("page", "pieces", "turn", "flip")


def _from_record(record: Record, context: Context) -> Packing:
    context.require_family(Packing.family)
    moves = (record.get("turn", True), record.get("flip", True))
    return Packing(record.get("page"), record.get("pieces"), *moves, answer=first_stated(record, ANSWER_KEYS))


FORMATS = Formats(
    family=Packing.family,
    games=("packings",),
    titles=(),
    from_record=_from_record,
    recognises=lambda record: isinstance(record.get("page"), list) and isinstance(record.get("pieces"), list),
    own_keys=frozenset(_KEYS),
)
