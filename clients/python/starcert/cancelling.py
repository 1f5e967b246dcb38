"""Lets an asyncio task cancel the remote calls that a thread is making for it."""

import threading
from contextvars import ContextVar
from typing import Any

from starcert_service.api.errors import Cancelled


class Scope:
    def __init__(self) -> None:
        self._lock, self._calls, self._cancelled = threading.Lock(), set[Any](), False

    def wait_for(self, call: Any) -> Any:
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
        with self._lock:
            self._cancelled = True
            for call in self._calls:
                call.cancel()


current_scope = ContextVar[Scope | None]("starcert_scope", default=None)
