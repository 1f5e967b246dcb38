"""Serves the dispatcher over gRPC, with health and reflection."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, NoReturn

import grpc
from grpc_health.v1 import health_pb2_grpc

from starcert_puzzles.errors import StarcertError

from ..api.errors import DeadlineExceeded, ServiceError, Unauthenticated
from ..wire.addresses import join_address, split_address
from ..wire.calls import CALLS, SERVICE, Call
from ..wire.statuses import DETAILS_KEY, code_of, to_status
from . import health
from .access import Tokens, grpc_credentials
from .dispatcher import Dispatcher
from .observing import request_id
from .reflection import add_reflection

ID_KEY = "x-request-id"
_PROMPT_SECONDS = 5  # for a message to arrive in


async def _abort(context: Any, error: StarcertError, id: str) -> NoReturn:
    """Ends the call with the status and details of this error."""
    status = to_status(error)
    trailers = ((DETAILS_KEY, status.SerializeToString()), (ID_KEY, id))
    await context.abort(grpc.StatusCode[code_of(error)], status.message, trailers)
    raise AssertionError("abort raises")


def _request_id_of(context: Any) -> str:
    return request_id(dict(context.invocation_metadata() or ()).get(ID_KEY))


class _TokenInterceptor(grpc.aio.ServerInterceptor):
    """Demands a token for every call but health, and refuses before the message is read."""

    def __init__(self, tokens: Tokens, dispatcher: Dispatcher) -> None:
        self._tokens = tokens
        self._observer = dispatcher.observer

    async def intercept_service(self, continuation: Callable[[Any], Awaitable[Any]], details: Any) -> Any:
        """The call's own handler, or one that refuses it."""
        if details.method.startswith(f"/{health.NAME}/"):
            return await continuation(details)
        metadata = dict(details.invocation_metadata or ())
        try:
            self._tokens.require(metadata.get("authorization", ""))
        except Unauthenticated as error:
            name = details.method.rpartition("/")[2]
            label = name if name in CALLS else "other"  # a stranger must not be able to add labels to the metrics
            return grpc.stream_stream_rpc_method_handler(partial(self._refuse, label, error))
        return await continuation(details)

    async def _refuse(self, name: str, error: Unauthenticated, requests: Any, context: Any) -> None:
        id = _request_id_of(context)
        self._observer.call_ended(name, id, error.code, 0)
        await _abort(context, error, id)


