"""starcert for asyncio: the same methods, awaitable.

Cancelling a task cancels its call on the server. Embedded work can't be stopped part-way: its task
is released at once, and its thread runs on to the end of the budget.
"""

import asyncio
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from functools import partial, wraps
from typing import Any, Concatenate, ParamSpec, Self, TypeVar

from . import client
from .cancelling import Scope, current_scope
from .client import Client

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")

MOST_CALLS_AT_ONCE = 128


def _awaitable(
    method: Callable[Concatenate[Client, Arguments], Answer],
) -> Callable[Concatenate["AsyncClient", Arguments], Coroutine[Any, Any, Answer]]:
    """A method of Client as one of AsyncClient, which runs it on a thread."""

    @wraps(method)
    async def call(self: "AsyncClient", /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Answer:
        scope = Scope()
        context = copy_context()
        context.run(current_scope.set, scope)
        work = partial(method, self._client, *args, **kwargs)
        try:
            return await asyncio.get_running_loop().run_in_executor(self._threads, context.run, work)
        finally:
            scope.cancel()  # if the task was cancelled, its thread may still be waiting for the server

    return call


class AsyncClient:
    """A Client whose methods are awaitable. Made with no arguments, it works in this process."""

    def __init__(self, client: Client | None = None) -> None:
        self._client = client or Client()
        self._threads = ThreadPoolExecutor(MOST_CALLS_AT_ONCE, thread_name_prefix="starcert")

    check = _awaitable(Client.check)
    check_array = _awaitable(Client.check_array)
    check_many = _awaitable(Client.check_many)
    sample = _awaitable(Client.sample)
    certify = _awaitable(Client.certify)
    certify_many = _awaitable(Client.certify_many)
    verify = _awaitable(Client.verify)
    verify_book = _awaitable(Client.verify_book)
    audit = _awaitable(Client.audit)
    grade = _awaitable(Client.grade)
    grade_many = _awaitable(Client.grade_many)
    hint = _awaitable(Client.hint)
    check_book = _awaitable(Client.check_book)
    generate = _awaitable(Client.generate)
    sweep = _awaitable(Client.sweep)

    async def close(self) -> None:
        """Closes the client, and drops the calls that have not started."""
        self._client.close()
        self._threads.shutdown(wait=False, cancel_futures=True)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()


def connect(address: str, **settings: Any) -> AsyncClient:
    """An AsyncClient for a server. It takes what `starcert.connect` takes."""
    return AsyncClient(client.connect(address, **settings))
