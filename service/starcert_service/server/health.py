"""The standard health service. The library's own loses track of a second watcher, and never ends a watch."""

import asyncio
from collections.abc import AsyncIterator
from typing import Any

import grpc
from grpc_health.v1 import health_pb2, health_pb2_grpc

from ..wire.calls import SERVICE

NAME = health_pb2.DESCRIPTOR.services_by_name["Health"].full_name
_Response = health_pb2.HealthCheckResponse
_KNOWN = ("", SERVICE)


class Health(health_pb2_grpc.HealthServicer):  # type: ignore[misc]
    """Serving, until the server drains."""

    def __init__(self) -> None:
        self._draining = asyncio.Event()

    def drain(self) -> None:
        """Tells every watcher, and ends their calls so that they don't hold the server."""
        self._draining.set()

    async def Check(self, request: Any, context: Any) -> Any:
        if request.service not in _KNOWN:
            await context.abort(grpc.StatusCode.NOT_FOUND, "there is no such service")
        return _Response(status=_Response.NOT_SERVING if self._draining.is_set() else _Response.SERVING)

    async def Watch(self, request: Any, context: Any) -> AsyncIterator[Any]:
        is_known = request.service in _KNOWN
        if not self._draining.is_set():
            yield _Response(status=_Response.SERVING if is_known else _Response.SERVICE_UNKNOWN)
            await self._draining.wait()
        yield _Response(status=_Response.NOT_SERVING if is_known else _Response.SERVICE_UNKNOWN)
