"""The formats that hold seatings."""

from starcert_puzzles.formats.context import Context
from starcert_puzzles.formats.family import Formats
from starcert_puzzles.formats.records import ANSWER_KEYS, Record, first_stated

from .puzzle import KEYS, Seating


def _from_record(record: Record, context: Context) -> Seating:
    context.require_family(Seating.family)
    parts = {key: record.get(key) for key in KEYS} | {"wishes": record.get("wishes", [])}
    return Seating(**parts, answer=first_stated(record, ANSWER_KEYS))


FORMATS = Formats(
    family=Seating.family,
    games=("seatings",),
    titles=(),
    from_record=_from_record,
    recognises=lambda record: "guests" in record and "wishes" in record,
    own_keys=frozenset(KEYS),
)
