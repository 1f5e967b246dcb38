"""From a request's bytes to its response's. What these functions cost is up to the caller, so workers run them."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

from starcert_checkers.enumerator import VERSION as ENUMERATOR_VERSION
from starcert_puzzles.errors import InvalidArgument
from starcert_puzzles.searching import Found
from starcert_puzzles.stopping import Deadline, poll

from ..api.options import CheckOptions
from ..certificates.store import Store
from ..execution import operations
from ..execution.runners import Run, storing
from ..families import enumerator_for
from ..generate.attempt import generator_for
from ..wire import columns, json_form
from ..wire.calls import CALLS, Call, TooLarge, decode_items, decode_options, decode_request, encode_response
from . import file_calls
from .settings import ServerSettings
from .workbench_jobs.routes import JOBS
from .workbench_jobs.uploads import Upload

QUICK_NODES = 100
_COLUMN_SECONDS = 0.1
_COLUMN_STEP = 250  # puzzles
_LARGEST_PIECE = 32  # items given to a worker at once
_SMALL_OPTIONS = 100  # bytes; only options smaller than this are cached
_FILE_CALLS = {"Read": file_calls.read, "CheckBook": file_calls.check_book}


class Asked(NamedTuple):
    """What every piece of one call needs to know."""

    name: str  # of the call
    is_json: bool  # whether it came over HTTP
    settings: ServerSettings

    @property
    def call(self) -> Call:
        return CALLS[self.name]


class Pieces(NamedTuple):
    """A request in parts that can be answered apart. Messages merge when their bytes are joined."""

    options: bytes  # a request with just the options
    items: list[bytes]  # requests with some items each


class Reply(NamedTuple):
    """The answer to one piece, and what the metrics count of it."""

    data: bytes
    verdicts: dict[str, int]
    nodes: int = 0
    is_whole: bool = True  # or else it is some of the items of a JSON list


def preload() -> None:
    """Makes a worker's first call as quick as its next. Importing this module is half of that."""
    operations.preload()


def parsed(asked: Asked, data: bytes) -> Any:
    """The request's message, if its batch is within the limit."""
    call = asked.call
    request = json_form.decode_request(call, data) if asked.is_json else decode_request(call, data)
    if call.is_batch and len(getattr(request, call.items_field)) > asked.settings.max_batch:
        raise asked.settings.limit_error("max_batch", "the batch is too large")
    return request


def split(asked: Asked, data: bytes) -> Pieces:
    """The request in pieces, so that a batch can use every worker, and take turns with other calls."""
    return pieces_of(asked, parsed(asked, data))


