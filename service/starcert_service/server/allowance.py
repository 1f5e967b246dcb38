"""All that the server's own process does for a call: a small, fixed amount, whatever the request says.

It cuts a small request into pieces, and it tries a small check of a family whose puzzles are cheap to make. That
spares most checks the way to a worker and back. Anything else, and whatever isn't done in time, goes to a worker.
"""

from contextlib import suppress
from typing import Any

from starcert_puzzles.puzzle import Invalid
from starcert_puzzles.stopping import Deadline, Stopped, stopping_at

from ..families import FAMILIES
from ..solve.check import quick_check
from ..wire.calls import decode_items
from . import answering
from .answering import QUICK_NODES, Asked, Pieces, Reply

SMALL_REQUEST = 8192  # bytes
_LARGEST_REQUEST = 1 << 18  # that is looked at here; columns of a thousand puzzles fit
_SECONDS = 0.02
_MOST_SOLUTIONS = 100
_MOST_VARIABLES_WITH_PARTS = 100  # a larger puzzle may have a thousand parts, each of which is a check


def may_look_at(asked: Asked, data: bytes) -> bool:
    """Whether the request is short enough for `begin`. JSON is parsed in Python, and so must be shorter."""
    return len(data) <= (SMALL_REQUEST if asked.is_json else _LARGEST_REQUEST)


def begin(asked: Asked, data: bytes) -> Reply | Pieces:
    """The whole reply if that comes cheaply, or else the pieces for the workers."""
    request = answering.parsed(asked, data)
    if answering.has_columns(request):
        return answering.answer_columns(asked, request, answering.options_in(asked, request))
    if asked.call.operation == "check" and len(data) <= SMALL_REQUEST:
        with suppress(Stopped), stopping_at(Deadline(_SECONDS)):
            if reply := _quick_reply(asked, request):
                return reply
    return answering.pieces_of(asked, request)


def _quick_reply(asked: Asked, request: Any) -> Reply | None:
    options = answering.options_in(asked, request)
    messages = [request.puzzle] if asked.call.is_single else request.puzzles
    families = {message.WhichOneof("family") for message in messages} - {None}
    if options.max_solutions > _MOST_SOLUTIONS or not all(
        it in FAMILIES and FAMILIES[it].quick_up_to for it in families
    ):
        return None
    entries = decode_items(asked.call, request)
    for entry in entries:
        if not isinstance(entry, Invalid):
            most = _MOST_VARIABLES_WITH_PARTS if options.needed else FAMILIES[entry.family].quick_up_to
            if entry.answer_variables > most:
                return None
    results = quick_check(entries, options, QUICK_NODES) if entries else []
    return answering.reply_with(asked, request, results) if all(results) else None
