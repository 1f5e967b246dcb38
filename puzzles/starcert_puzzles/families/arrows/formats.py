"""The formats that hold boards of arrows."""

from starcert_puzzles.formats.context import Context
from starcert_puzzles.formats.family import Formats
from starcert_puzzles.formats.records import ANSWER_KEYS, Record, first_stated

from .puzzle import Arrows


def _from_record(record: Record, context: Context) -> Arrows:
    context.require_family(Arrows.family)
    answer = first_stated(record, ANSWER_KEYS)
    return Arrows(record.get("width"), record.get("height"), record.get("arrows"), answer=answer)


FORMATS = Formats(
    family=Arrows.family,
    games=("arrows",),
    titles=(),
    from_record=_from_record,
    recognises=lambda record: isinstance(record.get("arrows"), list) and "'heading'" in str(record["arrows"][:1]),
    own_keys=frozenset({"arrows"}),
)
