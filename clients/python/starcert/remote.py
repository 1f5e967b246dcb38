"""Runs operations on a server. Nothing here loads a solver."""

import ipaddress
import os
import random
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import count
from typing import Any

import grpc
from google.protobuf.message import DecodeError

from starcert_puzzles.errors import InvalidArgument, StarcertError
from starcert_puzzles.files import FilePath
from starcert_puzzles.limits import MAX_BYTES
from starcert_puzzles.puzzle import Invalid
from starcert_service.api.errors import DeadlineExceeded, LimitExceeded, ServiceError, Unavailable
from starcert_service.api.options import CheckOptions
from starcert_service.execution.operations import answer_type, unanswered, with_late_answers
from starcert_service.execution.runners import Run, Runner, in_batches
from starcert_service.wire import columns
from starcert_service.wire.addresses import is_loopback, join_address, split_address
from starcert_service.wire.calls import CALLS, Call
from starcert_service.wire.replies import decode_answers
from starcert_service.wire.statuses import DETAILS_KEY, TEMPORARY_LIMITS, from_status
from starcert_service.wire.values import encode_dataclass, encode_puzzle

from .cancelling import current_scope

_SIZE_LIMITS = ("max_batch", "max_message", "worker_memory")  # a smaller batch may get under these
_BUSY_RETRY_FACTOR = 5  # a full queue is worth a longer wait than a dead server
_ARRAY_BYTES = 1 << 18  # in one request
_SCHEMES = ("dns:///", "ipv4:", "ipv6:")


def _read(path: FilePath | None) -> bytes | None:
    if not path:
        return None
    try:
        with open(path, "rb") as file:
            return file.read()
    except OSError as error:
        raise InvalidArgument(f"{os.fspath(path)}: {error.strerror}") from None


def _targets(address: str, tls: bool) -> tuple[list[str], bool]:
    """gRPC's name for each channel to open, and whether they all stay on this machine."""
    if address.startswith("unix:"):
        return [address], True
    scheme = next((prefix for prefix in _SCHEMES if address.startswith(prefix)), "")
    places = [split_address(place.strip(), "the server") for place in address.removeprefix(scheme).split(",")]
    is_local = all(is_loopback(host) for host, _ in places)
    each = [join_address(*place) for place in places]
    if len(places) == 1:
        return [scheme + each[0]], is_local
    # One channel balances best, but it takes only IP addresses, and would hold every server to one TLS name.
    versions = {_ip_version(host) for host, _ in places}
    if tls or len(versions) > 1 or None in versions:
        return each, is_local
    return [f"ipv{versions.pop()}:{','.join(each)}"], is_local


def _ip_version(host: str) -> int | None:
    try:
        return ipaddress.ip_address(host).version
    except ValueError:
        return None


def _channel_options(is_local: bool) -> list[tuple[str, object]]:
    options = {
        "grpc.max_receive_message_length": MAX_BYTES,
        "grpc.max_send_message_length": MAX_BYTES,
        "grpc.max_metadata_size": 1 << 16,  # a disagreement carries its puzzle
        "grpc.lb_policy_name": "round_robin",
        "grpc.enable_retries": 0,
        "grpc.enable_http_proxy": 0 if is_local else 1,
        "grpc.service_config_disable_resolution": 1,
        "grpc.dns_min_time_between_resolutions_ms": 500,  # not 30 s, which a rolling update would outlast
        "grpc.initial_reconnect_backoff_ms": 100,
        "grpc.max_reconnect_backoff_ms": 2000,
        "grpc.keepalive_time_ms": 60_000,
    }
    return list(options.items())


@lru_cache(maxsize=64)
def _check_options_message(options: CheckOptions) -> Any:
    """Cached, because a generator sends the same options with every small check."""
    message = CALLS["Check"].request().options
    encode_dataclass(message, options)
    return message


