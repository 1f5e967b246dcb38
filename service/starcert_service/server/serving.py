"""Starts the servers, and drains them on SIGTERM or Ctrl-C."""

import asyncio
import gc
import logging
import os
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Protocol

from prometheus_client import start_http_server

from .. import VERSION
from ..api.errors import ServiceError
from ..wire.addresses import join_address, split_address
from .access import Tokens
from .dispatcher import Dispatcher
from .grpc_server import GrpcServer
from .observing import LibraryLog, Observer
from .settings import ServerSettings

Announce = Callable[[dict[str, str]], None]  # is given the address of each thing that is served


class _Server(Protocol):
    async def drain(self) -> None: ...


def serve(settings: ServerSettings, announce: Announce) -> None:
    """Serves until SIGTERM or Ctrl-C. Calls `announce` once everything is listening."""
    tokens = Tokens(settings)
    settings.require_safety(bool(tokens))
    sys.setswitchinterval(0.0005)  # a small check shouldn't wait 5 ms for the GIL behind a large batch
    observer = Observer(settings.log_level)
    logging.getLogger().addHandler(LibraryLog(observer))
    asyncio.run(_serve(settings, tokens, observer, announce))


async def _serve(settings: ServerSettings, tokens: Tokens, observer: Observer, announce: Announce) -> None:
    stopping = asyncio.Event()
    loop = asyncio.get_running_loop()
    for number in (signal.SIGTERM, signal.SIGINT):
        if sys.platform == "win32":  # whose loop has no handlers of its own
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stopping.set))
        else:
            loop.add_signal_handler(number, stopping.set)
    if settings.stop_with_input:
        _watch_input(partial(loop.call_soon_threadsafe, stopping.set))
    dispatcher = Dispatcher(settings, observer)
    grpc_server = GrpcServer(dispatcher, tokens)
    servers: list[_Server] = [grpc_server]
    try:
        addresses = await grpc_server.start()
        try:
            if settings.web:
                from .web_server import WebServer

                web_server = WebServer(dispatcher, tokens)
                servers.append(web_server)
                addresses |= await web_server.start()
            if settings.metrics:
                addresses["metrics"] = _start_metrics(settings.metrics, observer)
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


def _watch_input(on_end: Callable[[], object]) -> None:
    """A parent that is killed can send no signal, but its end of a pipe closes."""

    def wait() -> None:
        with suppress(OSError):
            while os.read(0, 4096):
                pass
        with suppress(RuntimeError):  # the server has stopped already
            on_end()

    threading.Thread(target=wait, daemon=True).start()


def _start_metrics(address: str, observer: Observer) -> str:
    """Serves the metrics on a thread of their own, and returns their URL."""
    host, port = split_address(address, "--metrics")
    server, _ = start_http_server(port, host, observer.registry)
    return f"http://{join_address(host, server.server_port)}/metrics"
