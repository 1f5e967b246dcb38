"""Logs, as one JSON object a line on standard error, and Prometheus metrics."""

import json
import logging
import random
import re
import sys
import time
from collections import Counter as Tally
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from typing import Any

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

from ..api.options import one_of

LEVELS = ("debug", "info", "warning", "error")
_REQUEST_ID = re.compile(r"[A-Za-z0-9._-]{1,64}")
_BUCKETS = (0.0005, 0.001, 0.0025, 0.01, 0.05, 0.25, 1, 5, 30, 120, 600)


def request_id(offered: object) -> str:
    """The caller's own, if it is plain."""
    return offered if isinstance(offered, str) and _REQUEST_ID.fullmatch(offered) else f"{random.getrandbits(64):016x}"


class Observer:
    def __init__(self, level: str) -> None:
        one_of("--log-level", level, LEVELS)
        self._levels = LEVELS[LEVELS.index(level) :]
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)

        def counter(name: str, help: str, *labels: str) -> Counter:
            return Counter(f"starcert_{name}", help, labels, registry=registry)

        latency = Histogram("starcert_call_seconds", "Time to answer", ["call"], buckets=_BUCKETS, registry=registry)
        self._latency = cache(latency.labels)
        self._calls = cache(counter("calls", "Calls, by their status", "call", "code").labels)
        self._verdicts = cache(counter("verdicts", "Puzzles answered", "operation", "verdict").labels)
        self._nodes = counter("nodes", "Search nodes spent on checks and certificates")
        self._restarts = counter("worker_restarts", "Workers replaced", "cause")
        for cause in ("crash", "memory", "cancelled"):
            self._restarts.labels(cause)
        self.disagreements = counter("engine_disagreements", "Engines that disagreed; any is a bug")
        self.queue = Gauge("starcert_queue_length", "Calls waiting for a worker", registry=registry)
        self.busy = Gauge("starcert_busy_workers", "Workers at work", registry=registry)
        self.streams = Gauge("starcert_open_streams", "Streams that are open", registry=registry)

    def log(self, level: str, event: str, **facts: object) -> None:
        if level in self._levels:
            record = {"time": round(time.time(), 3), "level": level, "event": event, **facts}
            with suppress(OSError):  # a closed log must not fail a call
                sys.stderr.write(json.dumps(record) + "\n")

    def call_ended(self, call: str, id: str, code: str, seconds: float, **facts: object) -> None:
        self._calls(call, code).inc()
        self._latency(call).observe(seconds)
        level = "error" if code == "INTERNAL" else "info"
        self.log(level, "call", call=call, request_id=id, code=code, ms=round(seconds * 1000, 2), **facts)

    def answered(self, operation: str, answers: Sequence[Any]) -> None:
        verdicts = [answer.verdict or "refused" for answer in answers]
        for verdict, count in Tally(verdicts).items() if len(verdicts) != 1 else [(verdicts[0], 1)]:
            self._verdicts(operation, str(verdict)).inc(count)
        if operation in ("check", "certify", "sample"):
            self._nodes.inc(sum([answer.nodes for answer in answers]))

    def worker_restarted(self, cause: str) -> None:
        self._restarts.labels(cause).inc()
        self.log("info" if cause == "cancelled" else "warning", "worker replaced", cause=cause)


class LibraryLog(logging.Handler):
    """Turns what aiohttp, gRPC and asyncio log into our lines. An error's text may quote a request, token and all."""

    def __init__(self, observer: Observer) -> None:
        super().__init__(logging.WARNING)
        self._observer = observer

    def emit(self, record: logging.LogRecord) -> None:
        kind = record.exc_info and record.exc_info[0]
        cause = kind.__name__ if kind else None
        self._observer.log("warning", record.getMessage().partition("\n")[0], library=record.name, cause=cause)
