"""Lets an asyncio task cancel the remote calls that a thread is making for it."""

import threading
from contextvars import ContextVar
from typing import Protocol

from starcert_service.api.errors import Cancelled


class PendingCall(Protocol):
    """The part of a gRPC future that is used here."""

    def result(self) -> bytes: ...

    def cancel(self) -> bool: ...


class Scope:
    """The remote calls of one task, which can be cancelled together from any thread."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._calls: set[PendingCall] = set()
        self._cancelled = False

    def wait_for(self, call: PendingCall) -> bytes:
        """Blocks for the call's response. Raises Cancelled if the scope is cancelled first."""
        with self._lock:
            self._calls.add(call)
            if self._cancelled:
                call.cancel()
        try:
            return call.result()
        except Exception:
            if self._cancelled:
                raise Cancelled("the call was cancelled") from None
            raise
        finally:
            with self._lock:
                self._calls.discard(call)

    def cancel(self) -> None:
        """Cancels the calls in flight, and any that start later."""
        with self._lock:
            self._cancelled = True
            for call in self._calls:
                call.cancel()


current_scope = ContextVar[Scope | None]("starcert_scope", default=None)