def _call_for(operation: str, item_count: int) -> Call:
    if operation == "check" and item_count > 1:
        return CALLS["CheckBatch"]
    return CALLS[operation.capitalize()]


def _encode_request(call: Call, items: Sequence[Any], options: Any) -> bytes:
    request = call.request()
    if call.operation == "check":
        request.options.CopyFrom(_check_options_message(options))
    else:
        encode_dataclass(request.options, options)
    if call.items_field == "certificates":
        request.certificates.extend(map(bytes, items))
    elif call.items_field == "seeds":
        request.seeds.extend(items)
    else:
        # A puzzle's own answer is sent only where it is used: in an audit, and in a check with `known`.
        with_answers = call.operation == "audit" or getattr(options, "known", False)
        next_message = (lambda: request.puzzle) if call.is_single else request.puzzles.add
        for puzzle in items:
            encode_puzzle(next_message(), puzzle, with_answers)
    serialised: bytes = request.SerializeToString()
    return serialised


class Remote(Runner):
    """A channel to one server or several. `starcert.connect` describes the arguments."""

    runs_python = False
    default_workers = 3  # calls in flight, so that neither end waits for the other

    def __init__(
        self,
        address: str,
        timeout: float | None,
        retries: int,
        token: str | None,
        tls: bool,
        ca: FilePath | None,
        cert: FilePath | None,
        key: FilePath | None,
        insecure: bool,
    ) -> None:
        tls = bool(tls or ca or cert)
        targets, is_local = _targets(address, tls)
        if bool(cert) != bool(key):
            raise InvalidArgument("a client certificate and its key go together", "cert")
        if token and not (token.isascii() and token.isprintable()):
            raise InvalidArgument("the token must be one line of printable ASCII", "token")
        if token and not (tls or is_local or insecure):
            raise InvalidArgument("a token would cross the network in the clear; use TLS, or say insecure", "token")
        options = _channel_options(is_local)
        if tls:
            credentials = grpc.ssl_channel_credentials(_read(ca), _read(key), _read(cert))
            self._channels = [grpc.secure_channel(target, credentials, options) for target in targets]
        else:
            self._channels = [grpc.insecure_channel(target, options) for target in targets]
        self._address = address
        self._timeout = timeout
        self._retries = retries
        self._metadata = (("authorization", f"Bearer {token}"),) if token else None
        self._stubs: dict[str, list[Any]] = {
            name: [channel.unary_unary(call.path) for channel in self._channels] for name, call in CALLS.items()
        }
        self._turns = count()
        self._largest_batch = 2**31  # lowered when the server refuses a batch
        self._closed = threading.Event()
        self.run = self._run

    @contextmanager
    def spread(self, workers: int) -> Iterator[Run]:
        """Threads can share the channel, and the server spreads the work."""
        yield self._run

    def close(self) -> None:
        """Closes the channel, and wakes any call that is waiting to try again."""
        self._closed.set()
        for channel in self._channels:
            channel.close()

    def _run(self, operation: str, items: Sequence[Any], options: Any) -> list[Any]:
        """An answer for each item. Invalid rows are answered here, and a batch that is too large is halved."""
        if Invalid in map(type, items):
            answers = [answer_type(operation).invalid(item) if type(item) is Invalid else None for item in items]
            return with_late_answers(answers, self._run(operation, unanswered(items, answers), options))
        if not items:
            return []
        if len(items) <= self._largest_batch:
            try:
                if operation == "check" and (results := self._check_in_columns(items, options)):
                    return results
                return self._call(_call_for(operation, len(items)), items, options)
            except LimitExceeded as error:
                if error.limit not in _SIZE_LIMITS or len(items) == 1:
                    raise
                if error.limit == "max_batch":
                    self._largest_batch = len(items) - 1
        half = len(items) // 2
        return self._run(operation, items[:half], options) + self._run(operation, items[half:], options)

    def look_at_array(self, family: str, cells: Any, stars: int | None, budget: int) -> tuple[Any, Any]:
        """A part at a time. One that is too large for the server is left undecided."""
        from starcert_service.solve.arrays import undecided
        from starcert_service.wire import arrays

        counts, grids = undecided(cells)
        step = _ARRAY_BYTES * len(cells) // max(cells.nbytes, 1) or 1

        def look(parts: list[slice]) -> list[None]:
            for part in parts:
                try:
                    response = self._response(
                        CALLS["CheckArray"], arrays.encode_request(family, cells[part], stars, budget)
                    )
                except LimitExceeded as error:
                    if error.limit not in _SIZE_LIMITS:
                        raise
                    continue
                counts[part], grids[part] = arrays.decode_response(response, family, cells[part], stars)
            return []

        list(in_batches(look, (slice(at, at + step) for at in range(0, len(cells), step)), self.default_workers))
        return counts, grids

    def _check_in_columns(self, puzzles: Sequence[Any], options: CheckOptions) -> list[Any] | None:
        """None if the batch is not fit for columns."""
        call = CALLS["CheckBatch"]
        request = columns.encode_request(puzzles, options)
        if request is None:
            return None
        response = self._response(call, request)
        results = columns.decode_results(response.columns, puzzles)
        if all(results):
            return results
        return with_late_answers(results, self._call(call, unanswered(puzzles, results), options))

    def _call(self, call: Call, items: Sequence[Any], options: Any) -> list[Any]:
        return decode_answers(call, self._response(call, _encode_request(call, items, options)), items, options)

    def _response(self, call: Call, request: bytes) -> Any:
        try:
            return call.response.FromString(self._send(call, request))
        except DecodeError:
            raise ServiceError(f"the reply from {self._address} is not a {call.name}Response") from None

    def _send(self, call: Call, request: bytes) -> bytes:
        """The response's bytes. No call has side effects, so any may be repeated. The timeout covers all attempts."""
        deadline = None if self._timeout is None else time.monotonic() + self._timeout
        stubs = self._stubs[call.name]
        turn = next(self._turns)
        scope = current_scope.get()
        attempts = 0
        while True:
            if self._closed.is_set():
                raise ServiceError("the client has been closed")
            seconds_left = None if deadline is None else deadline - time.monotonic()
            stub = stubs[(turn + attempts) % len(stubs)]
            try:
                if scope:
                    return bytes(scope.wait_for(stub.future(request, seconds_left, self._metadata)))
                return bytes(stub(request, seconds_left, self._metadata))
            except grpc.RpcError as failure:
                error = self._error_from(failure)
            attempts += 1
            rounds, untried = divmod(attempts, len(stubs))
            if untried and isinstance(error, Unavailable):
                continue
            if attempts > self._retries_for(error) * len(stubs):
                raise error
            pause = min(0.05 * 2**rounds, 2) * random.uniform(0.7, 1.3)
            if deadline is not None and time.monotonic() + pause > deadline:
                raise error
            self._closed.wait(pause)

    def _retries_for(self, error: StarcertError) -> int:
        """How many times a call that fails in this way may be repeated."""
        if isinstance(error, LimitExceeded) and error.limit in TEMPORARY_LIMITS:
            return self._retries * _BUSY_RETRY_FACTOR
        if isinstance(error, Unavailable):
            return self._retries
        return 0

    def _error_from(self, failure: Any) -> StarcertError:
        """gRPC's error as one of ours."""
        details = dict(failure.trailing_metadata() or ()).get(DETAILS_KEY, b"")
        error = from_status(failure.code().name, failure.details() or "", details)
        if isinstance(error, Unavailable):
            return Unavailable(f"the server at {self._address} is unavailable: {error}")
        if isinstance(error, DeadlineExceeded) and not details:  # our timeout; the server's own comes with details
            return DeadlineExceeded(f"the server did not answer within the timeout of {self._timeout} seconds")
        return error
