"""The server's settings. Each is a flag, and an environment variable: max_queue is STARCERT_MAX_QUEUE."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Literal

from starcert_puzzles.errors import InvalidArgument
from starcert_puzzles.limits import MAX_BYTES

from ..api.errors import LimitExceeded
from ..execution.runners import all_cores
from ..wire.addresses import is_loopback, split_address
from .origins import origins_in

Limit = Literal[
    "max_batch",
    "max_budget",
    "max_calls",
    "max_message",
    "max_queue",
    "max_seconds",
    "max_streams",
    "max_uploads",
    "stream_idle",
]

_TRUE = ("1", "true", "yes")
_FALSE = ("0", "false", "no")


def _setting(default: str | int | bool, metavar: str, help: str, low: int = 1, high: int = 2**53) -> Any:
    """A dataclass field, with its flag's help and, for a number, its range."""
    return field(default=default, metadata={"metavar": metavar, "help": help, "range": (low, high)})


@dataclass
class ServerSettings:
    """Where the server listens, its limits, and who may call it. An empty string means "off"."""

    listen: str = _setting("127.0.0.1:50051", "HOST:PORT", "where to serve gRPC; port 0 takes a free one")
    web: str = _setting("", "HOST:PORT", "also serve the workbench, and the calls as JSON over HTTP")
    web_hosts: str = _setting("", "NAMES", "other host names that browsers may use for --web, between commas")
    web_origins: str = _setting("", "ORIGINS", "sites whose pages may make the calls of --web, between commas")
    metrics: str = _setting("", "HOST:PORT", "serve Prometheus metrics")
    health: str = _setting("", "HOST:PORT", "also serve the health service alone, without TLS, for probes")
    workers: int = _setting(0, "N", "solver processes; 0 is one for each core", low=0, high=1024)
    worker_memory: int = _setting(2048, "MB", "a worker that grows past this is replaced")
    store: str = _setting("", "PATH", "keep certificates in this SQLite file")
    max_budget: int = _setting(100_000_000, "NODES", "refuse a larger budget, or more work for a grade")
    max_seconds: int = _setting(600, "SECONDS", "end a call, or a batch of a stream, that takes longer")
    max_batch: int = _setting(10_000, "N", "refuse a batch of more items")
    max_message: int = _setting(MAX_BYTES, "BYTES", "refuse a larger message", low=1024, high=MAX_BYTES)
    max_uploads: int = _setting(2 * MAX_BYTES, "BYTES", "refuse a large request when this many bytes are in hand")
    max_queue: int = _setting(128, "N", "refuse a call when this many wait for a worker", low=0)
    max_calls: int = _setting(2048, "N", "refuse a call when this many are in hand")
    max_streams: int = _setting(256, "N", "refuse a stream when this many are open", low=0)
    stream_idle: int = _setting(300, "SECONDS", "end a stream, or an upload, that stands still for this long")
    drain: int = _setting(25, "SECONDS", "how long calls may go on after SIGTERM", low=0)
    stop_with_input: bool = _setting(False, "", "stop when standard input closes, as it does when a parent dies")
    tls_cert: str = _setting("", "FILE", "the server's certificate chain, as PEM")
    tls_key: str = _setting("", "FILE", "its private key")
    client_ca: str = _setting("", "FILE", "demand a client certificate from this authority")
    token_file: str = _setting("", "FILE", "demand a bearer token from this file, one a line (or set STARCERT_TOKEN)")
    insecure: bool = _setting(False, "", "listen beyond loopback without TLS and authentication")
    log_level: str = _setting("info", "LEVEL", "debug, info (a line for each call), warning or error")

    @classmethod
    def gather(cls, flags: Mapping[str, object], environment: Mapping[str, str] = os.environ) -> "ServerSettings":
        """Flags come first, then the environment, then the defaults."""
        settings = cls()
        for setting in fields(cls):
            name = f"--{setting.name.replace('_', '-')}"
            value = flags.get(setting.name)
            if value is None:
                name = f"STARCERT_{setting.name.upper()}"
                value = environment.get(name) or None
            if value is not None:
                low, high = setting.metadata["range"]
                setattr(settings, setting.name, _parse(name, str(value), setting.default, low, high))
        if origins_in(settings.web_origins) and not settings.web:
            raise InvalidArgument("--web-origins needs --web", "--web-origins")
        settings.workers = settings.workers or all_cores()
        return settings

    def limit_error(self, name: Limit, what: str) -> LimitExceeded:
        """The error for a call that has reached the setting of this name."""
        return LimitExceeded(f"{what}: the server's limit {name} is {getattr(self, name):,}", name)

    def require_safety(self, has_tokens: bool) -> None:
        """Raises InvalidArgument if TLS is half set up, or the server would be open to the network by accident."""
        if bool(self.tls_cert) != bool(self.tls_key) or (self.client_ca and not self.tls_cert):
            raise InvalidArgument("--tls-cert and --tls-key go together, and --client-ca needs both", "tls")
        guarded = self.tls_cert and (has_tokens or self.client_ca)
        for name, address in (("--listen", self.listen), ("--web", self.web)):
            if not address:
                continue
            host, _ = split_address(address, name)
            if not (is_loopback(host) or guarded or self.insecure):
                raise InvalidArgument(
                    f"{name} {address} reaches beyond loopback: give --tls-cert and --tls-key, with --token-file "
                    "or --client-ca; or, on a network that you trust, --insecure",
                    name,
                )


def _parse(name: str, text: str, default: object, low: int, high: int) -> str | int | bool:
    """The text as a value of the default's type. `name` is the flag or variable that it came from."""
    if isinstance(default, bool):
        if text.lower() not in _TRUE + _FALSE:
            raise InvalidArgument(f"{name} must be true or false, not {text!r}", name)
        return text.lower() in _TRUE
    if isinstance(default, int):
        is_number = text.isascii() and text.isdigit() and len(text) < 20
        if not is_number or not low <= int(text) <= high:
            raise InvalidArgument(f"{name} must be a whole number from {low:,} to {high:,}, not {text!r}", name)
        return int(text)
    return text
