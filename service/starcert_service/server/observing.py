"""Logs, as one JSON object a line on standard error, and Prometheus metrics."""

import json
import logging
import random
import re
import sys
import time
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from typing import get_args

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

from ..api.options import one_of
from ..execution.workers import RestartCause

LEVELS = ("debug", "info", "warning", "error")
_REQUEST_ID = re.compile(r"[A-Za-z0-9._-]{1,64}")
_BUCKETS = (0.0005, 0.001, 0.0025, 0.01, 0.05, 0.25, 1, 5, 30, 120, 600)


def request_id(offered: object) -> str:
    """The id that the caller offered, if it is safe to log, or else a random one."""
    if isinstance(offered, str) and _REQUEST_ID.fullmatch(offered):
        return offered
    return f"{random.getrandbits(64):016x}"


class Observer:
    """Writes the server's log and keeps its metrics."""

    def __init__(self, level: str) -> None:
        one_of("--log-level", level, LEVELS)
        self._levels = LEVELS[LEVELS.index(level) :]
        registry = CollectorRegistry()
        self.registry = registry
        ProcessCollector(registry=registry)

        def counter(name: str, help: str, *labels: str) -> Counter:
            return Counter(f"starcert_{name}", help, labels, registry=registry)

        latency = Histogram("starcert_call_seconds", "Time to answer", ["call"], buckets=_BUCKETS, registry=registry)
        # Finding a metric by its labels is slow, and happens on every call, so it is cached.
        self._latency = cache(latency.labels)
        self._calls = cache(counter("calls", "Calls, by their status", "call", "code").labels)
        self._verdicts = cache(counter("verdicts", "Puzzles answered", "operation", "verdict").labels)
        self._nodes = counter("nodes", "Search nodes spent on checks and certificates")
        self._restarts = counter("worker_restarts", "Workers replaced", "cause")
        for cause in get_args(RestartCause):
            self._restarts.labels(cause)  # so that each is reported from the start, as 0
        self.disagreements = counter("engine_disagreements", "Engines that disagreed; any is a bug")
        self.queue = Gauge("starcert_queue_length", "Calls waiting for a worker", registry=registry)
        self.busy = Gauge("starcert_busy_workers", "Workers at work", registry=registry)
        self.streams = Gauge("starcert_open_streams", "Streams that are open", registry=registry)

    def log(self, level: str, event: str, **facts: object) -> None:
        """Writes one line, if this level is logged."""
        if level in self._levels:
            record = {"time": round(time.time(), 3), "level": level, "event": event, **facts}
            with suppress(OSError):  # a closed log must not fail a call
                sys.stderr.write(json.dumps(record) + "\n")

    def call_ended(self, call: str, id: str, code: str, seconds: float, **facts: object) -> None:
        """Counts, times and logs one call. `code` names its gRPC status."""
        self._calls(call, code).inc()
        self._latency(call).observe(seconds)
        level = "error" if code == "INTERNAL" else "info"
        self.log(level, "call", call=call, request_id=id, code=code, ms=round(seconds * 1000, 2), **facts)

    def answered(self, operation: str, verdicts: Mapping[str, int], nodes: int) -> None:
        """Counts one reply's verdicts and nodes."""
        for verdict, count in verdicts.items():
            self._verdicts(operation, verdict).inc(count)
        self._nodes.inc(nodes)

    def worker_restarted(self, cause: RestartCause) -> None:
        """Counts and logs the replacement of a worker."""
        self._restarts.labels(cause).inc()
        self.log("info" if cause == "cancelled" else "warning", "worker replaced", cause=cause)


class LibraryLog(logging.Handler):
    """Turns what aiohttp, gRPC and asyncio log into our lines."""

    def __init__(self, observer: Observer) -> None:
        super().__init__(logging.WARNING)
        self._observer = observer

    def emit(self, record: logging.LogRecord) -> None:
        """Logs only the first line and the error's type, since its text may quote a request, token and all."""
        error_type = record.exc_info[0] if record.exc_info else None
        cause = error_type.__name__ if error_type else None
        first_line = record.getMessage().partition("\n")[0]
        self._observer.log("warning", first_line, library=record.name, cause=cause)