class GrpcServer:
    """The gRPC server, and a second one for health alone if the settings ask for it."""

    def __init__(self, dispatcher: Dispatcher, tokens: Tokens) -> None:
        self._dispatcher = dispatcher
        self._settings = dispatcher.settings
        self._open_streams = 0
        self._interceptors = [_TokenInterceptor(tokens, dispatcher)] if tokens else []
        self._health = health.Health()
        self._servers: list[grpc.aio.Server] = []  # the main one, then any for health
        dispatcher.observer.streams.set_function(lambda: self._open_streams)

    async def _read(self, context: Any) -> bytes:
        """A unary call's message. gRPC doesn't say how much has arrived, so a slow one counts as the largest."""
        reading = asyncio.ensure_future(context.read())
        try:
            await asyncio.wait([reading], timeout=_PROMPT_SECONDS)
            if not reading.done():
                with self._dispatcher.holding_upload() as hold:
                    hold(self._settings.max_message)
                    await asyncio.wait_for(reading, self._settings.stream_idle)
        except TimeoutError:
            raise DeadlineExceeded(str(self._dispatcher.limit_error("stream_idle", "the upload stood still"))) from None
        except asyncio.CancelledError:
            pass  # the call is over, and all that is left is to record why
        finally:
            reading.cancel()
        request = reading.result() if reading.done() and not reading.cancelled() else None
        if not isinstance(request, bytes):  # gRPC itself has refused it, or else the caller has gone
            raise self._dispatcher.limit_error("max_message", "the request was too large, or never came")
        return request

    async def _unary(self, call: Call, requests: Any, context: Any) -> bytes:
        id = _request_id_of(context)
        try:
            with self._recording_refusals(call, id):
                request = await self._read(context)
            response = await self._dispatcher.answer(call, request, id)
        except StarcertError as error:
            await _abort(context, error, id)
        context.set_trailing_metadata(((ID_KEY, id),))
        return response

    async def _stream(self, call: Call, requests: Any, context: Any) -> None:
        """One batch at a time, so that flow control holds back a sender who is ahead."""
        id = _request_id_of(context)
        idle = self._settings.stream_idle
        self._open_streams += 1
        try:
            with self._recording_refusals(call, id):
                if self._open_streams > self._settings.max_streams:
                    raise self._dispatcher.limit_error("max_streams", "too many streams are open")
            while True:
                request = await asyncio.wait_for(context.read(), idle)
                if not isinstance(request, bytes):  # the end of the stream
                    break
                response = await self._dispatcher.answer(call, request, id)
                await asyncio.wait_for(context.write(response), idle)
        except TimeoutError:
            limit = self._dispatcher.limit_error("stream_idle", "the stream was idle")
            self._dispatcher.observer.call_ended(call.name, id, DeadlineExceeded.code, idle, error=str(limit))
            await _abort(context, DeadlineExceeded(str(limit)), id)
        except StarcertError as error:
            await _abort(context, error, id)
        finally:
            self._open_streams -= 1

    @contextmanager
    def _recording_refusals(self, call: Call, id: str) -> Iterator[None]:
        """Counts and logs a refusal that comes before the dispatcher has the call."""
        try:
            yield
        except StarcertError as error:
            self._dispatcher.observer.call_ended(call.name, id, code_of(error), 0, error=str(error))
            raise

    def _new_server(
        self, address: str, flag: str, credentials: grpc.ServerCredentials | None
    ) -> tuple[grpc.aio.Server, str]:
        """A server with the health service, bound but not started, and the address that it got."""
        options = {
            "grpc.so_reuseport": 0,  # or a second server would silently share the port
            "grpc.max_receive_message_length": self._settings.max_message,
            "grpc.max_send_message_length": self._settings.max_message,
            "grpc.keepalive_time_ms": 60_000,
            "grpc.http2.min_ping_interval_without_data_ms": 10_000,
            "grpc.server.max_pending_requests": 100_000,  # our own limits refuse by name
            "grpc.server.max_pending_requests_hard_limit": 100_000,
        }
        server = grpc.aio.server(interceptors=self._interceptors, options=list(options.items()))
        health_pb2_grpc.add_HealthServicer_to_server(self._health, server)
        host, port = split_address(address, flag)
        target = join_address(host, port)
        try:
            port = server.add_secure_port(target, credentials) if credentials else server.add_insecure_port(target)
        except RuntimeError:
            raise ServiceError(f"can't listen on {target}: the port is taken, or the host is not this one") from None
        self._servers.append(server)
        return server, join_address(host, port)

    def _handler(self, call: Call) -> "grpc.RpcMethodHandler[bytes, bytes]":
        if call.is_stream:
            return grpc.stream_stream_rpc_method_handler(partial(self._stream, call))
        # On the wire this is a unary call. As a stream, its handler also runs when the message is refused.
        return grpc.stream_unary_rpc_method_handler(partial(self._unary, call))

    async def start(self) -> dict[str, str]:
        """Starts listening, and returns the addresses in use."""
        server, address = self._new_server(self._settings.listen, "--listen", grpc_credentials(self._settings))
        handlers = {name: self._handler(call) for name, call in CALLS.items()}
        server.add_generic_rpc_handlers([grpc.method_handlers_generic_handler(SERVICE, handlers)])
        add_reflection(server, [SERVICE, health.NAME])
        addresses = {"gRPC": address}
        if self._settings.health:
            _, health_address = self._new_server(self._settings.health, "--health", None)
            addresses["health"] = health_address
        for each in self._servers:
            await each.start()
        return addresses

    async def drain(self) -> None:
        """Reports "not serving", gives the calls in hand time to end, and stops."""
        self._health.drain()
        graces = (self._settings.drain, 1)  # the server for health waits only for its watchers to be told
        for server, grace in zip(self._servers, graces):
            await server.stop(grace)