def pieces_of(asked: Asked, request: Any) -> Pieces:
    """The same, from the message. No puzzle is made."""
    call = asked.call
    items = getattr(request, call.items_field) if call.is_batch else ()
    if len(items) < 2 or has_columns(request):
        return Pieces(b"", [request.SerializeToString()])
    size = max(1, min(_LARGEST_PIECE, len(items) // (4 * asked.settings.workers)))
    parts = (call.request(**{call.items_field: items[at : at + size]}) for at in range(0, len(items), size))
    return Pieces(call.request(options=request.options).SerializeToString(), [it.SerializeToString() for it in parts])


def has_columns(request: Any) -> bool:
    """Whether it is a batch of checks in columns."""
    return "columns" in request.DESCRIPTOR.oneofs_by_name and bool(request.HasField("columns"))


def answer(asked: Asked, options: bytes, items: bytes) -> Reply:
    """The reply to one of `Pieces`."""
    call = asked.call
    request = decode_request(call, options + items)
    if call.name in _FILE_CALLS:
        return _reply(asked, _FILE_CALLS[call.name](request, asked.settings), {})
    if call.name == "CheckArray":
        from ..wire import arrays  # which loads NumPy

        return _reply(asked, arrays.answer(request), {})
    chosen = options_in(asked, request)
    if has_columns(request):
        return answer_columns(asked, request, chosen)
    if call.operation == "generate":
        _require_generator(chosen)
    run = _run_with_store(asked.settings.store) if call.operation == "certify" else operations.perform
    entries = decode_items(call, request)
    return reply_with(asked, request, run(call.operation, entries, chosen) if entries else [])


@cache
def _run_with_store(path: str) -> Run:
    """Each worker has the store open for itself. One that is killed leaves it whole."""
    return storing(operations.perform, Store(path)) if path else operations.perform


def options_in(asked: Asked, request: Any) -> Any:
    """The request's options. It refuses any that ask for more work than the server allows."""
    serialised = request.options.SerializeToString()
    decode = _decoded_options if len(serialised) < _SMALL_OPTIONS else _decoded_options.__wrapped__
    options = decode(asked.name, serialised)
    for name in ("budget", "work"):
        if getattr(options, name, 0) > asked.settings.max_budget:
            error = asked.settings.limit_error("max_budget", f"the {name} is too large")
            raise InvalidArgument(str(error), f"options.{name}")
    return options


@lru_cache(maxsize=64)
def _decoded_options(name: str, serialised: bytes) -> Any:
    return decode_options(CALLS[name], CALLS[name].request().options.FromString(serialised))


def _require_generator(options: Any) -> None:
    try:
        generator_for(options)
    except InvalidArgument as error:
        raise InvalidArgument(str(error), f"options.{error.field}") from None


def answer_columns(asked: Asked, request: Any, options: CheckOptions) -> Reply:
    """A short search of each puzzle. What that leaves undecided, the client sends again in the usual way."""
    most = asked.settings.max_batch
    puzzles = columns.decode_puzzles(request, options, most + 1)
    if len(puzzles) > most:
        raise asked.settings.limit_error("max_batch", "the batch is too large")
    nodes = min(QUICK_NODES, options.budget)
    found: list[Found] = []
    last_start = Deadline(_COLUMN_SECONDS)
    while len(found) < len(puzzles) and not last_start.has_passed:
        poll()
        found += enumerator_for(puzzles[0])(puzzles[len(found) : len(found) + _COLUMN_STEP], 2, 2, nodes, nodes, 0)
    response = columns.encode_results(found, ENUMERATOR_VERSION)
    verdicts = {name: response.columns.counts.count(at) for at, name in enumerate(("none", "unique", "multiple"))}
    return _reply(asked, response, verdicts, sum(response.columns.nodes))


def reply_with(asked: Asked, request: Any, answers: Sequence[Any]) -> Reply:
    """The reply that holds these answers."""
    call = asked.call
    try:
        as_text = getattr(request.options, "as_text", False)
        response = encode_response(call, answers, as_text, asked.settings.max_message)
    except TooLarge:
        raise asked.settings.limit_error("max_message", "the response would be too large") from None
    verdicts = Counter(str(it.verdict or "refused") for it in answers)
    nodes = sum(it.nodes for it in answers) if call.operation in ("check", "certify", "sample") else 0
    return _reply(asked, response, verdicts, nodes, is_whole=call.is_single)


def _reply(asked: Asked, response: Any, verdicts: dict[str, int], nodes: int = 0, is_whole: bool = True) -> Reply:
    if not asked.is_json:
        return Reply(_within_limit(response.SerializeToString(), asked.settings), verdicts, nodes)
    text = json_form.encode(response) if is_whole else ", ".join(map(json_form.encode, response.results))
    return Reply(_within_limit(text.encode(), asked.settings), verdicts, nodes, is_whole)


def _within_limit(data: bytes, settings: ServerSettings) -> bytes:
    if len(data) > settings.max_message:
        raise settings.limit_error("max_message", "the response would be too large")
    return data


def joined(replies: Sequence[Reply]) -> bytes:
    """The response that a call's replies make together."""
    return b"".join(_parts(replies))


def _parts(replies: Sequence[Reply]) -> Iterator[bytes]:
    if replies[0].is_whole:
        yield from (reply.data for reply in replies)
        return
    for at, reply in enumerate(replies):
        yield b", " if at else b'{"results": ['
        yield reply.data
    yield b"]}"


def answer_the_page(route: str, upload: Upload, settings: ServerSettings) -> Reply:
    """The reply to one of the workbench's own requests."""
    return Reply(_within_limit(json.dumps(JOBS[route](upload, settings.max_budget)).encode(), settings), {})
