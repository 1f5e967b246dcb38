"""Starts the servers, and drains them on SIGTERM or Ctrl-C."""

import asyncio
import gc
import logging
import signal
import sys
from collections.abc import Callable
from typing import Any

from prometheus_client import start_http_server

from .. import VERSION
from ..api.errors import ServiceError
from ..wire.addresses import join_address, split_address
from .access import Tokens
from .dispatcher import Dispatcher
from .grpc_server import GrpcServer
from .observing import LibraryLog, Observer
from .settings import Settings


def serve(settings: Settings, announce: Callable[[dict[str, str]], None]) -> None:
    tokens = Tokens(settings)
    settings.require_safety(bool(tokens))
    sys.setswitchinterval(0.0005)  # a small check shouldn't wait 5 ms for the GIL behind a large batch
    observer = Observer(settings.log_level)
    logging.getLogger().addHandler(LibraryLog(observer))
    asyncio.run(_serve(settings, tokens, observer, announce))


async def _serve(
    settings: Settings, tokens: Tokens, observer: Observer, announce: Callable[[dict[str, str]], None]
) -> None:
    stopping = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(number, stopping.set)
    dispatcher = Dispatcher(settings, observer)
    servers: list[Any] = [GrpcServer(dispatcher, tokens)]
    try:
        addresses = await servers[0].start()
        try:
            if settings.web:
                from .web_server import WebServer

                servers.append(WebServer(dispatcher, tokens))
                addresses |= await servers[1].start()
            if settings.metrics:
                host, port = split_address(settings.metrics, "--metrics")
                port = start_http_server(port, host, observer.registry)[0].server_port
                addresses["metrics"] = f"http://{join_address(host, port)}/metrics"
        except OSError as error:
            raise ServiceError(f"can't listen for --web or --metrics: {error.strerror or error}") from None
        gc.freeze()  # keeps full collections, and so the slowest calls, short
        gc.set_threshold(20_000)  # a batch's objects are then gone before any collection sees them
        observer.log("info", "serving", version=VERSION, workers=settings.workers, **addresses)
        announce(addresses)
        await stopping.wait()
        observer.log("info", "draining")
    finally:
        await asyncio.gather(*(server.drain() for server in servers))
        dispatcher.close()
    observer.log("info", "stopped")
